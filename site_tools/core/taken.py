"""What an example takes out of the tree. Plain values forget their origin, so this remembers it."""

import dis
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType
from typing import Any, NamedTuple

from site_tools.core.sources import Access, Input, Source

PACKAGE = "site_tools."
Keys = frozenset[str]  # of editable inputs


class TableRead(NamedTuple):
    """The words of a data file, of which a site must not give away more than it shows."""

    file: str
    access: Access
    labels: list[str]
    columns: list[str]


@dataclass
class Taken:
    """One example's account so far. Whatever it computes from here on may rest on all of it."""

    keys: Keys = frozenset()  # behind the editable Numbers whose `.value` it has read
    place: tuple[str, int] = ("", 0)  # where it first did
    decided: bool = False  # it has compared or sorted by such a value
    data: bool = False  # it has plain values of cells that are not public
    tables: list[TableRead] = field(default_factory=list)
    walked: dict[int, object] = field(default_factory=dict)  # nodes whose keys are in `keys`

    def add(self, other: "Taken") -> None:
        self.place = self.place if self.keys else other.place
        self.keys |= other.keys
        self.decided |= other.decided
        self.data |= other.data
        self.tables += [each for each in other.tables if not any(each is t for t in self.tables)]

    def origin(self, number: object) -> Input | None:
        """Return the Input of a plain number that enters the tree, unless it is typed there."""
        frame: FrameType | None = sys._getframe(1)
        while frame and not self.decided:
            if number in _typed_at(frame):
                return None
            frame = frame.f_back if is_ours(frame) else None
        note = "computed after this line took the plain value of an editable Number"
        return Input(Source(*self.place, note=note), rests_on=self.keys)


class TakenText(str):
    """Text that may have been made from the `.value` of editable Numbers."""

    rests_on: Keys = frozenset()


current: ContextVar[Taken | None] = ContextVar("taken", default=None)


@contextmanager
def taking(taken: Taken) -> Iterator[None]:
    token = current.set(taken)
    try:
        yield
    finally:
        current.reset(token)


def so_far() -> Taken:
    """Return the running example's account, or outside any, one that nobody keeps."""
    return current.get() or Taken()


def is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(PACKAGE)


def decides(frame: FrameType) -> bool:
    """Whether the running line compares, or is the key by which something is sorted."""
    code = frame.f_code
    steps = _instructions(code, frame.f_lineno, frame.f_lineno)
    return code.co_name == "<lambda>" or any(each.opname == "COMPARE_OP" for each in steps)


def _typed_at(frame: FrameType) -> Iterator[Any]:
    """Yield the literals and module-level constants in the expression that is being evaluated."""
    for step in _instructions(frame.f_code, *_lines(frame.f_code, frame.f_lasti)):
        if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
            yield from step.argval if isinstance(step.argval, tuple) else [step.argval]
        elif step.opname == "LOAD_GLOBAL":
            value = 0 if step.argval == "sum" else frame.f_globals.get(step.argval)  # its start
            yield from [value] * isinstance(value, int | float)


@lru_cache(maxsize=4096)
def _lines(code: CodeType, offset: int) -> tuple[int, int]:
    first, last, _, _ = next(islice(code.co_positions(), offset // 2, None))
    return first or 0, last or 0


@lru_cache(maxsize=4096)
def _instructions(code: CodeType, first: int, last: int) -> list[dis.Instruction]:
    return [
        each
        for each in dis.get_instructions(code)
        if each.positions and first <= (each.positions.lineno or 0) <= last
    ]
