"""Inline each page's tree, from which the browser explains and recomputes its numbers."""

import json
from collections import deque
from collections.abc import Iterable
from functools import cache
from typing import Any

from markupsafe import Markup

from site_tools.content.exhibits import Figure
from site_tools.content.formats import ORDINALS, WORDS
from site_tools.content.notation import FORMS, MOST_TERMS
from site_tools.core.numbers import Condition, Node
from site_tools.core.problems import Problem, ProblemError
from site_tools.core.sources import Access, Source
from site_tools.pages.site import Feature, Output, Site
from site_tools.pages.templates import render
from site_tools.publish.prose.claims import SIGNS
from site_tools.publish.prose.references import Cite, check_citation

# What cannot be edited is there only to be read, so a page carries no more of it than this.
MOST_OPERANDS = 200  # of one step
MOST_EXPLAINED = 10_000  # steps and inputs, beyond those that the page displays


class Tree:
    """The nodes that a page needs, operands first.

    A row is [operation, operands] if the browser computes it, and otherwise also has its value.
    Operands that are left out are replaced by their count.
    """

    def __init__(self, out: Output, roots: list[Node]) -> None:
        self._out = out
        self._opened = _opened(roots)
        self._displayed = set(map(id, roots))
        self._positions: dict[object, int] = {}
        self.rows: list[list[Any]] = []
        self.names: dict[int, str] = {}
        self.inputs: dict[int, dict[str, Any]] = {}
        pending = [(root, False) for root in reversed(roots)]
        while pending:
            node, ready = pending.pop()
            if _identity(node) in self._positions:
                continue
            if ready or id(node) not in self._opened:
                self._add(node)
            else:
                pending.append((node, True))
                pending += [(each, False) for each in reversed(node.operands)]

    def position(self, node: Node) -> int:
        return self._positions[_identity(node)]

    def _add(self, node: Node) -> None:
        at = self._positions[_identity(node)] = len(self.rows)
        opened = id(node) in self._opened
        if node.access == Access.PRIVATE and not node.editable and id(node) not in self._displayed:
            message = "to follow a reader's edits, the page would carry values from a private file"
            fix = "Combine editable inputs only with results that the page displays."
            self._out.site.problems.append(Problem(self._out.page.file, 1, message, fix))
        operands = list(map(self.position, node.operands)) if opened else len(node.operands)
        row = [node.operation, operands or []]
        self.rows.append(row if node.editable and not node.input else [*row, node.value])
        if name := self._out.site.examples.names.get(id(node)):
            self.names[at] = name
        if node.input:
            self.inputs[at] = self._described(node)

    def _described(self, node: Node) -> dict[str, Any]:
        assert node.input
        source, limits = node.input.source, node.input.range
        if limits:
            _check_key(self._out.site, node.input.key, node.value, source)
        described = {
            "key": "" if node.access == Access.PRIVATE else node.input.key,
            "range": limits and [limits.low, limits.high, limits.step],
            "file": source.file,
            "line": source.line,
            "row": "" if node.access == Access.PRIVATE else source.row,
            "column": source.column,
            "note": source.note,
            "cite": _credit(self._out.site, source),
        }
        return {name: value for name, value in described.items() if value}


def _credit(site: Site, source: Source) -> str:
    if source.citation is None:
        return ""
    try:
        check_citation(site, source.citation.key)
    except ProblemError as error:
        site.problems += [problem.at(source.file, source.line) for problem in error.problems]
        return ""
    return Cite(site, source.citation).plain()


def _identity(node: Node) -> object:
    return (type(node.value), node.value) if node.operation == "constant" else id(node)


def _opened(roots: list[Node]) -> set[int]:
    """Return the nodes whose operands are exported: all editable ones, and the nearest others."""
    opened: set[int] = set()
    seen = set(map(id, roots))
    room = MOST_EXPLAINED
    pending = deque(each for each in roots if each.editable or not isinstance(each, Condition))
    while pending:
        node = pending.popleft()
        closed = not node.editable and (
            node.access == Access.PRIVATE or len(node.operands) > MOST_OPERANDS
        )
        if closed or not node.operands:
            continue
        new = {id(each): each for each in node.operands if id(each) not in seen}
        if not node.editable:
            if len(new) > room:
                continue
            room -= len(new)
        opened.add(id(node))
        seen.update(new)
        pending += new.values()
    return opened


def _first_uses(site: Site) -> dict[str, tuple[float, Source]]:
    return {}


def _check_key(site: Site, key: str, value: float, source: Source) -> None:
    first, origin = site.shared(_first_uses).setdefault(key, (value, source))
    if first != value:
        message = f"'{key}' also names the editable input at {origin}, so one edit would set both"
        fix = "Give this one another name, or use the other."
        site.problems.append(Problem(source.file, source.line, message, fix))


def _editable_inputs(roots: Iterable[Node]) -> list[Node]:
    found = {id(each): each for each in roots if each.editable}
    pending = list(found.values())
    for node in pending:
        new = {id(each): each for each in node.operands if each.editable and id(each) not in found}
        found |= new
        pending += new.values()
    return [node for node in pending if node.input]


@cache
def notation() -> dict[str, Any]:
    """Return the tables that the script shares with the generator."""
    forms = {name: [form.text, form.binds, form.needs] for name, form in FORMS.items()}
    return {
        "words": WORDS,
        "ordinals": ORDINALS,
        "forms": forms,
        "signs": SIGNS,
        "mostTerms": MOST_TERMS,
    }


def _inline(out: Output) -> str:
    figures = {
        shown.exhibit.id: _editable_inputs(shown.exhibit.nodes())
        for shown in out.exhibits
        if isinstance(shown.exhibit, Figure)
    }
    roots = [*out.nodes, *(node for inputs in figures.values() for node in inputs)]
    if not roots:
        return ""
    tree = Tree(out, roots)
    data = {
        "rows": tree.rows,
        "shown": list(map(tree.position, out.nodes)),
        "names": tree.names,
        "inputs": tree.inputs,
        "figures": {id: list(map(tree.position, inputs)) for id, inputs in figures.items()},
        "notation": notation(),
    }
    # With no "<" in it, no label can end the script element or start a comment.
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace("<", r"\u003c")
    return render("live.html", tree=Markup(text))


FEATURE = Feature(order=95, bottom=_inline)
