"""`cite`, and the two ways to type a number: `quoted` and `constant`."""

import re
from decimal import Decimal
from typing import Any

from site_tools.content.formats import Format, Shown
from site_tools.core.language import say
from site_tools.core.numbers import Node, is_liftable, lift
from site_tools.core.problems import refusal
from site_tools.core.sources import Citation, Input, Kind, Source
from site_tools.document.parts import Cite
from site_tools.read.expressions.scope import Scope


def cite(scope: Scope, key: str, place: str = "", *, brackets: bool = False) -> Cite:
    works = scope.reading.works
    return Cite(works, Citation(works[key].key, place), brackets)


def _typed(
    scope: Scope, value: Any, kind: Kind, note: str, citation: Citation | None = None
) -> Shown:
    if isinstance(value, Node) or not is_liftable(value):
        raise refusal("this takes a number that you type", "Write a computed number by itself.")
    source = Source(scope.draft.file, scope.step.line, citation=citation, note=note, kind=kind)
    exponent = Decimal(repr(value)).as_tuple().exponent if isinstance(value, float) else 0
    return Shown(lift(value, Input(source)), Format(decimals=max(0, -int(exponent))))


def constant(scope: Scope, value: Any) -> Shown:
    """A number that no data can change. As a string, it prints exactly as typed."""
    return _typed(scope, value, "constant", say("constant"))


def quoted(scope: Scope, value: Any, reference: str | Cite, place: str = "") -> Shown:
    """A number from another work: a key of the bibliography, a `cite`, or a few words."""
    works = scope.reading.works
    if isinstance(reference, str) and (
        reference in works.keys or re.fullmatch(r"[a-z][\w:-]*", reference)
    ):
        reference = cite(scope, reference, place)
    if isinstance(reference, Cite):
        note = say("quoted from {work}", work=reference.text)
        return _typed(scope, value, "quoted", note, reference.citation)
    if not isinstance(reference, str) or not reference.strip():
        raise refusal("a quoted number needs its reference", "Say where it comes from.")
    return _typed(scope, value, "quoted", say("quoted from {work}", work=reference))
