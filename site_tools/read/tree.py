"""Parse converted Markdown, once, into a tree in which every placeholder has become its Part."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import groupby
from types import MappingProxyType

from selectolax.lexbor import LexborHTMLParser, LexborNode

from site_tools.core import limits
from site_tools.core.problems import ProblemError, refusal
from site_tools.document.parts import (
    RAW,
    Claim,
    Comment,
    Container,
    Content,
    Element,
    Original,
    Part,
    is_blank,
    is_block,
    walk,
)
from site_tools.document.text import text_of
from site_tools.read.placeholders import OPENING, PLACEHOLDER, Edge, Placed, pieces

ROWS = frozenset({"ul", "ol", "dl", "table", "thead", "tbody", "tfoot", "tr"})  # take no wrapper
FOREIGN = frozenset({"svg", "math"})
# A parser moves text from between a table's rows to above it, and leaves a comment where it is.
# This short form of one is harmless inside another comment, an attribute or a script.
BETWEEN_ROWS = re.compile(
    rf"(?:{PLACEHOLDER.pattern}\s*+)++(?=<t(?:[rdh]|body|head|foot)\b|</t(?:r|body|head|foot|able)\b)"
)
COMMENTED = re.compile("<!\ufdd2([^>]*)>")
ATTRIBUTE = re.compile(r"""([^\s"'<>/=]+)(?:=([^\s"'<>]*))?""")


def tree_of(html: str, parts: Placed = MappingProxyType({})) -> Content:
    return _Builder(parts).content(html)


class _Builder:
    def __init__(self, parts: Placed) -> None:
        self._parts = parts
        self._has_edges = False
        self._unsettled = False  # the element that is being filled holds an Edge or a block

    def content(self, html: str) -> Content:
        if "<" not in html and "&" not in html:
            content = self._text(html)
        else:
            html = BETWEEN_ROWS.sub("<!\ufdd2\\g<0>>", html) if "<table" in html else html
            body = LexborHTMLParser(f"<!DOCTYPE html><body>{html}").body
            assert body is not None
            content = self._children(body, 0, False)
        return self._whole(_folded(content)) if self._has_edges else content

    def _children(self, parent: LexborNode, depth: int, foreign: bool) -> Content:
        children: Content = []
        node = parent.first_child
        while node is not None:
            if (text := node.text_content) is not None:
                children += self._text(text) if OPENING in text else (text,)
            elif node.is_element_node:
                children += self._element(node, depth + 1, foreign)
            else:
                children += self._comment(node)
            node = node.next
        return children

    def _comment(self, node: LexborNode) -> Content:
        text = (node.html or "")[1:-1].removeprefix("!--").removesuffix("--")
        if text.startswith("\ufdd2"):  # placeholders from between a table's rows
            return self._text(text[1:])
        return [Comment(text_of(self._pieces(text)))]

    def _element(self, node: LexborNode, depth: int, foreign: bool) -> Content:
        if depth > limits.HTML_NESTING:
            message = f"this page is nested more than {limits.HTML_NESTING} deep, the limit"
            raise refusal(message, "Close the HTML elements that it opens.")
        element = Element(tag := node.tag or "")
        if OPENING in tag:
            raise self._misplaced(tag, "the name of an HTML element cannot be computed")
        for name, value in node.attributes.items():
            self._set(element, name, value or "")
        if tag in RAW:
            text = text_of(self._pieces(node.text()))
            element.children = [escape(text, quote=False) if foreign else text]
            return [element]
        if tag == "template" and not foreign:
            node = node.template_fragments()[0]
        outer, self._unsettled = self._unsettled, False
        foreign = (foreign or tag in FOREIGN) and tag != "foreignObject"
        element.children = self._children(node, depth, foreign)
        if not self._unsettled:
            self._unsettled = outer
            return [element]
        settled = list(_settled(element))
        self._unsettled = outer or any(isinstance(each, Edge) for each in settled)
        return settled

    def _set(self, element: Element, name: str, value: str) -> None:
        """Set an attribute. An expression in place of its name may give none, or several."""
        if OPENING in name:
            element.computed.setdefault("", []).extend(content := self._inline(name))
            found = [ATTRIBUTE.fullmatch(each) for each in text_of(content).split()]
            if not all(found):
                raise self._misplaced(name, f"'{text_of(content)}' cannot be an attribute's name")
            element.attributes |= {each[1]: each[2] or "" for each in found if each}
            if not (value and found[-1:] and (last := found[-1])):
                return
            name = last[1]
        if OPENING in value:
            element.computed[name] = self._inline(value)
            value = text_of(element.computed[name])
        element.attributes[name] = value

    def _misplaced(self, name: str, message: str) -> ProblemError:
        part = next(each for each in self._pieces(name) if not isinstance(each, str))
        fix = 'Type the name, and compute only its value, as in <div class="{{ kind }}">.'
        return ProblemError(part.problem(message, fix))

    def _pieces(self, text: str) -> Content:
        return [*pieces(COMMENTED.sub(r"\1", text), self._parts)]

    def _inline(self, text: str) -> Content:
        return self._whole(_folded(self._pieces(text)))

    def _text(self, text: str) -> Content:
        content = self._pieces(text)
        for each in content:
            if isinstance(each, Edge):
                self._has_edges = self._unsettled = True
            elif is_block(each):
                self._unsettled = True
        return content

    @staticmethod
    def _whole(content: Content) -> Content:
        """Leave no Edge: what starts in one element and ends in another is spread over them."""
        ends = Counter(each.container for each in walk(content) if isinstance(each, Edge))
        if not ends:
            return content
        spreading = _Spreading({container for container, count in ends.items() if count % 2 == 0})
        return spreading.over(content)


def _folded(content: Content) -> Content:
    """Give each container whose two Edges stand side by side what is between them."""
    result: Content = []
    starts: dict[Container, int] = {}
    for each in content:
        if isinstance(each, Edge) and not each.opens and each.container in starts:
            start = starts.pop(each.container)
            starts = {container: at for container, at in starts.items() if at < start}
            result[start:] = [each.container.holding(result[start + 1 :])]
            continue
        if isinstance(each, Edge) and each.opens:
            starts[each.container] = len(result)
        result.append(each)
    return result


def _settled(element: Element) -> Iterator[str | Part]:
    """Yield an element, after moving out of it the blocks and Edges that cannot stay."""
    children = element.children if element.tag in ROWS else _folded(element.children)
    if element.tag != "p":
        yield from _without_edges(element, children)
        return
    for blocks, run in groupby(children, lambda each: is_block(each) and not _is_html(each)):
        parts = list(run)
        yield from parts if blocks else _without_edges(element, parts)
        element = element if blocks else Element("p")


def _is_html(each: str | Part) -> bool:
    return isinstance(each, Element)


def _without_edges(element: Element, children: Content) -> Iterator[str | Part]:
    """An Edge at an end of an element means the same outside it. A block's always moves there."""
    filled = [
        at for at, each in enumerate(children) if not (is_blank(each) or isinstance(each, Edge))
    ]
    first, last = (filled[0], filled[-1]) if filled else (len(children), len(children))
    before: Content = []
    after: Content = []
    element.children = []
    for at, each in enumerate(children):
        if isinstance(each, Edge) and (at < first or (each.block and each.opens and at < last)):
            before.append(each)
        elif isinstance(each, Edge) and (at > last or each.block):
            after.append(each)
        else:
            element.children.append(each)
    yield from (*before, *[element] * (bool(filled) or element.tag != "p"), *after)


class _Spreading:
    """Wraps each stretch of text between two Edges that could not be brought side by side."""

    def __init__(self, paired: set[Container]) -> None:
        self._paired = paired
        self._latest: dict[Container, Container | None] = {}  # of those that are open

    def over(self, content: Content) -> Content:
        result: Content = []
        for is_plain, run in groupby(content, self._is_plain):
            if is_plain:
                result += self._wrapped(list(run))
                continue
            for each in run:
                if isinstance(each, Container):
                    each.children = self.over(each.children)
                    result.append(each)
                elif isinstance(each, Edge) and each.opens and each.container in self._paired:
                    self._latest[each.container] = None
                elif isinstance(each, Edge):
                    self._latest.pop(each.container, None)
        return result

    @staticmethod
    def _is_plain(each: str | Part) -> bool:
        if isinstance(each, Container) and not (isinstance(each, Element) and each.tag in RAW):
            return not (each.block or any(isinstance(part, Edge) for part in walk(each.children)))
        return not isinstance(each, Edge)

    def _wrapped(self, run: Content) -> Content:
        if all(map(is_blank, run)):
            return run
        for container, earlier in reversed(self._latest.items()):
            if isinstance(earlier, Claim | Original):
                earlier.goes_on = True
            run = [wrapper := container.holding(run)]
            self._latest[container] = wrapper
        return run
