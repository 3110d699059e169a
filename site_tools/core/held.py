"""What an example held before it took a plain value, which that value cannot have shaped."""

import dis
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from operator import is_
from types import CodeType, FrameType
from typing import Any

CHANGES = frozenset({
    "DELETE_SUBSCR", "add", "append", "clear", "discard", "extend", "insert", "pop", "remove",
    "reverse", "setdefault", "sort",
})  # fmt: skip


class Held:
    """Objects are known by their ids, and kept so that those stay in use."""

    def __init__(self, frames: Iterable[FrameType] = ()) -> None:
        self._contents: dict[int, tuple[object, list[object]]] = {}
        self._named: dict[tuple[object, int], object] = {}
        self._members: set[int] = set()
        for frame in frames:
            changes, repeated = _habits(frame.f_code)
            variables = {k: each for k, each in frame.f_locals.items() if k not in repeated}
            self._named |= {(name, id(each)): each for name, each in variables.items()}
            shared = (each for name, each in frame.f_globals.items() if name[:2] != "__")
            self._add([*frame.f_locals.values(), *shared])
            # Sorting or filtering in place may change nothing today, and something after an edit.
            for name in changes & frame.f_locals.keys():
                self._contents.pop(id(frame.f_locals[name]), None)

    def _add(self, pending: list[Any]) -> None:
        for each in pending:
            if (contents := _contents(each)) and id(each) not in self._contents:
                self._contents[id(each)] = each, contents
                self._members.update(map(id, contents))
                pending += contents
                if isinstance(each, dict):
                    self._named |= {(key, id(value)): value for key, value in each.items()}

    def update(self, other: "Held") -> None:
        self._contents |= other._contents
        self._named |= other._named
        self._members |= other._members

    def has(self, collection: object) -> bool:
        """Whether it held a collection with the same members, in the same order."""
        if id(collection) not in self._contents:
            return False
        before, now = self._contents[id(collection)][1], _contents(collection)
        return len(before) == len(now) and all(map(is_, before, now))

    def had_as(self, name: object, value: object) -> bool:
        return (name, id(value)) in self._named

    def had_among_others(self, value: object) -> bool:
        return id(value) in self._members


def _contents(value: object) -> list[object]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    return [*value] if isinstance(value, list | tuple | set | frozenset) else []


@lru_cache(maxsize=4096)
def _habits(code: CodeType) -> tuple[set[str], set[str]]:
    """Return the variables on lines that change a collection, and those that are set twice."""
    steps = [
        (each, each.positions and each.positions.lineno) for each in dis.get_instructions(code)
    ]
    lines = {line for each, line in steps if {each.opname, each.argrepr.split(" ")[0]} & CHANGES}
    changed, stored = set[str](), Counter[str]()
    for each, line in steps:
        if "_FAST" in each.opname or "_DEREF" in each.opname:
            names = each.argval if isinstance(each.argval, tuple) else (each.argval,)
            changed.update(names * (line in lines))
            stored.update(names[:1] * each.opname.startswith("STORE"))
    return changed, {name for name, times in stored.items() if times > 1}
