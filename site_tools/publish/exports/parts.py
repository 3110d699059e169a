"""A caption or a cell as parts, which each format writes in its own way."""

import re
from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

from site_tools.content.formats import MINUS, UNGROUPED, Shown, with_exponent
from site_tools.core.numbers import Number
from site_tools.pages import placeholders
from site_tools.pages.maths import Formula
from site_tools.pages.passages import Passage
from site_tools.pages.placeholders import Insert
from site_tools.pages.values import Series, Value, Written
from site_tools.publish.exhibits.refs import Ref

TAG = re.compile(r"<(/?)(\w*)[^<>]*>")
STYLES = {tag: tag for tag in ("em", "strong", "code", "sub", "sup")} | {"i": "em", "b": "strong"}


class Styled(NamedTuple):
    tag: str  # one of STYLES' values
    parts: list["Part"]


Part = str | Value | Written | Formula | Styled  # a str is literal text


def parts_of(insert: Insert) -> list[Part]:
    if isinstance(insert, Value | Written | Formula):
        return [insert]
    if isinstance(insert, Passage):
        return _passage(insert)
    if isinstance(insert, Series):
        return [part for each in insert.parts for part in parts_of(each)]
    if isinstance(insert, Ref):  # by id, since numbers mean nothing elsewhere, and they move
        return [f"{insert.site.examples.exhibits[insert.id].kind} {insert.id}"]
    return [insert.plain()]


def _passage(passage: Passage) -> list[Part]:
    """Keep emphasis and code. A link would lead nowhere from a file, so only its words stay."""
    opened = [Styled("", [])]
    pieces = [*TAG.split(passage.converted), "", ""]
    for text, closing, tag in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        for piece in placeholders.parts(text, passage.inserts):
            opened[-1].parts.extend(
                [unescape(piece)] if isinstance(piece, str) else parts_of(piece)
            )
        if tag == "br":
            opened[-1].parts.append(" ")
        elif tag in STYLES and not closing:
            opened.append(Styled(STYLES[tag], []))
            opened[-2].parts.append(opened[-1])
        elif STYLES.get(tag) == opened[-1].tag:
            opened.pop()
    return opened[0].parts


def is_number(part: object) -> bool:
    """Whether it is a value that is displayed in digits, and not as "second"."""
    return (
        isinstance(part, Value)
        and isinstance(part.shown.node, Number)
        and part.shown.format.style in ("digits", "percent", "scientific")
    )


def text_of(parts: Iterable[Part]) -> str:
    """Return the parts as a reader sees them."""
    return "".join(
        part
        if isinstance(part, str)
        else text_of(part.parts)
        if isinstance(part, Styled)
        else part.plain()
        for part in parts
    )


def for_spreadsheet(part: Part | Shown) -> str:
    """Return a part with no thousands separators, and with a minus that programs can read."""
    match part:
        case Shown(node=Number()):
            return with_exponent(part.text, "e{}").replace(",", "").replace(MINUS, "-")
        case Shown():
            return part.text
        case Value():
            return for_spreadsheet(part.shown)
        case Written():
            return "".join(map(for_spreadsheet, part.notation.tokens))
        case Styled():
            text = "".join(map(for_spreadsheet, part.parts))
            return f"^({text})" if part.tag == "sup" else text  # 10<sup>3</sup> is not 103
        case Formula():
            return part.plain(UNGROUPED)
    return part
