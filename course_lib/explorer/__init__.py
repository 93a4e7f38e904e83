"""Sliders, one figure and a readout. This package computes no statistics.

An explorer is a plain function from the values of its controls to a Picture:

    @explorer(sigma=Slider("σ", steps(0.2, 3, 0.1), start=1))
    def normal(sigma):
        x = np.linspace(-6, 6, 200)
        panel = Panel("A normal density", x=Axis("x", -6, 6), y=Axis("density", 0, 2.1))
        panel.line(x, cl.normal_density(x, 0, sigma), style.TRUTH, "density")
        return Picture([panel], f"The peak is {cl.normal_density(0, 0, sigma):.2f} high.")

    normal.show()
"""

from . import style
from .controls import Choice, Points, Slider, decades, steps
from .decorator import Explorer, explorer
from .definition import Question
from .formatting import format_fixed, format_number
from .panel import Axis, Drag, Panel
from .picture import Picture
from .student_function import StudentFunction

__all__ = [
    "Axis",
    "Choice",
    "Drag",
    "Explorer",
    "Panel",
    "Picture",
    "Points",
    "Question",
    "Slider",
    "StudentFunction",
    "decades",
    "explorer",
    "format_fixed",
    "format_number",
    "steps",
    "style",
]
