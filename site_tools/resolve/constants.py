"""The setting `constants`: what a site or a page may type, such as 0.05, 95% or 737 MAX."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from site_tools.core.language import spoken
from site_tools.core.problems import shortened
from site_tools.resolve.quantities import patterns, quantities
from site_tools.resolve.spellings import size_of

EXAMPLE = 'constants: [0.05, 95%, "10,000", 737 MAX]'
PLAIN = re.compile(r"(?:\d{1,40}|\d{0,40}\.\d{1,40})(?:e[-+]?\d{1,4})?")


def _value(number: str) -> tuple[Decimal, bool] | None:
    """Return a number's size and whether it is a percentage, however it is spelt."""
    found = re.fullmatch(rf"[-+−]?{patterns().number}", number, re.X)
    if not found:
        return None
    digits, is_percent = size_of(found["number"])
    return (Decimal(digits), is_percent) if PLAIN.fullmatch(digits) else None


def _as_typed(entry: float | str) -> str:
    """A number in YAML has a decimal point in every language."""
    return entry.strip() if isinstance(entry, str) else spoken().number(str(entry), grouped=False)


def refusal_of(given: object) -> tuple[str, str] | None:
    """Return the message and the fix, if this cannot be the setting's value."""
    if not isinstance(given, list):
        return f"'constants' cannot be {shortened(repr(given), 60)}", f"Give a list: {EXAMPLE}."
    for each in given:
        if not isinstance(each, int | float | str) or not re.search(r"\d", str(each)):
            fix = f"List numbers, percentages and phrases that have a number: {EXAMPLE}."
            return f"'constants' cannot hold {shortened(str(each), 60) or 'empty text'}", fix
    return None


class Constants:
    """A number passes wherever it stands, and a phrase's numbers only in that phrase."""

    def __init__(self, entries: Iterable[float | str] = ()) -> None:
        values = {text: _value(text) for text in map(_as_typed, entries)}
        self._values = set(filter(None, values.values()))
        phrases = (text.split() for text, value in values.items() if not value)
        self._phrases = [
            re.compile(r"(?<![^\W_])(?<!\d[.,])(?<!\.(?=\d))" + spaced + r"(?!\d|[.,]\d)")
            for spaced in (r"\s++".join(map(re.escape, words)) for words in phrases)
        ]

    def others_in(self, text: str, in_maths: bool) -> Iterator[tuple[int, str]]:
        """Yield the position and text of each quantity that is not listed."""
        spans = (found.span() for phrase in self._phrases for found in phrase.finditer(text))
        in_phrases = {at for span in spans for at in range(*span)}
        for start, number in quantities(text, in_maths):
            if start + len(number) - 1 not in in_phrases and _value(number) not in self._values:
                yield start, number
