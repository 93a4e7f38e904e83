"""One style for each meaning, throughout the course.

The colours are Okabe and Ito's colour-blind-safe set, and each has a dash or marker as second cue.
Vary a style with `.but(...)`, as in `FIT.but(width=1, alpha=0.3)`.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

BLACK = "#1a1a1a"
GREY = "#808080"
BLUE = "#0072b2"
SKY = "#56b4e9"
GREEN = "#009e73"
ORANGE = "#e69f00"
VERMILION = "#d55e00"
PURPLE = "#b8569a"


@dataclass(frozen=True)
class Style:
    colour: str
    dash: Literal["-", "--", "-.", ":"] = "-"
    marker: str = "o"
    width: float = 2.0
    size: float = 5.0
    alpha: float = 1.0

    def but(self, **changes: Any) -> Style:
        return replace(self, **changes)


TRUTH = Style(BLACK, "--", "*", width=1.6, size=11)  # the true value or curve; exact theory; Bayes
DATA = Style("#555555", size=4)  # observations, and the error on them (training error)
GUIDE = Style(GREY, ":", width=1.2)  # the slider's position, residuals, reference lines
FIT = Style(BLUE)  # the MLE or least-squares fit, and simulated estimates
MANY_FITS = Style(SKY, width=0.8, size=3, alpha=0.6)  # the fits to many samples
PENALISED = Style(GREEN, "-.", "s")  # MAP, ridge, smoothing; the prior, if drawn thin
RIVAL = Style(PURPLE, ":", "^", width=2.4, size=6)  # a competing estimator or model
YOURS = Style(VERMILION, "-", "D", size=6)  # what the student sets by hand
YOURS_OVERLAY = YOURS.but(width=6, size=9, alpha=0.35)  # their function, over the reference

NOISE = Style(GREY, ":")
BIAS = Style(ORANGE, "-.", "s")
VARIANCE = Style(SKY, "--", "^")
ERROR = Style(VERMILION)  # expected or held-out error, MSE, the mass that is misclassified

CLASSES = (Style(BLUE, "-", "o"), Style(ORANGE, "--", "^"), Style(GREEN, "-.", "s"))
NAIVE_BAYES = Style(PURPLE, "-", "s")  # shared variances (GNB2), or discrete
NAIVE_BAYES_OWN_VARIANCES = Style(GREEN, "-.", "D")
LOGISTIC = Style(VERMILION, "--", "o")

RC_PARAMS: Any = {
    "font.size": 9.5,
    "axes.titlesize": 10.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#555555",
    "legend.fontsize": 9,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "legend.labelspacing": 0.3,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "text.parse_math": False,  # labels are plain Unicode, so a $ in a column's name stays a $
}
