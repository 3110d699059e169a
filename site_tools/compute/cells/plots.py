"""A figure that a cell has drawn, as a Picture. Only a cell's process imports this."""

import hashlib
import io
import pickle
import re
from collections.abc import Sequence
from functools import partial
from typing import Any

import matplotlib
import numpy
from matplotlib.artist import Artist
from matplotlib.collections import Collection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from site_tools.compute.cells.carrying import UNNAMED
from site_tools.compute.course import FIGURE_FORMATS
from site_tools.compute.drawing.drawings import Appearance
from site_tools.compute.drawing.greyscale import to_greyscale
from site_tools.compute.drawing.painter import painted, saved
from site_tools.compute.drawing.ticks import localise_ticks
from site_tools.content import exhibits
from site_tools.content.exhibits import Picture

MOST_SHAPES = 3_000  # of one layer; more are drawn as pixels, which keeps the SVG small
POINTS_PER_INCH = 72
# Outlines keep TeX in labels and the author's fonts as they were laid out.
SAVING: dict[Any, Any] = {
    "svg.hashsalt": "workings",
    "svg.fonttype": "path",
    "pdf.fonttype": 42,
    "savefig.bbox": "tight",
}


def drawn(figure: Figure, formats: Sequence[str], appearance: Appearance) -> Picture:
    data = {"plotted": _plotted(figure)} if "pdf" in formats else {}  # for citations and editions
    for layer in figure.findobj(lambda each: _shapes(each) > MOST_SHAPES):
        layer.set_rasterized(True)
    localise_ticks(figure)
    if appearance.style == "print":
        to_greyscale(figure)
    with matplotlib.rc_context(SAVING):
        files = {name: saved(figure, name, appearance.dpi, own_colour=True) for name in formats}
    size = [round(float(each) / POINTS_PER_INCH, 1) for each in _box(files["svg"])]
    return Picture(UNNAMED, UNNAMED, files, size=size, texts=_texts(figure), data=data)


def of_figure(given: exhibits.Figure, appearance: Appearance) -> Picture:
    """Draw a Figure as one from an example is drawn."""
    draw = partial(given.draw, **pickle.loads(pickle.dumps(given.arguments)))
    figure, files = painted(draw, given.size, appearance.style, appearance.dpi, FIGURE_FORMATS)
    about = {name: getattr(given, name) for name in ("size", "alt", "data", "traced", "public")}
    about |= {"texts": _texts(figure), "has_own_colours": False}
    picture = Picture(given.id, given.caption, files, [*given.nodes()], **about)
    for name in ("cite", "file", "line", "taken"):
        setattr(picture, name, getattr(given, name))
    return picture


def _plotted(figure: Figure) -> str:
    """Return a digest of the data in a figure, which is the same however it is rendered."""
    digest = hashlib.sha256()
    layers = (e for a in figure.axes for e in (*a.lines, *a.collections, *a.patches, *a.images))
    for layer in (*layers, *figure.images):
        for numbers in _numbers(layer):
            digest.update(numpy.ma.filled(numpy.ma.asarray(numbers).astype("float32"), 0).tobytes())
    return digest.hexdigest()


def _numbers(layer: Any) -> list[Any]:
    if isinstance(layer, Line2D):
        return [layer.get_xydata()]
    if isinstance(layer, Patch):
        return [layer.get_patch_transform().transform(layer.get_path().vertices)]
    values = [] if layer.get_array() is None else [layer.get_array()]
    if isinstance(layer, Collection) and not isinstance(layer, QuadMesh):
        values += [layer.get_offsets(), *(each.vertices for each in layer.get_paths())]
    return values


def _texts(figure: Figure) -> list[str]:
    return sorted({each.get_text() for each in figure.findobj(Text) if each.get_visible()} - {""})


def _box(svg: bytes) -> list[bytes]:
    return next(re.finditer(rb'viewBox="([^"]*)"', svg))[1].split()[2:]


def _shapes(layer: Artist) -> int:
    if isinstance(layer, QuadMesh):
        return int(layer.get_coordinates().size // 2)  # type: ignore[union-attr]
    if isinstance(layer, Collection):
        return max(len(layer.get_offsets()), len(layer.get_paths()))  # type: ignore[arg-type]
    has_markers = isinstance(layer, Line2D) and layer.get_marker() not in ("None", "", " ")
    return len(layer.get_xydata()) if has_markers else 0  # type: ignore[attr-defined]


def around(image: bytes) -> Figure:
    """Return a figure that is just a PNG or a JPEG, pixel for pixel."""
    from PIL import Image

    figure = Figure(dpi=96)
    figure.figimage(numpy.asarray(Image.open(io.BytesIO(image)).convert("RGBA")), resize=True)
    return figure
