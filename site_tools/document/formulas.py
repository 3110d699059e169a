"""A formula, with computed values inside it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from site_tools.content.conversion.symbols import TeX
from site_tools.core.numbers import Node
from site_tools.core.taken import Keys
from site_tools.document.maths import lines
from site_tools.document.parts import Part, Steps, Value


@dataclass(eq=False)
class Formula(Part):
    kind = "formula"
    tex: str
    display: bool
    mathml: list[str | Value] = field(default_factory=list)  # cut at each value
    slotted: str = ""  # the MathML with a slot for each of `values`
    values: list[Value] = field(default_factory=list)
    workings: list[Steps] = field(default_factory=list)
    guards: list[Node] = field(default_factory=list)  # the workings apply while these hold
    inserted: list[TeX] = field(default_factory=list)  # what the author did not type of it
    anchors: list[str] = field(default_factory=list)  # of its labelled equations
    links: list[str] = field(default_factory=list)

    def inner(self) -> Iterable[Part]:
        return self.values

    def nodes(self) -> Iterable[Node]:
        return self.guards

    @property
    def rests_on(self) -> Keys:
        return frozenset(key for each in self.inserted for key in each.rests_on)

    def text(self, flags: str = "") -> str:
        """Return it as one line that means the same."""
        texts = [(each.shown.flagged(flags) if flags else each.shown).text for each in self.values]
        return lines.filled(lines.linear(self.slotted), texts)

    @property
    def readable(self) -> str:
        return lines.with_scripts(self.text())
