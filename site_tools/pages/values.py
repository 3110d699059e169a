"""The Inserts that an expression gives: text, a value, a working, or several of them."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from markupsafe import Markup

from site_tools.content.formats import Shown
from site_tools.content.notation import Notation, Working
from site_tools.core.numbers import Node
from site_tools.core.taken import Frozen
from site_tools.pages.placeholders import Insert
from site_tools.pages.templates import macros

if TYPE_CHECKING:
    from site_tools.pages.site import Output

TYPED = ("constant", "quoted")  # how the note of a typed value's Source starts


@dataclass(eq=False)
class Text(Insert):
    """Data, which stays text whatever characters it has."""

    text: str

    def plain(self) -> str:
        return self.text

    def html(self, out: Output) -> str:
        if isinstance(self.text, Frozen):
            return str(macros().original(str(self.text), out.group(self.text.rests_on)))
        return super().html(out)


@dataclass(eq=False)
class Value(Insert):
    """One displayed value: one element that names its node."""

    shown: Shown
    name: str = ""

    def plain(self) -> str:
        return self.shown.text

    def html(self, out: Output, tag: str = "span") -> str:
        node, when = self.shown.node, self.shown.when
        note = node.input.source.note.partition(" ")[0] if node.input else ""
        if node.input and node.input.source.citation and note in TYPED:
            out.cited.add(node.input.source.citation.key)
        return str(
            macros().value(
                tag,
                self.shown.text,
                out.number(node),
                self.shown.format.code,
                None if when is None else out.number(when),
                out.site.publication.name(node, self.name) if out.site.publication else "",
                note if note in TYPED else "",
            )
        )


@dataclass(eq=False)
class Written(Insert):
    """A Number's working."""

    request: Working
    named: Container[int]
    name: str = ""

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.request, self.named)

    def plain(self) -> str:
        return str(self.notation)

    def published_name(self, out: Output) -> str:
        return str(out.site.publication.name(self.request.node, self.name))

    def html(self, out: Output) -> str:
        tokens = [
            Markup(Value(each).html(out)) if isinstance(each, Shown) else each
            for each in self.notation.tokens
        ]
        return str(
            macros().working(
                tokens, guard_numbers(self.notation.guards, out), self.published_name(out)
            )
        )


def guard_numbers(guards: Sequence[Node], out: Output) -> str:
    return " ".join(str(out.number(guard)) for guard in guards)


@dataclass(eq=False)
class Series(Insert):
    """Inserts one after another."""

    parts: Sequence[Insert]

    def plain(self) -> str:
        return "".join(part.plain() for part in self.parts)

    def html(self, out: Output) -> str:
        return "".join(part.html(out) for part in self.parts)
