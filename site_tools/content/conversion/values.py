"""`converted` takes one layer off any value. Pages, Exhibits and records go on from there."""

import dataclasses
import datetime
from collections.abc import Iterable, Iterator, KeysView, Mapping, Sequence, Set, ValuesView
from itertools import islice
from types import SimpleNamespace
from typing import Any, Self

from site_tools.content.conversion.frames import RowLabels, columns_of, is_a, items_of
from site_tools.content.conversion.labels import labelled
from site_tools.content.conversion.symbols import TeX, exact_form, from_sympy, is_symbolic
from site_tools.core import limits
from site_tools.core.numbers import Label, Node, is_liftable, is_real
from site_tools.core.precision import plain_number
from site_tools.core.problems import ProblemError, refusal
from site_tools.core.taken import PACKAGE

PLAIN = frozenset({type(None), bool, int, float, str})


class Dated(str):
    """A date, a time or a duration as its text. It still answers to `year` or `strftime`."""

    moment: Any

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "moment":
            raise AttributeError(name)
        return getattr(self.moment, name)


class Fields(tuple[Any, ...]):
    """A result with attributes. It unpacks as the original did, which may be into fewer."""

    def __new__(cls, items: Iterable[Any], named: Mapping[str, Any] | None = None) -> Self:
        fields = super().__new__(cls, items)
        vars(fields).update(named or {})
        return fields

    def __repr__(self) -> str:
        return f"Fields({[*self]!r}, {vars(self)!r})"


def converted(value: Any) -> Any:
    """Return None, a truth, a number, a text, TeX, a Node, a list, a Mapping, Columns or Fields.

    The parts of the last four are not yet converted, though their labels are. Anything else is
    returned as it came, for the caller to keep or to refuse.
    """
    if type(value) in PLAIN or isinstance(value, Node):
        return value
    if isinstance(value, str):
        return str(value) if is_a(value, "numpy", "str_") else value
    if isinstance(value, list):
        return value
    if _is_missing(value):
        return None
    if is_a(value, "numpy", "datetime64", "timedelta64"):
        return _numpy_moment(value)
    if is_symbolic(value):
        return from_sympy(value)
    if is_liftable(value):
        return plain_number(value) if is_real(value) else bool(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return _dated(value)
    if is_a(value, "pandas", "Interval", "Period") or _is_dtype(value):
        return str(value)
    return _opened(value)


def _opened(value: Any) -> Any:
    if columns := columns_of(value):
        index = columns.index and RowLabels(
            columns.index.names, [*map(label, columns.index.labels)]
        )
        return dataclasses.replace(columns, names=[*map(label, columns.names)], index=index)
    if isinstance(value, Mapping):
        return labelled((label(key), each) for key, each in value.items())
    if (named := _attributes(value)) is not None:
        return Fields(value if isinstance(value, tuple) else named.values(), named)
    if isinstance(value, Set) and not isinstance(value, KeysView | type({}.items())):
        return in_order(value)
    if hasattr(value, "tolist") and not isinstance(value, type):
        items = items_of(value)
        return converted(items) if type(items) is not complex else value
    is_bytes = isinstance(value, bytes | bytearray)
    if isinstance(value, Sequence | Set | ValuesView | Iterator) and not is_bytes:
        return listed(value)
    return value


def label(key: Any) -> Any:
    """Return a key as it is looked up: a date as its text, numpy's integer as Python's."""
    if isinstance(key, tuple):
        return key if hasattr(key, "_fields") else tuple(map(label, key))
    plain = converted(key)
    return plain if plain is None or is_liftable(plain) or isinstance(plain, TeX) else key


def tex(value: Any) -> TeX:
    """Say that a text is TeX, to be typeset. Anything else that is displayed stays text."""
    plain = converted(value)
    if isinstance(plain, Label):
        return TeX(plain.fixed("Choose between formulas with a claim."), plain.rests_on)
    if isinstance(plain, str):
        return TeX(str(plain), getattr(plain, "rests_on", frozenset()))
    if found := plain if isinstance(plain, TeX) else exact_form(plain, in_maths=True):
        return found
    raise refusal(f"tex needs text, but it was given {type(value).__name__}", "Leave it out.")


def listed(values: Iterable[Any]) -> list[Any]:
    if len(found := list(islice(values, limits.DATA_CELLS + 1))) > limits.DATA_CELLS:
        raise refusal(
            f"this {type(values).__name__} has more than {limits.DATA_CELLS:,} values, "
            "which is the limit",
            "Give only the values that are shown.",
        )
    return found


def in_order(members: Iterable[Any]) -> list[Any]:
    """Return a set's members in an order that is the same in every build."""
    try:
        return sorted(members, key=lambda each: in_order(each) if isinstance(each, Set) else each)
    except TypeError:
        return sorted(members, key=repr)


def not_taken(value: object, what: str) -> ProblemError:
    return refusal(
        f"{what} holds a value of type {type(value).__name__}, which is not plain data",
        "Use real numbers, text, dates, True, False and None, in lists, dicts, arrays or frames.",
    )


def _is_missing(value: Any) -> bool:
    if is_a(value, "numpy", "datetime64", "timedelta64"):
        return bool(value != value)
    return type(value).__name__ in ("NAType", "NaTType", "MaskedConstant")


def _is_dtype(value: Any) -> bool:
    return is_a(value, "numpy", "dtype") or is_a(value, "pandas.api.extensions", "ExtensionDtype")


def _dated(moment: Any) -> Dated:
    text = Dated(str(moment).removesuffix(" 00:00:00").removesuffix(", 0:00:00"))
    text.moment = moment
    return text


def _numpy_moment(value: Any) -> str:
    """Python has no nanoseconds, no months as a duration and no year 10000, so those are text."""
    if "ns" in value.dtype.name and value == (coarser := value.astype(f"{value.dtype.kind}8[us]")):
        value = coarser
    return str(value) if isinstance(value.item(), int) else _dated(value.item())


def _attributes(value: Any) -> Mapping[str, Any] | None:
    kind = type(value)
    if issubclass(kind, Fields):
        named = vars(value)
    elif kind.__module__.startswith(PACKAGE):
        return None
    elif hasattr(kind, "_make"):  # a named tuple, in which `_1` stands for a field with no name
        return dict(value._asdict())
    elif hasattr(kind, "_asdict"):
        named = value._asdict()
    elif dataclasses.is_dataclass(kind):
        named = {each.name: getattr(value, each.name) for each in dataclasses.fields(kind)}
    elif isinstance(value, SimpleNamespace) or kind.__name__.endswith("Result"):  # as scipy's do
        named = getattr(value, "__dict__", {})
    else:
        return None
    return {name: each for name, each in named.items() if not name.startswith("_")} or None
