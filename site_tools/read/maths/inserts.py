"""Computed TeX in an author's formula, and how tightly it holds together there."""

from dataclasses import dataclass
from typing import NamedTuple

from site_tools.content.conversion.symbols import TeX
from site_tools.content.notation import ATOM, EQUATION, POWER, PRODUCT, SUM
from site_tools.document.maths.lines import is_enclosed, visible
from site_tools.document.maths.symbols import BARS, CLOSING, OPENING, MathElement, edge, parse
from site_tools.document.parts import Part
from site_tools.read.maths.brackets import ADJOINED, AFTER_DIGIT, Need

SIGNS = tuple("+−-±∓")
RELATIONS = tuple("=≠≈<>≤≥∈∧∨⇒⇔→")
ENDINGS = tuple(f"{CLOSING}{BARS}!′∞")  # the operators that a term can end in
BIG = tuple("∑∏∫∬∭")


@dataclass(eq=False)
class Inserted(Part):
    """It lasts only until its formula is typeset."""

    kind = "inserted"
    tex: TeX


class Term(NamedTuple):
    tokens: list[str]
    binds: int
    first: str  # symbol, with a digit for a fraction

    def binding(self, need: Need) -> int:
        """Return how tightly it binds at a place."""
        if self.first in SIGNS and need.flag:
            return EQUATION
        if need == AFTER_DIGIT and self.binds >= ADJOINED.binds and not self.first[:1].isdigit():
            return need.binds  # 2x is plain enough
        return self.binds


def term_of(tex: str, mathml: str) -> Term | None:
    """Return None for what is no operand, such as a sign."""
    parts = visible(parse(mathml).children)
    if not parts or (parts[-1].tag == "mo" and parts[-1].text not in ENDINGS):
        return None
    first = parts[0]
    if first.tag == "mo" and first.text in RELATIONS:
        return None
    is_fraction = first.tag == "mfrac"
    return Term([f"{{{tex}}}"], _binds(parts), "0" if is_fraction else edge(first, 0))


def _binds(parts: list[MathElement]) -> int:
    if is_enclosed(parts) and len(parts) > 1:
        return ATOM
    outside, depth = [], 0
    for each in parts[parts[0].text in SIGNS :]:  # `binding` sees to a sign in front
        depth += (each.text in tuple(OPENING)) - (each.text in tuple(CLOSING))
        outside += [each.text] * (depth == 0 and each.tag == "mo")
    if any(each in RELATIONS for each in outside):
        return EQUATION
    if any(each in (*SIGNS, "∪", "∩", "∖") for each in outside) or "mod" in outside:
        return SUM
    if any(edge(each, 0) in BIG for each in parts):  # it would take in a factor that follows
        return SUM
    if len(parts) > 1:
        return PRODUCT
    return POWER if parts[0].tag in ("mfrac", "msup", "msubsup") else ATOM
