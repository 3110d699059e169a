"""The Part that shows one output of a cell."""

import re

from site_tools.compute.cells.carrying import UNNAMED
from site_tools.compute.cells.results import Output
from site_tools.content.exhibits import Exhibit, Picture, Prose, Table
from site_tools.document.outputs import Displayed, FrameTable, Image, Printed
from site_tools.document.parts import Content, Element, Part, Placement
from site_tools.read.commonmark import as_html, with_plain_maths
from site_tools.read.exhibits import table_parts
from site_tools.read.expressions.scope import Scope
from site_tools.read.maths.typesetting import Typeset
from site_tools.read.placeholders import RESERVED, pieces
from site_tools.read.scanner import scan
from site_tools.read.tree import tree_of

ONE_FORMULA = re.compile(r"\s*(\$\$?)\s*(?:\\displaystyle)?([^$]*)\1\s*")


def part_of(output: Output, scope: Scope) -> Part:
    value, keys = output.value, output.keys
    if isinstance(value, Exhibit) and value.id != UNNAMED:
        placed = Placement(value.id)
        size = Element("p", {"class": "wk-frame-size"}, children=[output.size])
        return Displayed(keys, True, children=[placed, size]) if output.size else placed
    if isinstance(value, Table):
        return FrameTable(
            keys, *table_parts(value, scope.reading, scope.draft.problems), output.size
        )
    if isinstance(value, Picture):
        return Image(keys, value, children=[*pieces(scope.prose(value.alt), scope.draft.parts)])
    if output.kind in ("printed", "text"):
        return Printed(keys, value)
    if isinstance(value, Prose):
        return Displayed(
            keys, children=tree_of(as_html(scope.prose(value.text)), scope.draft.parts)
        )
    if output.kind == "value":
        return Displayed(keys, True, children=[Element("p", children=[scope.part_for(value)])])
    return Displayed(keys, children=_rich(output.kind, RESERVED.sub("", value), scope))


def _rich(kind: str, text: str, scope: Scope) -> Content:
    """What a library wrote has maths, and is otherwise data: no expression in it is run."""
    if kind == "html":
        return tree_of(text)
    if kind == "latex" and (whole := ONE_FORMULA.fullmatch(text)):
        return [Element("p", children=[Typeset([whole[2]], True, scope.examples, scope.macros)])]
    markdown = "".join(
        scope.typeset([each.body], each.display) if each.kind == "maths" else each.text
        for each in scan(with_plain_maths(text))
    )
    return tree_of(as_html(markdown), scope.draft.parts)
