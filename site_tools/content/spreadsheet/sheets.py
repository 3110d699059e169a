"""The sheets of an .xlsx or .ods file."""

import datetime
import io
import zlib
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from site_tools.content.grids import Grid, Stored, Unreadable, Unseen, grid_of, too_many_cells
from site_tools.content.spreadsheet import ods, xlsx
from site_tools.content.spreadsheet.cell_formats import PLAIN, CellFormat
from site_tools.content.spreadsheet.markup import Markup
from site_tools.core import limits
from site_tools.core.problems import Problem, ProblemError

DAMAGE = (BadZipFile, CalamineError, EOFError, LookupError, ParseError, RuntimeError, ValueError)
UNSAVED = Unreadable(
    "=…",
    "this formula has no saved value",
    "Open the file in a spreadsheet program, recalculate it and save it.",
)


def sheet_grids(data: bytes, file: str) -> Iterator[Grid]:
    """Yield each visible sheet, in order."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive, file)
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            for sheet in book.sheets_metadata:
                if sheet.visible == SheetVisibleEnum.Visible:
                    found = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                    rows = found.to_python(skip_empty_area=False, preserve_errors=True)
                    yield _grid(rows, _markup(archive, sheet.name), file)
    except (*DAMAGE, zlib.error) as error:
        message = f"this spreadsheet cannot be read: {error}"
        fix = "Save it again as .xlsx, .ods or CSV, with no password."
        raise ProblemError(Problem(file, 1, message, fix)) from None


def _markup(archive: ZipFile, sheet: str) -> Markup:
    parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}

    def read(part: str) -> bytes:
        return archive.read(parts[part.lower()]) if part.lower() in parts else b"<none/>"

    return (ods.markup_of if "content.xml" in parts else xlsx.markup_of)(read, sheet)


def _grid(rows: list[list[Any]], markup: Markup, file: str) -> Grid:
    height, width = len(rows), max(map(len, rows), default=0)
    for line, at in (*markup.exact, *markup.unsaved):  # calamine may take these for empty
        height, width = max(height, line), max(width, at + 1)
    if height * width > limits.DATA_CELLS:
        raise too_many_cells(file)
    rows += ([] for _ in range(height - len(rows)))
    for row in rows:
        row += [""] * (width - len(row))
    for (line, at), value in (markup.exact | dict.fromkeys(markup.unsaved, UNSAVED)).items():
        rows[line - 1][at] = value
    for (line, at), cell_format in markup.formats.items():
        if line <= height and at < width:
            rows[line - 1][at] = _text(rows[line - 1][at], cell_format)
    covered = _covered(markup, height, width, file)
    for line, at in covered:  # what such a cell held before the merge is not seen
        rows[line - 1][at] = ""
    lines, columns = _within(markup.hidden_rows, height + 1), _within(markup.hidden_columns, width)
    grid = grid_of(enumerate(([*map(_text, row)] for row in rows), 1), file)
    return grid._replace(unseen=Unseen(lines, columns, covered))


def _within(spans: list[range], stop: int) -> frozenset[int]:
    found: list[int] = []
    for span in sorted(spans, key=lambda span: span.start):
        found += range(max(span.start, found[-1] + 1 if found else 0), min(span.stop, stop))
    return frozenset(found)


def _covered(markup: Markup, height: int, width: int, file: str) -> frozenset[tuple[int, int]]:
    """Return the cells of each merged block but its first."""
    found: list[tuple[int, int]] = []
    for lines, columns in markup.merged:
        across = range(columns.start, min(columns.stop, width))
        down = range(max(1, lines.start), min(lines.stop, height + 1)) if across else ()
        found += [(line, at) for line in down for at in across][1:]
        if len(found) > limits.DATA_CELLS:
            raise too_many_cells(file)
    return frozenset(found)


def _text(cell: object, cell_format: CellFormat = PLAIN) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):  # what a spreadsheet makes of the words true and false
        return str(cell).lower()
    if isinstance(cell, int | float):
        numeral = repr(cell).removesuffix(".0")
        return Stored(numeral) if cell_format is PLAIN else _as_displayed(numeral, cell_format)
    if isinstance(cell, datetime.date):
        return str(cell).removesuffix(" 00:00:00")
    return cell.value if isinstance(cell, CellError) else str(cell)


def _as_displayed(numeral: str, cell_format: CellFormat) -> str:
    if cell_format.date:
        return Unreadable(numeral, "this is a date or a time", "Format it as a number or as text.")
    if cell_format.scaled:
        message = f"it holds {numeral}, but its format displays it in thousands or millions"
        return Unreadable(numeral, message, "Give it a format that displays what it holds.")
    if cell_format.percent:
        return Stored(f"{Decimal(numeral).scaleb(2):f}%")
    stored = Stored(numeral)
    stored.unit = cell_format.unit
    return stored


def _check_size(archive: ZipFile, file: str) -> None:
    """Measure before reading: one stray cell far away makes the reader fill all in between."""
    if (size := sum(each.file_size for each in archive.infolist())) > limits.UNPACKED_BYTES:
        message = f"unpacked, it has {size:,} bytes, and the limit is {limits.UNPACKED_BYTES:,}"
        raise ProblemError(Problem(file, 1, message, "Save the table in a file of its own."))
    for part in archive.infolist():
        with archive.open(part) as stream:
            xml = stream.read(part.file_size + 1)
        width = height = 0
        for column, row in (ods if part.filename == "content.xml" else xlsx).filled_cells(xml):
            width, height = max(width, column), max(height, row)
            if width * height > limits.DATA_CELLS:
                raise too_many_cells(file)
