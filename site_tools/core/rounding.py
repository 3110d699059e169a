"""Rounding and ties, defined once.

A float stands either for a decimal as someone wrote it, which is exact, or for a computed value
whose last digit or two are noise.
"""

import math
from collections.abc import Sequence
from decimal import MAX_PREC, ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache, reduce

TIE = 1e-14  # the relative noise that a chain of steps can leave
LOOSE = 1e-12  # and that another library, or the cancelling of leading digits, can
FAINT = 2e-15  # noise that is not mistaken for the fifteenth digit of a decimal
GRAINS = 32  # how many units of its last bit a value that has lost digits may be out by
NUDGE = 0.001  # of a displayed unit: noise is never taken to be more
SIGNIFICANT = 12  # digits of a computed value that are shown unasked
DEFAULT_DIGITS = 3
SAFE = 2**53  # below it, a float holds every whole number

_EXACT = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)


class LongDecimal(float):
    """The float nearest to a decimal with more digits than it holds, which are kept for display."""

    exact: Decimal


def is_whole(value: float) -> bool:
    """Whether it is a whole number that has no rounding noise in it."""
    return isinstance(value, int) or (value.is_integer() and abs(value) < SAFE)


def as_written(value: float) -> Decimal | None:
    """Return the decimal of up to 15 digits that it is, or of up to 12 that it all but is."""
    if is_whole(value):
        return Decimal(int(value))
    text = f"{value:.14e}"
    return Decimal(text) if "000e" in text or float(text) == value else None


def _is_short(value: float) -> bool:
    return is_whole(value) or "000e" in f"{value:.14e}"


def _all_written(values: Sequence[float]) -> list[Decimal] | None:
    written = []
    for value in values:
        if (decimal := as_written(value)) is None:
            return None
        written.append(decimal)
    return written


def _is_noise(remainder: float, terms: Sequence[float], are_written: bool) -> bool:
    """Whether what is left of some terms is only their noise."""
    size, left = sum(abs(float(each)) for each in terms), abs(remainder)
    if left > LOOSE * size:
        return False
    if are_written:
        return left <= FAINT * size and left < NUDGE and not all(map(_is_short, terms))
    if left <= TIE * size:
        return True
    if any(each and _is_short(each) for each in terms):
        return False
    # A year less the mean year keeps the noise of the mean, and ends in as many zero bits.
    return left <= GRAINS * min(1 / each.as_integer_ratio()[1] for each in terms if each)


def exact_sum(values: Sequence[float]) -> float:
    """Add decimals as on paper. Other terms that cancel to within their noise give exactly 0."""
    if all(isinstance(value, int) for value in values):
        return sum(values)
    written = _all_written(values)
    result = float(reduce(_EXACT.add, written)) if written else math.fsum(values)
    return 0.0 if _is_noise(result, values, bool(written)) else result


def tied(a: float, b: float) -> bool:
    """Whether their difference is zero."""
    try:
        return a == b or (math.isclose(a, b, rel_tol=2 * LOOSE) and not exact_sum((a, -b)))
    except OverflowError:  # a whole number that is beyond every float
        return False


def reproduces(old: float, new: float) -> bool:
    """Whether a stored result is the same, allowing for another machine's libraries."""
    if isinstance(old, int) and isinstance(new, int):
        return old == new
    return tied(old, new) or (abs(old - new) < NUDGE and math.isclose(old, new, rel_tol=LOOSE))


def _reaches(value: float, mark: float, unit: float = 1) -> bool:
    """Whether only noise keeps a value from a mark at which a displayed digit changes."""
    is_visible = unit * NUDGE >= abs(value) / SAFE / 10  # past that, a float has no such mark
    return is_visible and abs(value - mark) <= unit * NUDGE and tied(value, mark)


def divided(a: float, b: float) -> tuple[float, float]:
    """Like divmod, but a quotient that is tied with a whole number is one, and leaves nothing."""
    if isinstance(a, int) and isinstance(b, int):
        return divmod(a, b)
    quotient: float
    if written := _all_written((a, b)):
        quotient, rest = divmod(Fraction(written[0]), Fraction(written[1]))
        remainder = float(rest)
    elif _reaches(a / b, nearest := round(a / b)):
        quotient, remainder = nearest, 0.0
    else:
        quotient, remainder = math.floor(a / b), a % b
    return quotient if abs(quotient) < SAFE else float(quotient), remainder


def floor(value: float) -> float:
    return divided(value, 1)[0]


def ceiling(value: float) -> float:
    return -floor(-value)


def truncate(value: float) -> float:
    return floor(value) if value >= 0 else ceiling(value)


def as_decimal(value: float) -> Decimal:
    """Return the decimal of up to 15 digits that it is, or else its exact binary value."""
    if not is_whole(value) and float(text := f"{value:.14e}") == value:
        return Decimal(text)
    return Decimal(value)


def trusted(value: float) -> Decimal:
    """Return the digits that are surely not noise, with no zeros at the end."""
    if (digits := as_written(value)) is None:
        power = Decimal(value).adjusted()
        decimals = SIGNIFICANT - 1 - power
        if abs(value) < SAFE:  # billions keep their cents
            decimals = max(decimals, 0, min(decimals + 2, DEFAULT_DIGITS))
        digits = round_to(value, decimals)
    return digits.normalize(_EXACT)


@lru_cache(maxsize=50_000, typed=True)  # a value is rounded again for each place and format
def round_to(value: float, decimals: int | None) -> Decimal:
    """Round half away from zero; what is tied with a half is one. The result is never -0.

    With no `decimals`, keep three decimals or three significant digits, whichever is more,
    and write a value that needs fewer as it is.
    """
    if decimals is None:
        sure = trusted(value)
        enough = max(DEFAULT_DIGITS, DEFAULT_DIGITS - 1 - sure.adjusted())
        decimals = max(0, min(-int(sure.as_tuple().exponent), enough))
    unit, size = Decimal(1).scaleb(-decimals), as_decimal(abs(value))
    if isinstance(value, LongDecimal):
        size = value.exact.copy_abs()
    elif not is_whole(value):
        half = _EXACT.add(size.quantize(unit, ROUND_DOWN, _EXACT), unit / 2)
        if size < half and _reaches(abs(value), float(half), float(unit)):
            size = half
    result = size.quantize(unit, context=_EXACT)
    return result.copy_negate() if result and value < 0 else result


def round_to_figures(value: float, figures: int) -> Decimal:
    """Round to significant digits, and keep just that many: 0.0999 to two is 0.10."""
    result = round_to(value, figures - 1 - as_decimal(value).adjusted())
    return result.quantize(Decimal(1).scaleb(result.adjusted() + 1 - figures), context=_EXACT)


def tie_groups(values: Sequence[float]) -> tuple[tuple[int, ...], ...]:
    """Return positions from the largest value down, with ties grouped in input order."""
    groups: list[list[int]] = []
    for position in sorted(range(len(values)), key=lambda at: -values[at]):
        if groups and tied(values[groups[-1][0]], values[position]):
            groups[-1].append(position)
        else:
            groups.append([position])
    return tuple(tuple(sorted(group)) for group in groups)
