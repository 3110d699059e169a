"""Where an input came from, and how far a reader may change it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

Kind = Literal["", "returned", "constant", "quoted"]  # of a Source that is no cell or parameter


class Access(IntEnum):
    """When a value may reach the site. A result has the strictest Access of its inputs."""

    PUBLIC = 0
    SHOWN = 1  # only if a page displays it
    PRIVATE = 2  # likewise, and never with its label or in a working


@dataclass(frozen=True)
class Citation:
    """A key in docs/references.bib, and a place in that work such as "§6.2"."""

    key: str
    place: str = ""


@dataclass(frozen=True)
class Source:
    """A cell of a data file, or the line of Python that set or measured a value."""

    file: str
    line: int
    row: str = ""
    column: str = ""
    citation: Citation | None = None
    note: str = ""
    kind: Kind = ""

    def __str__(self) -> str:
        cell = f", row {self.row}, column {self.column}" if self.column else ""
        note = f" ({self.note})" if self.note else ""
        return f"{self.file}:{self.line}{cell}{note}"


@dataclass(frozen=True)
class Range:
    """The values that an input may take: low to high, both included, in steps."""

    low: float
    high: float
    step: float = 1


@dataclass(frozen=True)
class Input:
    """What a leaf of the tree knows. `key` is the same on every page; a range makes it editable."""

    source: Source
    key: str = ""
    range: Range | None = None
    access: Access = Access.PUBLIC
    rests_on: frozenset[str] = frozenset()  # the keys of editable inputs that it cannot follow
