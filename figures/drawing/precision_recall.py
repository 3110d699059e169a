"""Precision against recall: down one list of results, and averaged for several schemes."""

from collections.abc import Mapping, Sequence
from typing import Any

from figures.drawing.style import BLUE, DASHES, MARKERS, ORANGE


def draw_sawtooth(figure: Any, steps: Sequence[Sequence[float]], envelope: Sequence[float]) -> None:
    axes = figure.subplots()
    axes.plot(*zip(*steps, strict=True), "o-", color=BLUE, markersize=4, label="After each result")
    recalls = [tenths / 10 for tenths in range(len(envelope))]
    hollow = {"markerfacecolor": "none", "markersize": 8}
    axes.plot(recalls, envelope, "s", color=ORANGE, label="Interpolated", clip_on=False, **hollow)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(-0.03, 1.03), ylim=(0, 1.08))
    axes.legend(loc="lower left")


def draw_mean_curves(figure: Any, curves: Mapping[str, Sequence[float]]) -> None:
    axes = figure.subplots()
    for (scheme, curve), dash, marker in zip(
        [*curves.items()][::-1], DASHES, MARKERS, strict=False
    ):
        recalls = [tenths / 10 for tenths in range(len(curve))]
        axes.plot(recalls, curve, linestyle=dash, marker=marker, markersize=4, label=scheme)
    axes.set(xlabel="Recall", ylabel="Interpolated precision", ylim=(0, None))
    axes.legend(handlelength=3)
