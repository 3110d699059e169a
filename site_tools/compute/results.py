"""What an example returned, as pages use it: every number a Number, and every part with a name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from operator import is_
from typing import Any

from site_tools.content.conversion.frames import Columns, is_a
from site_tools.content.conversion.labels import distinct_texts, labelled
from site_tools.content.conversion.symbols import TeX
from site_tools.content.conversion.values import Dated, Fields, converted, listed
from site_tools.content.conversion.vectors import Array, Matrix, Series, array_of
from site_tools.content.exhibits import Exhibit
from site_tools.core.language import say
from site_tools.core.numbers import Node, is_liftable, is_real, lift
from site_tools.core.ranks import Ranking
from site_tools.core.sources import Access, Input, Source
from site_tools.core.taken import Taken, TakenDict, TakenList, TakenText, so_far


def settled(results: Any) -> Any:
    """Return results with a list in place of each generator, which could be read only once."""
    if isinstance(results, Iterator):
        results = listed(results)
    if isinstance(results, dict | list):
        for key, each in results.items() if isinstance(results, dict) else enumerate(results):
            if (new := settled(each)) is not each:
                results[key] = new
    elif type(results) is tuple:
        members = tuple(map(settled, results))
        return results if all(map(is_, members, results)) else members
    return results


class Result(Fields):
    """A result object whose fields are Numbers. Its methods still work on the plain values."""

    def __getattr__(self, name: str) -> Any:
        found = getattr(vars(self).get("_given"), name)
        so_far().keys |= vars(self)["_rests_on"]
        return found


class Naming:
    """Call `results` with an example's results, then read `nodes` and `exhibits`."""

    def __init__(
        self, file: str, line: int, taken: Taken, lines: Mapping[str, int] | None = None
    ) -> None:
        self._file, self._line, self._taken = file, line, taken
        self._lines = lines or {}  # by name, of results that are known more closely
        self.nodes: list[tuple[str, Node]] = []
        self.exhibits: list[Exhibit] = []

    def results(self, returned: Mapping[str, Any], name: str) -> Any:
        results = self.named(returned, name)
        if isinstance(results, TakenDict):  # pages only look these up
            results.rests_on = frozenset()
        return results

    def named(self, given: Any, name: str) -> Any:
        value = converted(given)
        if is_liftable(value) and not isinstance(value, Node | Dated):
            value = self._leaf(value, name)
        if isinstance(value, Node):
            self.nodes.append((name, value))
        elif isinstance(value, TeX):
            return replace(value, rests_on=value.rests_on | self._taken.keys)
        elif isinstance(value, Exhibit):
            self.exhibits.append(value)
        elif isinstance(value, Ranking):
            for part in ("first", "last", "order", "place"):
                self.named(getattr(value, part), f"{name}.{part}")
        elif isinstance(value, Columns):
            return self._resting(self._columns(value, name), given)
        elif isinstance(given, Series):  # a cell's
            return given.holding(self._each(given.keys(), given.elements(), name))
        elif isinstance(value, Mapping):
            pairs = zip(value, self._each(value, value.values(), name), strict=True)
            found = self._resting(labelled(pairs), given)
            if isinstance(found, TakenDict):
                members = zip(value.items(), dict.values(found), strict=True)
                doubtful = (key for (key, old), new in members if self._is_doubtful(key, old, new))
                found.doubtful = dict.fromkeys(doubtful, self._taken.keys)
            return found
        elif isinstance(value, Fields):
            return self._fields(given, self.named(vars(value), name))
        elif isinstance(value, list):
            items = [  # the list answers for its texts
                each if type(each) is str else self.named(each, f"{name}.{at}")
                for at, each in enumerate(value)
            ]
            if is_a(given, "numpy", "matrix"):
                return Matrix(map(Matrix, items))
            if isinstance(value, Array):  # a recorded one
                return value.holding(items)
            if hasattr(given, "ndim"):
                return array_of(items, given.ndim)
            return self._resting(items, given)
        return value

    def _resting(self, collection: Any, given: Any) -> Any:
        """Return a list or a dict that knows which edits could change what it holds."""
        if not self._taken.keys or type(collection) not in (list, dict):
            return collection
        resting = (TakenList if isinstance(collection, list) else TakenDict)(collection)
        resting.rests_on = frozenset() if self._taken.before.has(given) else self._taken.keys
        return resting

    def _is_doubtful(self, key: Any, given: Any, named: Any) -> bool:
        """Whether a `.value` may be in a member, or have picked it, without its knowing so."""
        taken = self._taken
        if isinstance(named, str | TeX | Exhibit) or named is None:
            return False
        is_old = taken.before.had_as(key, given)
        if isinstance(named, TakenList | TakenDict):
            return taken.decided and not is_old and taken.before.had_among_others(given)
        if isinstance(named, Node | Ranking | tuple):
            return taken.decided and not is_old
        return not (is_old and isinstance(named, list))  # an array, a function or an object

    def _fields(self, given: Any, fields: dict[str, Any]) -> Any:
        if hasattr(given, "_make"):
            return given._make(fields.values())
        origin = {"_given": given, "_rests_on": self._taken.keys}
        if isinstance(given, tuple):
            return Result([*fields.values()][: len(given)], fields | origin)
        is_container = isinstance(given, Iterable) or hasattr(given, "__getitem__")
        return given if is_container else Result(fields.values(), fields | origin)

    def _each(self, labels: Iterable[Any], values: Iterable[Any], name: str) -> list[Any]:
        pairs = zip(distinct_texts(labels), values, strict=True)
        return [self.named(each, f"{name}.{label}") for label, each in pairs]

    def _columns(self, table: Columns, name: str) -> Any:
        names = [name] if table.is_series else [f"{name}.{n}" for n in distinct_texts(table.names)]
        cells = [
            self._each(table.index.labels if table.index else range(len(column)), column, each)
            for each, column in zip(names, table.cells, strict=True)
        ]
        return replace(table, cells=cells).gathered(as_vectors=True)

    def _line_of(self, name: str) -> int:
        while name and name not in self._lines:
            name = name.rpartition(".")[0]
        return self._lines.get(name, self._line)

    def _leaf(self, value: Any, name: str) -> Any:
        """Return a plain number, truth or text with what is known of where it came from."""
        keys = self._taken.keys
        if isinstance(value, str):
            if keys:
                value = TakenText(value)
                value.rests_on = keys
            return value
        if not keys and (isinstance(value, bool) or not is_real(value)):
            return bool(value)
        source = Source(
            self._file,
            self._line_of(name),
            note=say("returned as {name}", name=name),
            kind="returned",
        )
        access = Access.SHOWN if self._taken.data else Access.PUBLIC
        return lift(value, Input(source, access=access, rests_on=keys))
