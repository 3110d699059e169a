"""Rows that stand among a table's data and are none: totals, notes, a gradebook's maxima."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from statistics import fmean, median

from site_tools.content.grids import Row
from site_tools.content.numerals import is_numeral

Statistic = Callable[[list[float]], float]
SUMMARIES: dict[str, tuple[str, Statistic | None]] = {
    **dict.fromkeys(("total", "totals", "sum", "subtotal"), ("adds up", sum)),
    **dict.fromkeys(("average", "averages", "avg", "mean"), ("is the mean of", fmean)),
    "median": ("is the median of", median),
    # These may be names, so they are only left out of the others' statistics.
    **dict.fromkeys(
        ("min", "minimum", "max", "maximum", "sd", "std", "stdev", "count"), ("", None)
    ),
}
MAXIMA = "Points Possible"
NOTE = re.compile(r"(?:notes?|sources?|footnotes?)\b|[*†#©]|.*:(?: |$)|(?:\S+ ){4}", re.I)


def summary_of(label: str) -> tuple[str, Statistic | None] | None:
    words = re.findall(r"\w+", label.casefold())
    return next((SUMMARIES[each] for each in words if each in SUMMARIES and len(words) < 4), None)


def summaries_among(labels: Sequence[str]) -> list[int]:
    """Return the positions of the rows at either end whose labels are words such as Total."""
    positions = range(len(labels))
    ends = (takewhile(lambda at: summary_of(labels[at]), e) for e in (positions, positions[::-1]))
    return sorted(set(chain(*ends)))


def is_roughly(written: float, statistic: Statistic, values: list[float]) -> bool:
    """Whether rounding, of it or of the cells that it came from, may be the whole difference."""
    decimals = len(f"{written:f}".rstrip("0").partition(".")[2])
    exact, slack = statistic(values), 0.02 if statistic is sum else 0  # a sum gathers errors
    return bool(written) and abs(written - exact) < max(0.1**decimals, slack * abs(exact))


def without_maxima(header: Row, rows: Iterator[Row]) -> Iterable[Row]:
    """Canvas puts Points Possible under its header, sometimes after a row with no name."""
    top = list(islice(rows, 2))
    if {"student", "id"} & {each.casefold() for each in header.cells}:
        for at, row in enumerate(top):
            if MAXIMA in row.cells:
                names = (each.cells[row.cells.index(MAXIMA) :][:1] for each in top[:at])
                if not any(map(any, names)):
                    return chain(top[at + 1 :], rows)
    return chain(top, rows)


def without_notes(rows: list[Row], width: int) -> list[Row]:
    """Notes come last, after an empty row, in words, and hold no values."""
    end = len(rows)
    for at in range(len(rows) - 1, 0, -1) if width > 1 else ():
        cells = list(filter(None, rows[at].cells))
        if len(cells) > 1 + cells[0].endswith(":") or any(map(is_numeral, cells[1:])):
            break
        if rows[at].line > rows[at - 1].line + 1 and NOTE.match(cells[0]):
            end = at
    return rows[:end]
