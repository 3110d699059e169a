"""Values that are maths. sympy is looked at only if the course has imported it."""

import math
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from site_tools.content.conversion.frames import is_a
from site_tools.core.language import spoken
from site_tools.core.numbers import Number
from site_tools.core.precision import Exact, plain_number
from site_tools.core.taken import Keys

UNEVALUATED = ("Integral", "Sum", "Product", "Limit", "Derivative")  # a float may take minutes


@dataclass(frozen=True)
class TeX:
    """Maths that was computed. It cannot follow an edit of the inputs in `rests_on`."""

    text: str
    rests_on: Keys = field(default=frozenset(), compare=False)

    def __str__(self) -> str:
        return self.text


def is_symbolic(value: object) -> bool:
    return is_a(value, "sympy", "Basic", "MatrixBase", "NDimArray")


def from_sympy(value: Any) -> TeX | float | bool:
    """A real number stays one, so that √2 can be rounded, compared or asked for as an answer."""
    sympy = sys.modules["sympy"]
    if value is sympy.true or value is sympy.false:
        return bool(value)
    if isinstance(value, sympy.Float):
        return float(value)
    if isinstance(value, sympy.Rational):
        number = plain_number(value)
        return Exact(number, number.tex, True) if isinstance(number, Exact) else number
    is_number = isinstance(value, sympy.Expr) and value.is_number
    if is_number and not value.has(*(getattr(sympy, each) for each in UNEVALUATED)):
        with suppress(sympy.PrecisionExhausted):  # a zero in disguise has no sure digit
            near = value.evalf(20, strict=True)
            if near.is_Float and 0 < abs(float(near)) < math.inf:
                return Exact(float(near), _latex(value), True)
    return TeX(_latex(value))


def _latex(value: Any) -> str:
    mark = "comma" if spoken().decimal == "," else "period"
    text = str(sys.modules["sympy"].latex(value, decimal_separator=mark))
    return re.sub(r"(?<!\\), ", "; ", text) if "{,}" in text else text  # as in max(2,5; x)


def exact_form(value: object, in_maths: bool = False) -> TeX | None:
    """Return a number as it was given, if that is sympy's form or, in maths, a fraction."""
    number = value if isinstance(value, Number) else None
    plain = value if number is None else not number.editable and number.value
    if isinstance(plain, Exact) and (in_maths or plain.is_symbolic):
        return TeX(plain.tex, frozenset() if number is None else number.rests_on)
    return None
