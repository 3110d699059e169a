"""Arrays and series as a page has them: like lists and dicts, but calculating as they did."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from site_tools.content.conversion.labels import Labelled
from site_tools.core import functions
from site_tools.core.numbers import Condition
from site_tools.core.problems import ProblemError, refusal


class Vector:
    def elements(self) -> list[Any]:
        raise NotImplementedError

    def holding(self, elements: Iterable[Any]) -> Any:
        """Return one like this, with other elements."""
        raise NotImplementedError

    def _flat(self) -> Iterator[Any]:
        for each in self.elements():
            yield from each._flat() if isinstance(each, Vector) else [each]

    def all(self) -> Any:
        return functions.every(self._flat())

    def any(self) -> Any:
        return functions.some(self._flat())

    def __bool__(self) -> bool:
        if isinstance(next(self._flat(), None), Condition | bool):
            raise refusal(
                "this has a truth for each of its elements, and one is needed",
                "Write (x > 0).all() or (x > 0).any().",
            )
        return bool(self.elements())

    def __neg__(self) -> Any:
        return self.holding(each if each is None else -each for each in self.elements())

    def __abs__(self) -> Any:
        return self.holding(each if each is None else abs(each) for each in self.elements())


class Array(Vector, list[Any]):
    def elements(self) -> list[Any]:
        return list(self)

    def holding(self, elements: Iterable[Any]) -> Any:
        return type(self)(elements)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, list):
            return self.holding(_chosen(self, at))
        found = super().__getitem__(at)
        return self.holding(found) if isinstance(at, slice) else found


class Matrix(Array):
    """numpy's `matrix`, whose * is not elementwise."""


class Series(Vector, Labelled):
    """As in pandas, [] and `in` go by label, and a loop goes through the values."""

    def elements(self) -> list[Any]:
        return list(self.values())

    def holding(self, elements: Iterable[Any]) -> Any:
        return Series(zip(self.keys(), elements, strict=True))

    def keys(self) -> Any:
        return [label for label, _ in self.items()]

    def __getitem__(self, label: Any) -> Any:
        if isinstance(label, Series | list):
            _check_labels(self, label)
            return Series(_chosen(self.items(), list(label)))
        return (
            Series(self.items()[label]) if isinstance(label, slice) else super().__getitem__(label)
        )

    def __iter__(self) -> Iterator[Any]:
        return iter(self.elements())

    def __reversed__(self) -> Iterator[Any]:
        return iter(self.elements()[::-1])


def array_of(rows: list[Any], dimensions: int) -> Array:
    return Array(array_of(each, dimensions - 1) for each in rows) if dimensions > 1 else Array(rows)


def _chosen(items: list[Any], mask: list[Any]) -> list[Any]:
    if len(mask) != len(items) or not all(isinstance(each, Condition | bool) for each in mask):
        raise _not_here("this needs a truth for each element, as in x[x > 0]")
    return [item for item, is_kept in zip(items, mask, strict=True) if is_kept]


def _not_here(message: str) -> ProblemError:
    return refusal(message, "Compute it in the example.")


def _check_labels(left: Any, right: Any) -> None:
    if isinstance(left, Series) and isinstance(right, Series) and left.keys() != right.keys():
        raise _not_here("these series have different labels, or the same in another order")


def _depth(value: Any) -> int:
    return 1 + _depth(next(iter(value), None)) if isinstance(value, Series | list | tuple) else 0


def elementwise(combine: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """Broadcast as numpy does. A gap stays a gap."""
    deeper = _depth(left) - _depth(right)
    if not (_depth(left) or deeper):
        return None if left is None or right is None else combine(left, right)
    if isinstance(left, Matrix) or isinstance(right, Matrix):
        raise _not_here("a page cannot calculate with a numpy matrix")
    _check_labels(left, right)
    lefts, rights = [left] if deeper < 0 else list(left), [right] if deeper > 0 else list(right)
    size = len(rights) if len(lefts) == 1 else len(lefts)
    series = next((each for each in (left, right) if isinstance(each, Series)), None)
    if len(rights) not in (1, size) or (series is not None and len(series) != size):
        raise _not_here(f"one side has {len(lefts):,} elements, and the other {len(rights):,}")
    pairs = zip(*(each * size if len(each) == 1 else each for each in (lefts, rights)), strict=True)
    results = (elementwise(combine, *each) for each in pairs)
    return Array(results) if series is None else series.holding(results)
