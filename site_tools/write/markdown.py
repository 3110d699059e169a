"""Parts as Markdown that reads the same in CommonMark, Pandoc and Python-Markdown."""

import re

from site_tools.document.formulas import Formula
from site_tools.document.parts import STYLES, Element
from site_tools.document.text import text_of
from site_tools.write.latex import maths
from site_tools.write.writer import Writer

# Not every dialect lets a backslash escape the second set, but all of them read entities.
ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "\\`*_[]{}|"}
    | {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    | {character: f"&#{ord(character)};" for character in "$~^@"}
    | dict.fromkeys(map(chr, range(32)), " ")
)
MARKS = {"em": "*", "strong": "**"}
BARS = {"|": r"\vert ", r"\|": r"\Vert "}  # a bar would end the cell, even inside maths


class MarkdownWriter(Writer):
    def literal(self, text: str) -> str:
        return text.translate(ESCAPES)

    def formula(self, part: Formula) -> str:
        tex = re.sub(r"\\.|\|", lambda found: BARS.get(found[0], found[0]), maths(part))
        return f"${tex.strip()}$"

    def element(self, part: Element) -> str:
        inside, tag = super().element(part), STYLES.get(part.tag, "")
        if tag == "code" and re.fullmatch(r"[^`|]+", text := text_of(part.children)):
            return f"`{text}`"
        # Stars next to a space or to punctuation may be taken for stars.
        if tag in MARKS and inside[:1].isalnum() and inside[-1:].isalnum():
            return f"{MARKS[tag]}{inside}{MARKS[tag]}"
        return f"<{tag}>{inside}</{tag}>" if tag and inside else inside
