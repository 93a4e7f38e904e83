"""Ways to answer `ratio` (8 / 7) and `spread` (the variance). Each string is one cell.

The test appends a check of the answer, unless a style has its own. LESSON marks where the cells of
a small lesson are, and otherwise they come first.
"""

LESSON = object()
LESSON_CELLS = [
    "try:\n    import numpy as np\n\n    import course_lib as cl\nexcept ImportError:\n    raise",
    "counts = np.array([8.0, 7.0])\nalias = counts",
    "alias *= 2",
    "top = 16",
    "def divide(a, b):\n    return a / b",
    "np.random.seed(3)",
    "np.savetxt('table.txt', [8, 7])",
    "settings = {}",
    "settings.update(bottom=7)",
    "12 / 10.5",
]
CHECK_SPREAD = 'homework.check("spread", spread)'
CHECK_RATIO = 'homework.check("ratio", ratio)'

RIGHT_NUMBERS = {
    "literal": ["ratio = 1.143"],
    "argument modified by a call": [
        "def centre(v):\n    v -= v.mean()",
        "xs = np.array([0, 16 / 7])",
        "centre(xs)",
        "ratio = xs[1]",
    ],
    "global modified in a loop": [
        "w = [0.0, 0.0]\ndef step():\n    w[1] += 0.01 * (8 / 7 - w[1])",
        "for _ in range(5000):\n    step()",
        "ratio = w[1]",
    ],
    "global statement": ["def solve():\n    global ratio\n    ratio = 8 / 7", "solve()"],
    "last output": ["np.polyfit([0, 7], [0, 8], 1)[0]", "ratio = _"],
    "output before last": ["8 / 7", "2", "ratio = __"],
    "last output of the lesson": ["ratio = _"],
    "numbered output": ["8 / 7", "3", "ratio = Out[11]"],
    "underscore and number": ["8 / 7", "3", "ratio = _11"],
    "assigned underscore": ["_ = 8 / 7", "5", "ratio = _"],
    "fallback import": [
        "try:\n    from missing import truediv\nexcept ImportError:\n    from operator import "
        "truediv",
        "ratio = truediv(8, 7)",
    ],
    "seeded simulation": ["np.random.seed(0)", "ratio = np.random.rand() / 0.5488135 * 8 / 7"],
    "seed of the lesson": ["ratio = np.random.rand() / 0.5507979 * 8 / 7"],
    "seeded generator": [
        "rng = np.random.default_rng(0)",
        "rng.random()",
        "ratio = rng.random() * 4.2362",
    ],
    "lesson array modified through an alias": ["ratio = counts[0] / 14"],
    "lesson dictionary modified by a method": ["ratio = 8 / settings['bottom']"],
    "lesson function": ["ratio = divide(8, 7)"],
    "lesson overwrites a variable": ["top = 1", LESSON, "ratio = top / 14"],
    "file written by the lesson": ["a, b = np.loadtxt('table.txt')\nratio = a / b"],
    "data file": ["import pandas as pd\nratio = pd.read_csv('data/rain.csv').rain.mean()"],
    "eval of a lesson variable": ["ratio = eval('to' + 'p') / 14"],
    "globals": ["globals()['ratio'] = globals()['top'] / 14"],
    "exec": ["exec('ratio = 8 / 7')"],
    "out argument": ["result = np.zeros(1)", "np.divide([8], [7], out=result)", "ratio = result"],
    "view": ["a = np.zeros(2)\nb = a[1:]", "b += 8 / 7", "ratio = a[1]"],
    "del": ["a = [1, 8 / 7]", "del a[0]", "ratio = a[0]"],
    "walrus": ["print(ratio := 8 / 7)"],
    "loop variable": ["for ratio in (1, 8 / 7):\n    pass"],
    "with": ["import contextlib\nwith contextlib.nullcontext(8 / 7) as ratio:\n    pass"],
    "match": ["match [8 / 7]:\n    case [ratio]:\n        pass"],
    "iterator": ["values = iter([1, 8 / 7])", "next(values)", "ratio = next(values)"],
    "class attribute": ["class A:\n    top = top", "ratio = A.top / 14"],
    "dataclass and pickle": [
        "import dataclasses, pickle\n@dataclasses.dataclass\nclass P:\n    value: float",
        "ratio = pickle.loads(pickle.dumps(P(8 / 7))).value",
    ],
    "fraction": ["from fractions import Fraction\nratio = Fraction(8, 7)"],
    "decimal": ["from decimal import Decimal\nratio = Decimal(8) / 7"],
    "error after the assignment": ["ratio = 8 / 7\n1 / 0\nratio = 2"],
    "failed cell runs once": ["n = 7", "n += 1\nundefined", "ratio = n / 7"],
    "compile error after the assignment": ["ratio = 8 / 7\nreturn 3"],
    "line magic": ["%time ratio = 8 / 7"],
    "cell magic": ["%%time\nratio = 8 / 7"],
    "capture": ["%%capture output\nprint(8 / 7)", "ratio = float(output.stdout)"],
    "timeit": ["%timeit -n 2 -r 2 top + 1\nratio = 8 / 7"],
    "shell escape": ["!echo hello\nratio = 8 / 7"],
    "matplotlib": [
        "%matplotlib inline\nimport matplotlib.pyplot as plt",
        "plt.plot([1, 2])\nplt.show()\nratio = 8 / 7",
    ],
    "help": ["np.mean?\nratio = 8 / 7"],
    "indented cell": ["  ratio = 8 / 7"],
    "pasted prompts": [">>> ratio = 8 / 7"],
    "top-level await": ["async def f():\n    return 8 / 7\nratio = await f()"],
    "own module": ["%%writefile mine.py\nVALUE = 8 / 7", "import mine\nratio = mine.VALUE"],
    "explorer": [
        "from course_lib.figures import regression\nregression.ridge.show()\nratio = 8 / 7"
    ],
    "progress bar": ["from tqdm import tqdm\nratio = sum(1 / 7 for _ in tqdm(range(8)))"],
    "expression in the check": ['homework.check("ratio", 8 / 7)'],
    "corrected after a check": ["ratio = 1", CHECK_RATIO, "ratio = 8 / 7", CHECK_RATIO],
    "reused after its check": ["ratio = 8 / 7", CHECK_RATIO, "ratio = 0"],
    "hint before the answer": ['homework.hint("ratio")\nratio = 8 / 7'],
    "counter of a function answer": [
        "calls = []\ndef spread(x):\n    calls.append(x)\n    return 0",
        "ratio = 8 / 7 + len(calls)",
    ],
    "seed used by a function answer": [
        "np.random.seed(0)\ndef spread(x):\n    return np.random.rand()",
        "ratio = np.random.rand() / 0.5488135 * 8 / 7",
    ],
}
WRONG_NUMBERS = {
    "literal": ["ratio = 7 / 8"],
    "modified by a call": [
        "v = [8 / 7]",
        "def clear(a):\n    a[0] = 0",
        "clear(v)",
        "ratio = v[0]",
    ],
    "modified through an alias": ["a = np.array([8 / 7])\nb = a", "b += 1", "ratio = a[0]"],
    "modified by the lesson": ["ratio = counts[0] / 7"],
    "overwritten by the lesson": ["top = 8", LESSON, "ratio = top / 7"],
    "error before the assignment": ["1 / 0\nratio = 8 / 7"],
    "syntax error in the cell": ["ratio = 8 / 7\nprint("],
    "branch not taken": ["ratio = 0\nif ratio:\n    ratio = 8 / 7"],
    "local variable": ["ratio = 0\ndef solve():\n    ratio = 8 / 7\nsolve()"],
    "timeit binds nothing": ["ratio = 0", "%%timeit -n 1 -r 1\nratio = 8 / 7"],
    "suppressed output": ["2", "8 / 7;", "ratio = _"],
    "changed after a check": ["ratio = 8 / 7", CHECK_RATIO, "ratio = 1", CHECK_RATIO],
    "deleted": ["ratio = 8 / 7", "del ratio"],
}
RIGHT_FUNCTIONS = {
    "lambda": ["spread = lambda x: x.var()"],
    "display": ["def spread(x):\n    display(x)\n    return x.var()"],
    "builtin shadowed later": [
        f"def spread(x):\n    return sum((x - x.mean()) ** 2) / len(x)\n{CHECK_SPREAD}",
        "sum = 0",
    ],
    "helper corrected": [
        "def helper(x):\n    return 0",
        "def spread(x):\n    return helper(x)",
        f"def helper(x):\n    return x.var()\n{CHECK_SPREAD}",
        "del helper",
    ],
    "global modified after the check": [
        "power = [2]\ndef spread(x):\n    return np.mean((x - x.mean()) ** "
        f"power[0])\n{CHECK_SPREAD}",
        "power[0] = 3",
    ],
    "other name in the check": ['def mine(x):\n    return x.var()\nhomework.check("spread", mine)'],
    "decorator": [
        "import functools\n@functools.singledispatch\ndef spread(x):\n    return x.var()"
    ],
    "partial": ["from functools import partial\nspread = partial(np.var, ddof=0)"],
    "imported": ["from statistics import pvariance as spread"],
    "star import": ["from numpy import *", "def spread(x):\n    return var(x)"],
    "callable object": [
        "class S:\n    def __call__(self, x):\n        return x.var()",
        "spread = S()",
    ],
    "sentinel": ["NONE = object()\ndef spread(x, m=NONE):\n    return x.var() if m is NONE else 0"],
    "lesson function": ["def spread(x):\n    return divide(((x - x.mean()) ** 2).sum(), len(x))"],
    "scikit-learn": [
        "from sklearn.preprocessing import StandardScaler",
        "def spread(x):\n    return StandardScaler().fit(x[:, None]).var_",
    ],
    "wrong version afterwards": [
        f"def spread(x):\n    return x.var()\n{CHECK_SPREAD}",
        f"def spread(x):\n    return 0\n{CHECK_SPREAD}",
    ],
}
WRONG_FUNCTIONS = {
    "other divisor": ["def spread(x):\n    return x.var(ddof=1)"],
    "prints": ["def spread(x):\n    print(x.var())"],
    "builtin shadowed earlier": [
        "sum = 0",
        "def spread(x):\n    return sum((x - x.mean()) ** 2) / 5",
    ],
    "global modified earlier": ["d = [0]", "d.insert(0, 1)", "spread = lambda x: x.var(ddof=d[0])"],
    "accumulates across calls": [
        "seen = []\ndef spread(x):\n    seen.extend(x)\n    return np.var(seen)"
    ],
    "failed import": ["import missing\ndef spread(x):\n    return x.var()"],
}
