import numpy as np

import course_lib as cl
from course_tools.exercise import Number

families = cl.dataset("galton")
parents = families["midparentHeight"].to_numpy()
unscaled = families["childHeight"].to_numpy()
child = unscaled * np.where(families["gender"] == "female", 1.08, 1)
forwards, backwards = cl.fit_linear(parents, child), cl.fit_linear(child, parents)
unscaled_backwards = cl.fit_linear(unscaled, parents)
slope = np.cov(child, parents)[0, 1] / child.var(ddof=1)

# Heights near the mean are omitted, because the two regression lines cross there.
HEIGHTS = np.r_[62:67.5:0.5, 71.5:79:0.5]


def describe(height):
    """Return the fields that depend on the man's height."""
    answer = backwards.predict(height)[0]
    inverted = (height - forwards.w0) / forwards.w[0]
    return {
        "statement": f"""
            A man of Galton's day is {height:g} inches tall. What do you expect his parents' height
            to be, on the scale of `parents`? Use all 934 values of `parents` and `child` as section
            4.7 computes them, and a straight line with Gaussian noise. Give inches, to two decimal
            places.
        """,
        "answer": answer,
        "alternative": parents.mean() + slope * (height - child.mean()),
        "mistakes": {
            "This solves the lesson's line for x. That line minimises errors in the child's "
            "height, and now the errors are in the parents'.": inverted,
            "This predicts the child of parents who have the man's height.": (
                forwards.predict(height)[0]
            ),
            "This leaves out the intercept, which forces the line through the origin.": (
                height * (child @ parents) / (child @ child)
            ),
            "This uses the daughters' heights without the factor 1.08.": (
                unscaled_backwards.predict(height)[0]
            ),
        },
        "explanation": f"""
            Fit a new line with the roles swapped:
            `cl.fit_linear(child, parents).predict({height:g})`. His parents' expected height is
            {answer:.2f} inches, which is nearer than his own to the mean of {parents.mean():.1f}.
            Solving the old line for $x$ gives {inverted:.1f}, which is further from the mean.
            Regression to the mean works in both directions, so it cannot be a force that makes each
            generation more average.
        """,
    }


exercise = Number(
    title="Regression in the other direction",
    slot="galton",
    section="4.7",
    points=1,
    tolerance=0.0003,
    hints=[
        "Which height do you know, and which do you want to predict?",
        "Least squares treats its input and its target differently, so one line cannot serve for "
        "both directions.",
    ],
    **describe(height=75),
    variants=lambda rng: describe(height=rng.choice(HEIGHTS)),
)
