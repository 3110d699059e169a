"""A Figure's data in its two forms: for the drawing function, and for JSON."""

import hashlib
import json
import math
import pickle
from collections.abc import Mapping
from typing import Any

from site_tools.content.conversion.frames import Columns, Frame, is_a, without_objects
from site_tools.content.conversion.labels import labelled
from site_tools.content.conversion.values import Dated, Fields, converted, not_taken
from site_tools.core.numbers import Node, lift, undefined
from site_tools.core.precision import Exact
from site_tools.core.ranks import Ranking


class Packed:
    """A frame or an array as it is now. Its repr covers every value, and it unpickles as itself."""

    def __init__(self, value: object) -> None:
        self._bytes = pickle.dumps(value)

    def __repr__(self) -> str:
        return f"Packed({hashlib.sha256(self._bytes).hexdigest()})"

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self._bytes,)


class FigureData:
    """`drawn` is sent to the drawing. `stored` has every row of it, and None for a gap."""

    def __init__(self, data: Mapping[str, Any], id: str) -> None:
        self._id = id
        self.nodes: list[Node] = []
        self.traced = True  # all of it, apart from text, was given as Numbers
        self.drawn, self.stored = self._forms(dict(data), "data")

    def _forms(self, given: Any, name: str) -> tuple[Any, Any]:
        value = converted(given.place if isinstance(given, Ranking) else given)
        if isinstance(value, Node | int | float):
            number = self._number(value, name)
            number = float(number) if isinstance(number, Exact) else number
            return number, None if number != number else number
        if isinstance(value, Dated):
            self.traced = False
            return value.moment, str(value)
        if value is None or isinstance(value, str):
            return value and str(value), value and str(value)
        if isinstance(value, Columns):
            stored = self._stored_columns(value, name)
            if isinstance(given, Frame):  # a recorded result, which is no library's
                return self._mapping(given, name)[0], stored
            return _packed(given), stored
        if isinstance(value, Fields):
            drawn, stored = self._forms(vars(value), name)
            return Fields([*drawn.values()][: len(value)], drawn), stored
        if isinstance(value, Mapping):
            return self._mapping(value, name)
        if not isinstance(value, list):
            raise not_taken(given, f"{name} of figure '{self._id}'")
        forms = [self._forms(each, name) for each in value]
        is_array = is_a(given, "numpy", "ndarray")
        drawn = _packed(given) if is_array else [each for each, _ in forms]
        return drawn, [each for _, each in forms]

    def _number(self, value: Any, name: str) -> Any:
        if isinstance(value, Node):
            self.nodes.append(value)
        else:
            self.traced = False
            if not (isinstance(value, float) and math.isinf(value)):
                return value
        if (node := lift(value)).value is None:
            raise undefined(node, f"{name} of figure '{self._id}'")
        return node.value

    def _mapping(self, value: Mapping[Any, Any], name: str) -> tuple[Any, Any]:
        keys = [self._forms(key, name) for key in value]
        forms = [self._forms(each, f"{name}.{key}") for key, each in value.items()]
        drawn = labelled((_hashable(k), v) for (k, _), (v, _) in zip(keys, forms, strict=True))
        pairs = [[k, v] for (_, k), (_, v) in zip(keys, forms, strict=True)]
        is_object = isinstance(drawn, dict) and _are_json_keys([key for _, key in keys])
        return drawn, dict(pairs) if is_object else pairs

    def _stored_columns(self, table: Columns, name: str) -> dict[str, Any]:
        """Return the form that pandas calls "split"."""
        rows = [*zip(*table.cells, strict=True)]
        parts: dict[str, Any] = (
            {"name": table.names[0]} if table.is_series else {"columns": table.names}
        )
        if table.index:
            parts["index"] = table.index.labels
        parts["data"] = table.cells[0] if table.is_series else rows
        return {key: self._forms(each, name)[1] for key, each in parts.items()}


def _packed(value: Any) -> Packed:
    return Packed(without_objects(value, _cell))


def _cell(value: Any) -> Any:
    """Return what a library can compute with, for an object in one of its frames or arrays."""
    if isinstance(value, Node):
        return value.value
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_cell, value))
    plain = converted(value)
    return plain if isinstance(plain, int | float) else value


def _are_json_keys(keys: list[Any]) -> bool:
    """JSON's keys are text, in which 1 and "1" are the same."""
    texts = {key if isinstance(key, str) else json.dumps(key) for key in keys}
    return len(texts) == len(keys) and not any(isinstance(key, list | dict) for key in keys)


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else key
