"""A Number's working, written out as text or TeX with the values filled in."""

import math
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from site_tools.content.formats import (
    BARE_WHOLE,
    BRACKETS,
    SPACE,
    Format,
    Shown,
    as_number,
    raised,
)
from site_tools.content.tex_values import MARKS_AS_TEX, SYMBOL, TEX_SYMBOLS, as_tex
from site_tools.core.language import spoken
from site_tools.core.numbers import Condition, Label, Node, Number, lift
from site_tools.core.precision import SURE_DIGITS
from site_tools.core.problems import refusal
from site_tools.core.rounding import trusted

Token = str | Shown
EQUATION, SUM, PRODUCT, POWER, ATOM = range(-1, 4)  # how tightly a form binds
MOST_TERMS = 24
MOST_STEPS = 200
DEEPEST = 12
BY_FIGURES = {"significant": 0, "scientific": 1}  # with the figures that `decimals` leaves out
INPUT_FIGURES = 6  # at least, of an input in a working to significant figures
LETTERS = {math.pi: ("π", r"\pi "), math.e: ("e", "e")}  # as text and as TeX
ABOUT = "≈ "  # in front of terms that only roughly give their result
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SIGNS = {"eq": "=", "ne": "≠", "lt": "<", "le": "≤", "gt": ">", "ge": "≥"}


class Form(NamedTuple):
    """How to write an operation: @ stands for an operand, bracketed unless it binds enough."""

    text: str
    tex: str
    binds: int = ATOM
    needs: tuple[int, ...] = (SUM,)


FORMS = {
    "sub": Form("@ − @", "@ - @", SUM, (SUM, PRODUCT)),
    "mul": Form("@ × @", r"@ \times @", PRODUCT, (PRODUCT, PRODUCT)),
    "div": Form("@ / @", r"\frac{@}{@}", PRODUCT, (PRODUCT, POWER)),
    "pow": Form("@^@", "{@}^{@}", POWER, (ATOM, ATOM)),
    "square": Form("@²", "{@}^{2}", POWER, (ATOM,)),
    "neg": Form("−@", "-@", SUM, (PRODUCT,)),
    "abs": Form("|@|", r"\left|@\right|"),
    "floor": Form("⌊@ / @⌋", r"\left\lfloor @ / @\right\rfloor ", ATOM, (PRODUCT, POWER)),
    "int": Form("int(@)", r"\operatorname{int}\left(@\right)"),
    "mod": Form("@ mod @", r"@ \bmod @", SUM, (PRODUCT, POWER)),
    "sqrt": Form("√(@)", r"\sqrt{@}"),
    "log": Form("ln(@)", r"\ln\left(@\right)"),
    "erf": Form("erf(@)", r"\operatorname{erf}\left(@\right)"),
    "atan2": Form("atan2(@, @)", r"\operatorname{atan2}\left(@, @\right)", ATOM, (SUM, SUM)),
    "comb": Form("C(@, @)", r"\binom{@}{@}", ATOM, (SUM, SUM)),
    "factorial": Form("@!", "@!", POWER, (ATOM,)),
    "round_down": Form("⌊@⌋", r"\left\lfloor @\right\rfloor "),
    "round_up": Form("⌈@⌉", r"\left\lceil @\right\rceil "),
}
FORMS |= {
    name.replace("arc", "a"): Form(f"{name}(@)", rf"\{name}\left(@\right)")
    for name in ("exp", "sin", "cos", "tan", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh")
}


@dataclass(frozen=True, eq=False)
class Working:
    """A request to write out the steps that made a Number."""

    node: Number
    decimals: int | None = None
    operands: int | None = None
    depth: int = DEEPEST
    result: bool = True
    zeros: bool = True
    beside: bool = False  # the result stands elsewhere, so ≈ goes in front if it is needed
    style: str = "digits"  # or significant or scientific, which says what `decimals` counts
    unit: str = ""  # of the result


def working(
    value: Any,
    decimals: int | None = None,
    *,
    operands: int | None = None,
    significant: int | None = None,
    depth: int = DEEPEST,
    result: bool = True,
    zeros: bool = True,
) -> Working:
    """Write out a Number's steps, down to inputs and named results or to `depth` steps.

    `operands` gives them other decimals than the result; `zeros=False` hides zero terms.
    """
    given = value.format if isinstance(value, Shown) else Format()
    if decimals is None and significant is None:
        form = given if given.style in BY_FIGURES else Format("digits", given.decimals)
    else:
        form = rounding_format(decimals, significant)
    node = as_number(value)
    return Working(
        node, form.decimals, operands, depth, result, zeros, False, form.style, given.unit
    )


def rounding_format(decimals: int | None, significant: int | None) -> Format:
    if significant is None:
        return Format("digits", decimals)
    if decimals is not None:
        raise refusal("this asks for decimals and for significant figures", "Keep one of them.")
    return Format("significant", significant)


def unit(value: Any, name: str) -> Shown | Working:
    """Display a number, or a working's result, with a unit. "m/s^2" reads m/s²."""
    if not isinstance(name, str) or not name.strip() or "\\" in name:
        raise refusal(f"{name!r} is not a unit", 'Give it as plain text, as in "m/s^2" or "µm".')
    name = re.sub(
        r"\^(?:(-?\d++)(?![./]\d)|\{(-?\d+)\})", lambda power: raised(power[1] or power[2]), name
    )
    name = SPACE.join(name.split())
    if isinstance(value, Working):
        return replace(value, unit=name)
    form = value.format if isinstance(value, Shown) else Format()
    if form.style == "pvalue":
        raise refusal("a p-value has no unit", "Remove one of the filters.")
    return Shown(as_number(value), replace(form, unit=name))


def written_out(value: Any, decimals: int | None = None) -> Working:
    """A table cell that shows the last step without its result: 0.250 + 0.625 + 0.

    It starts with ≈ if the printed terms do not give the rounded result.
    """
    return replace(working(value, decimals, depth=1, result=False), beside=True)


class Step(NamedTuple):
    tokens: list[Token]
    printed: Node  # what a reader with a calculator gets from the tokens
    binds: int = ATOM


class Notation:
    """One Working, written. `guards` must hold for the branches written to be the ones taken."""

    def __init__(self, request: Working, named: Container[int], tex: bool = False) -> None:
        self._request, self._named, self._tex = request, named, tex
        self._steps = 0
        self._decimals = request.decimals if request.operands is None else request.operands
        self.guards: list[Node] = []
        step = self._write(request.node, 0, None)
        self.tokens, self.binds = step.tokens, EQUATION if request.result else step.binds
        result = Shown(request.node, Format(request.style, request.decimals, unit=request.unit))
        if len(step.tokens) == 1 or not (request.result or request.beside):
            self.tokens = [result] if request.result else step.tokens
            return
        exact = self._rounded(step.printed, result) == self._rounded(request.node, result)
        exact = Condition.of("holds", exact)
        if request.result:
            relation = self._symbol(Label.of("where", exact, "=", "≈"), None)
            self.tokens = [*step.tokens, *relation, result]
        elif exact.editable or not exact.value:
            about = Shown(lift("≈" if tex else ABOUT), SYMBOL, ~exact)
            self.tokens = [
                about if exact.editable else as_tex(about) if tex else about.text,
                *step.tokens,
            ]

    def __str__(self) -> str:
        return "".join(each if isinstance(each, str) else each.text for each in self.tokens)

    @staticmethod
    def _rounded(node: Node, shown: Shown) -> Number:
        style, decimals = shown.format.style, shown.format.decimals
        if style in BY_FIGURES and decimals is not None:
            return Number.of("significant", node, decimals + BY_FIGURES[style])
        return Number.of("round", node, *(() if decimals is None else (decimals,)))

    def _symbol(self, symbol: Node, when: Condition | None) -> list[Token]:
        if symbol.editable or when is not None:
            if not self._tex:  # spaces belong to the symbol, so that they vanish with it
                symbol = _spaced(symbol)
            return [Shown(symbol, SYMBOL, when)]
        text = symbol.value
        return [f" {TEX_SYMBOLS.get(text, text) if self._tex else text} "]

    def _leaf(self, node: Node, when: Condition | None) -> Step:
        if node.operation == "constant" and when is None and node.value in LETTERS:
            return Step([LETTERS[node.value][self._tex]], node)
        is_given = not node.operands and (node.input is None or node.input.key)
        if node.operation == "round" and len(node.operands) == 2:
            form = Format("digits", max(0, int(node.operands[1].value)), BRACKETS)
        elif self._request.style in BY_FIGURES and self._decimals is not None:
            figures = min(self._decimals + BY_FIGURES[self._request.style], SURE_DIGITS)
            figures = max(figures, INPUT_FIGURES) if is_given else figures
            form = Format("significant", figures, BRACKETS + BARE_WHOLE)
        elif is_given:
            form = Format("digits", None, BRACKETS)
        else:
            form = Format("digits", self._decimals, BRACKETS + BARE_WHOLE)
        shown = Shown(node, form, when)
        return Step([shown], self._rounded(node, shown))

    def _write(self, node: Node, depth: int, when: Condition | None) -> Step:
        self._steps += 1
        stop = depth >= self._request.depth or self._steps > MOST_STEPS
        if not node.operands or stop or (depth and id(node) in self._named):
            return self._leaf(node, when)
        operation = node.operation
        if operation == "mul" and when is not None:
            left, right = (self._write(each, depth + 1, when) for each in node.operands)
            times = self._symbol(lift("×"), when)
            printed = Number.of("mul", left.printed, right.printed)
            return Step([*left.tokens, *times, *right.tokens], printed, PRODUCT)
        if when is not None:  # only a plain product can come and go with an edit
            return self._leaf(node, when)
        if operation == "where":
            return self._branch(node, depth)
        if operation in ("sum", "add"):
            return self._sum(node, depth)
        if operation in FORMS or operation in ("max", "min"):
            return self._step(node, depth)
        return self._leaf(node, None)

    def _branch(self, node: Node, depth: int) -> Step:
        condition, yes, no = node.operands
        taken = yes if condition.value else no
        step = self._write(taken, depth, None)
        if len(step.tokens) == 1:
            return self._leaf(node, None)
        if condition.editable:
            self.guards.append(condition if condition.value else Condition.of("not", condition))
        return step

    def _step(self, node: Node, depth: int) -> Step:
        steps = [self._write(each, depth + 1, None) for each in node.operands]
        printed = Number.of(node.operation, *(step.printed for step in steps))
        if node.operation in ("max", "min"):
            name, slots = node.operation, ", ".join("@" * len(steps))
            form = Form(f"{name}({slots})", rf"\{name}\left({slots}\right)")
        elif node.operation == "log" and len(steps) == 2:
            base = node.operands[1]
            if base.editable or base.value is None:
                return self._leaf(node, None)
            below = spoken().number(f"{trusted(base.value):f}", grouped=False)
            tex = rf"\log_{{{below.translate(MARKS_AS_TEX)}}}\left(@\right)"
            form = Form(f"log{below.translate(SUBSCRIPTS)}(@)", tex)
            steps = steps[:1]
        elif node.operation == "pow" and not self._tex and _is_two(node.operands[1]):
            form, steps = FORMS["square"], steps[:1]
        else:
            form = FORMS[node.operation]
        if self._tex and node.operation in ("div", "pow"):  # TeX's layout does the grouping
            form = form._replace(needs=(SUM if node.operation == "div" else ATOM, SUM))
        first, *pieces = with_commas(form.tex if self._tex else form.text).split("@")
        tokens: list[Token] = [first]
        for at, (step, piece) in enumerate(zip(steps, pieces, strict=True)):
            tokens += [*self._bracketed(step, form.needs[min(at, len(form.needs) - 1)]), piece]
        return Step(tokens, printed, form.binds)

    def _bracketed(self, step: Step, needs: int) -> list[Token]:
        if step.binds >= needs:
            return step.tokens
        return [r"\left(", *step.tokens, r"\right)"] if self._tex else ["(", *step.tokens, ")"]

    def _sum(self, node: Node, depth: int) -> Step:
        # In a column of running totals, a long chain is the row before plus one term.
        is_last_step = self._request.depth == 1
        terms = _terms(node, self._named, MOST_TERMS if is_last_step else None)
        if len(terms) <= MOST_TERMS or not self._request.zeros or _are_conditional(terms):
            return self._added(terms, depth)
        first, last = self._added(terms[:3], depth), self._added(terms[-2:], depth)
        # The dots stand for the exact sum of the rest.
        ends = Number.of("sum", *terms[:3], *terms[-2:])
        printed = Number.of("sum", node, -ends, first.printed, last.printed)
        return Step([*first.tokens, self._dots, " + ", *last.tokens], printed, SUM)

    @property
    def _dots(self) -> str:
        return r" + \dots " if self._tex else " + …"

    def _added(self, terms: Sequence[Node], depth: int) -> Step:
        written: list[list[Token]] = []
        printed: list[Node] = []
        earlier: Node = lift(False)  # whether a term is visible so far
        for term in terms:
            visible: Node = lift(True)
            if term.operation == "only_if":
                visible, term = term.operands
            if not self._request.zeros:
                visible = Condition.of("and", visible, term != 0)
            if not visible.editable and not visible.value:
                continue
            when = Condition.of("and", visible) if visible.editable else None
            step = self._write(term, depth + 1, when)
            between = Condition.of("and", visible, earlier)
            plus = self._symbol(lift("+"), between if between.editable else None)
            written.append([*(plus if written else ()), *step.tokens])
            printed.append(Number.of("only_if", visible, step.printed))
            earlier = lift(True) if when is None else Condition.of("or", earlier, when)
        if len(written) > MOST_TERMS and not any(term.editable for term in terms):
            written[3:-2] = [[self._dots]]
        tokens = [token for each in written for token in each]
        if earlier.editable or not earlier.value:
            tokens.append(Shown(lift(0), Format(), Condition.of("not", earlier)))
        return Step(tokens, Number.of("sum", *printed), SUM if len(tokens) > 1 else ATOM)


def with_commas(form: str) -> str:
    """Keep a form's operands apart from the commas inside them."""
    return form.replace("@, ", f"@{spoken().comma}")


def _spaced(symbol: Node) -> Node:
    if symbol.operation == "where":
        condition, yes, no = symbol.operands
        return Label.of("where", condition, _spaced(yes), _spaced(no))
    return lift(f" {symbol.value} ")


def _is_two(node: Node) -> bool:
    return node.operation == "constant" and node.value == 2


def _are_conditional(terms: Sequence[Node]) -> bool:
    return "only_if" in map(attrgetter("operation"), terms)


def _terms(node: Node, named: Container[int], most: int | None) -> Sequence[Node]:
    """Return the terms of a sum, reading a + b + c as one unless that makes more than `most`."""
    if node.operation == "sum":
        return node.operands
    terms: list[Node] = []
    last_step = node.operands
    while node.operation == "add" and not (terms and id(node) in named):
        node, right = node.operands
        terms.append(right)
        if most and len(terms) > most:
            return last_step
    if not (node.operation == "constant" and node.value == 0):  # the start of Python's sum()
        terms.append(node)
    return terms[::-1]
