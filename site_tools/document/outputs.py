"""The Parts that a cell shows, other than an Exhibit."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from site_tools.content.exhibits import Picture
from site_tools.core.taken import Keys
from site_tools.document.parts import Block, Container, Part


@dataclass(eq=False)
class CellOutput(Block):
    keys: Keys  # of the edits that it cannot follow


@dataclass(eq=False)
class Printed(CellOutput):
    kind = "printed"
    text: str


@dataclass(eq=False)
class Displayed(CellOutput, Container):
    """A value, a formula, or the HTML that a library gave."""

    kind = "displayed"
    is_live: bool = False  # it follows edits, or is marked, by itself


@dataclass(eq=False)
class Image(CellOutput, Container):
    """Its children are its alt text."""

    kind = "image"
    picture: Picture

    @cached_property
    def data(self) -> bytes:
        return next(iter(self.picture.files.values()))

    @cached_property
    def address(self) -> str:
        return (
            f"cells/{hashlib.sha256(self.data).hexdigest()[:16]}.{next(iter(self.picture.files))}"
        )


@dataclass(eq=False)
class FrameTable(CellOutput):
    kind = "frame_table"
    groups: list[tuple[Part, int]]
    header: list[Part]
    rows: list[list[Part]]
    size: str  # of the whole frame, if some of it is left out

    def inner(self) -> Iterable[Part]:
        body = (cell for row in self.rows for cell in row)
        return [*(heading for heading, _ in self.groups), *self.header, *body]
