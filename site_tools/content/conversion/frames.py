"""Data frames, series and arrays. A library is looked at only if the course has imported it."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from site_tools.content.conversion.labels import Labelled, labelled
from site_tools.content.conversion.vectors import Array, Series
from site_tools.core.precision import NARROW

NARROW_COLUMNS = {"float32": "float32", "float[pyarrow]": "float32", "float16": "float16"}


@dataclass(frozen=True)
class RowLabels:
    """The labels of rows. With several levels, each label is a tuple."""

    names: Sequence[Any]  # one for each level, None where it has no name
    labels: Sequence[Any]

    @property
    def only_counts(self) -> bool:
        """Whether it is 0, 1, 2…, which pandas puts in when nobody has labelled the rows."""
        return [*self.names] == [None] and is_counting(self.labels)


class Frame(Labelled):
    """Columns by name: mappings by label or, with no index, lists. Its length counts rows."""

    def __init__(
        self,
        names: Sequence[Any],
        columns: Sequence[Sequence[Any]],
        index: RowLabels | None,
        as_vectors: bool = False,
    ) -> None:
        self._parts = names, columns, index  # no public attribute, which a page could mistake
        cells = (_column(each, index, as_vectors) for each in columns)
        super().__init__(zip(names, cells, strict=True))

    def __len__(self) -> int:
        _, columns, index = self._parts
        return len(index.labels) if index else max(map(len, columns), default=0)


@dataclass(frozen=True)
class Columns:
    """What a frame or a series holds, as its library gives it."""

    names: Sequence[Any]
    cells: Sequence[Sequence[Any]]  # by column
    index: RowLabels | None
    is_series: bool = False
    levels: Sequence[Any] = ()  # what each level of the names is of, as a pivot says

    def gathered(self, as_vectors: bool = False) -> Mapping[Any, Any] | Sequence[Any]:
        """Return a Frame or, for a series, its values by label."""
        if not self.is_series:
            return Frame(self.names, self.cells, self.index, as_vectors)
        [cells] = self.cells
        return _column(cells, self.index, as_vectors)


def _column(
    cells: Sequence[Any], index: RowLabels | None, as_vector: bool
) -> Mapping[Any, Any] | Sequence[Any]:
    if index is None:
        return Array(cells) if as_vector else cells
    return (Series if as_vector else labelled)(zip(index.labels, cells, strict=True))


def is_counting(labels: Sequence[Any]) -> bool:
    return all(type(label) is int and label == at for at, label in enumerate(labels))


def is_a(value: object, library: str, *kinds: str) -> bool:
    module = sys.modules.get(library)
    return bool(module) and isinstance(value, tuple(getattr(module, kind, ()) for kind in kinds))


def columns_of(value: Any) -> Columns | None:
    """Take a frame or a series apart by position, since its labels and names may repeat."""
    if isinstance(value, Frame):
        return Columns(*value._parts)
    if is_a(value, "pandas", "DataFrame"):
        cells = [items_of(column) for _, column in value.items()]
        return Columns(
            _index(value.columns).labels, cells, _index(value.index), False, value.columns.names
        )
    if is_a(value, "pandas", "Series"):
        return Columns([value.name], [items_of(value)], _index(value.index), is_series=True)
    if is_a(value, "polars", "DataFrame"):
        return Columns(value.columns, [*map(items_of, value.get_columns())], None)
    if is_a(value, "polars", "Series"):
        return Columns([value.name], [items_of(value)], None, is_series=True)
    return None


def _index(index: Any) -> RowLabels:
    levels = [items_of(index.get_level_values(at)) for at in range(index.nlevels)]
    return RowLabels(
        [*index.names], levels[0] if len(levels) == 1 else [*zip(*levels, strict=True)]
    )


def items_of(array: Any) -> Any:
    """Like `tolist`, which would give a float32 false digits and make a date a count."""
    kind = getattr(array, "dtype", None)
    if is_a(array, "numpy", "ndarray"):
        if kind and (kind.kind in "Mm" or kind.name in NARROW):
            array = array.A if is_a(array, "numpy", "matrix") else array
            return list(array) if array.ndim else array[()]
        return array.tolist()
    items = array.tolist() if hasattr(array, "tolist") else array.to_list()
    if narrow := NARROW_COLUMNS.get(str(kind).lower()):
        import numpy

        return [getattr(numpy, narrow)(x) if isinstance(x, float) else x for x in items]
    return items


def without_objects(value: Any, convert: Callable[[Any], Any]) -> Any:
    """Return a frame, series or array like this one, with the Python objects in it converted."""
    if is_a(value, "polars", "DataFrame"):
        return type(value)([without_objects(each, convert) for each in value.get_columns()])
    if is_a(value, "pandas", "DataFrame"):
        value = value.copy()
        for at, (_, column) in enumerate(list(value.items())):
            if column.dtype == object:
                value.isetitem(at, without_objects(column, convert).array)
    elif str(value.dtype).lower() == "object":
        value = _converted(value, convert)
    if is_a(value, "pandas", "DataFrame", "Series"):
        for at, axis in enumerate(value.axes):
            if axis.dtype == object and axis.nlevels == 1:
                labels = type(axis)([*map(convert, axis)], name=axis.name, tupleize_cols=False)
                value = value.set_axis(labels, axis=at)
    return value


def _converted(value: Any, convert: Callable[[Any], Any]) -> Any:
    if is_a(value, "pandas", "Series"):
        return value.map(convert)
    if is_a(value, "polars", "Series"):
        return type(value)(value.name, [*map(convert, value)], strict=False)
    numpy = sys.modules["numpy"]
    objects = numpy.frompyfunc(convert, 1, 1)(value)
    is_numeric = all(isinstance(each, int | float) for each in numpy.ravel(objects))
    return numpy.array(numpy.asarray(objects).tolist()) if is_numeric else objects
