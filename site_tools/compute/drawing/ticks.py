"""The numbers on axes and bars, in the course's language. Only worker processes import this."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from numbers import Real

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.text import Annotation

from site_tools.content.tex_values import MARKS_AS_TEX
from site_tools.core.language import ENGLISH, Language, spoken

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
DIGITS = re.compile(r"\d+(?:[.,]\d+)*")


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
    for axes in figure.findobj(Axes):
        bars = (each.datavalues for each in axes.containers if isinstance(each, BarContainer))
        lengths = [value for values in bars if values is not None for value in np.ravel(values)]
        for label in axes.texts if lengths else ():
            if isinstance(label, Annotation) and _is_english(label, lengths):
                label.set_text(_localised(label.get_text()))


def _is_english(label: Annotation, lengths: Sequence[object]) -> bool:
    """Only the bar can tell whether 1.250 is from `bar_label`, or is the author's for 1250."""
    for values in (label.xy, lengths):
        for language in (spoken(), ENGLISH):
            if any(_states(label.get_text(), each, language) for each in values):
                return language is ENGLISH
    return False


def _states(text: str, value: object, language: Language) -> bool:
    if not (isinstance(value, Real) and (found := DIGITS.search(text))):
        return False
    size, decimals = abs(float(value)), len(found[0].partition(language.decimal)[2])
    styles = ("f", *"%" * ("%" in text), *"e" * ("e+" in text or "e-" in text))
    digits = (f"{size:.{decimals}{each}}".rstrip("%").partition("e")[0] for each in styles)
    return any(found[0] in (language.number(e), language.number(e, False)) for e in digits)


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
