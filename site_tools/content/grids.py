"""A data file as rows of cells, whether it is separated text or a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from site_tools.core import limits
from site_tools.core.files import decode, line_at
from site_tools.core.problems import Problem, ProblemError

SEPARATORS = "\t;,|"
TOP_ROWS = 100  # in which the header is looked for
CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x19\x1b-\x1f]")
INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


class Stored(str):
    """A cell that a spreadsheet holds as a number, so that its spelling is not in doubt."""

    unit = ""  # that its format displays


class Unreadable(str):
    """A spreadsheet's cell whose value cannot be trusted, as a number or as a text."""

    why: str
    fix: str

    def __new__(cls, text: str, why: str, fix: str) -> "Unreadable":
        cell = super().__new__(cls, text)
        cell.why, cell.fix = why, fix
        return cell


class Unseen(NamedTuple):
    """What a spreadsheet does not display, by line and by a column's position."""

    lines: frozenset[int] = frozenset()
    columns: frozenset[int] = frozenset()
    covered: frozenset[tuple[int, int]] = frozenset()  # by a merged cell


class Row(NamedTuple):
    line: int
    cells: list[str]  # trimmed, and the last one is not empty


class Grid(NamedTuple):
    """One way to read a file: with one separator, or as one of its sheets."""

    top: list[Row]
    rest: Iterator[Row]
    separator: str = ""
    unseen: Unseen = Unseen()

    @property
    def width(self) -> int:
        """The number of cells that most rows have."""
        widths = Counter(len(row.cells) for row in self.top if len(row.cells) > 1)
        return max(widths, key=lambda width: (widths[width], width), default=1)


def too_many_cells(file: str) -> ProblemError:
    message = f"the table has more than {limits.DATA_CELLS:,} cells, which is the limit"
    fix = "Delete stray cells far from the table, or split it into smaller files."
    return ProblemError(Problem(file, 1, message, fix))


def grid_of(rows: Iterable[tuple[int, list[str]]], file: str, separator: str = "") -> Grid:
    """Return numbered rows as a Grid, without the empty ones."""
    filled = _filled(rows, file)
    return Grid(list(islice(filled, TOP_ROWS)), filled, separator)


def _filled(rows: Iterable[tuple[int, list[str]]], file: str) -> Iterator[Row]:
    room = limits.DATA_CELLS
    for line, cells in rows:
        if (room := room - (len(cells) or 1)) < 0:
            raise too_many_cells(file)
        cells = [_tidy(cell) if type(cell) is str else cell for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(line, cells)


def _tidy(cell: str) -> str:
    if not cell.isascii():  # macOS may save é as two characters
        cell = unicodedata.normalize("NFC", INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def text_grids(data: bytes, file: str) -> list[Grid]:
    """Return a text as each separator splits it, the most regular result first."""
    text = decode(data).rstrip(f"{SEPARATORS} \n\x1a")
    if control := CONTROL.search(text):
        line = line_at(text, control.start())
        fix = "Save it as CSV in UTF-8, or as .xlsx or .ods."
        raise ProblemError(Problem(file, line, "this is not a table that can be read", fix))
    used = [each for each in SEPARATORS if each in text] or [","]
    if max(map(text.count, [*used, "\n"])) > limits.DATA_CELLS:
        raise too_many_cells(file)
    grids, errors = [], []
    for separator in used:
        try:
            grids.append(grid_of(_split(text, separator, file), file, separator))
        except ProblemError as error:  # perhaps only because this is not the file's separator
            errors.append(error)
    if errors and not any(map(_regular_rows, grids)):
        raise errors[0]
    return sorted(grids, key=_regular_rows, reverse=True)


def _regular_rows(grid: Grid) -> int:
    width = grid.width
    return sum(len(row.cells) == width > 1 for row in grid.top)


def _split(text: str, separator: str, file: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(f"{text}\n\0"), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == ["\0"]:  # the end, unless an open quotation has swallowed it
                return
            if not (cells and cells[-1].endswith("\0")):
                yield line, cells
                line = reader.line_num + 1
    except csv.Error:
        pass
    message = "a cell that starts here never ends, or is too long"
    raise ProblemError(Problem(file, line, message, 'Close its quotation, and write " as "".'))
