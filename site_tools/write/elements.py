"""What HTML's lists, tables and tabs say through their attributes and their order."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from site_tools.document.parts import Content, Element, is_blank, is_block

MOST_SPANNED = 1000  # as in a browser
ROMAN = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10,
    "ix": 9, "v": 5, "iv": 4, "i": 1,
}  # fmt: skip


class Spanning(NamedTuple):
    content: Content
    columns: int


def children(part: Element, *tags: str) -> list[Element]:
    return [each for each in part.children if isinstance(each, Element) and each.tag in tags]


def _whole(part: Element, name: str, otherwise: int) -> int:
    try:
        return int(part.attributes.get(name, ""))
    except ValueError:
        return otherwise


def numbered(part: Element) -> Iterator[tuple[str, Content]]:
    """Yield each item of a list with its mark, which is empty for a bullet."""
    step = -1 if "reversed" in part.attributes else 1
    number = _whole(part, "start", 1 if step > 0 else len(children(part, "li")))
    for each in part.children:
        if part.tag == "ol" and isinstance(each, Element) and each.tag == "li":
            number = _whole(each, "value", number)
            numeral = _numeral(number, part.attributes.get("type", ""))
            is_note = each.attributes.get("id", "").startswith("fn:")
            yield f"[{numeral}]" if is_note else f"{numeral}.", [each]
            number += step
        elif not is_blank(each):
            yield "", [each]


def _numeral(number: int, style: str) -> str:
    if style.lower() not in ("a", "i") or not 0 < number < 4000:
        return str(number)
    text = ""
    while number and style.lower() == "a":
        number, letter = divmod(number - 1, 26)
        text = chr(ord("a") + letter) + text
    for letters, worth in ROMAN.items():
        times, number = divmod(number, worth)
        text += letters * times
    return text.upper() if style.isupper() else text


def rows_of(table: Element) -> Iterator[list[Spanning]]:
    """Yield each row, with an empty cell wherever one from above reaches down."""
    for group in children(table, "thead", "tbody") + children(table, "tfoot"):
        reaches: dict[int, int] = {}  # for a column, the first row in which it is free
        for at, row in enumerate(children(group, "tr")):
            cells, column = [], 0
            for cell in children(row, "th", "td"):
                while reaches.get(column, 0) > at:
                    cells.append(Spanning([], 1))
                    column += 1
                width = min(max(1, _whole(cell, "colspan", 1)), MOST_SPANNED)
                height = _whole(cell, "rowspan", 1) or len(group.children)
                reaches |= dict.fromkeys(range(column, column + width), at + height)
                cells.append(Spanning(cell.children, width))
                column += width
            yield cells


def tabs(part: Element) -> Iterator[tuple[Content, Content]]:
    """Yield each tab's label and content, from either of pymdownx.tabbed's layouts."""
    labels, contents = children(part, "label"), children(part, "div")
    if not labels and len(contents) == 2:
        labels, contents = children(contents[0], "label"), children(contents[1], "div")
    for label, content in zip(labels, contents, strict=False):
        yield label.children, content.children


def pushed_down(style: Element, content: Content) -> Content:
    """Return blocks with a style round each stretch of their text, as it cannot go round them."""
    result: Content = []
    for blocks, run in groupby(content, is_block):
        parts = list(run)
        if not blocks:
            result += parts if all(map(is_blank, parts)) else [style.holding(parts)]
            continue
        for each in parts:
            result.append(
                each.holding(pushed_down(style, each.children))
                if isinstance(each, Element)
                else each
            )
    return result
