"""The filters, tests and functions of a page. Jinja's own are redefined to keep the tree."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import reduce, wraps
from typing import Any

from jinja2.filters import FILTERS as JINJA_FILTERS
from jinja2.sandbox import safe_range
from jinja2.tests import TESTS as JINJA_TESTS

from site_tools.content import formats
from site_tools.content.conversion.values import tex
from site_tools.content.conversion.vectors import Vector
from site_tools.content.formats import CAPITAL, Shown
from site_tools.content.notation import unit, working
from site_tools.core import functions
from site_tools.core.language import say
from site_tools.core.numbers import Condition, Node, Number, lift
from site_tools.core.problems import refusal
from site_tools.core.ranks import Ranking
from site_tools.read.expressions.operators import Joined, calculate, counted, look_up


def _items(values: Any, attribute: str | int | None = None) -> list[Any]:
    path = attribute.split(".") if isinstance(attribute, str) else [attribute]
    items = list(functions.members(values))
    return items if attribute is None else [reduce(look_up, path, each) for each in items]


def _scalars(values: Any, attribute: str | int | None) -> list[Any]:
    items = _items(values, attribute)
    if any(isinstance(each, Mapping | Vector) for each in items):
        parts = "table.values()" if isinstance(values, Mapping) else "table"
        raise refusal(
            "this needs one row or column of numbers, and was given a whole table",
            f'Name one, or go through them all, as in {parts} | map("sum") | sum.',
        )
    return items


def _for_each(display: Callable[..., Any]) -> Callable[..., Any]:
    """Let a filter for one number take a list or a mapping of them."""

    @wraps(display)
    def apply(value: Any, *arguments: Any, **options: Any) -> Any:
        if isinstance(value, Iterable) and not isinstance(value, str | Ranking):
            results = [apply(each, *arguments, **options) for each in _items(value)]
            return value.holding(results) if isinstance(value, Vector) else results
        return display(value, *arguments, **options)

    return apply


def _capitalize(value: Any) -> Any:
    if isinstance(value, str):
        return JINJA_FILTERS["capitalize"](value)
    return (value if isinstance(value, Shown) else Shown(lift(value))).flagged(CAPITAL)


def _format(text: str, *values: Any, **named: Any) -> Any:
    if re.search(r"%[^%a-zA-Z]*[dfeg]", re.sub(r"\(\w+\)", "", text)):
        raise refusal(
            "format would round by Python's rule, and the number could not show its working",
            "Use digits, percent or scientific, as in {{ x | digits(2) }}.",
        )
    return JINJA_FILTERS["format"](text, *values, **named)


def _converting(name: str, convert: Callable[[Number], Number]) -> Callable[..., Any]:
    """Jinja's int and float give 0 for whatever they cannot read."""

    def apply(value: Any, default: Any = None, *arguments: Any, **options: Any) -> Any:
        if isinstance(value, Number | Shown | float) or isinstance(counted(value), Number):
            result = convert(formats.as_number(counted(value)))
            return result
        plain = value.fixed("Convert it in the example.") if isinstance(value, Node) else value
        if (result := JINJA_FILTERS[name](plain, default, *arguments, **options)) is None:
            raise refusal(f"{name} cannot read {plain!r:.60} as a number", "Give it a number.")
        return result

    return apply


def _round(value: Any, precision: int = 0, method: str = "common") -> Any:
    if method == "common":
        return functions.rounded(value, precision)
    if method not in ("floor", "ceil"):
        raise refusal(f"round has no method {method!r}", 'Give "common", "floor" or "ceil".')
    sign, unit = (1 if method == "floor" else -1), 10.0 ** -int(precision) if precision else 1
    return functions.rounded(calculate("//", sign * value, unit) * sign * unit, precision)


def _sum(values: Any, attribute: str | int | None = None, start: Any = None) -> Any:
    terms = [*([] if start is None else [start]), *_scalars(values, attribute)]
    return functions.total(map(counted, terms))


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    """With an attribute, the result is the item that has the extreme."""

    def apply(values: Any, attribute: str | int | None = None) -> Any:
        keys = _scalars(values, attribute)
        best = pick(keys)
        return best if attribute is None else _items(values)[keys.index(best)]

    return apply


def _of_value(test: Any) -> Callable[[Any], bool]:
    return lambda value: test(value.value if isinstance(value, Node) else value)


def _is(wanted: bool) -> Callable[[Any], Any]:
    return lambda value: value == wanted if isinstance(value, Condition) else value is wanted


TESTS: dict[str, Callable[..., Any]] = {
    **{
        name: _of_value(JINJA_TESTS[name])
        for name in ("boolean", "float", "integer", "number", "string")
    },
    "true": _is(True),
    "false": _is(False),
}
FILTERS: dict[str, Callable[..., Any]] = {
    "digits": _for_each(formats.digits),
    "percent": _for_each(formats.percent),
    "scientific": _for_each(formats.scientific),
    "significant": _for_each(formats.significant),
    "pvalue": _for_each(formats.pvalue),
    "tex": _for_each(tex),
    "unit": _for_each(unit),
    "format": _format,
    "words": _for_each(formats.words),
    "ordinal": _for_each(formats.ordinal),
    "working": working,
    "capitalize": _capitalize,
    "join": lambda values, separator="": Joined(_items(values), separator),
    "listed": lambda values, last=None: Joined(
        _items(values), last=f" {say('and') if last is None else last} "
    ),
    "abs": _for_each(abs),
    "int": _for_each(_converting("int", lambda number: Number.of("int", number))),
    "float": _for_each(_converting("float", lambda number: number)),
    "round": _for_each(_round),
    "sum": _sum,
    "max": _extreme(functions.maximum),
    "min": _extreme(functions.minimum),
}
MATHEMATICS = """pi e log log2 log10 sqrt exp sin cos tan asin acos atan atan2 sinh cosh tanh
radians degrees erf factorial comb floor ceil""".split()  # noqa: SIM905
FUNCTIONS: dict[str, Any] = {
    "range": safe_range,  # at most 100,000 items
    **{name: getattr(functions, name) for name in MATHEMATICS},
    "max": functions.maximum,
    "min": functions.minimum,
    "abs": abs,
}
