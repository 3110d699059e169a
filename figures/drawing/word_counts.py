"""Words counted in the books: a power law on two scales, and where a word occurs."""

from collections.abc import Mapping, Sequence
from typing import Any

from figures.drawing.style import BLUE, ORANGE
from figures.power_laws import Points, power_law
from site_tools import digits


def draw_law(
    figure: Any, points: Points, factor: float, exponent: float, across: str, up: str
) -> None:
    linear, logarithmic = figure.subplots(1, 2)
    xs, ys = zip(*points, strict=True)
    linear.plot(xs, ys, "o-", color=BLUE, markersize=3, linewidth=1)
    linear.set(title="Linear scales", xlabel=across, ylabel=up)
    linear.locator_params(nbins=4)
    for axis in (linear.xaxis, linear.yaxis):
        axis.set_major_formatter("{x:,.10g}")
    logarithmic.plot(xs, ys, "o", color=BLUE, markersize=3, label="Counted")
    line = [power_law(factor, exponent, x) for x in xs]
    label = f"Line of slope {digits(exponent, 2).text}"
    logarithmic.plot(xs, line, "--", color=ORANGE, label=label, zorder=1)
    logarithmic.set(title="Logarithmic scales", xlabel=across, xscale="log", yscale="log")
    logarithmic.legend(loc="lower left" if exponent < 0 else "lower right", fontsize="small")


def draw_bursts(figure: Any, places: Mapping[str, Sequence[int]], pieces: int) -> None:
    axes = figure.subplots()
    for row, (found, colour) in enumerate(zip(places.values(), (ORANGE, BLUE), strict=True)):
        axes.vlines(found, row - 0.35, row + 0.35, color=colour, linewidth=0.8)
    axes.set(xlim=(-1, pieces), ylim=(1.6, -0.6), xlabel="Piece")
    axes.set_yticks(range(len(places)), list(places))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
