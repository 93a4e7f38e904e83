"""Draw pictures quickly: the axes are drawn once and cached, and only the marks are redrawn."""

import io
from functools import cached_property, lru_cache
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .artists import create_artists
from .layout import DPI, DRAWING_LOCK, Layout
from .picture import Picture
from .style import RC_PARAMS

SHARP_SCALE = 2


class _Background:
    def __init__(self, layout: Layout, scale: float) -> None:
        with matplotlib.style.context(["default", RC_PARAMS]):
            self.figure = Figure(dpi=DPI * scale)
            self.canvas = FigureCanvasAgg(self.figure)
            self.axes = layout.build(self.figure)
            self.canvas.draw()
        self.dpi = self.figure.dpi
        self.pixels = self.canvas.copy_from_bbox(self.figure.bbox)

    def restore(self, halved: bool) -> None:
        self.figure.set_dpi(self.dpi / 2 if halved else self.dpi)
        self.canvas.restore_region(self._halved_pixels if halved else self.pixels)

    @cached_property
    def _halved_pixels(self) -> Any:
        """Shrinking these is far quicker than drawing the axes again, so a first move is quick."""
        reduced = np.asarray(Image.fromarray(np.asarray(self.pixels)).reduce(2))
        renderer = self.canvas.get_renderer()
        renderer.draw_image(renderer.new_gc(), 0, 0, reduced[::-1])
        return self.canvas.copy_from_bbox(self.figure.bbox)


# A background depends on nothing but its layout, so all explorers share one bounded cache.
_get_background = lru_cache(maxsize=10)(_Background)


def render(
    picture: Picture, scale: float = 1, narrow: bool = False, halved: bool = False
) -> Image.Image:
    with DRAWING_LOCK:
        background = _get_background(Layout.from_panels(picture.panels, narrow), scale)
        background.restore(halved)
        for panel, ax in zip(picture.panels, background.axes, strict=True):
            for artist in create_artists(panel, ax):
                artist.set_figure(background.figure)
                ax.draw_artist(artist)
        size = background.canvas.get_width_height()
        return Image.frombytes("RGB", size, background.canvas.buffer_rgba(), "raw", "RGBX")


def render_quick_frame(picture: Picture, narrow: bool = False) -> bytes:
    """For a moving slider. JPEG encodes several times faster than the fastest PNG."""
    image = render(picture, SHARP_SCALE, narrow, halved=True)
    return encode_image(image, "jpeg", quality=90, subsampling=0)


def render_sharp_frame(picture: Picture, scale: int = SHARP_SCALE, narrow: bool = False) -> bytes:
    """For a slider at rest: lossless, with scale pixels for each of the layout's."""
    return encode_image(render(picture, scale, narrow), "png", compress_level=1)


def quantize_image(image: Image.Image, colours: int = 64) -> Image.Image:
    """For storage. These figures have few colours, so a palette loses little that shows."""
    reduced = image.quantize(colours, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    # Averaging leaves the background just off white, which would show against a page.
    reduced.putpalette([255 if value > 251 else value for value in reduced.getpalette() or []])
    return reduced


def encode_image(image: Image.Image, image_format: str, **options: int) -> bytes:
    file = io.BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()
