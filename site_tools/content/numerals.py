"""Numbers as people type them: 18165, 18,165, 18 165, 1.5, 1,5 and 1.8e4."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal

OTHER = {".": ",", ",": "."}
_TYPOGRAPHY = str.maketrans("\u00a0\u2009\u202f’'−–０１２３４５６７８９．", "     --0123456789.")
_WRITTEN_WITH = {
    mark: re.compile(
        rf"""[-+]?(?=[{mark}]?\d)
        (?:[1-9]\d{{0,2}}(?=([ {group}]))(?:\1\d{{2,3}}(?=\1))*\1\d{{3}}|\d*)
        (?:[{mark}]\d*)?(?:[eE][-+]?\d{{1,4}})?""",
        re.X | re.A,
    )
    for mark, group in OTHER.items()
}
_BEFORE, _AFTER = r"[A-Z]{0,3}[$£€¥₹]|[A-Z]{3}", r"(?:[^\W\d_²³]|[%‰°$£€¥₹])\D*\d?"
_UNIT = re.compile(rf"[-+−–]?(?:({_BEFORE})[-+−–\d.,’' ]+|[\d.,’' ]++({_AFTER}))")
_SIGNS = re.compile("^[$£€¥₹]|[$£€¥₹%]$")


class NumeralError(ValueError):
    """Why a text is not one number, and how to fix it."""


def _readings(text: str) -> dict[str, Decimal]:
    """Return the text's value under each decimal mark with which it makes sense."""
    text = text.translate(_TYPOGRAPHY)
    return {
        mark: Decimal(text.replace(" ", "").replace(OTHER[mark], "").replace(mark, "."))
        for mark, pattern in _WRITTEN_WITH.items()
        if pattern.fullmatch(text)
    }


def is_numeral(text: str) -> bool:
    return bool(_readings(_SIGNS.sub("", text).strip()))


def without_unit(text: str, unit: str) -> str:
    """Return 7.5 for 7.5 %, and -5 for -$5."""
    if text.endswith(unit):
        return text.removesuffix(unit).rstrip()
    sign, found, rest = text.partition(unit)
    return sign + rest.lstrip() if found and sign in ("", "-", "+", "−", "–") else text


def unit_of(text: str) -> str:
    """Return what stands before or after a number, or "" if the text is no such thing."""
    found = _UNIT.fullmatch(text)
    unit = (found[1] or found[2]) if found else ""
    return unit if unit and _readings(without_unit(text, unit)) else ""


def decimal_marks(texts: Iterable[str]) -> set[str]:
    """Return the marks that these texts prove to be in use: 1,5 shows a comma, 1,500 nothing."""
    readings = (_readings(text) for text in texts if "," in text or "." in text)
    return {mark for each in readings if len(each) == 1 for mark in each}


def value_of(
    text: str, whole: bool, marks_shown: Callable[[], set[str]], point_is_usual: bool
) -> Decimal | None:
    """Return a text's value, if it has one. The rest of its file may show the decimal mark."""
    if not (readings := _readings(text)):
        return None
    values = sorted(set(readings.values()), key=abs)
    if len(values) == 1:
        return values[0]
    if len(marks := marks_shown()) == 1:
        return readings[min(marks)]
    if point_is_usual and "." in text and not marks:
        return readings["."]
    fraction, thousands = values
    if whole and (point_is_usual or fraction != fraction.to_integral_value()):
        return thousands
    raise NumeralError(
        f"'{text}' could mean {thousands:.0f} or {float(fraction):g}",
        f"Write {thousands:.0f} for the first, or {text}0 for the second.",
    )
