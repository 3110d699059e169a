"""Any kind of real number as the int or float that says the same."""

import math
import numbers
from decimal import Decimal
from typing import Any

from site_tools.core.problems import refusal

LARGEST_EXACT = 2**53
SURE_DIGITS = 15  # a float keeps any decimal of this many
KEPT_TO = Decimal("1e-7")  # a decimal that a float would change by more is refused
KEPT_BELOW = 1e8  # where it never does
NARROW = ("float32", "float16")


def plain_number(value: Any) -> float:
    if isinstance(value, float):
        return float(value)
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
    if 0 < abs(value := float(exact)) < KEPT_BELOW:
        return value
    last = int(exact.as_tuple().exponent)
    if abs(value) >= LARGEST_EXACT and last <= 0 and exact == exact.to_integral_value():
        return int(exact)
    # Programs write out a float's own digits too, as in 1.000000000000000056e-01.
    if (exact and not value) or (
        math.isfinite(value)
        and abs(Decimal(repr(value)) - exact) > KEPT_TO
        and abs(Decimal(value) - exact) * 2 > Decimal(1).scaleb(last)
    ):
        raise refusal(
            f"{exact!s:.60} has more digits than can be kept, and would become {value!r}",
            "Round it, or give it in a unit that makes it whole.",
        )
    return value
