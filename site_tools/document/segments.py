"""What an author typed, cut into prose, code, maths and expressions."""

from typing import Literal, NamedTuple

Kind = Literal[
    "prose", "verbatim", "escape", "maths", "expression", "statement", "wikilink", "cell",
    "fault",
]  # fmt: skip


class Segment(NamedTuple):
    """A stretch of a page. `body` is the part between its delimiters, or a fault's message."""

    kind: Kind
    text: str
    line: int
    body: str = ""
    display: bool = False  # for maths
    fix: str = ""  # for a fault
