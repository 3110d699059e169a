"""What calamine does not say of a sheet: what is hidden or merged, and how cells are displayed.

A sheet may have two million cells, so its XML is searched, and only small parts are parsed.
"""

import re
from dataclasses import dataclass, field

from site_tools.content.spreadsheet.cell_formats import CellFormat

Position = tuple[int, int]  # a row's number, and a column's position from 0

ATTRIBUTE = re.compile(rb"""([\w-]+)\s*=\s*(["'])(.*?)\2""", re.S)
LONG_WHOLE = re.compile(rb"-?\d{16,300}")


@dataclass
class Markup:
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[range, range]] = field(default_factory=list)  # rows and columns
    formats: dict[Position, CellFormat] = field(default_factory=dict)
    unsaved: set[Position] = field(default_factory=set)  # formulas that were never calculated
    exact: dict[Position, int | str] = field(default_factory=dict)  # long whole numbers, and errors


def attributes(tag: bytes) -> dict[bytes, bytes]:
    return {name: value for name, _, value in ATTRIBUTE.findall(tag)}
