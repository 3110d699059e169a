"""A Passage: an author's text after Jinja, as Markdown with placeholders."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from html import escape, unescape
from typing import TYPE_CHECKING

from markdown import Markdown

from site_tools.compute.examples import Example
from site_tools.core.problems import Problem
from site_tools.pages.placeholders import Insert, as_html, as_plain
from site_tools.pages.scanner import Segment

if TYPE_CHECKING:
    from site_tools.pages.site import Output, Page

SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\bp\.)(?<!\bpp\.)(?<!\bal\.)(?<!\.[a-z]\.)"
    r"(?:\ufdd0[\ufde0-\ufde9]+\ufdd1)*\s+|\n\s*\n"  # a claim may end after its full stop
)


@dataclass(eq=False)
class Passage(Insert):
    """A page, or a caption, alt text or cell. Only the last three are placed as Inserts."""

    file: str
    page: Page | None = None
    text: str = ""
    inserts: list[Insert] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # of each Insert
    segments: list[Segment] = field(default_factory=list)  # what the author typed
    examples: dict[str, Example] = field(default_factory=dict)  # that it names
    problems: list[Problem] = field(default_factory=list)

    @property
    def converted(self) -> str:
        """The HTML of a short Passage, with its placeholders."""
        return inline_html(self.text)

    def plain(self) -> str:
        return as_plain(without_tags(self.converted), self.inserts)

    def html(self, out: Output) -> str:
        def linked(found: re.Match[str]) -> str:  # a caption names a page from docs/
            page = out.site.pages.get(found[1])
            return f'href="{out.link(page.url)}' if page else found[0]

        out.examples |= self.examples
        return as_html(re.sub(r'href="([^"#]+\.md)', linked, self.converted), self.inserts, out)

    def sentence(self, start: int, end: int) -> str:
        """Return, as a reader would see it, the sentence round a stretch of the text."""
        starts = [
            each.end() for each in SENTENCE_END.finditer(self.text, max(0, start - 600), start)
        ]
        ends_inside = self.text[:end].rpartition("\ufdd0")[0].endswith((".", "!", "?"))
        after = None if ends_inside else SENTENCE_END.search(self.text, end)
        stop = after.start() if after else end if ends_inside else len(self.text)
        text = self.text[starts[-1] if starts else max(0, start - 600) : stop]
        return " ".join(as_plain(without_tags(inline_html(text)), self.inserts).split())


@cache
def _markdown() -> Markdown:
    return Markdown()


@lru_cache(maxsize=10_000)
def inline_html(text: str) -> str:
    """Convert one paragraph of Markdown."""
    text = " ".join(text.split())
    if not re.search(r"[*_`\[<&\\]", text):
        return escape(text, quote=False)
    # The word in front keeps "1. " or "# " from starting a list or a heading.
    return _markdown().reset().convert(f"x {text}").removeprefix("<p>x ").removesuffix("</p>")


def without_tags(html: str) -> str:
    return unescape(re.sub(r"<[^<>]*>", "", html))
