"""Any kind of real number as the int or float that says the same."""

import math
import numbers
from decimal import Decimal
from typing import Any, Self

from site_tools.core.problems import refusal
from site_tools.core.rounding import SAFE, LongDecimal

SURE_DIGITS = 15  # a float keeps any decimal of this many
KEPT_TO = Decimal("1e-7")  # a decimal that a float would change by more is refused
LONG = 10**40  # a fraction with such a part would not fit on a line
NARROW = ("float32", "float16")


class Exact(float):
    """The float nearest to a fraction or to a closed form such as √2, whose TeX it keeps."""

    tex: str
    is_symbolic: bool  # sympy gave it, so it is maths in prose too

    def __new__(cls, value: float, tex: str = "", is_symbolic: bool = False) -> Self:
        exact = super().__new__(cls, value)
        exact.tex, exact.is_symbolic = tex, is_symbolic
        return exact


def plain_number(value: Any) -> float:
    if isinstance(value, float):
        return value if isinstance(value, LongDecimal | Exact) else float(value)
    if isinstance(value, Decimal) and value.is_finite():
        return _decimal(value)
    if isinstance(value, int | numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Rational):
        return _fraction(int(value.numerator), int(value.denominator))
    if type(value).__name__ in NARROW and not float(value).is_integer():
        return float(str(value))  # its own shortest digits: 0.1, not 0.10000000149
    return float(value)


def _fraction(above: int, below: int) -> float:
    if below == 1:
        return above
    if max(abs(above), below) >= LONG:
        return above / below
    return Exact(above / below, "-" * (above < 0) + rf"\frac{{{abs(above)}}}{{{below}}}")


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
