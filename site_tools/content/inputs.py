"""Inputs: the leaves of the tree."""

from dataclasses import replace

from site_tools.core.files import caller
from site_tools.core.numbers import Number, inputs, lift
from site_tools.core.sources import Citation, Input, Range, Source


def input_number(value: float, source: Source, key: str, editable: Range | None) -> Number:
    if editable and not editable.low <= value <= editable.high:
        # The published value must stay reachable, whatever the data file now holds.
        editable = replace(editable, low=min(editable.low, value), high=max(editable.high, value))
    origin = Input(source, key, editable)
    return Number(lift(value, origin).value, origin)


def parameter(
    name: str, value: float, *, editable: Range | None = None, cite: Citation | None = None
) -> Number:
    """An input that is set in Python. With a Range, the reader can change it."""
    source = Source(*caller(), row=name, citation=cite)
    given = lift(value)
    if editable:
        return input_number(given.value, source, name, editable)
    # Another input's value stays what it was: unpublished, or unable to follow that input.
    keys = given.rests_on | {each.key for each in inputs([given] * given.editable) if each.range}
    return Number(given.value, Input(source, name, access=given.access, rests_on=keys))
