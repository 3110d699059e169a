"""Functions for formulas. Plain numbers give a plain number; a Number among them gives a Number."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, overload

from site_tools.core.numbers import Condition, Label, Node, Number, Real, Truth, lift
from site_tools.core.operations import OPERATIONS

Branch = Real | Callable[[], Real]
# As Numbers, they keep their place in a working: 2 × π × r.
pi, e = Number(math.pi), Number(math.e)


def _apply(kind: type[Node], operation: str, *operands: Any) -> Any:
    for operand in operands:
        if isinstance(operand, Node):
            return kind.of(operation, *operands)
    return OPERATIONS[operation](*operands)


def _number(operation: str, *operands: Real | Truth) -> Real:
    result: Real = _apply(Number, operation, *operands)
    return result


def log(x: Real, base: Real = math.e) -> Real:
    natural = base is e or (not isinstance(base, Node) and base == math.e)
    return _number("log", x) if natural else _number("log", x, base)


def log2(x: Real) -> Real:
    return log(x, 2)


def log10(x: Real) -> Real:
    return log(x, 10)


def exp(x: Real) -> Real:
    return _number("exp", x)


def sqrt(x: Real) -> Real:
    return _number("sqrt", x)


def sin(x: Real) -> Real:
    return _number("sin", x)


def cos(x: Real) -> Real:
    return _number("cos", x)


def tan(x: Real) -> Real:
    return _number("tan", x)


def asin(x: Real) -> Real:
    return _number("asin", x)


def acos(x: Real) -> Real:
    return _number("acos", x)


def atan(x: Real) -> Real:
    return _number("atan", x)


def atan2(y: Real, x: Real) -> Real:
    return _number("atan2", y, x)


def sinh(x: Real) -> Real:
    return _number("sinh", x)


def cosh(x: Real) -> Real:
    return _number("cosh", x)


def tanh(x: Real) -> Real:
    return _number("tanh", x)


def radians(x: Real) -> Real:
    return x.radians() if isinstance(x, Number) else math.radians(x)


def degrees(x: Real) -> Real:
    return x.degrees() if isinstance(x, Number) else math.degrees(x)


def erf(x: Real) -> Real:
    return _number("erf", x)


def factorial(x: Real) -> Real:
    return _number("factorial", x)


def comb(n: Real, k: Real) -> Real:
    """Return the number of ways to choose k of n things."""
    return _number("comb", n, k)


def floor(x: Real) -> Real:
    return _number("round_down", x)


def ceil(x: Real) -> Real:
    return _number("round_up", x)


def rounded(x: Real, decimals: int = 0) -> Real:
    """Round half away from zero, as a step of the calculation."""
    return _number("round", x, decimals)


def members(collection: Iterable[Any]) -> Iterable[Any]:
    """Return what is in a collection: of a mapping, its values."""
    return collection.values() if isinstance(collection, Mapping) else collection


def total(terms: Iterable[Real] | Mapping[Any, Real]) -> Real:
    """Add any number of terms in one step."""
    return _number("sum", *members(terms))


def count(conditions: Iterable[Truth] | Mapping[Any, Truth]) -> Real:
    """Return how many of the conditions hold."""
    return _number("count", *members(conditions))


def _spread(values: tuple[Any, ...]) -> Any:
    return members(values[0]) if len(values) == 1 and isinstance(values[0], Iterable) else values


def maximum(*values: Real | Iterable[Real] | Mapping[Any, Real]) -> Real:
    return _number("max", *_spread(values))


def minimum(*values: Real | Iterable[Real] | Mapping[Any, Real]) -> Real:
    return _number("min", *_spread(values))


def every(conditions: Iterable[Truth] | Mapping[Any, Truth]) -> Truth:
    """Like `all`, inside the tree."""
    result: Truth = _apply(Condition, "and", *members(conditions))
    return result


def some(conditions: Iterable[Truth] | Mapping[Any, Truth]) -> Truth:
    """Like `any`, inside the tree."""
    result: Truth = _apply(Condition, "or", *members(conditions))
    return result


def _taken(branch: Any) -> Any:
    return branch() if callable(branch) else branch


@overload
def where(condition: Truth, yes: Branch, no: Branch) -> Real: ...  # type: ignore[overload-overlap]
@overload
def where(condition: Truth, yes: Real | str | Node, no: Real | str | Node) -> str | Node: ...
def where(condition: Truth, yes: Any, no: Any) -> Any:
    """Choose inside the tree. A branch may be a function, so that plain floats skip it."""
    if not isinstance(condition, Node):
        return _taken(yes if condition else no)
    if not condition.editable and condition.value is not None:
        # This choice can never change, so the other branch is not needed.
        yes = no = _taken(yes if condition.value else no)
    first, second = lift(_taken(yes)), lift(_taken(no))
    return type(first).of("where", condition, first, second)


def phrase(words: Iterable[str | Node]) -> str | Node:
    """Join words with spaces, leaving out empty ones."""
    result: str | Node = _apply(Label, "phrase", *words)
    return result


def only_if(condition: Truth, term: Real) -> Real:
    """A term of a sum that counts as 0, and is not written out, unless the condition holds."""
    return _number("only_if", condition, term)
