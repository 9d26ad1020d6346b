"""Pictures as data URIs for <img src>, drawn without pyplot and so without a window."""

import warnings
from base64 import b64encode
from io import BytesIO, StringIO

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from pyport.report.characters import printable


def new_figure(width: float = 5.0, height: float = 3.6) -> Figure:
    """An empty figure; the size is in inches."""
    return Figure(figsize=(width, height), layout="constrained")


def figure_uri(figure: Figure) -> str:
    """The figure as SVG. Draw a series of thousands of points with `rasterized=True` to keep it small."""
    for label in figure.findobj(Text):
        if label.get_text():
            label.set(text=printable(label.get_text()), parse_math=False)
    drawing = StringIO()
    # The browser draws the text, so Korean needs no font of Matplotlib's. The salt makes a page repeatable.
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "pyport"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(drawing, format="svg", dpi=110, metadata={"Date": None, "Creator": None})
    return _uri("image/svg+xml", drawing.getvalue().encode())


def image_uri(pixels: np.ndarray, low: float | None = None, high: float | None = None) -> str:
    """A grey or RGB picture, black at `low` and white at `high`: by default its own least and greatest values."""
    finite = pixels[np.isfinite(pixels)].astype(float)
    low = finite.min(initial=np.inf) if low is None else low
    high = finite.max(initial=-np.inf) if high is None else high
    levels = np.interp(np.nan_to_num(pixels, nan=low), (low, high), (0, 255)) if low < high else np.zeros(pixels.shape)
    encoded = BytesIO()
    Image.fromarray(levels.round().astype(np.uint8)).save(encoded, "PNG", optimize=True)
    return png_uri(encoded.getvalue())


def png_uri(content: bytes) -> str:
    return _uri("image/png", content)


def _uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
