"""One displayed value, with its unit, as TeX."""

import re

from site_tools.content.formats import LEVEL, RAISED, SPACE, TIMES_TEN, Format, Shown, with_exponent
from site_tools.core.numbers import Number

SYMBOL = Format("symbol")
TEX_SYMBOLS = {"≈": r"\approx", "×": r"\times"}
UNIT_SIGNS = {SPACE: r"\,", "°": r"{}^{\circ}", "·": r"{\cdot}", "′": "{}'", "″": "{}''"}
# In braces, a comma is not spaced as punctuation.
MARKS_AS_TEX = str.maketrans({",": "{,}", "−": "-", "%": r"\%", SPACE: r"\,", "\u202f": r"\,"})
TEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)


def as_tex(shown: Shown) -> str:
    """Return a displayed value as TeX for use inside maths."""
    text = shown.text
    if shown.format == SYMBOL:
        return f" {TEX_SYMBOLS.get(text, text)} "
    if shown.format.style == "pvalue":
        return "{" + text.replace(SPACE, " ").replace(",", "{,}") + "}"
    if text and (suffix := shown.format.suffix):
        number, _, bracket = text.rpartition(suffix)
        return "{" + _number_as_tex(shown, number)[1:-1] + _unit_as_tex(suffix) + bracket + "}"
    return _number_as_tex(shown, text)


def _unit_as_tex(suffix: str) -> str:
    def written(found: re.Match[str]) -> str:
        if found["power"]:
            return "{}^{" + found[0].translate(str.maketrans(RAISED, LEVEL)) + "}"
        return UNIT_SIGNS.get(found[0]) or rf"\text{{{found[0].translate(TEX_ESCAPES)}}}"

    signs = "".join(UNIT_SIGNS)
    return re.sub(f"(?P<power>[{RAISED}]+)|[{signs}]|[^{RAISED}{signs}]+", written, suffix)


def _number_as_tex(shown: Shown, text: str) -> str:
    if isinstance(shown.node, Number) and TIMES_TEN in text:
        return "{" + with_exponent(text.translate(MARKS_AS_TEX), r" \times 10^{{{}}}") + "}"
    is_number = isinstance(shown.node, Number) and re.fullmatch(r"[-−(%\s\d,.)]+", text)
    if not text or is_number or re.fullmatch(r"[-−(\d][-−\d,.%)]*", text):
        return "{" + text.translate(MARKS_AS_TEX) + "}"
    return rf"{{\text{{{text.translate(TEX_ESCAPES)}}}}}"
