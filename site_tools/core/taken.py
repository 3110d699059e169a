"""What an example takes out of the tree. Plain values forget their origin, so this remembers it."""

import dis
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from types import CodeType, FrameType, MappingProxyType
from typing import Any, NamedTuple

from site_tools.core.choices import Span, chooses
from site_tools.core.held import Held
from site_tools.core.language import say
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
    decided: bool = False  # it has picked, filtered or sorted by such a value
    data: bool = False  # it has plain values of cells that are not public
    tables: list[TableRead] = field(default_factory=list)
    lets_go: bool = False  # a cell may print or plot an editable Number, and is then marked
    walked: dict[int, object] = field(default_factory=dict)  # nodes whose keys are in `keys`
    before: Held = field(default_factory=Held)  # what it held when it first took one
    code: CodeType | None = None  # of the example's function
    texts: Mapping[str, str] = field(default_factory=dict)  # of the course's modules, by path

    def add(self, other: "Taken") -> None:
        if other.keys and not self.keys:
            self.place, self.before = other.place, Held(self._frames())
            self.before.update(other.before)
        self.keys |= other.keys
        self.decided |= other.decided
        self.data |= other.data
        self.tables += [each for each in other.tables if not any(each is t for t in self.tables)]

    def _frames(self) -> Iterator[FrameType]:
        """Yield the author's running functions, from the innermost out to the example."""
        frame: FrameType | None = sys._getframe(1)
        while frame and self.code:
            if frame.f_code.co_filename in self.texts:
                yield frame
            frame = None if frame.f_code is self.code else frame.f_back

    def is_deciding(self) -> bool:
        """Whether the value that is being taken goes on to pick, filter or sort."""
        texts = self.texts
        return self.decided or any(
            chooses(texts[e.f_code.co_filename], _span(e.f_code, e.f_lasti), e.f_globals, texts)
            for e in self._frames()
        )

    def origin(self, number: object) -> Input | None:
        """Return the Input of a plain number that enters the tree, unless it is typed there."""
        frame: FrameType | None = sys._getframe(1)
        while frame and not self.decided:
            if number in _typed_at(frame):
                return None
            frame = frame.f_back if is_ours(frame) else None
        note = say("computed after this line took the plain value of an editable Number")
        return Input(Source(*self.place, note=note), rests_on=self.keys)


class TakenText(str):
    """Text that may have been made from the `.value` of editable Numbers."""

    rests_on: Keys = frozenset()


def _noting(method: Callable[..., Any]) -> Any:
    def noted(self: "TakenList | TakenDict", *arguments: Any) -> Any:
        so_far().keys |= self.rests_on
        return method(self, *arguments)

    return noted


class TakenList(list[Any]):
    """A list whose members or order may come from a `.value`. So may whatever is made of it."""

    rests_on: Keys = frozenset()

    __iter__, __reversed__ = _noting(list.__iter__), _noting(list.__reversed__)
    __len__, __getitem__ = _noting(list.__len__), _noting(list.__getitem__)
    __add__, __mul__ = _noting(list.__add__), _noting(list.__mul__)
    index, count = _noting(list.index), _noting(list.count)


class TakenDict(dict[Any, Any]):
    """Likewise. To look up one member is safe, unless it is among the `doubtful`."""

    rests_on: Keys = frozenset()
    doubtful: Mapping[Any, Keys] = MappingProxyType({})

    __iter__, __reversed__ = _noting(dict.__iter__), _noting(dict.__reversed__)
    __len__, get = _noting(dict.__len__), _noting(dict.get)
    keys, values, items = _noting(dict.keys), _noting(dict.values), _noting(dict.items)

    def __getitem__(self, key: Any) -> Any:
        if key in self.doubtful:
            so_far().keys |= self.doubtful[key]
        return super().__getitem__(key)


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


def _typed_at(frame: FrameType) -> Iterator[Any]:
    """Yield the literals and module-level constants in the expression that is being evaluated."""
    first, last, _, _ = _span(frame.f_code, frame.f_lasti)
    for step in _instructions(frame.f_code, first or 0, last or 0):
        if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
            yield from step.argval if isinstance(step.argval, tuple) else [step.argval]
        elif step.opname == "LOAD_GLOBAL":
            value = 0 if step.argval == "sum" else frame.f_globals.get(step.argval)  # its start
            yield from [value] * isinstance(value, int | float)


@lru_cache(maxsize=4096)
def _span(code: CodeType, offset: int) -> Span:
    return next(islice(code.co_positions(), offset // 2, None))


@lru_cache(maxsize=4096)
def _instructions(code: CodeType, first: int, last: int) -> list[dis.Instruction]:
    return [
        each
        for each in dis.get_instructions(code)
        if each.positions and first <= (each.positions.lineno or 0) <= last
    ]
