"""Placeholders carry Parts past Jinja and Markdown untouched, and no further."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from site_tools.core.problems import ProblemError, refusal
from site_tools.document.parts import Container, Copied, Part

# Unicode keeps these code points for a program's own use. Having no ordinary digits, a
# placeholder leaves no trace in a heading's anchor.
RESERVED = re.compile("[\ufdd0-\ufdef]")
OPENING = "\ufdd0"
PLACEHOLDER = re.compile("(\ufdd0[\ufde0-\ufdea]+\ufdd1)")
_ENCODE = str.maketrans("0123456789.", "".join(map(chr, range(0xFDE0, 0xFDEB))))

Placed = Mapping[str, Part]  # by placeholder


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


def placeholder(owner: int, index: int) -> str:
    """It names its page too, since another plugin may copy it into a different one."""
    return f"\ufdd0{owner}.{index}\ufdd1".translate(_ENCODE)


def pieces(text: str, parts: Placed) -> Iterator[str | Part]:
    """Yield the stretches of a text, and the Parts that its placeholders stand for."""
    for at, piece in enumerate(PLACEHOLDER.split(text)):
        if at % 2:
            yield parts[piece]
        elif piece:
            yield piece


class Copies(dict[str, Part]):
    """Gives the Part of any page as words, for text that another plugin has copied."""

    def __init__(self, pages: Sequence[Placed]) -> None:
        self._pages = pages

    def __missing__(self, key: str) -> Part:
        part = next((page[key] for page in self._pages if key in page), None)
        if part is None:
            message = "this page has characters that are not of any script, from U+FDD0 on"
            raise refusal(message, "Delete them, or switch off the plugin that makes them.")
        if part.block:
            message = "another plugin copies this into another page, where only words can go"
            fix = "Move it out of what is copied, such as a blog post's excerpt."
            raise ProblemError(part.problem(message, fix))
        return self.setdefault(key, Copied(part))
