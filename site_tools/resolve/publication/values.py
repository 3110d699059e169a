"""Which values a site may carry, and which of a reader's edits each of them cannot follow."""

import math
import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from site_tools.compute.examples import Examples
from site_tools.content.exhibits import Exhibit, Figure, Table
from site_tools.core.numbers import Node, Number, beneath
from site_tools.core.sources import Access, Input
from site_tools.core.taken import Keys, TakenText
from site_tools.resolve.publication.words import Words

LITERAL = re.compile(r"(?<![\w.])(?:\d[\d_]*\.?[\d_]*|\.\d+)(?:[eE][-+]?\d+)?")
ALWAYS_TYPED = frozenset({0, 1, 2, 10, math.e, math.pi, math.tau})  # in functions, or by name

# What is known about a node
WITHHELD = 1  # something beneath it is not published
CUT = 2  # it is editable, but the browser cannot be given what it needs to recompute it
EDITED = 4  # something beneath it is a cell or a parameter that a reader can change
SECRET = 8  # its value cannot be worked out from what the site publishes and displays


@lru_cache(maxsize=4096)
def _literals(text: str) -> frozenset[float]:
    return frozenset(float(each.replace("_", "")) for each in LITERAL.findall(text))


def _cell(node: Node) -> object:
    """Two examples may read one cell, and each gets a Number of its own."""
    source = node.input.source if node.input else None
    return (source.file, source.line, source.column) if source and source.column else id(node)


class Publication:
    """`nodes` and `texts` are what a site displays; `typed` is the text of its pages."""

    def __init__(
        self,
        examples: Examples,
        nodes: Sequence[Node],
        texts: Callable[[], Iterable[str]],
        typed: Sequence[str],
    ) -> None:
        self._examples, self._displayed = examples, nodes
        self._cells = set(map(_cell, nodes))
        self._facts: dict[int, tuple[int, Node]] = {}  # the node keeps its id in use
        tables = list({id(t): t for each in examples.accounts for t in each.tables}.values())
        self._has_data = any(each.data for each in examples.accounts)
        self._all_public = not (self._has_data or any(each.access for each in tables))
        self._public_files = {each.file for each in tables if each.access == Access.PUBLIC}
        self._typed = [*typed, *examples.modules.texts.values()]
        editable = [each.source for each in self._editable.values() if each.source.column]
        labels = [text for each in editable for text in (each.row, each.column)]
        self.words = Words(
            tables, lambda: (*texts(), *labels), typed, [*examples.modules.texts.values()]
        )

    @cached_property
    def _editable(self) -> dict[str, Input]:
        exhibits = (node for each in self._examples.exhibits.values() for node in each.nodes())
        roots = (*self._examples.nodes.values(), *exhibits, *self._displayed)
        found = beneath(roots, lambda node: node.editable)
        return {each.input.key: each.input for each in found if each.input}

    def may_say(self, text: str) -> bool:
        return self._all_public or self.words.allow(text)

    def name(self, node: Node, otherwise: str = "") -> str:
        """Return a result's name, or else `otherwise`, unless it would give a label away."""
        name = self._examples.names.get(id(node), otherwise)
        # Past the example and its result, the parts of a name are keys, and so may be data.
        keys = "".join(name.split(".", 2)[2:]) if node.access else ""
        return name if self.may_say(name) and (not keys or self.words.allow(keys, False)) else ""

    def opens(self, node: Node) -> bool:
        """Whether a page may carry the operands of a node."""
        return not self._known(node) & (CUT if node.editable else WITHHELD)

    def offers_data(self, figure: Figure) -> bool:
        if figure.public:
            return True
        published = not any(self._known(each) & WITHHELD for each in figure.nodes())
        return figure.traced and published and all(map(self.may_say, _texts(figure.data)))

    def keys_behind(self, nodes: Iterable[Node]) -> Keys:
        """Return the keys of the editable inputs that these values would have to follow."""
        nodes = list(nodes)
        found = beneath(nodes, lambda node: bool(self._known(node) & EDITED))
        keys = frozenset(each.input.key for each in found if each.input)
        return keys.union(*{each.rests_on for each in nodes})

    def keys_of(self, exhibit: Exhibit) -> Keys:
        """Return the keys of the edits after which an Exhibit as a whole is out of date."""
        nodes, taken = list(exhibit.nodes()), exhibit.taken
        if isinstance(exhibit, Table):
            cells = [each for row in (exhibit.header, *exhibit.rows) for each in row]
            texts = [each for each in cells if isinstance(each, str)]
            traced = not any(isinstance(n, Number) and n.operation == "constant" for n in nodes)
            # Its numbers each answer for themselves, but its words and their order cannot.
            has_words = any(isinstance(each, str) for row in exhibit.rows for each in row[1:])
            keys = taken.keys if taken.decided or has_words or not nodes else frozenset()
        else:
            assert isinstance(exhibit, Figure)
            texts, traced = list(_texts(exhibit.data)), exhibit.traced
            keys = self.keys_behind(nodes) | taken.keys
        keys = keys.union(*(each.rests_on for each in texts if isinstance(each, TakenText)))
        is_still = not traced and not any(each.editable for each in nodes)
        return keys | self._keys_about(set(texts)) if is_still else keys

    def _keys_about(self, labels: set[str]) -> Keys:
        """Plain numbers under the labels of editable cells tell the same story as those."""
        files = {
            file for row in labels for column, file in self._rows.get(row, ()) if column in labels
        }
        return self.keys_in(files) if files else frozenset()

    def keys_in(self, files: Container[str]) -> Keys:
        """Return the keys of the editable cells of some files."""
        return frozenset(key for key, each in self._editable.items() if each.source.file in files)

    @cached_property
    def _rows(self) -> dict[str, list[tuple[str, str]]]:
        rows: dict[str, list[tuple[str, str]]] = {}
        for each in self._editable.values():
            if each.source.column:
                rows.setdefault(each.source.row, []).append((each.source.column, each.source.file))
        return rows

    def _known(self, root: Node) -> int:
        facts, pending = self._facts, [root]
        while pending:  # a loop, since a tree can be 100,000 deep
            node = pending[-1]
            if id(node) in facts:
                pending.pop()
            elif unknown := [each for each in node.operands if id(each) not in facts]:
                pending += unknown
            else:
                facts[id(node)] = (
                    self._of_step(node) if node.operands else self._of_leaf(node),
                    node,
                )
        return facts[id(root)][0]

    def _of_step(self, node: Node) -> int:
        known = 0
        for each in node.operands:
            fact = self._facts[id(each)][0]
            known |= fact & ~CUT
            if node.editable and fact & SECRET:
                known |= CUT
        return known & ~SECRET if id(node) in self._cells else known

    def _of_leaf(self, node: Node) -> int:
        edited = EDITED if node.input and node.input.key in self._editable else 0
        if self._is_published(node, bool(edited)):
            return edited
        return edited | WITHHELD | (0 if _cell(node) in self._cells else SECRET)

    def _is_published(self, leaf: Node, edited: bool) -> bool:
        if isinstance(leaf.value, str):
            text = leaf.value
            return id(leaf) in self._cells or self.may_say(text) or self.words.is_typed(text)
        if leaf.access == Access.SHOWN and leaf.input:
            source = leaf.input.source
            is_offered = source.column and (edited or source.file in self._public_files)
            return bool(is_offered) or _cell(leaf) in self._cells
        if leaf.access or not self._has_data or not isinstance(leaf, Number):
            return not leaf.access
        if leaf.input and leaf.input.key:  # a parameter named after a student holds a mark
            return edited or self.may_say(leaf.input.source.row)
        if leaf.input and not leaf.rests_on:
            return True
        return leaf.value is None or abs(leaf.value) in self._harmless or id(leaf) in self._clean

    @cached_property
    def _harmless(self) -> set[float]:
        """The sizes of numbers that are typed in the course, or displayed."""
        shown = (each.value for each in self._displayed if isinstance(each, Number))
        return {*ALWAYS_TYPED, *map(abs, filter(None, shown))}.union(*map(_literals, self._typed))

    @cached_property
    def _clean(self) -> set[int]:
        """The nodes of examples that have held no data as plain numbers."""
        examples = (each for each in self._examples.all.values() if not each.taken.data)
        return set(map(id, beneath(node for each in examples for node in each.nodes)))


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from map(str, data)
        yield from _texts(list(data.values()))
    elif isinstance(data, list):
        for each in data:
            yield from _texts(each)
