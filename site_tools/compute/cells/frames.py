"""A data frame that a cell displays, cut to its ends as Jupyter cuts it."""

import sys
from dataclasses import replace
from typing import Any, NamedTuple

from site_tools.content.conversion.frames import is_a
from site_tools.content.exhibits import Cell, Table
from site_tools.content.formats import Shown
from site_tools.core.language import say, spoken

GAP = "…"
MOST_ROWS, SHOWN_ROWS, MOST_COLUMNS = 60, 10, 20  # Jupyter's own


class Cut(NamedTuple):
    table: Table
    size: str  # of the whole frame, if some of it is left out


def is_frame(value: object) -> bool:
    return any(is_a(value, each, "DataFrame", "Series") for each in ("pandas", "polars"))


def _limits(frame: Any) -> tuple[int | None, int, int | None]:
    if not is_a(frame, "pandas", "DataFrame", "Series"):
        return MOST_ROWS, SHOWN_ROWS, MOST_COLUMNS
    display = sys.modules["pandas"].options.display
    columns = MOST_COLUMNS if display.max_columns == 0 else display.max_columns  # a terminal's
    shown = min(filter(None, (display.min_rows, display.max_rows)), default=0)
    return display.max_rows, shown, columns


def _ends(count: int, most: int | None, shown: int) -> list[int] | None:
    half = max(shown // 2, 1)
    return [*range(half), *range(count - half, count)] if most and count > max(most, 2) else None


def cut(frame: Any, id: str, caption: str, digits: int | None) -> Cut:
    """Only the rows that are shown are converted, so a long frame costs no more than a short."""
    most_rows, shown_rows, most_columns = _limits(frame)
    count, width = (*frame.shape, 1)[:2]
    rows, columns = (
        _ends(count, most_rows, shown_rows),
        _ends(width, most_columns, most_columns or 0),
    )
    is_pandas = hasattr(frame, "iloc")
    counts = is_pandas and _only_counts(frame.index)
    if rows:
        frame = frame.iloc[rows] if is_pandas else frame[rows]
    if columns:
        frame = frame.iloc[:, columns] if is_pandas else frame[:, columns]
    if rows and counts:
        frame = frame.reset_index(drop=True)
    table = Table(id, caption=caption, rows=frame, digits=digits)
    table.rows = [[*map(_whole_as_it_is, row)] for row in table.rows]
    if columns:
        _leave_column(table, len(table.header) - len(columns) // 2)
    if rows:
        table.rows.insert(len(rows) // 2, [GAP] * len(table.header))
    size = say("{count} rows", count=spoken().number(str(count)))
    if len(frame.shape) > 1:
        size += " × " + say("{count} columns", count=spoken().number(str(width)))
    return Cut(table, size if rows or columns else "")


def _whole_as_it_is(cell: Cell) -> Cell:
    """`digits` is for the measurements, and not for the counts beside them."""
    if isinstance(cell, Shown) and isinstance(cell.node.value, int):
        return replace(cell, format=replace(cell.format, decimals=None))
    return cell


def _only_counts(index: Any) -> bool:
    return is_a(index, "pandas", "RangeIndex") and (index.start, index.name) == (0, None)


def _leave_column(table: Table, at: int) -> None:
    for row in (table.header, *table.rows):
        row.insert(at, GAP)
    for position, (heading, span) in enumerate(table.groups):
        if (at := at - span) <= 0:
            table.groups[position] = heading, span + 1
            break
