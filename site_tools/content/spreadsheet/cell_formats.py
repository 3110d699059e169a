"""What a spreadsheet's number format does to the value that its cell holds."""

import re
import unicodedata
from typing import NamedTuple

# Quoted or escaped text, a currency, and what prints nothing: a colour, a condition, padding.
_NOT_CODE = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].')


class CellFormat(NamedTuple):
    percent: bool = False  # 0.075 is displayed as 7.5%
    scaled: bool = False  # 12,000 is displayed as 12, with no "k" to say so
    date: bool = False
    currency: str = ""


PLAIN = CellFormat()
# Formats that an .xlsx file names only by number. The dates are East Asian and Thai ones.
BUILT_IN = dict.fromkeys((9, 10, 67, 68), CellFormat(percent=True)) | dict.fromkeys(
    (*range(27, 37), *range(50, 59), *range(71, 82)), CellFormat(date=True)
)


def currency_in(text: str) -> str:
    return next((each for each in text if unicodedata.category(each) == "Sc"), "")


def format_of(format: str) -> CellFormat:
    """Read a format as Excel writes it, such as `0.0%` or `#,##0,"k"`."""
    words = "".join("".join(found) for found in _NOT_CODE.findall(format))
    code = _NOT_CODE.sub("", format)
    scaled = bool(re.search(r"[0#?],+(?![0#?,])", code)) and not names_scale(words + code)
    return CellFormat("%" in code, scaled, currency=currency_in(words + code))


def names_scale(text: str) -> bool:
    return any(map(str.isalpha, text))
