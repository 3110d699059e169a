"""The Markup of an .ods file."""

import re
from collections.abc import Callable, Iterator
from html import unescape

from site_tools.content.spreadsheet.cell_formats import PLAIN, CellFormat, described
from site_tools.content.spreadsheet.markup import LONG_WHOLE, Markup, attributes

TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|-column|)(?=[\s/>])([^<>]*+)>")
REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")
STYLE_NAME = re.compile(rb"""style-name=["']([^"']*)""")
HINTS = (b"visibility", b"percentage", b"-spanned", b"formula", rb"""value=["']-?\d{16}""")
CELL_HINT = re.compile(b"|".join(HINTS))
STYLE = re.compile(rb"<(?:style:style|number:(\w+)-style)\s([^<>]*+)>")
SIZED = re.compile(rb"""<style:style\s[^<>]*?:name=["']([^"']*)[^<>]*+>\s*(<[^<>]*+>)""")
FLAT = re.compile(rb"""(?:row-height|column-width)=["']0(?:\.0[01]\d*|\.0)?[a-z]""")
ERROR = re.compile(rb"\s*<text:p>(#[^<]{2,20}|Err:\d+)<")
MOST_COLUMNS = 2**14


def filled_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    """Yield the column and row, from 1, of each cell that holds something."""
    for found, rows, columns in _tags(xml):
        if found[1] == b"-cell" and (b"value" in found[2] or b"formula" in found[2]):
            yield columns.stop, rows.stop - 1


def _tags(xml: bytes) -> Iterator[tuple[re.Match[bytes], range, range]]:
    """Yield the tag of each sheet, column, row and cell, with the rows and columns it covers."""
    rows, column = range(1, 1), 0
    for found in TAG.finditer(xml):
        kind, tag = found.groups()
        repeats = int(repeated[1]) if (repeated := REPEATS.search(tag)) else 1
        if kind == b"-row":
            rows, column, repeats = range(rows.stop, rows.stop + repeats), 0, 0
        elif not kind:
            rows, column, repeats = range(1, 1), 0, 0
        yield found, rows, range(column, column := column + repeats)


def _formats(xml: bytes) -> dict[bytes, CellFormat]:
    """Return the formats by the name of a cell's style, which names a number style or a parent."""
    formats, links = {}, {}
    tags = list(STYLE.finditer(xml))
    for found, end in zip(tags, [*(each.start() for each in tags[1:]), len(xml)], strict=False):
        has = attributes(found[2])
        if not found[1]:
            links[has.get(b"name", b"")] = has.get(b"data-style-name") or has.get(
                b"parent-style-name"
            )
            continue
        body = xml[found.end() : end].partition(b"-style>")[0]
        words = unescape(re.sub(rb"<[^<>]*+>?", b"", body).decode())
        scaled = bool(re.search(rb"""display-factor=["']10""", body))
        words = "" if found[1] in (b"percentage", b"date", b"time") else words
        formats[has.get(b"name", b"")] = described(found[1] == b"percentage", scaled, words)
    for name in links:
        link: bytes | None = name
        for _ in range(20):  # in case styles name each other
            link = links.get(link or b"", link)
        formats[name] = formats.get(link or b"", PLAIN)
    return {name: cell_format for name, cell_format in formats.items() if cell_format != PLAIN}


def markup_of(read: Callable[[str], bytes], sheet: str) -> Markup:
    xml = read("content.xml")
    styles = read("styles.xml") + xml.partition(b"<office:body")[0]
    markup, formats = Markup(), _formats(styles)
    flat = {name for name, body in SIZED.findall(styles) if FLAT.search(body)}
    if not formats and not flat and not any(re.search(hint, xml) for hint in HINTS):
        return markup
    inside, column_styles = False, dict[int, bytes]()
    for found, rows, columns in _tags(xml):
        kind, tag = found.groups()
        if not kind:
            inside = unescape(attributes(tag).get(b"name", b"").decode()) == sheet
        elif inside and kind != b"-cell":
            has = attributes(tag)
            if has.get(b"visibility", b"visible") != b"visible" or has.get(b"style-name") in flat:
                (markup.hidden_columns if columns else markup.hidden_rows).append(columns or rows)
            if (
                columns.start < MOST_COLUMNS
                and (style := has.get(b"default-cell-style-name")) in formats
            ):
                column_styles |= dict.fromkeys(columns[:MOST_COLUMNS], style)
        elif inside:
            named = STYLE_NAME.search(tag)
            cell_format = formats.get(
                named[1] if named else column_styles.get(columns.start, b""), PLAIN
            )
            if cell_format is not PLAIN or CELL_HINT.search(tag):
                _cell(markup, found, cell_format, rows, columns)
    return markup


def _cell(
    markup: Markup, found: re.Match[bytes], cell_format: CellFormat, rows: range, columns: range
) -> None:
    has = attributes(found[2])
    height, width = (int(has.get(b"number-%s-spanned" % each, 1)) for each in (b"rows", b"columns"))
    if height > 1 or width > 1:
        markup.merged.append(
            (range(rows.start, rows.stop + height - 1), range(columns.start, columns.start + width))
        )
    if b"value" not in has and b"formula" not in has:
        return
    places = [(row, column) for row in rows for column in columns]
    if b"formula" in has and b"value-type" not in has:
        markup.unsaved.update(places)
    elif b"formula" in has and (error := ERROR.match(found.string, found.end())):
        markup.exact |= dict.fromkeys(places, error[1].decode())  # its saved value may be 0
    elif LONG_WHOLE.fullmatch(has.get(b"value", b"")):
        markup.exact |= dict.fromkeys(places, int(has[b"value"]))
    if has.get(b"value-type") == b"percentage":
        cell_format = cell_format._replace(percent=True)
    if cell_format != PLAIN:
        markup.formats |= dict.fromkeys(places, cell_format)
