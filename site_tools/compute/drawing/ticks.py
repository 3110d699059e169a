"""The numbers on a figure's axes, in the course's language. Only worker processes import this."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from matplotlib import ticker
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from site_tools.content.notation import MARKS_AS_TEX
from site_tools.core.language import ENGLISH, spoken

# These write numbers in English. Any other gives the author's own words, categories or dates.
NUMERIC = (
    ticker.ScalarFormatter,
    ticker.LogFormatter,
    ticker.LogitFormatter,
    ticker.EngFormatter,
    ticker.PercentFormatter,
    ticker.FormatStrFormatter,
    ticker.StrMethodFormatter,
)
NUMBER = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)(%?)")


def localise_ticks(figure: Figure) -> None:
    """Each formatter stays in its place, since a later cell may go on to adjust it."""
    if replace(spoken(), code=ENGLISH.code, labels={}) == ENGLISH:
        return
    for axis in figure.findobj(Axis):
        for each in (axis.get_major_formatter(), axis.get_minor_formatter()):
            if isinstance(each, NUMERIC) and "format_ticks" not in vars(each):
                vars(each).update(
                    format_ticks=partial(_ticks, each.format_ticks),
                    get_offset=partial(_offset, each.get_offset),
                )


def _ticks(english: Callable[..., list[str]], values: Sequence[float]) -> list[str]:
    return [*map(_localised, english(values))]


def _offset(english: Callable[[], str]) -> str:
    return _localised(english())


def _localised(label: str) -> str:
    """A number that had no thousands separator, such as a year, gets none."""

    def number(found: re.Match[str]) -> str:
        text = spoken().number(found[1].replace(",", ""), grouped="," in found[1])
        text = text.join(spoken().percent) if found[2] else text
        return text.translate(MARKS_AS_TEX) if "\\mathdefault" in label else text

    return NUMBER.sub(number, label)
