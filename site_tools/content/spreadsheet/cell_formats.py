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
    unit: str = ""  # what is displayed beside the number


PLAIN = CellFormat()
# Formats that an .xlsx file names only by number. The dates are East Asian and Thai ones.
BUILT_IN = dict.fromkeys((9, 10, 67, 68), CellFormat(percent=True)) | dict.fromkeys(
    (*range(27, 37), *range(50, 59), *range(71, 82)), CellFormat(date=True)
)


def format_of(format: str) -> CellFormat:
    """Read a format as Excel writes it, such as `0.0%` or `#,##0,"k"`."""
    code = _NOT_CODE.sub("", format)
    words = ""
    for at, piece in enumerate(_NOT_CODE.split(format)):  # code, then the pattern's three groups
        words += piece or "" if at % 4 else _signs_in(piece.partition(";")[0].replace("%", ""))
        if not at % 4 and ";" in piece:  # the rest is for negative numbers, zero and text
            break
    return described("%" in code, bool(re.search(r"[0#?],+(?![0#?,])", code)), words)


def described(percent: bool, in_thousands: bool, words: str) -> CellFormat:
    """Return the format that displays these words beside a number."""
    unit = " ".join(re.findall(r"[^\s()+−–-]+", words))
    has_letters = any(map(str.isalpha, unit))
    if in_thousands and has_letters:  # 7,500 g may be displayed as 7.5 kg
        unit = _signs_in(unit) or f"thousands or millions as {unit}"
    is_unit = has_letters or _signs_in(unit)
    return CellFormat(percent, in_thousands and not has_letters, unit=unit if is_unit else "")


def _signs_in(text: str) -> str:
    return "".join(each for each in text if each in "°%‰" or unicodedata.category(each) == "Sc")
