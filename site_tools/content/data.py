"""Data files, read so that every cell keeps its Source."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Literal

from site_tools.content.cell_rules import Rules, is_missing
from site_tools.content.grids import Row, Unreadable, text_grids
from site_tools.content.headers import Header, find_header, find_heading
from site_tools.content.inputs import input_number
from site_tools.content.numerals import NumeralError, decimal_marks, unit_of, without_unit
from site_tools.content.other_rows import (
    Statistic,
    is_roughly,
    summaries_among,
    summary_of,
    without_maxima,
    without_notes,
)
from site_tools.core import limits
from site_tools.core.files import course_folder, read_bytes, relative
from site_tools.core.numbers import Number, Real, lift
from site_tools.core.problems import Problem, ProblemError, refusal, shortened, suggestion
from site_tools.core.sources import Access, Citation, Input, Range, Source
from site_tools.core.taken import TableRead, Taken, so_far

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")
MOST_PROBLEMS = 50  # for one file
MOST_NAMED = 20  # rows in one Problem
MERGED = Unreadable("…", "it is merged with another cell", "Unmerge them, and fill in each.")

_held: ContextVar[list[Problem] | None] = ContextVar("held", default=None)


@contextmanager
def bad_cells_together() -> Iterator[None]:
    """Inside, a bad cell reads as undefined, so that all of them can be raised at the end."""
    held: list[Problem] = []
    token = _held.set(held)
    try:
        yield
    except Exception as error:
        if not held:
            raise
        # Whatever else failed may only follow from a bad cell, unless it names its own place.
        if isinstance(error, ProblemError):
            held += [problem for problem in error.problems if problem.file]
    finally:
        _held.reset(token)
    if held:
        raise ProblemError(*held)


class DataTable:
    """Rows, each with its label, under named columns."""

    def __init__(self, file: str, header: Header, cite: Citation | None, access: Access) -> None:
        self.file, self._header, self._cite, self._access = file, header, cite, access
        self._problems: list[Problem] = []
        self._reported = 0
        self._positions: dict[str, int] = {}
        self._rows: dict[str, Row] = {}
        self._unseen = header.grid.unseen
        self._marks = cache(self._marks_shown)
        for at, name in enumerate(header.names):
            if name and at != header.labels and self._positions.setdefault(name, at) != at:
                self._bad(header.row.line, f"two columns are headed '{name}'", "Rename one.")
        below = (
            row for row in chain(header.grid.top, header.grid.rest) if row.line > header.row.line
        )
        for row in without_notes(list(without_maxima(header.row, below)), len(header.names)):
            if row.cells != header.row.cells:
                self._add(row)
        if not self._rows and not self._problems:
            self._bad(header.row.line, "there are no rows under this header", "Add some.")
        # Among themselves, the columns that the code names keep its order and not the file's.
        named = (name for name in header.named if name in self._positions)
        self._columns = [next(named) if each in header.named else each for each in self._positions]
        self.labels = list(self._rows)
        self._check_hidden()
        self._check_summaries()
        self._report()
        labels = self.labels if header.labels >= 0 else []
        so_far().tables.append(TableRead(file, access, labels, self._columns))

    @property
    def columns(self) -> list[str]:
        """The headings of the values. Whoever asks for all of them cannot mean a hidden one."""
        for name in self._columns:
            self._check_asked_for(self._positions[name])
        self._report()
        return self._columns

    def _add(self, row: Row) -> None:
        names, labels = self._header.names, self._header.labels
        row.cells.extend([""] * (len(names) - len(row.cells)))
        label = str(row.cells[labels] if labels >= 0 else len(self._rows) + 1)
        heading = f"column {names[labels] or labels + 1}"
        # Left of the labels, a column with no heading is the row numbers that pandas and R write.
        stray = [
            at
            for at in range(labels + 1, len(row.cells))
            if row.cells[at] and (at >= len(names) or not names[at])
        ]
        if stray:
            cell = shortened(row.cells[stray[0]], 60)
            message = f"row {label}, column {stray[0] + 1}: '{cell}' is under no heading"
            fix = "Head that column, or put quotes round a cell that has the separator in it."
            self._bad(row.line, message, fix)
        elif labels >= 0 and isinstance(unread := row.cells[labels], Unreadable):
            self._bad(row.line, f"{heading}: {unread.why}", unread.fix)
        elif "Student, Test" in row.cells:
            self._bad(row.line, "this row is Canvas's test student", "Delete it.")
        elif not label:
            self._bad(row.line, f"{heading}: this row has no label", "Label it, or delete it.")
        elif (first := self._rows.setdefault(label, row)) is not row:
            message = f"row {label}, {heading}: '{label}' is also on line {first.line}"
            self._bad(
                row.line,
                message,
                "Merge the two rows, or rename one. If rows have no names, pass labelled=False.",
            )

    def _check_hidden(self) -> None:
        """A filter hides rows, and nothing says whether they are meant to count."""
        self._check_asked_for(self._header.labels)
        hidden = [
            (label, row) for label, row in self._rows.items() if row.line in self._unseen.lines
        ]
        if hidden:
            named = [f"{row.line} ({shortened(label, 40)})" for label, row in hidden[:MOST_NAMED]]
            named += [f"and {len(hidden) - MOST_NAMED:,} more"] * (len(hidden) > MOST_NAMED)
            message = f"these rows are hidden or filtered out: {', '.join(named)}"
            fix = "Show them and clear the filter if they count, or else delete them."
            self._bad(hidden[0][1].line, message, fix)

    def _check_asked_for(self, at: int) -> None:
        if (
            at in self._unseen.columns
            and (name := self._header.names[at]) not in self._header.named
        ):
            message = f"column {name or at + 1} is hidden, and would be read with the others"
            fix = "Show it or delete it, or name the columns that you want."
            self._bad(self._header.row.line, message, fix)

    def _check_summaries(self) -> None:
        """A spreadsheet's first or last rows often sum up the others, and would count as data."""
        rows = list(self._rows.values())
        labels = [row.cells[max(0, self._header.labels)] for row in rows]
        ends = summaries_among(labels)
        for at in ends:
            verb, statistic = summary_of(labels[at]) or ("", None)
            # Max may be a student, or another summary.
            choices = (ends, [each for each in ends if (summary_of(labels[each]) or ("",))[0]])
            others = ([row for i, row in enumerate(rows) if i not in each] for each in choices)
            if statistic and any(self._sums_up(rows[at], each, statistic) for each in others):
                side = "below" if at < len(rows) / 2 else "above"
                message = f"row {labels[at]} {verb} the rows {side} it"
                fix = "Delete it, and compute it in the example. If it is data, move it further in."
                self._bad(rows[at].line, message, fix)

    def _sums_up(self, row: Row, others: list[Row], statistic: Statistic) -> bool:
        for at in self._positions.values() if len(others) > 1 else ():
            cells = [each.cells[at] for each in others if not is_missing(each.cells[at])]
            units = filter(None, map(unit_of, (row.cells[at], *cells[:1])))
            rules = Rules(self._marks, self._header.grid.separator != ";", unit=next(units, ""))
            with suppress(NumeralError):
                values = [float(rules.number(cell)) for cell in cells]
                if values and is_roughly(rules.number(row.cells[at]), statistic, values):
                    return True
        return False

    def _bad(self, line: int, message: str, fix: str) -> None:
        self._reported += 1
        if self._reported == MOST_PROBLEMS + 1:
            message, fix = "the file has more Problems, which are not listed", "Correct the others."
        if self._reported <= MOST_PROBLEMS + 1:
            self._problems.append(Problem(self.file, line, message, fix))

    def _report(self) -> None:
        problems, self._problems = self._problems, []
        if (held := _held.get()) is not None:
            held += problems
        elif problems:
            raise ProblemError(*problems)

    def _column(self, column: str) -> str:
        if column in self._positions:
            return column
        if (at := find_heading(column, self._columns)) is None:
            message = f"no column of values is headed '{column}'"
            line = self._header.row.line
            raise ProblemError(Problem(self.file, line, message, suggestion(column, self._columns)))
        return self._columns[at]

    def _marks_shown(self, unit: str) -> set[str]:
        cells = (row.cells[at] for row in self._rows.values() for at in self._positions.values())
        typed = (cell for cell in cells if type(cell) is str)
        return decimal_marks((without_unit(cell, unit) for cell in typed) if unit else typed)

    def _cell(self, row: Row, at: int) -> str:
        return MERGED if (row.line, at) in self._unseen.covered else row.cells[at]

    def texts(self, column: str) -> dict[str, str]:
        """Return one column as text, by row label."""
        at = self._positions[self._column(column)]
        for label, row in self._rows.items():
            if isinstance(cell := self._cell(row, at), Unreadable):
                self._bad(row.line, f"row {label}, column {column}: {cell.why}", cell.fix)
        self._report()
        texts = {label: str(row.cells[at]) for label, row in self._rows.items()}
        # A text that only one row has identifies that row, as its label does.
        unique = [text for text, rows in Counter(texts.values()).items() if rows == 1]
        words = TableRead(self.file, self._access, unique, [])
        so_far().add(Taken(data=bool(self._access), tables=[words]))
        return texts

    def column(
        self,
        column: str,
        *,
        whole: bool = False,
        minimum: Real | None = None,
        maximum: Real | None = None,
        editable: Range | None = None,
        unit: str = "",
        missing: Literal["skip"] | None = None,
    ) -> dict[str, Number]:
        """Return one column as Numbers, by row label."""
        rows = self.numbers(
            [column],
            whole=whole,
            minimum=minimum,
            maximum=maximum,
            editable=editable,
            unit=unit,
            missing=missing,
        )
        return {label: row[column] for label, row in rows.items() if row}

    def numbers(
        self,
        columns: Sequence[str] | None = None,
        *,
        whole: bool = False,
        minimum: Real | None = None,
        maximum: Real | None = None,
        editable: Range | None = None,
        unit: str = "",
        missing: Literal["skip"] | None = None,
    ) -> dict[str, dict[str, Number]]:
        """Return these columns, or all, as Numbers: by row label, then by column.

        A cell may have the `unit` before or after its number. If `missing` is "skip", a row
        lacks the columns in which its cell is empty or NA.
        """
        if missing not in (None, "skip"):
            raise refusal(f"missing={missing!r} is not known", 'Pass missing="skip", or nothing.')
        if editable and self._access == Access.PRIVATE:
            raise refusal(
                f"{self.file} is private, and an editor would publish its cells and labels",
                "Leave out editable=, or make an editable parameter of a result.",
            )
        names = {
            name: self._column(name) for name in (self.columns if columns is None else columns)
        }
        low, high = (None if each is None else lift(each).value for each in (minimum, maximum))
        usual = self._header.grid.separator != ";"
        rules = Rules(self._marks, usual, whole, low, high, unit.strip())
        stem = Path(self.file).stem

        def number(label: str, row: Row, column: str) -> Number:
            source = Source(self.file, row.line, label, column, self._cite)
            try:
                value = rules.number(self._cell(row, self._positions[column]))
            except NumeralError as error:
                self._bad(row.line, f"row {label}, column {column}: {error.args[0]}", error.args[1])
                return Number(None, Input(source))
            key = f"{stem}.{label}.{column}"
            if self._access and not editable:
                return Number(value, Input(source, key, access=self._access))
            return input_number(value, source, key, editable)

        found = {
            label: {
                name: number(label, row, column)
                for name, column in names.items()
                if not (missing and is_missing(self._cell(row, self._positions[column])))
            }
            for label, row in self._rows.items()
        }
        self._report()
        return found


def read_table(
    path: str | Path,
    *,
    columns: Sequence[str] = (),
    cite: Citation | None = None,
    labelled: bool = True,
    public: bool = False,
    private: bool = False,
) -> DataTable:
    """Read a CSV, TSV, xlsx or ods file in figures/.

    `columns` names headings that it must have, in any letter case; the first labels the rows.
    Rows that are not `labelled` are numbered from 1. The site holds only the cells that it shows,
    or all of them if the file is `public`. If it is `private`, showing a label is a Problem.
    """
    if public and private:
        raise refusal("a file cannot be both public and private", "Leave out one of the two.")
    access = Access.PUBLIC if public else Access.PRIVATE if private else Access.SHOWN
    file, data = _contents(course_folder() / "figures" / path)
    if data.startswith(b"PK\x03\x04"):
        from site_tools.content.spreadsheet.sheets import sheet_grids

        header = find_header(sheet_grids(data, file), columns, file)
    else:
        header = find_header(text_grids(data, file), columns, file)
    return DataTable(file, header if labelled else header._replace(labels=-1), cite, access)


def _contents(path: Path) -> tuple[str, bytes]:
    """Return a file's name and bytes. If it is gone, it may have been saved in another format."""
    if not (path.is_file() or path.is_symlink()):
        beside = sorted(each for each in path.parent.glob("[!.~]*") if each.is_file())
        saved = [
            each for each in beside if each.stem == path.stem and each.suffix.lower() in SUFFIXES
        ]
        if len(saved) != 1:
            fix = "Give its path from the folder figures/."
            fix = suggestion(path.name, [each.name for each in beside]) if beside else fix
            raise refusal(f"there is no file {relative(path, course_folder())}", fix)
        [path] = saved
    file = relative(path, course_folder())
    return file, read_bytes(path, file, limits.DATA_FILE_BYTES)
