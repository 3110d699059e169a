"""Parse converted Markdown, once, into a tree in which every placeholder has become its Part."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from types import MappingProxyType

from lxml import etree

from site_tools.core import limits
from site_tools.core.problems import refusal
from site_tools.document.parts import (
    RAW,
    VOID,
    Claim,
    Comment,
    Container,
    Content,
    Element,
    Part,
    is_blank,
    is_block,
    walk,
)
from site_tools.document.text import text_of
from site_tools.read.placeholders import OPENING, Edge, Placed, pieces

FRAME = frozenset({"html", "head", "body"})  # which the parser adds
ROWS = frozenset({"ul", "ol", "dl", "table", "thead", "tbody", "tfoot", "tr"})  # take no wrapper


def tree_of(html: str, parts: Placed = MappingProxyType({})) -> Content:
    builder = _Builder(parts)
    if "<" in html or "&" in html:
        # As a target, since lxml's own tree drops whatever follows a stray </html>.
        parser = etree.HTMLParser(target=builder, huge_tree=True)  # type: ignore[arg-type]
        etree.fromstring(f"<body>{html}", parser)
    else:
        builder.data(html)
    return builder.content()


class _Builder:
    def __init__(self, parts: Placed) -> None:
        self._parts = parts
        self._open = [Element("")]
        self._text: list[str] = []
        self._edges = 0  # met so far
        self._unsettled = [False]  # for each open element, whether it holds an Edge or a block

    def data(self, text: str) -> None:
        self._text.append(text)

    def comment(self, text: str) -> None:
        self._flush()
        self._open[-1].children.append(Comment(text_of(pieces(text, self._parts))))

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._flush()
        if tag in FRAME:
            return
        element = Element(tag, dict(attributes))
        for name, value in attributes.items():
            if OPENING in value:
                element.computed[name] = self._whole(_folded([*pieces(value, self._parts)]))
                element.attributes[name] = text_of(element.computed[name])
        if tag in VOID:
            self._open[-1].children.append(element)
        elif len(self._open) > limits.HTML_NESTING:
            message = f"this page is nested more than {limits.HTML_NESTING} deep, the limit"
            raise refusal(message, "Close the HTML elements that it opens.")
        else:
            self._open.append(element)
            self._unsettled.append(False)

    def end(self, tag: str) -> None:
        self._flush()
        if tag in FRAME or tag in VOID:
            return
        element = self._open.pop()
        if self._unsettled.pop():
            settled = list(_settled(element))
            self._open[-1].children += settled
            self._unsettled[-1] |= any(isinstance(each, Edge) for each in settled)
        else:
            self._open[-1].children.append(element)

    def close(self) -> None:
        pass

    def content(self) -> Content:
        self._flush()
        return (
            self._whole(_folded(self._open[0].children)) if self._edges else self._open[0].children
        )

    def _flush(self) -> None:
        if not self._text:
            return
        text, parent = "".join(self._text), self._open[-1]
        self._text.clear()
        if OPENING not in text:
            parent.children.append(text)
        elif parent.tag in RAW:
            parent.children.append(text_of(pieces(text, self._parts)))
        else:
            for each in pieces(text, self._parts):
                parent.children.append(each)
                if not isinstance(each, str) and (isinstance(each, Edge) or each.block):
                    self._edges += isinstance(each, Edge)
                    self._unsettled[-1] = True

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
            if isinstance(earlier, Claim):
                earlier.goes_on = True
            run = [wrapper := container.holding(run)]
            self._latest[container] = wrapper
        return run
