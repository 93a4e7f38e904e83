"""The same pictures, shown by the player and by `interact`. These run inside a notebook."""

import ipywidgets as widgets
import matplotlib.pyplot as plt

from course_lib.explorer import Slider, style
from course_lib.explorer.layout import draw_on_figure


def create_control_widget(control):
    kind = widgets.SelectionSlider if isinstance(control, Slider) else widgets.Dropdown
    options = [(control.format_stop(stop)[:30], stop) for stop in control.stops]
    return kind(
        options=options, value=control.start, description=control.label, layout={"width": "410px"}
    )


def create_controls(explorer):
    plt.rcParams.update(style.RC_PARAMS)
    return {name: create_control_widget(c) for name, c in explorer.controls.items()}


def show_with_workbook(explorer):
    explorer.show()


def show_with_interact(explorer):
    def show(**values):
        picture = explorer.picture(**values)
        draw_on_figure(picture.panels, plt.figure())
        plt.show()
        print(picture.readout)

    widgets.interact(show, **create_controls(explorer))
