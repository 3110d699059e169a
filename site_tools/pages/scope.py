"""Run a compiled text. The Scope is what its expressions and directives see."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from jinja2 import Undefined
from jinja2.runtime import Macro

from site_tools.compute.examples import Example
from site_tools.compute.loading.failures import problems_of
from site_tools.content.exhibits import Exhibit, Prose
from site_tools.content.formats import Shown
from site_tools.content.notation import Working
from site_tools.core.files import line_at
from site_tools.core.numbers import Node, is_liftable, lift, undefined
from site_tools.core.problems import Problem, ProblemError, refusal, shortened, suggestion
from site_tools.core.ranks import Ranking
from site_tools.core.sources import Access
from site_tools.pages import placeholders
from site_tools.pages.compiler import compile_text
from site_tools.pages.filters import FUNCTIONS
from site_tools.pages.maths import Formula, number_equations
from site_tools.pages.operators import FAILED, Joined, UnknownNameError
from site_tools.pages.passages import Passage
from site_tools.pages.placeholders import RESERVED, Expanded, Insert
from site_tools.pages.scanner import Segment
from site_tools.pages.shortcuts import Piece
from site_tools.pages.site import Page, Site
from site_tools.pages.values import Series, Text, Value, Written

Lazy = Callable[[], Any]
LOST_BACKSLASH = re.compile("[\a\b\t\v\f\r][a-z]+")
CALLED_BY_TEMPLATES = frozenset(
    {"_output", "_block", "_test", "_items", "_value", "_formula", "_segment", "_broken", "_text"}
)


def expand(
    site: Site,
    text: str,
    file: str,
    line: int,
    page: Page | None = None,
    own: Example | None = None,
) -> Passage:
    """Run a text that starts at a line of a file. A caption can use its `own` example's names."""
    passage = Passage(file, page)
    site.passages.append(passage)
    if reserved := RESERVED.search(text):
        at = line_at(text, reserved.start(), line)
        message = f"U+{ord(reserved[0]):X} is not a character of any script"
        passage.problems.append(Problem(file, at, message, "Delete it."))
        text = RESERVED.sub("", text)
    if page is None and (lost := LOST_BACKSLASH.search(text)):
        command = lost[0].translate(str.maketrans("\a\b\t\v\f\r", "abtvfr"))
        message = f"Python has read the start of \\{command} as a control character"
        fix = 'Put r before the quotes of a text that has TeX in it, as in r"$\\frac{a}{b}$".'
        passage.problems.append(Problem(file, line, message, fix))
        return passage
    scope = Scope(site, passage, own)
    passage.text = scope.run(text, line)
    for finish in scope.afterwards:
        finish()
    number_equations(passage.inserts)
    return passage


class Scope:
    """One Passage while it is expanded. `step` is the expression that is being evaluated."""

    _broken = FAILED  # what a malformed tag is compiled to

    def __init__(self, site: Site, passage: Passage, own: Example | None) -> None:
        self.site, self.passage, self.page = site, passage, passage.page
        self.step = Segment("prose", "", 1)
        self.afterwards: list[Callable[[], None]] = []  # run once the Passage has its text
        self._own = own
        self._names: Mapping[str, Any] = (
            self.page.names if self.page else (own and own.results) or {}
        )
        self._steps: list[Segment] = []
        self._texts: list[list[Piece]] = []
        self._latest = self.step  # the last step that was started

    def run(self, text: str, line: int) -> str:
        compiled = compile_text(text, line)
        self.passage.segments += compiled.segments
        for fault in compiled.faults:
            self.passage.problems.append(
                Problem(self.passage.file, fault.line, fault.body, fault.fix)
            )
        for formula in compiled.formulas:
            make = partial(Formula, [formula.body], formula.display, self.site)
            self.place(self._attempt(formula, make, Insert()))
        self._steps, self._texts = compiled.steps, compiled.texts
        if (template := compiled.template) is None:
            return self._text(0) if self._texts else ""
        context = template.new_context(self, shared=True)  # type: ignore[arg-type]
        pieces = template.root_render_func(context)
        self._latest = self._steps[0]
        try:
            return "".join(pieces)
        except Exception as error:  # in a statement itself, as when a loop cannot unpack an item
            self.step = self._latest
            self._failed(error)
            return ""

    def place(self, insert: Insert) -> Expanded:
        """Return the placeholder that stands for an Insert in this Passage."""
        self.passage.inserts.append(insert)
        self.passage.lines.append(self.step.line)
        return Expanded(placeholders.placeholder(len(self.passage.inserts) - 1))

    def prose(self, text: str, line: int | None = None) -> Expanded:
        """Expand more page text, such as the words of a claim, as part of this Passage."""
        inner = Scope(self.site, Passage(self.passage.file, self.page), self._own)
        expanded = inner.passage.text = inner.run(text, line or self.step.line)
        for finish in inner.afterwards:
            finish()
        self.passage.segments += inner.passage.segments
        self.passage.problems += inner.passage.problems
        self.passage.examples |= inner.passage.examples
        return Expanded(placeholders.substitute(expanded, inner.passage.inserts, self.place))

    def wrap(self, body: str, opening: Insert, closing: Insert) -> Expanded:
        """Return Markdown between two Inserts, which stand apart from it if they are blocks."""
        core = body.strip()
        before, after = body[: len(body) - len(body.lstrip())], body[len(body.rstrip()) :]
        gap = "\n\n" + before.rpartition("\n")[2] if opening.block else ""
        return Expanded(before + gap.join((self.place(opening), core, self.place(closing))) + after)

    def report(self, message: str, fix: str) -> None:
        self.passage.problems.append(Problem(self.passage.file, self.step.line, message, fix))

    def insert_for(self, value: Any) -> Insert:
        """Return how a value is displayed."""
        if isinstance(value, Insert):
            return value
        if isinstance(value, str):
            if not value.isascii() and RESERVED.search(value):
                message = f"{shortened(self.step.text, 90)} changes text that has values inside it"
                raise refusal(message, "Apply the filter to the words alone.")
            return Text(value)
        if isinstance(value, Ranking):
            value = value.order
        if is_liftable(value):
            value = Shown(lift(value))
        if isinstance(value, Shown | Working):
            return displayed(value, self.site, " ".join(self.step.body.rsplit("|", 1)[0].split()))
        if isinstance(value, Iterable) and not isinstance(value, Mapping | Undefined):
            value = Joined(sorted(value) if isinstance(value, set | frozenset) else list(value))
        if isinstance(value, Joined):
            parts: list[Insert] = []
            for at, each in enumerate(value.values, 1):
                last = value.last if at == len(value.values) else None
                parts += [Text(last or value.separator), self.insert_for(each)]
            return Series(parts[1:])
        fix = "Name a number or a text."
        if isinstance(value, Mapping):
            fix = f"Name one of its parts: {shortened(', '.join(map(str, value)), 80)}."
        elif isinstance(value, Exhibit):
            fix = f"Write {{{{ show({self.step.body.strip()}) }}}}."
        raise refusal(f"{self.step.text} cannot be displayed", fix)

    # Jinja looks names up through these two.

    def __contains__(self, name: str) -> bool:
        sources = (self._names, self.site.examples.all, self.site.directives, FUNCTIONS)
        return name in CALLED_BY_TEMPLATES or any(name in source for source in sources)

    def __getitem__(self, name: str) -> Any:
        if name in CALLED_BY_TEMPLATES:
            return getattr(self, name)
        # In a caption, `running.x` means the example even if it has a result called "running".
        if (example := self.site.examples.all.get(name)) and not (
            self.page and name in self._names
        ):
            self.passage.examples[name] = example
            return FAILED if example.results is None else example.results
        if name in self._names:
            return self._names[name]
        if name in self.site.directives:
            return partial(self.site.directives[name], self)
        return FUNCTIONS[name]

    def _attempt(self, step: Segment, action: Lazy, otherwise: Any) -> Any:
        """Return the action's result, or report its failure at the step's line."""
        outer = self.step
        self.step = self._latest = step
        try:
            return action()
        except Exception as error:
            self._failed(error)
            return otherwise
        finally:
            self.step = outer

    def _failed(self, error: Exception) -> None:
        file, line, quoted = self.passage.file, self.step.line, shortened(self.step.text, 90)
        if isinstance(error, UnknownNameError):
            self._unknown(error.args[0])
        elif isinstance(error, ProblemError):
            for problem in error.problems:
                if problem.message.startswith("unknown name"):
                    problem = replace(problem, message=f"{problem.message} in {quoted}")
                self.passage.problems.append(problem.at(file, line))
        elif isinstance(error, TypeError) and "'Shown'" in str(error):
            self.report(
                f"{quoted}: this calculates with a value that is only for display",
                "Calculate first, in brackets, as in {{ (a / b) | digits(2) }}.",
            )
        else:
            for problem in problems_of(error, self.site.examples.modules, file, line):
                self.report(f"{quoted}: {problem.message}", "Correct the expression.")

    def _unknown(self, name: str) -> None:
        examples = self.site.examples
        if any(re.search(rf"""(def |name=["']){name}\b""", text) for text in examples.unloaded):
            return  # its module's Problem says it all
        known = [*self._names, *examples.all, *self.site.directives]
        self.report(
            f"unknown name '{name}' in {shortened(self.step.text, 90)}", suggestion(name, known)
        )

    def _emitted(self, value: Any) -> str:
        if isinstance(value, Prose):
            return self.prose(value.text)
        return value if isinstance(value, Expanded) else self.place(self.insert_for(value))

    def _evaluated(self, step: Segment, expression: Lazy) -> str:
        return str(self._attempt(step, lambda: self._emitted(expression()), "…"))

    def _output(self, step: int, expression: Lazy) -> str:
        return self._evaluated(self._steps[step], expression)

    def _text(self, at: int) -> str:
        return self.joined(self._texts[at])

    def joined(self, pieces: Iterable[Piece]) -> str:
        return "".join(
            each if isinstance(each, str) else self._evaluated(each.step, partial(each.value, self))
            for each in pieces
        )

    def _block(self, step: int, call: Lazy, caller: Macro) -> str:
        bodies: list[str] = []

        def body(*arguments: Any) -> str:
            bodies.append(caller(*arguments))
            return bodies[-1]

        def run() -> str:
            function, arguments, options = call()
            return self._emitted(function(*arguments, **options, caller=body))

        result = self._attempt(self._steps[step], run, None)
        # The body may have Problems of its own, so it is expanded in any case.
        return str(result if result is not None else bodies[-1] if bodies else caller())

    def _test(self, step: int, condition: Lazy) -> bool:
        return bool(self._attempt(self._steps[step], lambda: bool(condition()), False))

    def _items(self, step: int, items: Lazy) -> Any:
        return self._attempt(self._steps[step], lambda: list(items()), [])

    def _value(self, step: int, value: Lazy) -> Any:
        return self._attempt(self._steps[step], value, FAILED)

    def _formula(self, caller: Callable[[], str]) -> Insert:
        parts = placeholders.parts(caller(), self.passage.inserts)
        return Formula(parts, self.step.display, self.site)

    def _segment(self) -> object:
        return self.site.segments[self.step.kind](self, self.step)


def displayed(value: Shown | Working, site: Site, name: str) -> Value | Written:
    """Return the Insert for a value, which must be defined. `name` serves if it has none."""
    node: Node = value.node
    name = site.examples.names.get(id(node), name)
    if node.value is None:
        raise undefined(node, name)
    if isinstance(value, Working) and node.access == Access.PRIVATE:
        raise refusal(
            f"the working of {name} would print values from a private file",
            "Display the result alone. `workings explain` prints its working for you.",
        )
    return (
        Value(value, name)
        if isinstance(value, Shown)
        else Written(value, site.examples.names, name)
    )
