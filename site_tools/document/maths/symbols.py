"""A formula's MathML as a tree, and what the symbols in it do to their neighbours."""

from __future__ import annotations

import re
import unicodedata
from html import unescape
from typing import NamedTuple

TAG = re.compile(r"<(/?)(\w+)([^>]*?)(/?)>|([^<]+)")
TOKENS = ("mi", "mn", "mo", "mtext", "ms")
SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
STACKED = ("mfrac", "msqrt", "mroot", "mtable")
APPLIED = "\u2061"  # between a function and its argument
OPENING, CLOSING, BARS = "([{⟨⌊⌈", ")]}⟩⌋⌉", "|‖"
TIMES, OVER = "×⋅·∗*⊗⊙", "/∕÷"


class Element(NamedTuple):
    tag: str
    attributes: str
    children: list[Element]
    text: str = ""  # of a token


def parse(mathml: str) -> Element:
    stack = [Element("mrow", "", [])]
    for closing, tag, attributes, empty, text in TAG.findall(mathml):
        if text:
            stack[-1].children.append(Element("", "", [], _ordinary(unescape(text))))
        elif not closing:
            stack.append(Element(tag, attributes, []))
        if closing or empty:
            done = stack.pop()
            if done.tag in TOKENS or not done.tag.startswith("m"):  # \textbf adds HTML
                done = done._replace(children=[], text="".join(c.text for c in done.children))
            stack[-1].children.append(done)
    return stack[0]


def _ordinary(text: str) -> str:
    """A bold x is an x, but ² is not 2, and an accent keeps its own character."""
    if text.isascii():
        return text
    kept = ("No", "Sk", "Po")
    return "".join(
        each if unicodedata.category(each) in kept else unicodedata.normalize("NFKC", each)
        for each in text
    )


def width(space: Element) -> float:
    """Return an mspace's width in ems."""
    found = re.search(r'width="([\d.]+)em', space.attributes)
    return float(found[1]) if found else 0


def edge(element: Element, side: int) -> str:
    """Return the first (0) or last (-1) symbol, with x for a fraction, a power or the like."""
    if element.tag in TOKENS:
        return element.text.strip()
    if element.tag in SCRIPTED and element.children[0].tag == "mo":
        return element.children[0].text
    if element.tag in STACKED or (element.tag in SCRIPTED and side):
        return "x"
    children = element.children[::-1] if side else element.children
    return next(filter(None, (edge(each, side) for each in children)), "")
