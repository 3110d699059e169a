"""What each operation of the tree does to plain values. The browser's evaluator mirrors it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from site_tools.core.rounding import exact_sum, round_to, tie_groups, tied

Order = Sequence[Sequence[str]]  # labels from best to worst, ties grouped


def logarithm(x: float, base: float = math.e) -> float:
    if base == 10:
        return math.log10(x)
    return math.log2(x) if base == 2 else math.log(x, base)


def listed(words: Sequence[str]) -> str:
    """Return "a, b and c"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _whole(*values: float) -> bool:
    return all(isinstance(value, int) for value in values)


def _power(a: float, b: float) -> float:
    estimate = math.pow(a, b)  # first, so that a huge power fails at once
    return a**b if _whole(a, b) and b >= 0 else estimate


def _equal(a: Any, b: Any) -> bool:
    return bool(a == b) if isinstance(a, str) or isinstance(b, str) else tied(a, b)


def _place(order: Order, label: str) -> int:
    before = next(at for at, group in enumerate(order) if label in group)
    return 1 + sum(map(len, order[:before]))


def _top(order: Order, count: float) -> str:
    kept: list[str] = []
    for group in order:
        room = int(count) - len(kept)
        kept += group[:room]
        if len(group) >= room:
            cut = listed(group[room:]) if room else ""
            return ", ".join(kept) + (f" (the cut falls inside a tie with {cut})" if cut else "")
    return ", ".join(kept)


def _ranking(*labels_then_values: Any) -> Order:
    half = len(labels_then_values) // 2
    groups = tie_groups(labels_then_values[half:])
    return tuple(tuple(labels_then_values[at] for at in group) for group in groups)


def _settled_by(decisive: bool) -> Callable[..., bool | None]:
    def combine(*truths: bool | None) -> bool | None:
        return decisive if decisive in truths else None if None in truths else not decisive

    return combine


OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": lambda a, b: exact_sum((a, b)),
    "sub": lambda a, b: exact_sum((a, -b)),
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b,
    "pow": _power,
    "floor": lambda a, b: a // b if _whole(a, b) else math.floor(a / b),
    "mod": lambda a, b: a % b,
    "int": lambda a: math.trunc(a),
    "neg": lambda a: -a,
    "abs": abs,
    "log": logarithm,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "sin": math.sin,
    "cos": math.cos,
    "sum": lambda *terms: exact_sum(terms),
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "round": lambda a, decimals=None: float(round_to(a, decimals and int(decimals))),
    "count": lambda *truths: sum(truths),
    "eq": _equal,
    "ne": lambda a, b: not _equal(a, b),
    "lt": lambda a, b: a < b and not _equal(a, b),
    "le": lambda a, b: a < b or _equal(a, b),
    "gt": lambda a, b: a > b and not _equal(a, b),
    "ge": lambda a, b: a > b or _equal(a, b),
    "holds": bool,
    "not": lambda truth: not truth,
    "and": _settled_by(False),
    "or": _settled_by(True),
    "where": lambda truth, yes, no: None if truth is None else yes if truth else no,
    "only_if": lambda truth, term: None if truth is None else term if truth else 0,
    "phrase": lambda *words: " ".join(filter(None, words)),
    "ranking": _ranking,
    "place": _place,
    "at": lambda order, position: [label for group in order for label in group][int(position) - 1],
    "first": lambda order: listed(order[0]),
    "last": lambda order: listed(order[-1]),
    "order": lambda order: ", ".join(" = ".join(group) for group in order),
    "top": _top,
}
# These can have a value although an operand has none, which is how `where` guards a logarithm.
GUARDS = frozenset({"holds", "and", "or", "where", "only_if"})


def evaluate(operation: str, values: Sequence[Any]) -> Any:
    """Return the operation's result, or None where it is undefined."""
    if None in values and operation not in GUARDS:
        return None
    try:
        result = OPERATIONS[operation](*values)
        return None if isinstance(result, float | int) and not math.isfinite(result) else result
    except (ArithmeticError, ValueError, IndexError):
        return None
