"""Plain data as JSON holds it. What JSON lacks is an object with one key that starts with $."""

from collections import namedtuple
from collections.abc import Callable, Mapping, Set
from dataclasses import asdict
from functools import cache
from typing import Any

from site_tools.compute.recording.corpora import Corpus
from site_tools.core.numbers import Node, is_liftable, lift
from site_tools.core.problems import refusal, shortened
from site_tools.core.rounding import reproduces


def to_plain(value: Any, what: str, exact: bool = False) -> Any:
    """Return a value for JSON. Unless `exact`, tuples become lists and sets sorted lists."""

    def convert(value: Any) -> Any:
        if isinstance(value, Node):
            value = value.fixed("Use a fixed value here: a reader's edit cannot run this again.")
        if value is None:
            return None
        if isinstance(value, str):
            return str(value)
        if is_liftable(value):
            number = lift(value).value
            return {"$float": str(float(value))} if number is None else number
        if isinstance(value, Corpus):
            return {"$corpus": asdict(value)}
        if isinstance(value, Mapping):
            if all(isinstance(key, str) and not key.startswith("$") for key in value):
                return {str(key): convert(each) for key, each in value.items()}
            return {"$pairs": [[convert(key), convert(each)] for key, each in value.items()]}
        if hasattr(value, "_asdict"):
            return {"$fields": convert(value._asdict())}
        if isinstance(value, Set):
            members = _in_order([convert(each) for each in value])
            return {"$set": members} if exact else members
        if isinstance(value, list | tuple | range):
            items = [convert(each) for each in value]
            return {"$tuple": items} if exact and isinstance(value, tuple) else items
        if hasattr(value, "tolist"):  # numpy's arrays
            return convert(value.tolist())
        raise refusal(
            f"{what} holds a value of type {type(value).__name__}, which is not plain data",
            "Use numbers, text, True, False, None, and lists, tuples, sets and dicts of those.",
        )

    return convert(value)


def _in_order(members: list[Any]) -> list[Any]:
    try:
        return sorted(members)
    except TypeError:
        return sorted(members, key=repr)


@cache
def _record_type(fields: tuple[str, ...]) -> Any:
    return namedtuple("Record", fields)


def _key(plain: Any) -> Any:
    return tuple(map(_key, plain)) if isinstance(plain, list) else from_plain(plain)


def from_plain(plain: Any, number: Callable[[float], object] = lambda value: value) -> Any:
    """Undo `to_plain`, passing every number but a dict's keys through `number`."""
    match plain:
        case bool() | str() | None:
            return plain
        case int() | float():
            return number(plain)
        case list():
            return [from_plain(each, number) for each in plain]
        case {"$float": text}:
            return number(float(text))
        case {"$corpus": fields}:
            return Corpus(**fields)
        case {"$pairs": pairs}:
            return {_key(key): from_plain(each, number) for key, each in pairs}
        case {"$fields": fields}:
            return _record_type(tuple(fields))(**from_plain(fields, number))
        case {"$set": members}:
            return frozenset(map(_key, members))
        case {"$tuple": items}:
            return tuple(from_plain(items, number))
    return {key: from_plain(each, number) for key, each in plain.items()}


def difference(old: Any, new: Any, place: str = "results") -> str:
    """Describe the first difference that is more than rounding, or return "" if there is none."""
    if isinstance(old, dict) and isinstance(new, dict):
        if list(old) != list(new):
            return difference(list(old), list(new), f"the keys of {place}")
        parts = ((old[key], new[key], f"{place}.{key}") for key in old)
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            return f"the length of {place} was {len(old)} and is now {len(new)}"
        parts = ((each, new[at], f"{place}[{at}]") for at, each in enumerate(old))
    elif type(old) is type(new) and (
        reproduces(old, new) if isinstance(old, float) else old == new
    ):
        return ""
    else:
        return f"{place} was {shortened(repr(old), 80)} and is now {shortened(repr(new), 80)}"
    return next(filter(None, (difference(*part) for part in parts)), "")
