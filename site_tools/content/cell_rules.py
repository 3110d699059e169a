"""One cell of a data file as a number, by the rules that the example gives for its column."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from site_tools.content.formats import Format
from site_tools.content.grids import Stored, Unreadable
from site_tools.content.numerals import NumeralError, unit_of, value_of, without_unit
from site_tools.core.precision import SURE_DIGITS, plain_number
from site_tools.core.problems import ProblemError

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none", "-", "–", "—", ".", "..", "?"}
)
SKIP = 'pass missing="skip" to leave it out'
SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "CNY": "¥", "INR": "₹"}
MONEY = re.compile(r"[A-Z]{0,3}[$£€¥₹]|[A-Z]{3}|kr\.?|zł|Kč|Ft|Fr\.?")


@dataclass(frozen=True)
class Rules:
    marks: Callable[[str], set[str]]  # the decimal marks that the file shows, given a unit
    point_is_usual: bool
    whole: bool = False
    low: float | None = None
    high: float | None = None
    unit: str = ""

    def number(self, cell: str) -> float:
        if type(cell) is str and len(cell) <= SURE_DIGITS and cell.isascii() and cell.isdigit():
            value = int(cell) if self.whole else float(cell)
        elif type(cell) is Stored and _is_short_float(cell) and not (self.whole or self.unit):
            value = float(cell)
        else:
            value = self._held(cell, self._exact(cell))
        if self.low is not None and value < self.low:
            limit = Format().text(self.low)
            raise NumeralError(f"{cell} is below {limit}", f"Type {limit} or more.")
        if self.high is not None and value > self.high:
            limit = Format().text(self.high)
            raise NumeralError(f"{cell} is above {limit}", f"Type {limit} or less.")
        return value

    def _exact(self, cell: str) -> Decimal:
        if isinstance(cell, Unreadable):
            raise NumeralError(cell.why, cell.fix)
        if not cell:
            raise NumeralError("the cell is empty", f"Type a number in it, 0 included, or {SKIP}.")
        text = without_unit(cell, self.unit) if self.unit else cell
        value: Decimal | None = None
        if not isinstance(cell, Stored):
            # Money seldom has three decimals, so 1.250 € is in doubt.
            usual = self.point_is_usual and not ("." in text and MONEY.fullmatch(self.unit))
            value = value_of(text, self.whole, lambda: self.marks(self.unit), usual)
        elif not text.endswith("%"):
            if cell.unit and self.unit and not _is_same_unit(self.unit, cell.unit):
                message = f"its format says {cell.unit}, and the example says {self.unit}"
                raise NumeralError(message, "Correct the format, or the example's unit.")
            value = Decimal(text)
        if value is None or not math.isfinite(value):
            raise NumeralError(f"'{cell:.60}' is not a number", self._advice(cell))
        return value

    def _advice(self, cell: str) -> str:
        if is_missing(cell):
            return f"Type a number in it, or {SKIP}."
        if not (unit := unit_of(cell)):
            return "Type the number alone."
        if self.unit:
            return f"Give it in {self.unit}, as the example asks."
        return f'Pass unit="{unit}" to read it as {without_unit(cell, unit):.60}.'

    def _held(self, cell: str, exact: Decimal) -> float:
        if self.whole:
            if exact != exact.to_integral_value():
                raise NumeralError(f"{cell} is not a whole number", "Type a whole number.")
            return int(exact)
        try:
            return plain_number(exact)
        except ProblemError as error:
            raise NumeralError(error.problems[0].message, error.problems[0].fix) from None


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def _is_short_float(stored: str) -> bool:
    return len(stored) <= SURE_DIGITS and stored[-1].isdigit()


def _is_same_unit(one: str, other: str) -> bool:
    one, other = (re.sub(r"[\s()-]", "", SIGNS.get(each, each)) for each in (one, other))
    return one == other
