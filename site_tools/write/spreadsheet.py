"""Parts as text for a spreadsheet: no thousands separators, and a minus that programs can read."""

import csv
import io
import re
from collections.abc import Iterable

from site_tools.content.formats import FOR_PROGRAMS, MINUS, SPACE, with_exponent
from site_tools.core.numbers import Number
from site_tools.document.formulas import Formula
from site_tools.document.parts import Element, Steps, Value
from site_tools.write.writer import Writer

NEGATIVE = re.compile(r"-\d+(?:\.\d+)?(?:%|e-?\d+)?")
# Where a spreadsheet could start a formula: in some countries, a semicolon ends a cell.
FORMULA = re.compile(r"^(?=\s*[=+@-]|[\t\r])|(?<=[;\t\r\n])(?=[=+@-])")


class SpreadsheetWriter(Writer):
    def value(self, part: Value) -> str:
        if not isinstance(part.shown.node, Number):
            return part.shown.text
        text = part.shown.flagged(FOR_PROGRAMS).text
        return with_exponent(text, "e{}").replace(MINUS, "-").replace(SPACE, " ")

    def steps(self, part: Steps) -> str:
        return self.write(part.tokens)

    def formula(self, part: Formula) -> str:
        return part.text(FOR_PROGRAMS)

    def element(self, part: Element) -> str:
        text = super().element(part)
        return f"^({text})" if part.tag == "sup" else text  # 10<sup>3</sup> is not 103


def csv_bytes(rows: Iterable[Iterable[str]]) -> bytes:
    """Return a file in which a spreadsheet finds no formula."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_inert, row) for row in rows)
    text = buffer.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark


def _inert(text: str) -> str:
    return text if NEGATIVE.fullmatch(text) else FORMULA.sub("'", text)
