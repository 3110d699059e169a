"""Which brackets a computed value needs, from what stands round it in the author's formula."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from site_tools.content.formats import ALWAYS_BRACKETS, BRACKETS, SIGN_BRACKETS
from site_tools.content.notation import ATOM, EQUATION, POWER, PRODUCT, SUM
from site_tools.document.maths.symbols import (
    APPLIED,
    BARS,
    CLOSING,
    OPENING,
    OVER,
    SCRIPTED,
    STACKED,
    TIMES,
    TOKENS,
    MathElement,
    edge,
    parse,
    width,
)


class Need(NamedTuple):
    binds: int  # how tightly a working must bind to go without brackets
    flag: str  # for a value's Format


ALONE = Need(EQUATION, "")
TERM = Need(SUM, SIGN_BRACKETS)  # 1 + x
FACTOR = Need(PRODUCT, SIGN_BRACKETS)  # 1 − x, 2 × x
ADJOINED = Need(POWER, BRACKETS)  # ax, 1/x, log x
BASE = Need(ATOM, BRACKETS)  # x², x!
AFTER_DIGIT = Need(ATOM + 1, ALWAYS_BRACKETS)  # 2x and x10³, where 3 would read as 23 and 310³


class Place(NamedTuple):
    need: Need = ALONE
    multiplied: bool = False  # by what follows, which matters only to a sum


@lru_cache(maxsize=50_000)
def places(mathml: str, stand_in: re.Pattern[str], endings: Sequence[str]) -> dict[int, Place]:
    """Return each stand-in's Place. `endings` has the last symbol of what each stands for."""
    found: dict[int, Place] = {}

    def visit(element: MathElement, need: Need, raised: bool, following: str) -> Need:
        """Note the stand-ins in an element, and return the Need of whatever comes next."""
        tag, children, text = element.tag, element.children, element.text.strip()
        if tag == "mspace" or (tag in TOKENS and not text):
            gap = width(element) if tag == "mspace" else 0.25
            return ALONE if gap >= 1 else min(need, ADJOINED) if gap > 0.2 else need
        if tag in TOKENS:
            if tag == "mtext":
                return ALONE
            if not (number := stand_in.fullmatch(text)):
                return _after(text)
            multiplied = following[:1].isalnum() or following in tuple(TIMES + OVER + OPENING)
            need = AFTER_DIGIT if following[:1].isdigit() else need
            found[int(number[1])] = Place(max(need, BASE) if raised else need, multiplied)
            return _after(endings[int(number[1])])
        if tag in SCRIPTED:
            power = tag in ("msup", "msubsup") and edge(children[-1], 0) not in ("∘", "°")
            after = visit(
                children[0], need, power or raised, "x" if following[:1].isdigit() else following
            )
            for script in children[1:]:
                visit(script, ALONE, False, "")
            return min(after, ADJOINED)
        if tag in (*STACKED, "mtr"):
            for part in [element._replace(tag="mrow")] if tag == "msqrt" else children:
                visit(part, ALONE, False, "")
            return ADJOINED
        seen = [each for each in children if not _is_thin(each)]
        nexts = iter([*(_start(each, stand_in) for each in seen[1:]), following])
        open_bars = 0
        for each in children:
            after_it = "" if _is_thin(each) else next(nexts)
            if each.text in tuple(BARS):
                closes = open_bars > 0 and need >= ADJOINED
                open_bars += -1 if closes else 1
                need = ADJOINED if closes else ALONE
            else:
                need = visit(each, need, (raised and len(seen) == 1) or after_it == "!", after_it)
        return need

    visit(parse(mathml), ALONE, False, "")
    return found


def _is_thin(element: MathElement) -> bool:
    return element.tag == "mspace" and width(element) < 1


def _start(element: MathElement, stand_in: re.Pattern[str]) -> str:
    """Return the first symbol. It is a digit for ½, which would make 3 a mixed number."""
    if element.tag == "mtext":
        return ""
    if element.tag == "mfrac":
        return "0" if all(map(_is_numeral, element.children)) else "x"
    if element.tag in ("mrow", "mstyle") and element.children:
        return _start(element.children[0], stand_in) or edge(element, 0)
    first = edge(element, 0)
    return "x" if stand_in.fullmatch(first) else first  # that value gets the brackets


def _is_numeral(element: MathElement) -> bool:
    children = element.children
    return element.tag == "mn" or (
        len(children) == 1 and element.tag == "mrow" and _is_numeral(children[0])
    )


def _after(symbol: str) -> Need:
    if not symbol:
        return ALONE
    if symbol[-1].isdigit():
        return AFTER_DIGIT
    if symbol[-1].isalpha() or symbol in f"{CLOSING}{OVER}{APPLIED}!′%∞∑∏∫":
        return ADJOINED
    return FACTOR if symbol in f"{TIMES}−-±∓" else TERM if symbol == "+" else ALONE
