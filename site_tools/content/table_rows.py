"""Whatever a Table is given as `rows`, laid out under its headings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from site_tools.content.column_order import column_order
from site_tools.content.conversion.frames import Columns, RowLabels
from site_tools.content.conversion.labels import label_text, told_apart
from site_tools.content.conversion.values import Fields, converted, not_taken
from site_tools.content.frame_cells import Kind, frame_cell, kind_of
from site_tools.core import limits
from site_tools.core.problems import refusal
from site_tools.core.ranks import Ranking


class TableRow(NamedTuple):
    labels: list[Any]
    cells: list[Any]
    keys: list[Any] | None = None  # one for each cell, if they came with names


class Layout(NamedTuple):
    rows: list[list[Any]]
    names: list[Any] | None  # of the columns, if the rows came with them
    labels: int  # how many columns are labels
    kinds: Sequence[Kind] = ()  # of the columns, if the rows came with names
    levels: Sequence[Any] = ()  # what each level of those names is of


def laid_out(given: Any, headings: Sequence[str] | None, id: str) -> Layout:
    names: list[Any] = []
    keys: list[Any] | None = None
    rows: Iterable[TableRow]
    _check_ordered(given, id)
    value = given if isinstance(given, Iterator | Ranking) else converted(given)
    if isinstance(value, Fields):
        value = vars(value)
    if isinstance(value, Columns):
        keys = ["" if each is None else each for each in value.names]
        names, rows = _frame_rows(value, keys, headings)
    elif isinstance(value, Mapping):
        rows = (_row(_levels(label), cells, id) for label, cells in value.items())
    elif isinstance(value, Iterable) and not isinstance(value, str):
        rows = (_row([], cells, id) for cells in value)
    else:
        raise not_taken(given, f"the rows of table '{id}'")
    found = list(_within_limit(rows, id))
    labels = _levels_apart([row.labels for row in found])
    found = [row._replace(labels=each) for row, each in zip(found, labels, strict=True)]
    if keys is None:
        keys = max((row.keys for row in found if row.keys), key=len, default=None)
        names = [""] * len(found[0].labels) if found else []
    if keys is None:
        return Layout([[*row.labels, *row.cells] for row in found], None, len(names))
    order = column_order(keys, headings[len(names) :], id) if headings else range(len(keys))
    cells = [[*row.labels, *_in_order(row, keys, order, id)] for row in found]
    named = [*names, *(keys[each] for each in order)]
    levels = value.levels if isinstance(value, Columns) and names else ()
    # In a pivot, one column that looked like years would differ from its neighbours.
    is_plain = isinstance(value, Columns) and all(each is None for each in levels)
    columns = zip(*cells, strict=True) if is_plain else ()
    kinds = [kind_of(*each) for each in zip_longest(named, columns, fillvalue=())]
    apart = zip(keys, _levels_apart([*map(_levels, keys)]), strict=True)
    keys = [tuple(levels) if isinstance(key, tuple) else levels[0] for key, levels in apart]
    return Layout(cells, [*names, *keys], len(names), kinds, levels)


def _levels_apart(labels: list[list[Any]]) -> list[list[Any]]:
    levels = [told_apart(list(each)) for each in zip_longest(*labels)]
    return [[level[at] for level in levels[: len(each)]] for at, each in enumerate(labels)]


def _frame_rows(
    frame: Columns, keys: list[Any], headings: Sequence[str] | None
) -> tuple[list[Any], Iterable[TableRow]]:
    index = frame.index
    has_room = frame.is_series if headings is None else len(headings) > len(frame.names)
    columns = [map(frame_cell, each) for each in frame.cells]
    if index is None or (_only_numbers_rows(index, keys) and not has_room):
        return [], (TableRow([], list(cells), keys) for cells in zip(*columns, strict=True))
    rows = (
        TableRow(_levels(label) if len(index.names) > 1 else [_as_one(label)], cells, keys)
        for label, *cells in zip(index.labels, *columns, strict=True)
    )
    return ["" if each is None else each for each in index.names], rows


def _only_numbers_rows(index: RowLabels, keys: list[Any]) -> bool:
    """Sorting leaves 0, 1, 2… in another order. In a correlation matrix they name the columns."""
    if not all(type(each) is int for each in index.labels) or index.labels == keys:
        return False
    return RowLabels(index.names, sorted(index.labels)).only_counts


def _as_one(label: Any) -> Any:
    return label_text(label) if isinstance(label, tuple) else label


def _levels(label: Any) -> list[Any]:
    return list(label) if isinstance(label, tuple) else [label]


def _row(labels: list[Any], given: Any, id: str) -> TableRow:
    _check_ordered(given, id)
    cells = converted(given)
    if isinstance(cells, Columns) and cells.is_series:
        cells = cells.gathered()
    if isinstance(cells, Fields):
        cells = dict(islice(vars(cells).items(), len(cells)))
    if isinstance(cells, Mapping):
        return TableRow(labels, list(cells.values()), list(cells))
    return TableRow(labels, cells if isinstance(cells, list) else [given])


def _check_ordered(given: object, id: str) -> None:
    if isinstance(given, set | frozenset):
        raise refusal(
            f"table '{id}' is given a set, which has no order", "Give a list, as sorted() does."
        )


def _within_limit(rows: Iterable[TableRow], id: str) -> Iterator[TableRow]:
    room = limits.TABLE_CELLS
    for row in rows:
        if (room := room - max(1, len(row.labels) + len(row.cells))) < 0:
            raise refusal(
                f"table '{id}' has more than {limits.TABLE_CELLS:,} cells, which is the limit",
                "Show a part of it, or split it.",
            )
        yield row


def _in_order(row: TableRow, keys: list[Any], order: Iterable[int], id: str) -> list[Any]:
    """A row may lack keys that the fullest row has, as `missing="skip"` leaves it."""
    if row.keys is None:
        return row.cells
    if row.keys == keys:
        return [row.cells[at] for at in order]
    cells = dict(zip(row.keys, row.cells, strict=True))
    if not set(cells) <= set(keys) or len(cells) < len(row.keys) or len(set(keys)) < len(keys):
        name = label_text(tuple(row.labels)) or ", ".join(map(label_text, row.keys))
        raise refusal(
            f"row {name} of table '{id}' has other keys than the rest",
            "Give every row the same keys, with None for an empty cell.",
        )
    return [cells.get(keys[at]) for at in order]
