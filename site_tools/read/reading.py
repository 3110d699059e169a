"""What every text of a course is read with, and a text between Jinja and its tree."""

from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from site_tools.compute.examples import Example, Examples
from site_tools.core.problems import Problem, ProblemError
from site_tools.document.parts import Content, Part
from site_tools.document.segments import Segment
from site_tools.document.site import Document
from site_tools.document.works import Bibliography
from site_tools.read.maths.macros import Macros
from site_tools.read.placeholders import Copies
from site_tools.read.tree import tree_of

Directives = Mapping[str, Callable[..., object]]


@dataclass
class Reading:
    """A directive is called with the Scope and then the page's own arguments.

    As a call block it also gets `caller`, which returns the expanded body. One whose name is in
    angle brackets is called for each Segment of that kind.
    """

    examples: Examples
    works: Bibliography
    directives: Directives
    has_failed_cells: bool = False
    has_concepts: bool = True  # until the pages are known

    @cached_property
    def macros(self) -> Macros:
        return Macros(self.examples.course.macros)


@dataclass
class Unknown:
    """A name that nothing defines. However often it is used, it is one Problem."""

    message: str
    fix: str
    lines: dict[int, None]
    elsewhere: dict[str, dict[int, None]] = field(default_factory=dict)  # lines, by file

    def problem(self, file: str) -> Problem:
        first, *others = sorted(self.lines)
        also = [f"also on {_listed(others)}"] if others else []
        also += (f"also in {name}, {_listed(lines)}" for name, lines in self.elsewhere.items())
        return Problem(file, first, "\n".join([self.message, *also]), self.fix)


def _listed(lines: Collection[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {', '.join(map(str, sorted(lines)))}"


@dataclass(eq=False)
class Draft:
    """Markdown with placeholders, and the Parts that they stand for."""

    file: str
    line: int
    owner: int = 0  # which page of the site it is; 0 for a text that no plugin sees
    markdown: str = ""
    parts: dict[str, Part] = field(default_factory=dict)
    typed: dict[str, str] = field(default_factory=dict)  # each formula, less its expressions
    segments: list[Segment] = field(default_factory=list)
    examples: dict[str, Example] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    unknown: dict[tuple[str, str], Unknown] = field(default_factory=dict)

    def document(self, html: str, copies: Copies | None = None) -> Document:
        """Return the Document, given what the Markdown has been converted to."""
        problems = [*self.problems, *(each.problem(self.file) for each in self.unknown.values())]
        children: Content = []
        try:
            children = tree_of(html, ChainMap(self.parts, Copies([]) if copies is None else copies))
        except ProblemError as error:
            problems += [each.at(self.file, self.line) for each in error.problems]
        document = Document(self.segments, self.examples, problems, children=children)
        document.file, document.line = self.file, self.line
        return document


def merge_unknown(drafts: Iterable[Draft]) -> None:
    """Leave each unknown name with the first page that uses it."""
    first: dict[tuple[str, str], Unknown] = {}
    for draft in drafts:
        for key, unknown in list(draft.unknown.items()):
            if first.setdefault(key, unknown) is not unknown:
                first[key].elsewhere[draft.file] = draft.unknown.pop(key).lines
