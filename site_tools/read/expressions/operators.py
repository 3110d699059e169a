"""Jinja's operators, redefined so that they keep the tree."""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from site_tools.content.conversion.frames import Columns, Frame
from site_tools.content.conversion.symbols import TeX
from site_tools.content.conversion.values import Dated, converted
from site_tools.content.conversion.vectors import Series, Vector, elementwise
from site_tools.content.formats import Format, Shown
from site_tools.core import functions
from site_tools.core.language import spoken
from site_tools.core.numbers import Condition, Label, Node, Number, is_liftable, is_real, lift
from site_tools.core.operations import OPERATIONS
from site_tools.core.problems import ProblemError, refusal
from site_tools.core.ranks import Ranking
from site_tools.core.taken import PACKAGE, TakenText, so_far

Lazy = Callable[[], Any]
FAILED = object()  # the value of something whose Problem is reported already
COMPARISONS = {"eq": "eq", "ne": "ne", "lt": "lt", "lteq": "le", "gt": "gt", "gteq": "ge"}
ARITHMETIC = {
    "+": ("add", operator.add),
    "-": ("sub", operator.sub),
    "*": ("mul", operator.mul),
    "/": ("div", operator.truediv),
    "//": ("floor", operator.floordiv),
    "%": ("mod", operator.mod),
    "**": ("pow", operator.pow),
}


class UnknownNameError(Exception):
    """A page used a name that is not among the `known`, or with none, that nothing defines."""

    def __init__(self, name: str, known: Collection[object] | None = None) -> None:
        self.name, self.known = name, known


def _has_decimals(value: Any) -> bool:
    """Whether it is displayed with decimals, or may be after an edit."""
    form, value = (value.format, value.node) if isinstance(value, Shown) else (Format(), value)
    if isinstance(value, Number):
        if value.editable and form.style == "digits" and form.decimals is None:
            return True
        value = value.value
    return isinstance(value, int | float) and spoken().decimal in form.text(value)


@dataclass(frozen=True)
class Joined:
    """Values that are displayed one after another, with `separator` between them."""

    values: list[Any]
    given: str | None = None  # as the separator
    last: str | None = None

    @cached_property
    def separator(self) -> str:
        """Unless it is given, it is not the comma that some of the numbers have inside them."""
        if self.given is not None:
            return self.given
        comma = spoken().comma
        return comma if comma == ", " or any(map(_has_decimals, self.values)) else ", "

    def __str__(self) -> str:
        """For Jinja's own filters, such as upper."""
        *others, final = map(str, self.values or [""])
        return (self.last or self.separator).join(
            [self.separator.join(others), final][not others :]
        )


def usable(value: Any) -> Any:
    """Return the value of a name, or end the expression quietly if it is FAILED."""
    if value is FAILED:
        raise ProblemError
    return _noted(value)


def _noted(value: Any) -> Any:
    """Whatever an expression makes of such a text cannot follow an edit either."""
    if isinstance(value, TakenText):
        so_far().keys |= value.rests_on
    return value


def counted(value: Any) -> Any:
    """In arithmetic a truth is 1 or 0."""
    return Number.of("count", value) if isinstance(value, Condition) else value


def calculate(sign: str, left: Any, right: Any) -> Any:
    """Typed numbers follow the rules of Numbers, so 0.3 // 0.1 is 3 for both."""
    name, pythons = ARITHMETIC[sign]
    if isinstance(left, Shown) or (isinstance(right, Shown) and not isinstance(left, str)):
        raise refusal(
            "this calculates with a value that is only for display",
            "Calculate first, in brackets, as in {{ (a / b) | digits(2) }}.",
        )
    if isinstance(left, TeX) or isinstance(right, TeX):
        raise refusal("a page has only this formula, and does no algebra", "Do it in Python.")
    if _has_elements(left, right):
        return _for_elements(partial(_element, sign), left, right)
    if _are_moments(left, right):
        return converted(pythons(_moment(left), _moment(right)))
    typed = isinstance(left, int | float) and isinstance(right, int | float)
    return OPERATIONS[name](left, right) if typed else pythons(counted(left), counted(right))


def _element(sign: str, left: Any, right: Any) -> Any:
    if sign == "+" and isinstance(left, Condition | bool) and isinstance(right, Condition | bool):
        return left | right  # as numpy adds truths
    return calculate(sign, left, right)


def _has_elements(left: Any, right: Any) -> bool:
    return isinstance(left, Vector | Frame) or isinstance(right, Vector | Frame)


def _for_elements(combine: Callable[[Any, Any], Any], *sides: Any) -> Any:
    opened = (each if isinstance(each, Vector | tuple) else converted(each) for each in sides)
    left, right = (e.gathered(as_vectors=True) if isinstance(e, Columns) else e for e in opened)
    if isinstance(left, Frame) or isinstance(right, Frame):
        raise refusal(
            "a page cannot calculate with a whole frame",
            "Name one of its columns, or compute it in the example.",
        )
    return elementwise(combine, left, right)


def _are_moments(*sides: Any) -> bool:
    """With other text, a date is text."""
    texts = [each for each in sides if isinstance(each, str)]
    return bool(texts) and all(isinstance(each, Dated) for each in texts)


def _moment(value: Any) -> Any:
    return value.moment if isinstance(value, Dated) else _plain(value, _fixed)


def _fixed(node: Node) -> Any:
    return node.fixed("Compute it in the example from x.value. It is then marked after an edit.")


def _plain(value: Any, take: Callable[[Node], Any]) -> Any:
    if isinstance(value, Series | list):
        return [_plain(each, take) for each in value]
    if type(value) is dict:
        return {key: _plain(each, take) for key, each in value.items()}
    return take(value) if isinstance(value, Node) else value


def accepting_numbers(function: Any) -> Any:
    """Let a function such as scipy's `cdf`, which fails on Numbers, have their plain values."""
    module = (
        getattr(function, "__module__", None) or type(getattr(function, "__self__", 0)).__module__
    )
    if f"{module}.".startswith((PACKAGE, "jinja2.", "functools.", "builtins.")):
        return function

    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except Exception:  # if Numbers were not the cause, it comes again
            given = [list(arguments), options]
            plain, named = _plain(given, operator.attrgetter("value"))
            result = function(*plain, **named)
            _plain(given, _fixed)
            return result

    return call


def compare(first: Any, *rest: Any) -> Any:
    """Evaluate a > b > c, given as a, "gt", b, "gt", c."""
    pairs = pairwise((first, *rest[1::2]))
    truths = [_compared(name, *pair) for name, pair in zip(rest[::2], pairs, strict=True)]
    return truths[0] if len(truths) == 1 else functions.every(map(truth, truths))


def _compared(name: str, left: Any, right: Any) -> Any:
    if name in ("in", "notin"):
        found: Any
        if isinstance(right, Label) and right.operation in ("first", "last", "top"):
            found = _among(left, right)
        elif isinstance(right, str | Label):
            found = str(left) in str(right)
        elif isinstance(left, Node) or not isinstance(right, Mapping):
            members = right.scores if isinstance(right, Ranking) else right
            members = members.keys() if isinstance(members, Mapping) else members
            found = functions.some([_one(_compared("eq", left, each)) for each in members])
        else:
            found = left in right.keys()  # noqa: SIM118 (a TakenDict notes that call)
        return found if name == "in" else negate(found)
    if _has_elements(left, right):
        return _for_elements(partial(_compared, name), left, right)
    name = COMPARISONS[name]
    if isinstance(left, Dated) and isinstance(right, Dated) and name not in ("eq", "ne"):
        return getattr(operator, name)(left.moment, right.moment)  # as text, 10 days < 9 days
    if isinstance(left, Shown) or isinstance(right, Shown):
        raise refusal(
            "a filter such as digits only displays, so its result cannot be compared",
            "Compare the Number itself, or x.rounded(2).",
        )
    if is_liftable(left) and is_liftable(right):
        if is_real(left) != is_real(right) and isinstance(lift(left), Label) != isinstance(
            lift(right), Label
        ):
            raise refusal("this compares a number with text", "Remove the quotes round a number.")
        _check_label(left, right)
        _check_label(right, left)
        return Condition.of(name, left, right)
    if name in ("eq", "ne") and isinstance(left, list | tuple) and isinstance(right, list | tuple):
        pairs = zip(left, right, strict=False)
        same = functions.every(
            [len(left) == len(right), *(_compared("eq", *each) for each in pairs)]
        )
        return same if name == "eq" else negate(same)
    return getattr(operator, name)(left, right)


def _one(truths: Any) -> Any:
    return truths.any() if isinstance(truths, Vector) else truths


def _check_label(part: Any, text: Any) -> None:
    """A misspelt label is never first, so a claim that says so could not fail."""
    if (
        isinstance(part, Label)
        and part.operation in ("first", "last", "at")
        and isinstance(text, str)
    ):
        ranked = part.operands[0].operands
        labels = [each.value for each in ranked[: len(ranked) // 2]]
        if text not in labels and not set(re.split(", | and ", text)).issubset(labels):
            raise UnknownNameError(text, labels)


def _among(label: Any, part: Label) -> Any:
    """Whether a label is in a part of a ranking. As text, d1 would be found in d10."""
    order, *count = part.operands
    size = len(order.operands) // 2
    if count:
        kept = range(1, min(size, int(count[0].value)) + 1)
        return functions.some([Label.of("at", order, position) == label for position in kept])
    end = Label.of("at", order, 1 if part.operation == "first" else size)
    _check_label(part, label)
    return Number.of("place", order, label) == Number.of("place", order, end)


def negate(value: Any) -> Any:
    return Condition.of("not", value) if isinstance(value, Node) else not value


def both(left: Any, right: Lazy) -> Any:
    return _combined("and", left, right)


def either(left: Any, right: Lazy) -> Any:
    return _combined("or", left, right)


def _combined(name: str, left: Any, right: Lazy) -> Any:
    """As in Python, the result is one of the two sides, which need not be a truth."""
    decisive = name == "or"
    if not isinstance(left, Node):
        return left if bool(left) == decisive else right()
    if not left.editable and left.value is not None and bool(left) == decisive:
        return left
    other = right()
    if isinstance(left, Condition) and isinstance(other, Condition | bool):
        return Condition.of(name, left, other)
    if left.editable and not (is_liftable(other) or isinstance(other, Shown)):
        return Condition.of(name, truth(left), truth(other))
    if not left.editable and left.value is not None:
        return other
    sides = (lambda: left, lambda: other)
    return choose(left, *(sides if decisive else sides[::-1]))


def truth(value: Any) -> Any:
    if isinstance(value, Condition):
        return value
    return Condition.of("holds", value) if isinstance(value, Node) else bool(value)


def choose(condition: Any, yes: Lazy, no: Lazy) -> Any:
    if not isinstance(condition, Node):
        return yes() if condition else no()
    branches = [yes(), no()] if condition.editable else [yes() if condition else no()] * 2
    nodes = [each.node if isinstance(each, Shown) else each for each in branches]
    if not condition.editable and not (
        is_liftable(branches[0]) and not isinstance(branches[0], str)
    ):
        return branches[0]
    if not all(map(is_liftable, nodes)):
        raise refusal(
            "the reader can change this condition, so it can only choose a number or plain text",
            "Choose between those, or state one case as a claim.",
        )
    chosen = functions.where(truth(condition), *nodes)
    shown = next((each for each in branches if isinstance(each, Shown)), None)
    return replace(shown, node=lift(chosen)) if shown else chosen


def concatenate(*values: Any) -> Any:
    plain = all(isinstance(value, str | int) for value in values)
    return "".join(map(str, values)) if plain else Joined(list(values), "")


def look_up(owner: Any, key: Any) -> Any:
    """Evaluate owner.key and owner[key]. A term called "items" is a term, not a method."""
    if isinstance(key, Label) and key.editable and isinstance(owner, Mapping):
        chosen: Any = lift(float("nan"))
        for name, value in owner.items():
            chosen = functions.where(key == name, value, chosen)
        return chosen
    if isinstance(key, Node):
        key = key.fixed("Choose with `a if condition else b`.")
    if isinstance(owner, Node) and key == "value":
        return owner.fixed("Use the Number itself.")
    if isinstance(owner, Vector) and isinstance(key, Series | list):
        return owner[list(key) if isinstance(owner, list) else key]  # type: ignore[index]
    if isinstance(owner, Mapping):
        for spelling in (key, str(key), TeX(str(key))):
            if spelling in owner:
                return _noted(owner[spelling])
    elif not isinstance(key, str):
        return _noted(owner[key])
    if isinstance(key, str) and not key.startswith("_") and hasattr(owner, key):
        return getattr(owner, key)
    known = owner.keys() if isinstance(owner, Mapping) else [n for n in dir(owner) if n[0] != "_"]
    raise UnknownNameError(str(key), known)
