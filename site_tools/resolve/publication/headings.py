"""The labels that a site shows together with each value."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from site_tools.core.numbers import Node
from site_tools.document.forms import Editor
from site_tools.document.outputs import FrameTable
from site_tools.document.parts import Element, Part, Steps, Text, Value, walk
from site_tools.document.site import Site
from site_tools.document.text import text_of

TYPED_KEY = re.compile(r"""(["'])(.*?)\1|(?<=[.\[])(\w+)""")
Grid = Sequence[Sequence[Part]]  # the first row and the first column are headings


def cell_of(node: Node) -> object:
    """Two examples may read one cell, and each gets a Number of its own."""
    source = node.input.source if node.input else None
    return (source.file, source.line, source.column) if source and source.column else node.identity


def keys_in(name: str) -> set[str]:
    """A name's keys are joined by points, so a label with a point in it counts as its pieces."""
    return {each.strip() for each in name.split(".")}


def headings(site: Site) -> dict[object, set[str]]:
    """Return, by cell, the keys typed to display it and the headings of its row and column."""
    found: dict[object, set[str]] = defaultdict(set)
    for page in site.pages.values():
        grids: list[Grid] = [[each.header, *each.rows] for each in site.exhibits_on(page)]
        for part in site.parts_on(page):
            if isinstance(part, Value | Steps):
                for _, quoted, bare in TYPED_KEY.findall(part.typed):
                    found[cell_of(_node(part))] |= keys_in(quoted or bare)
            else:
                grids += _grids(part)
        for grid in grids:
            for node, heading in _headed(grid):
                found[cell_of(node)] |= keys_in(heading)
    return found


def _node(part: Value | Steps) -> Node:
    return part.shown.node if isinstance(part, Value) else part.request.node


def _grids(part: Part) -> Iterator[Grid]:
    if isinstance(part, Editor):
        for bars in part.charts.values():
            yield [[], *([Text(bar.label), bar.value] for bar in bars)]
    elif isinstance(part, FrameTable):
        yield [part.header, *part.rows]
    elif isinstance(part, Element) and part.tag == "table":
        rows = (each for each in walk([part]) if isinstance(each, Element) and each.tag == "tr")
        yield [[each for each in row.children if isinstance(each, Element)] for row in rows]


def _headed(grid: Grid) -> Iterator[tuple[Node, str]]:
    """A value that several rows repeat, such as the lowest mark, belongs to none of them."""
    header, *rows = grid or [[]]
    above = [text_of([each]) for each in header]
    places = []
    for row in rows:
        label = text_of(row[:1])
        for at, cell in enumerate(row[1:], 1):
            inside = [cell] if isinstance(cell, Value | Steps) else [*walk([cell])]
            if len(values := [each for each in inside if isinstance(each, Value | Steps)]) == 1:
                places.append((_node(values[0]), label, "".join(above[at : at + 1])))
    counts = Counter(cell_of(node) for node, _, _ in places)
    for node, *both in places:
        if counts[cell_of(node)] == 1:
            yield from ((node, heading) for heading in both)
