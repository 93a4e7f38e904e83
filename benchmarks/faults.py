"""Inject faults into a copy of the project, one at a time, and report the test that detects each.

python -m benchmarks.faults [WORD ...]     only the faults whose names have one of the words

The suite must pass first, or a test that already fails would count as a detection.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support import ROOT

# Each fault is a path relative to course_lib, a substring of that file, and its replacement.
FAULTS = {
    "divisor N - 1 in the normal MLE": (
        "core/likelihood.py",
        "** 2).mean(axis=-1))",
        "** 2).sum(axis=-1) / max(x.shape[-1] - 1, 1))",
    ),
    "variance for sd in the density": ("core/distributions.py", "mu) / sigma)", "mu) / sigma**2)"),
    "tails ignored in the coin's likelihood": (
        "core/likelihood.py",
        "xlog1py(tails,",
        "xlog1py(0,",
    ),
    "the coin's variance falls as 1/√n": ("core/estimators.py", "2 * a) ** 2)", "2 * a) ** 1.5)"),
    "prior dropped from the discriminant": ("core/discriminants.py", "xlogy(1,", "xlogy(0,"),
    "prior dropped from naive Bayes": (
        "core/naive_bayes.py",
        " + np.log(self.priors)[..., None]",
        "",
    ),
    "sd for variance in the naive Bayes weights": (
        "core/gaussian_nb.py",
        ") / variance\n",
        ") / variance**0.5\n",
    ),
    "sigmoid's sign": ("core/logistic.py", "expit(check_", "expit(-check_"),
    "logistic intercept penalised": (
        "core/newton.py",
        "lam * (np.arange(D.shape[-1]) > 0)",
        "lam * np.ones(D.shape[-1])",
    ),
    "weight decay's sign": ("core/logistic.py", "- penalty * w)", "+ penalty * w)"),
    "ridge with λ² for λ": ("core/polynomial.py", "np.sqrt(lam) * powers", "lam * powers"),
    "descent without its factor 2": ("core/descent.py", "2 * learning_rate", "learning_rate"),
    "simulated bias² left uncorrected": ("core/decomposition.py", "2 - variance / M", "2"),
    "cross-validation trains on the held-out fold": (
        "core/model_selection.py",
        "x[..., ~is_held_out], y[..., ~is_held_out]",
        "x, y",
    ),
    "learning curves test on training rows": (
        "core/learning_curves.py",
        "(_count_errors(margins) - training_count) / (len(y) - m)",
        "_count_errors(margins) / len(y)",
    ),
    "DataFrame columns matched by position": (
        "core/alignment.py",
        "return X[list(names)]",
        "return X",
    ),
    "bias² and variance curves swapped": (
        "figures/bias_variance.py",
        "    panel.hline(sigma**2, style.NOISE",
        "    bias2, variance = variance, bias2\n    panel.hline(sigma**2, style.NOISE",
    ),
    "naive Bayes curve drawn from logistic's numbers": (
        "figures/naive_bayes_vs_logistic.py",
        "100 * curves.naive_bayes, style",
        "100 * curves.logistic, style",
    ),
    "σ slider has no effect": (
        "figures/estimator_bias.py",
        "    mu = 10\n",
        "    mu = 10\n    sigma = sample_mean.controls['sigma'].start\n",
    ),
    "sliders never redraw": (
        "explorer/player.js",
        "Number(event.target.value)",
        "this.state.indices[index]",
    ),
    "a prefetch changes the state": (
        "explorer/player.py",
        "if purpose != Purpose.PREFETCH:",
        "if True:",
    ),
    "a handle's axes are misplaced": (
        "explorer/protocol.py",
        "[width, height, width, height]",
        "[width, width, width, height]",
    ),
    "background not restored between frames": (
        "explorer/canvas.py",
        "self.canvas.restore_region(self._halved_pixels if halved else self.pixels)",
        "pass",
    ),
    "New sample keeps the seed": ("explorer/player.js", "this.state.seed + 1", "this.state.seed"),
    "no marker for a point out of range": (
        "explorer/artists.py",
        "if mark.marks_out_of_range and",
        "if False and",
    ),
    "a check passes on any one input": (
        "checks/key.py",
        "return all(compare_values(",
        "return any(compare_values(",
    ),
    "check tolerance 100 times too large": (
        "checks/comparison.py",
        "rel_tol=self.relative,",
        "rel_tol=100 * self.relative,",
    ),
    "a duplicated starter hides the answer": (
        "checks/runner/session.py",
        "if answer is not ...:",
        "if True:",
    ),
    "a cell that modifies a variable is skipped": (
        "checks/runner/analysis.py",
        "if (cell.bound | cell.referenced & variables) & needed",
        "if cell.bound & needed",
    ),
    "a stale saved output": ("../notebooks/05_bias_variance.ipynb", "392 cars", "393 cars"),
    "a wrong number in the prose": ("../notebooks/04_regression.ipynb", "R^2 = 0.25", "R^2 = 0.95"),
}
# By the start of a fault's path, the tests most likely to detect it. The whole suite comes after.
FIRST_TEST_PATHS = {
    "core": ["tests/core"],
    "figures/estimator_bias.py": ["tests/lessons/test_02_claims.py", "tests/test_explorers.py"],
    "figures": ["tests/test_notebooks.py"],
    "explorer/player.js": ["tests/test_player_in_browser.py"],
    "explorer": ["tests/test_player.py", "tests/test_notebooks.py"],
    "checks/runner/session.py": ["tests/homework/test_grader.py"],
    "checks/runner": ["tests/homework/test_kernel_agreement.py"],
    "checks": ["tests/homework/test_tolerance.py", "tests/homework/test_checks.py"],
    "../notebooks/05": ["notebooks/05_bias_variance.ipynb"],
    "../notebooks": ["tests/lessons/test_prose_numbers.py"],
}


def find_first_failure(directory, *paths):
    command = [sys.executable, "-m", "pytest", "-x", "-q", "--tb=no", *paths]
    environment = os.environ | {"PYTHONPATH": str(directory), "OPENBLAS_NUM_THREADS": "1"}
    run = subprocess.run(command, cwd=directory, env=environment, capture_output=True, text=True)
    assert run.returncode in (0, 1), run.stdout
    return re.search(r"(?:FAILED|ERROR) (\S+)", run.stdout)[1] if run.returncode else ""


def inject_fault(name):
    file, original, replacement = FAULTS[name]
    with tempfile.TemporaryDirectory() as temporary:
        copy = shutil.copytree(ROOT, Path(temporary, "copy"), ignore=shutil.ignore_patterns(".*"))
        text = (path := copy / "course_lib" / file).read_text(encoding="utf-8")
        assert original in text, f"{name}: {file} no longer has {original!r}"
        path.write_text(text.replace(original, replacement, 1), encoding="utf-8")
        first = next(paths for start, paths in FIRST_TEST_PATHS.items() if file.startswith(start))
        failures = (find_first_failure(copy, test_path) for test_path in [*first, "."])
        test = next(filter(None, failures), "")
    print(f"| {name} | {test or 'NOT CAUGHT'} |", flush=True)
    return bool(test)


if __name__ == "__main__":
    names = [name for name in FAULTS if any(word in name for word in sys.argv[1:] or [""])]
    print("| Fault | First caught by |\n|---|---|")
    with ThreadPoolExecutor(2) as pool:
        detected_count = sum(pool.map(inject_fault, names))
    print(f"\n{detected_count} of {len(names)} caught.")
    sys.exit(detected_count < len(names))
