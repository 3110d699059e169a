"""What a table can tell of cells that nobody has formatted: years, identifiers and lists."""

import math
import re
from collections.abc import Sequence
from typing import Any, Literal

from site_tools.content.conversion.labels import YEAR, label_text
from site_tools.content.conversion.values import converted
from site_tools.content.formats import UNGROUPED, Format, Shown
from site_tools.core.numbers import Number, lift

Kind = Literal["years", "identifiers", ""]
LIKELY_YEARS = range(1500, 2101)  # under any heading
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")  # of birth_year, birthYear or StudentID
IDENTIFIER = re.compile(
    r"(?!.*\b(?:per|of|by) )(?:.* )?(?:id|zip|(?:zip|post)?code|fips|isbn|phone|\w+ (?:number|no))"
)


def _number(cell: Any) -> Any:
    plain = cell.value if isinstance(cell, Number) else converted(cell)
    is_number = isinstance(plain, int | float) and not isinstance(plain, bool)
    return plain if is_number and abs(plain) < math.inf else None


def is_likely_year(cell: Any) -> bool:
    number = _number(cell)
    return number is not None and not number % 1 and int(number) in LIKELY_YEARS


def kind_of(name: Any, cells: Sequence[Any] = ()) -> Kind:
    """Say what a column holds, by its name or, for years, by all its numbers."""
    words = " ".join(WORD.findall(label_text(name))).lower()
    if IDENTIFIER.fullmatch(words):
        return "identifiers"
    numbers = (each for each in cells if _number(each) is not None)
    are_years = is_likely_year(next(numbers, None)) and all(map(is_likely_year, numbers))
    return "years" if are_years or YEAR.search(words) else ""


def as_kind(cell: Any, kind: Kind, decimals: int | None) -> Any:
    """Return 1935 for 1,935.00, as a gap would make it. A mean of years keeps its decimals."""
    number = _number(cell) if kind else None
    if number is None or (kind == "years" and not 1000 <= number < 3000):
        return cell
    return Shown(lift(cell), Format("digits", decimals if number % 1 else None, UNGROUPED))


def frame_cell(cell: Any) -> Any:
    """A frame may hold what a Table otherwise refuses, and is shown as its library shows it."""
    plain = converted(cell)
    if isinstance(plain, float) and math.isinf(plain):
        return "∞" if plain > 0 else "−∞"
    return ", ".join(str(converted(each)) for each in plain) if isinstance(plain, list) else plain
