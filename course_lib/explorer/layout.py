"""The part of a figure that is static: axes, ticks, titles and legends."""

import io
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import matplotlib.style
from matplotlib import axis as mpl_axis
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from .artists import create_artists, create_legend_handle
from .formatting import format_number
from .panel import Axis, Kind, Panel
from .style import RC_PARAMS, Style

# Cells and the player's requests run on different threads, and matplotlib is not thread-safe.
DRAWING_LOCK = threading.RLock()
FILE_DPI = 300
# In pixels of an ordinary screen. Each panel has a cell of its own, with its legend underneath.
DPI = 100
POINTS_PER_INCH = 72
TICK_LABEL_PADDING = 16
CELL_WIDTH = 420
SINGLE_CELL_WIDTH = 640
LEFT_MARGIN = 72
RIGHT_MARGIN = 16
TOP_MARGIN = 28
AXES_HEIGHT = 236
BOTTOM_MARGIN = 48
LEGEND_ROW_HEIGHT = 17
LEGEND_HANDLE_WIDTH = 48
CHARACTER_WIDTH = 6.7


@dataclass(frozen=True)
class Cell:
    title: str
    x: Axis
    y: Axis
    square: bool
    legend: tuple[tuple[str, Kind, Style], ...]


@dataclass(frozen=True)
class Layout:
    cells: tuple[Cell, ...]
    cell_width: int

    @staticmethod
    def from_panels(panels: Sequence[Panel], narrow: bool = False) -> Layout:
        cells = tuple(
            Cell(p.title, p.x, p.y, p.square, tuple((m.label, m.kind, m.style) for m in labelled))
            for p in panels
            for labelled in [[mark for mark in p.marks if mark.label]]
        )
        return Layout(cells, CELL_WIDTH if narrow or len(cells) > 1 else SINGLE_CELL_WIDTH)

    @property
    def columns(self) -> int:
        return min(len(self.cells), 2)

    @property
    def cell_height(self) -> int:
        rows = max(ceil(len(cell.legend) / self._count_legend_columns(cell)) for cell in self.cells)
        return TOP_MARGIN + AXES_HEIGHT + BOTTOM_MARGIN + LEGEND_ROW_HEIGHT * rows + 4

    @property
    def size(self) -> tuple[int, int]:
        rows = ceil(len(self.cells) / self.columns)
        return self.columns * self.cell_width, rows * self.cell_height

    def compute_axes_box(self, cell: Cell) -> tuple[float, float, float, float]:
        """Return left, bottom, width and height, in pixels from the cell's lower left corner."""
        left = _compute_left_margin(cell.y)
        width = self.cell_width - left - RIGHT_MARGIN
        bottom = self.cell_height - TOP_MARGIN - AXES_HEIGHT
        if cell.square:
            return left + (width - AXES_HEIGHT) / 2, bottom, AXES_HEIGHT, AXES_HEIGHT
        return left, bottom, width, AXES_HEIGHT

    def build(self, figure: Figure) -> list[Axes]:
        """Lay out an empty figure. Fixed margins are many times quicker than a layout engine."""
        (width, height) = self.size
        all_axes = []
        figure.set_size_inches((width + 0.01) / DPI, (height + 0.01) / DPI)
        for i, cell in enumerate(self.cells):
            row, column = divmod(i, self.columns)
            left = column * self.cell_width
            axes_left, bottom, axes_width, axes_height = self.compute_axes_box(cell)
            bottom += height - (row + 1) * self.cell_height
            corner = (left + axes_left) / width, bottom / height
            ax = figure.add_axes((*corner, axes_width / width, axes_height / height))
            ax.set_title(cell.title, y=1)
            ax.set_xscale("log" if cell.x.log else "linear")
            ax.set_yscale("log" if cell.y.log else "linear")
            ax.set(xlim=(cell.x.low, cell.x.high), ylim=(cell.y.low, cell.y.high))
            _configure_axis(ax.xaxis, cell.x)
            _configure_axis(ax.yaxis, cell.y)
            if cell.legend:
                centre = left + self.cell_width / 2 + 10
                figure.legend(
                    [create_legend_handle(kind, style) for _, kind, style in cell.legend],
                    [label for label, _, _ in cell.legend],
                    ncols=self._count_legend_columns(cell),
                    loc="upper center",
                    bbox_to_anchor=(centre / width, (bottom - BOTTOM_MARGIN) / height),
                )
            all_axes.append(ax)
        return all_axes

    def _count_legend_columns(self, cell: Cell) -> int:
        """As many as fit across the cell."""
        widths = [LEGEND_HANDLE_WIDTH + CHARACTER_WIDTH * len(label) for label, _, _ in cell.legend]
        for columns in range(len(widths), 1, -1):
            rows, extra = divmod(len(widths), columns)
            starts = [i * rows + min(i, extra) for i in range(columns + 1)]
            total_width = sum(max(widths[starts[i] : starts[i + 1]]) for i in range(columns))
            if total_width <= self.cell_width - 20:
                return columns
        return 1


def _compute_left_margin(y_axis: Axis) -> float:
    """Widen the margin for tick labels that are long words."""
    labels = y_axis.ticks.values() if isinstance(y_axis.ticks, dict) else []
    font = FontProperties(size=RC_PARAMS["font.size"])
    widths = [text_to_path.get_text_width_height_descent(s, font, False)[0] for s in labels]
    return max(LEFT_MARGIN, max(widths, default=0) * DPI / POINTS_PER_INCH + TICK_LABEL_PADDING)


def _configure_axis(target: mpl_axis.Axis, axis: Axis) -> None:
    target.set_label_text(axis.label)
    target.set_minor_locator(ticker.NullLocator())
    target.set_major_formatter(lambda value, _: format_number(value))
    if isinstance(axis.ticks, dict):
        target.set_ticks(list(axis.ticks), list(axis.ticks.values()))
    elif axis.ticks is not None:
        target.set_ticks(list(axis.ticks))
    elif not axis.log:
        target.set_major_locator(ticker.MaxNLocator(6, steps=[1, 2, 5, 10]))


def draw_on_figure(panels: Sequence[Panel], figure: Figure) -> None:
    """Put the whole picture on an ordinary matplotlib figure, to save or to add to."""
    for panel, ax in zip(panels, Layout.from_panels(panels).build(figure), strict=True):
        for order, artist in enumerate(create_artists(panel, ax)):
            artist.set_zorder(10 + order)
            figure.add_artist(artist)


def render_file(panels: Sequence[Panel], file_format: str) -> bytes:
    file = io.BytesIO()
    with DRAWING_LOCK, matplotlib.style.context(["default", RC_PARAMS]):
        figure = Figure(dpi=FILE_DPI)
        draw_on_figure(panels, figure)
        figure.savefig(file, format=file_format)
    return file.getvalue()
