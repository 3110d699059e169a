"""What an example returned, as pages use it: every number a Number, and every part with a name."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from site_tools.content.conversion.frames import Columns, is_a
from site_tools.content.conversion.labels import distinct_texts, labelled
from site_tools.content.conversion.symbols import TeX
from site_tools.content.conversion.values import Dated, Fields, converted, listed
from site_tools.content.conversion.vectors import Array, Matrix, array_of
from site_tools.content.exhibits import Exhibit
from site_tools.core.numbers import Node, is_liftable, is_real, lift
from site_tools.core.ranks import Ranking
from site_tools.core.sources import Access, Input, Source
from site_tools.core.taken import Taken, TakenText


def settled(results: Any) -> Any:
    """Return results with a list in place of each generator, which could be read only once."""
    if isinstance(results, Iterator):
        results = listed(results)
    if isinstance(results, dict | list):
        for key, each in results.items() if isinstance(results, dict) else enumerate(results):
            if (new := settled(each)) is not each:
                results[key] = new
    elif type(results) is tuple:
        return tuple(map(settled, results))
    return results


class Result(Fields):
    """A result object whose fields are Numbers. Its methods still work on the plain values."""

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("_given"), name)


class Naming:
    """Call `named` with an example's results, then read `nodes` and `exhibits`."""

    def __init__(self, file: str, line: int, taken: Taken) -> None:
        self._file, self._line, self._taken = file, line, taken
        self._labels = {each for table in taken.tables for each in (*table.labels, *table.columns)}
        self.nodes: list[tuple[str, Node]] = []
        self.exhibits: list[Exhibit] = []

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
            return self._columns(value, name)
        elif isinstance(value, Mapping):
            return labelled(zip(value, self._each(value, value.values(), name), strict=True))
        elif isinstance(value, Fields):
            return self._fields(given, self.named(vars(value), name))
        elif isinstance(value, list):
            items = [self.named(each, f"{name}.{at}") for at, each in enumerate(value)]
            if is_a(given, "numpy", "matrix"):
                return Matrix(map(Matrix, items))
            if isinstance(value, Array):  # a recorded one
                return value.holding(items)
            return array_of(items, given.ndim) if hasattr(given, "ndim") else items
        return value

    def _fields(self, given: Any, fields: dict[str, Any]) -> Any:
        if hasattr(given, "_make"):
            return given._make(fields.values())
        if isinstance(given, tuple):
            return Result([*fields.values()][: len(given)], fields | {"_given": given})
        is_container = isinstance(given, Iterable) or hasattr(given, "__getitem__")
        return given if is_container else Result(fields.values(), fields | {"_given": given})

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

    def _leaf(self, value: Any, name: str) -> Any:
        """Return a plain number, truth or text with what is known of where it came from."""
        keys = self._taken.keys
        if isinstance(value, str):
            if keys and (self._taken.decided or value not in self._labels):
                value = TakenText(value)
                value.rests_on = keys
            return value
        if not keys and (isinstance(value, bool) or not is_real(value)):
            return bool(value)
        source = Source(self._file, self._line, note=f"returned as {name}", kind="returned")
        access = Access.SHOWN if self._taken.data else Access.PUBLIC
        return lift(value, Input(source, access=access, rests_on=keys))
