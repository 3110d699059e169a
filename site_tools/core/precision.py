"""Any kind of real number as the int or float that says the same."""

import math
import numbers
from decimal import Decimal
from typing import Any

from site_tools.core.problems import refusal
from site_tools.core.rounding import SAFE, LongDecimal

SURE_DIGITS = 15  # a float keeps any decimal of this many
KEPT_TO = Decimal("1e-7")  # a decimal that a float would change by more is refused
NARROW = ("float32", "float16")


def plain_number(value: Any) -> float:
    if isinstance(value, float):
        return value if isinstance(value, LongDecimal) else float(value)
    if isinstance(value, Decimal) and value.is_finite():
        return _decimal(value)
    if isinstance(value, int | numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Rational) and value.denominator == 1:
        return int(value.numerator)
    if type(value).__name__ in NARROW and not float(value).is_integer():
        return float(str(value))  # its own shortest digits: 0.1, not 0.10000000149
    return float(value)


def _decimal(exact: Decimal) -> float:
    if abs(value := float(exact)) < SAFE and Decimal(f"{value:.{SURE_DIGITS}g}") == exact:
        return value
    last = int(exact.as_tuple().exponent)
    if abs(value) >= SAFE and last <= 0 and exact == exact.to_integral_value():
        return int(exact)
    # Programs write out a float's own digits too, as in 1.000000000000000056e-01.
    if math.isinf(value) or (value and abs(Decimal(value) - exact) * 2 <= Decimal(1).scaleb(last)):
        return value
    if not value or abs(Decimal(repr(value)) - exact) > KEPT_TO:
        raise refusal(
            f"{exact!s:.60} has more digits than can be kept, and would become {value!r}",
            "Round it, or give it in a unit that makes it whole.",
        )
    long = LongDecimal(value)
    long.exact = exact
    return long
