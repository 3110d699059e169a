"""An inverted index, as a chain of boxes for each term."""

from collections.abc import Mapping
from typing import Any

from figures.drawing.style import BLUE, GREY
from figures.inverted_index import Postings


def draw_index(figure: Any, index: Mapping[str, Postings]) -> None:
    axes = figure.subplots()
    box = {"boxstyle": "round,pad=0.35", "facecolor": "none", "edgecolor": BLUE}
    arrow = {"arrowstyle": "->", "color": GREY, "shrinkA": 0, "shrinkB": 0}
    centred = {"ha": "center", "va": "center"}
    for x, title, side in ((0, "Term", "right"), (0.3, "df", "center"), (0.95, "Postings", "left")):
        axes.text(x, -1, title, ha=side, va="center", weight="bold")
    for row, (term, postings) in enumerate(index.items()):
        axes.text(0, row, term, ha="right", va="center")
        axes.text(0.3, row, len(postings), **centred)
        for at, (name, tf) in enumerate(postings.items()):
            axes.annotate("", (at + 0.92, row), (at + 0.62, row), arrowprops=arrow)
            axes.text(at + 1.27, row, f"{name} : {tf}", bbox=box, **centred)
    longest = max(map(len, index.values()), default=1)
    axes.set(xlim=(-0.9, longest + 0.7), ylim=(len(index) - 0.5, -1.4))
    axes.set_axis_off()
