"""Placeholders carry Parts past Jinja and Markdown untouched, and no further."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from site_tools.document.parts import Container, Part

# Unicode keeps these code points for a program's own use. Having no ordinary digits, a
# placeholder leaves no trace in a heading's anchor.
RESERVED = re.compile("[\ufdd0-\ufdef]")
OPENING = "\ufdd0"
PLACEHOLDER = re.compile("\ufdd0([\ufde0-\ufde9]+)\ufdd1")
_DIGITS = "".join(chr(0xFDE0 + digit) for digit in range(10))
_ENCODE, _DECODE = str.maketrans("0123456789", _DIGITS), str.maketrans(_DIGITS, "0123456789")


class Expanded(str):
    """Markdown that has been through Jinja already, such as the body of a call block."""


@dataclass(eq=False)
class Edge(Part):
    """Where a claim, an exercise or the like starts or ends, until the tree gives it children."""

    kind = "edge"
    container: Container
    opens: bool

    @property
    def block(self) -> bool:
        return self.container.block


def placeholder(index: int) -> str:
    return f"\ufdd0{str(index).translate(_ENCODE)}\ufdd1"


def pieces(text: str, parts: Sequence[Part]) -> Iterator[str | Part]:
    """Yield the stretches of a text, and the Parts that its placeholders stand for."""
    for at, piece in enumerate(PLACEHOLDER.split(text)):
        if at % 2:
            yield parts[int(piece.translate(_DECODE))]
        elif piece:
            yield piece
