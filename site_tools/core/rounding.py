"""Rounding and ties, defined once."""

import math
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal

TIE = 1e-12
SIGNIFICANT = 12
DEFAULT_DIGITS = 3

_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)


def is_exact(value: float) -> bool:
    """Whether it is a whole number that has no rounding noise in it."""
    return isinstance(value, int) or (value == int(value) and abs(value) < 2**53)


def tied(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=TIE) and (a == b or not (is_exact(a) and is_exact(b)))


def round_to(value: float, decimals: int | None) -> Decimal:
    """Take 12 significant digits, then round half away from zero. The result is never -0.

    With no `decimals`, keep three decimals or three significant digits, whichever is more,
    and write a value that needs fewer as it is.
    """
    cleaned = Decimal(int(value)) if is_exact(value) else _significant(value)
    if decimals is None:
        needed = -int(cleaned.normalize(_WIDE).as_tuple().exponent)
        decimals = max(0, min(needed, max(DEFAULT_DIGITS, DEFAULT_DIGITS - 1 - cleaned.adjusted())))
    result = cleaned.quantize(Decimal(1).scaleb(-decimals), context=_WIDE)
    return result if result else result.copy_abs()


def _significant(value: float) -> Decimal:
    # Half up on the exact binary value, which is what a browser's toPrecision does.
    return Context(prec=SIGNIFICANT, rounding=ROUND_HALF_UP).create_decimal_from_float(value)


def exact_sum(values: Sequence[float]) -> float:
    """Add without accumulating error. Terms that cancel to within a tie give exactly 0."""
    if all(isinstance(value, int) for value in values):
        return sum(values)
    result = math.fsum(values)
    cancelled = result and abs(result) <= TIE * max(map(abs, values))
    return 0.0 if cancelled and any(value != int(value) for value in values) else result


def tie_groups(values: Sequence[float]) -> tuple[tuple[int, ...], ...]:
    """Return positions from the largest value down, with ties grouped in input order."""
    groups: list[list[int]] = []
    for position in sorted(range(len(values)), key=lambda at: -values[at]):
        if groups and tied(values[groups[-1][0]], values[position]):
            groups[-1].append(position)
        else:
            groups.append([position])
    return tuple(tuple(sorted(group)) for group in groups)


def reproduces(old: float, new: float) -> bool:
    """Whether a stored result is the same, allowing for another machine's libraries."""
    if isinstance(old, int) and isinstance(new, int):
        return old == new
    return tied(old, new)
