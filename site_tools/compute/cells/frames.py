"""A data frame that a cell displays, cut to its ends as Jupyter cuts it."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from site_tools.content.conversion.frames import is_a
from site_tools.content.exhibits import Cell, Table
from site_tools.content.formats import Format, Shown
from site_tools.core import limits
from site_tools.core.language import say, spoken
from site_tools.core.rounding import SAFE

GAP = "…"
MOST_ROWS, SHOWN_ROWS, MOST_COLUMNS, PRECISION = 60, 10, 20, 6  # Jupyter's own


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
    table = Table(id, caption=caption, rows=frame)
    by_column = (_with_decimals(each, digits) for each in zip(*table.rows, strict=True))
    table.rows = [*map(list, zip(*by_column, strict=True))]
    if columns:
        _leave_column(table, len(table.header) - len(columns) // 2)
    if rows:
        table.rows.insert(len(rows) // 2, [GAP] * len(table.header))
    size = say("{count} rows", count=spoken().number(str(count)))
    if len(frame.shape) > 1:
        size += " × " + say("{count} columns", count=spoken().number(str(width)))
    return Cut(table, size if rows or columns else "")


def _with_decimals(column: Sequence[Cell], digits: int | None) -> list[Cell]:
    """Whole numbers stay whole, and no digit is lost that tells values apart or was rounded to."""
    floats = [e.node.value for e in column if isinstance(e, Shown) and _is_measured(e)]
    pandas = sys.modules.get("pandas")
    most = min(pandas.options.display.precision if pandas else PRECISION, limits.DECIMALS)
    if digits is None:
        exact = (d for d in range(most + 1) if all(round(each, d) == each for each in floats))
        digits = next(exact, None if most == PRECISION else most)
    if digits is None and len({*map(Format().text, floats)}) < len(
        {round(e, most) for e in floats}
    ):
        digits = most
    return [
        replace(each, format=replace(each.format, decimals=digits))
        if isinstance(each, Shown) and _is_measured(each)
        else each
        for each in column
    ]


def _is_measured(cell: Shown) -> bool:
    value = cell.node.value
    is_moderate = isinstance(value, float) and abs(value) < SAFE
    return is_moderate and (cell.format.style, cell.format.decimals) == ("digits", None)


def has_own_format(frame: Any) -> bool:
    return hasattr(frame, "iloc") and bool(sys.modules["pandas"].options.display.float_format)


def _only_counts(index: Any) -> bool:
    return is_a(index, "pandas", "RangeIndex") and (index.start, index.name) == (0, None)


def _leave_column(table: Table, at: int) -> None:
    for row in (table.header, *table.rows):
        row.insert(at, GAP)
    for position, (heading, span) in enumerate(table.groups):
        if (at := at - span) <= 0:
            table.groups[position] = heading, span + 1
            break
