"""Markdown as Jupyter reads it: CommonMark with tables, and MathJax's rules for maths."""

import re
from functools import cache
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString
from selectolax.lexbor import LexborHTMLParser

from site_tools.document.parts import HEADINGS, RAW

MARK = "<!-- commonmark -->\n"  # starts a text that Python-Markdown must hand over
_LINES = r"(?:[^$\\\n]|\\.|\n(?![ \t]*\n))"
SPANS = re.compile(
    rf"""^[ \t>]*+(?P<fence>`{{3,}}+|~{{3,}}+)[^`\n]*+$
      .*?(?P<closed>^[ \t>]*+(?P=fence)[`~]*+[ \t]*+$|\Z)
    | (?P<ticks>`++)(?:[^\n]|\n(?![ \t]*\n))+?(?<!`)(?P=ticks)(?!`)
    | \\\\ | \\\$ | \\\(.{{0,2000}}?\\\) | \\\[.{{0,2000}}?\\\]
    | \$\$(?P<display>(?:{_LINES}|\$(?!\$))++)\$\$
    | \$(?P<inline>{_LINES}++)\$""",
    re.X | re.M | re.S,
)


def with_plain_maths(text: str) -> str:
    """Spell each formula as a page would, and close a fence that the end of its cell closes."""
    pieces, at = [], 0
    while found := SPANS.search(text, at):
        new, end = found[0], found.end()
        if found["fence"] and not found["closed"]:
            new += f"\n{found['fence']}"
        elif tex := found["inline"]:
            if (
                tex[0].isdigit() and tex[-1] in " -–" and text[end : end + 1].isdigit()
            ):  # two prices
                new, end = "\\$", found.start() + 1
            elif tex != tex.strip() or text[end : end + 1].isdigit():
                new = f"\\({tex}\\)"
        pieces += [text[at : found.start()], new]
        at = end
    return "".join(pieces) + text[at:]


def _highlighted(code: str, language: str, _: str) -> str:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        return str(highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)))
    except ClassNotFound:
        return ""


@cache
def _converter() -> Any:
    from markdown_it import MarkdownIt

    converter = MarkdownIt("gfm-like", {"highlight": _highlighted})
    converter.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
    converter.add_render_rule(
        "fence",
        lambda self, *given: f'<div class="highlight">{type(self).fence(self, *given)}</div>',
    )
    return converter


def as_html(text: str) -> str:
    return str(_converter().render(text))


class CommonMark(Extension):
    """Gives Python-Markdown the finished tree of a marked text, for its links and contents."""

    def extendMarkdown(self, md: Markdown) -> None:
        taking = _Taking(md)
        md.preprocessors.register(taking, "commonmark", 1000)
        md.treeprocessors.register(_Giving(taking), "commonmark", 1000)


def makeExtension() -> Extension:
    return CommonMark()


class _Taking(Preprocessor):
    text: str | None = None

    def run(self, lines: list[str]) -> list[str]:
        before, mark, text = "\n".join(lines).partition(MARK)
        self.text = text if mark and not before.strip() else None
        return lines if self.text is None else []


class _Giving(Treeprocessor):
    def __init__(self, taking: _Taking) -> None:
        self._taking = taking

    def run(self, root: Element) -> None:
        if self._taking.text is None:
            return
        builder = TreeBuilder()
        _build(LexborHTMLParser(f"<!DOCTYPE html><body>{as_html(self._taking.text)}").body, builder)
        body = builder.close()
        linked = {unquote(each.get("href", "")) for each in body.iter("a")}
        for each in body.iter():
            anchor = "".join(each.itertext()).replace(" ", "-") if each.tag in HEADINGS else ""
            if anchor and f"#{anchor}" in linked:  # Jupyter's own name for a heading
                each.attrib.setdefault("id", anchor)
        for each in body.iter():
            each.text, each.tail = _finished(each.text, each.tag in RAW), _finished(each.tail)
        root.text, root[:] = body.text, list(body)


def _build(node: Any, builder: TreeBuilder) -> None:
    if node.text_content is not None:
        builder.data(node.text_content)
    elif node.is_element_node:
        builder.start(node.tag, {name: value or "" for name, value in node.attributes.items()})
        for child in node.iter(include_text=True):
            _build(child, builder)
        builder.end(node.tag)


def _finished(text: str | None, is_raw: bool = False) -> str | None:
    """Python-Markdown leaves such text alone, and takes what looks like an entity for one."""
    return text and AtomicString(text if is_raw else text.replace("&", "&amp;"))
