"""The Part that displays the value of an expression or a table's cell."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from jinja2 import Undefined

from site_tools.compute.examples import Examples
from site_tools.content.conversion.frames import is_a
from site_tools.content.conversion.labels import as_year
from site_tools.content.conversion.symbols import TeX, exact_form, is_symbolic
from site_tools.content.conversion.values import converted
from site_tools.content.conversion.vectors import Array, Vector, array_of
from site_tools.content.exhibits import Exhibit
from site_tools.content.formats import BRACKETS, Shown
from site_tools.content.notation import Working
from site_tools.core.numbers import Condition, Node, is_liftable, is_real, lift, undefined
from site_tools.core.problems import refusal, shortened
from site_tools.core.ranks import Ranking
from site_tools.core.sources import Access, Input, Source
from site_tools.core.taken import Keys, TakenDict, TakenList, TakenText, so_far
from site_tools.document.parts import Content, Part, Series, Steps, Text, Value
from site_tools.document.segments import Segment
from site_tools.read.expressions.operators import Joined
from site_tools.read.maths.commands import Rules
from site_tools.read.maths.inserts import Inserted
from site_tools.read.maths.typesetting import Typeset
from site_tools.read.placeholders import RESERVED, Expanded

POWER = re.compile(r"[*_]*(?:[⁻⁰¹²³⁴-⁹ⁿ]|(?:\^|<sup>)[-−]?\w)")
TAKEN: dict[type, type] = {list: TakenList, dict: TakenDict}


def part_for(
    value: Any, examples: Examples, step: Segment, macros: Rules, in_maths: bool = False
) -> Part:
    if isinstance(value, Part):
        return value
    if is_symbolic(value) or isinstance(value, Fraction):  # as a library's method may give
        value = converted(value)
    elif is_a(value, "numpy", "ndarray"):
        value = array_of(converted(value), value.ndim) if value.ndim else converted(value)
    if isinstance(value := exact_form(value, in_maths) or value, TeX):
        return Inserted(value) if in_maths else Typeset([Inserted(value)], False, examples, macros)
    if in_maths and isinstance(value, Array):
        keys = so_far().keys
        return _matrix(
            value, lambda each: part_for(resting_on(each, keys), examples, step, macros, True)
        )
    if isinstance(value, str):
        if not value.isascii() and RESERVED.search(value):
            message = f"{shortened(step.text, 90)} changes text that has values inside it"
            raise refusal(message, "Apply the filter to the words alone.")
        return text_part(value)
    if isinstance(value, Ranking):
        value = value.order
    if isinstance(value, Vector):
        value = value.elements()
    if is_liftable(value):
        value = as_year(value, f"{examples.names.get(id(value))} {step.body}") or Shown(lift(value))
    if isinstance(value, Shown | Working):
        typed = " ".join(step.body.rsplit("|", 1)[0].split())
        return replace(value_part(value, examples.names, typed), typed=typed)
    if isinstance(value, Iterable) and not isinstance(value, Mapping | Undefined):
        value = Joined(sorted(value) if isinstance(value, set | frozenset) else list(value))
    if isinstance(value, Joined):
        parts: Content = []
        values = value.values
        if keys := so_far().keys:  # one mark, at the end, stands for the whole list
            values = [*values[:-1], resting_on(values[-1] if values else "", keys)]
        for at, each in enumerate(values, 1):
            last = value.last if at == len(values) else None
            parts += [
                Text(last or value.separator),
                part_for(each, examples, step, macros, in_maths),
            ]
        return Series(children=parts[1:])
    fix = "Name a number or a text."
    if isinstance(value, Mapping):
        fix = f"Name one of its parts: {shortened(', '.join(map(str, value)), 80)}."
    elif isinstance(value, Exhibit):
        fix = f"Write {{{{ show({step.body.strip()}) }}}}."
    raise refusal(f"{step.text} cannot be displayed", fix)


def _matrix(array: Array, part_for: Callable[[Any], Part]) -> Series:
    """One dimension is a column."""
    pieces: Content = []
    for row in (each if isinstance(each, Array) else [each] for each in array):
        for at, entry in enumerate(row):
            if isinstance(entry, Array):
                raise refusal("a matrix has at most two dimensions", "Show a slice, as in a[0].")
            pieces += [" & " if at else r" \\ ", part_for(entry)]
    return Series(children=[r"\begin{bmatrix}", *pieces[1:], r"\end{bmatrix}"])


def before(text: str, value: Any, in_maths: bool) -> Any:
    """Return a value with the brackets that it needs if the text after it is a power."""
    if POWER.match(text) and not (isinstance(value, bool) or exact_form(value, in_maths)):
        value = Shown(lift(value)) if is_real(value) else value
        return value.flagged(BRACKETS) if isinstance(value, Shown) else value
    return value


def text_part(text: str) -> Part:
    """Text that cannot follow an edit is a Value, so that it is marked as numbers are."""
    return Value(Shown(lift(text))) if isinstance(text, TakenText) else Text(text)


def value_part(value: Shown | Working, names: Mapping[int, str], name: str) -> Value | Steps:
    """Return the Part for a value, which must be defined. `name` serves if it has none."""
    node: Node = value.node
    name = names.get(id(node), name)
    if node.value is None:
        raise undefined(node, name)
    if isinstance(value, Shown):
        return Value(value, name)
    if node.access == Access.PRIVATE:
        raise refusal(
            f"the working of {name} would print values from a private file",
            "Display the result alone. `workings explain` prints its working for you.",
        )
    return Steps(value, names, name)


def resting_on(value: Any, keys: Keys) -> Any:
    """Return a value that knows which editable inputs it was chosen by, and cannot follow."""
    if not keys or isinstance(value, Expanded):
        return value
    if kind := TakenText if isinstance(value, str) else TAKEN.get(type(value)):
        value = kind(value)
        value.rests_on = keys
    elif isinstance(value, TeX):
        value = replace(value, rests_on=value.rests_on | keys)
    elif isinstance(value, Shown | Working):
        value = replace(value, node=resting_on(value.node, keys))
    elif is_liftable(value) and not keys <= (node := lift(value)).rests_on:
        chosen = Condition(True, Input(Source("", 0), rests_on=keys))
        value = type(node).of("where", chosen, node, node)
    return value
