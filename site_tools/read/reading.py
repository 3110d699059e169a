"""What every text of a course is read with, and a text between Jinja and its tree."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from site_tools.compute.examples import Example, Examples
from site_tools.core.problems import Problem, ProblemError
from site_tools.document.parts import Content, Part
from site_tools.document.segments import Segment
from site_tools.document.site import Document
from site_tools.document.works import Bibliography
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

    @cached_property
    def takes_values(self) -> bool:
        """Whether any result may have been made from the `.value` of an editable Number."""
        return any(each.keys for each in self.examples.accounts)


@dataclass
class Unknown:
    """A name that nothing defines. However often it is used, it is one Problem."""

    message: str
    fix: str
    lines: dict[int, None]


@dataclass(eq=False)
class Draft:
    """Markdown with placeholders, and the Parts that they stand for."""

    file: str
    line: int
    markdown: str = ""
    parts: list[Part] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    examples: dict[str, Example] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    unknown: dict[tuple[str, str], Unknown] = field(default_factory=dict)

    def document(self, html: str) -> Document:
        """Return the Document, given what the Markdown has been converted to."""
        problems = [*self.problems, *map(self._problem, self.unknown.values())]
        children: Content = []
        try:
            children = tree_of(html, self.parts)
        except ProblemError as error:
            problems += [each.at(self.file, self.line) for each in error.problems]
        document = Document(self.segments, self.examples, problems, children=children)
        document.file, document.line = self.file, self.line
        return document

    def _problem(self, unknown: Unknown) -> Problem:
        first, *others = sorted(unknown.lines)
        also = f"\nalso on line{'s' * (len(others) > 1)} {', '.join(map(str, others))}"
        return Problem(self.file, first, unknown.message + also * bool(others), unknown.fix)
