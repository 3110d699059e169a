"""The Markup of an .xlsx file."""

import posixpath
import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element, fromstring

from site_tools.content.spreadsheet.cell_formats import BUILT_IN, PLAIN, CellFormat, format_of
from site_tools.content.spreadsheet.markup import LONG_WHOLE, Markup, attributes

REFERENCE = re.compile(rb"([A-Z]{1,9})(\d{1,12})")
CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,9})(\d{1,12})[^<>]*+(?<!/)>""")
SPAN = re.compile(rb"<(?:\w+:)?(col|mergeCell)\s([^<>]*+)>")
ROW_OR_CELL = re.compile(
    rb"""<(?:\w+:)?(?:row\b([^<>]*+)>|c\b
    (?:\s+(?:r=["']([A-Z]{1,9})\d+["']|s=["'](\d{1,9})["']|t=["'](\w+)["']|[\w:]+=[^\s<>/]+))*+\s*/?>
    (\s*<(?:\w+:)?f\b[^<>]*+>(?:[^<]*+</(?:\w+:)?f>)?)?
    (?:\s*<(?:\w+:)?v\b[^<>]*+>([^<]*+))?)""",
    re.X,
)
# Apart, since each starts with fixed text, which is quick to search for.
HINTS = (
    rb"""hidden=["'][1t]""",
    rb"""ht=["']0""",
    rb"<f[\s/>]",
    rb":f[\s/>]",
    rb"v>-?\d{16}",
    rb'<row r="\d+" customHeight="1',
)
LEAST_SEEN = {b"ht": 1, b"width": 0.2}  # in points, and in characters
TRUE = (b"1", b"true")


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def filled_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """Yield the column and row, from 1, of each cell that holds something."""
    return ((_column(found[1]), int(found[2])) for found in CELL.finditer(xml))


def markup_of(read: Callable[[str], bytes], sheet: str) -> Markup:
    book = fromstring(read("xl/workbook.xml"))
    links = fromstring(read("xl/_rels/workbook.xml.rels"))
    [entry] = (each for each in book.iterfind("{*}sheets/*") if each.get("name") == sheet)
    ids = [value for name, value in entry.items() if name.endswith("}id")]
    [target] = (each.get("Target", "") for each in links if each.get("Id") in ids)
    path = posixpath.normpath(posixpath.join("/" if target[:3] == "xl/" else "/xl", target))[1:]
    # Libraries that cannot calculate ask for this, and some save 0 as every formula's value.
    uncalculated = any(
        each.get("fullCalcOnLoad", "").encode() in TRUE for each in book.iterfind("{*}calcPr")
    )
    return _markup(read(path), _formats(fromstring(read("xl/styles.xml"))), uncalculated)


def _formats(styles: Element) -> dict[int, CellFormat]:
    formats = BUILT_IN | {
        int(each.get("numFmtId", 0)): format_of(each.get("formatCode", ""))
        for each in styles.iterfind("{*}numFmts/*")
    }
    used = (int(each.get("numFmtId", 0)) for each in styles.iterfind("{*}cellXfs/*"))
    return {at: formats[id] for at, id in enumerate(used) if formats.get(id, PLAIN) != PLAIN}


def _markup(xml: bytes, formats: dict[int, CellFormat], uncalculated: bool) -> Markup:
    markup = Markup()
    end = max(0, xml.rfind(b"sheetData>"))
    for kind, tag in SPAN.findall(xml[: xml.find(b"sheetData")] + xml[end:]):
        has = attributes(tag)
        if kind == b"mergeCell":
            (left, top), (right, bottom) = (REFERENCE.findall(has.get(b"ref", b"")) * 2)[:2]
            rows = range(int(top), int(bottom) + 1)
            markup.merged.append((rows, range(_column(left) - 1, _column(right))))
        elif _is_hidden(has, b"width"):
            markup.hidden_columns.append(range(int(has[b"min"]) - 1, int(has[b"max"])))
    if not formats and not any(re.search(hint, xml) for hint in HINTS):
        return markup
    row = column = 0
    for found in ROW_OR_CELL.finditer(xml, 0, end):
        row_tag, letters, style, kind, formula, value = found.groups()
        if row_tag is not None:
            has = attributes(row_tag)
            row, column = int(has.get(b"r", row + 1)), 0
            if _is_hidden(has, b"ht"):
                markup.hidden_rows.append(range(row, row + 1))
            continue
        column = _column(letters) if letters else column + 1
        if formula and (value == b"0" and uncalculated if value else kind != b"str"):
            markup.unsaved.add((row, column - 1))
        elif value and kind in (None, b"n"):
            if cell_format := formats.get(int(style or 0)):
                markup.formats[row, column - 1] = cell_format
            if len(value) > 15 and LONG_WHOLE.fullmatch(value):
                markup.exact[row, column - 1] = int(value)
    return markup


def _is_hidden(has: dict[bytes, bytes], size: bytes) -> bool:
    usual = 0 if has.get(b"customHeight") in TRUE else 1  # openpyxl leaves out a height of 0
    return has.get(b"hidden") in TRUE or float(has.get(size, usual)) < LEAST_SEEN[size]
