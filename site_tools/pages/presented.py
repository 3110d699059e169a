"""An Exhibit with its caption and cells expanded: the one form that every output is made from."""

from dataclasses import dataclass, field
from functools import cached_property

from site_tools.compute.examples import Example
from site_tools.content.exhibits import Cell, Exhibit, Figure, Prose, Table
from site_tools.core.numbers import inputs
from site_tools.core.problems import Problem, ProblemError
from site_tools.core.sources import Citation
from site_tools.pages.maths import Formula
from site_tools.pages.passages import Passage
from site_tools.pages.placeholders import Insert
from site_tools.pages.scope import displayed, expand
from site_tools.pages.site import Page, Site
from site_tools.pages.values import Text

ESCAPED = str.maketrans(
    {"\\": r"\\", "\a": r"\a", "\b": r"\b", "\t": r"\t", "\v": r"\v", "\f": r"\f", "\r": r"\r"}
)


@dataclass(eq=False)
class Presented:
    """Cells are Text, Value, Written or Passage. A Figure has an alt text and no cells."""

    exhibit: Exhibit
    example: Example
    caption: Passage
    alt: Passage | None = None
    groups: list[tuple[Insert, int]] = field(default_factory=list)
    header: list[Insert] = field(default_factory=list)
    rows: list[list[Insert]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # of its cells; Passages keep their own
    home: Page | None = None  # the first page that shows it
    number: int = 0  # among the site's Exhibits of its kind

    @property
    def label(self) -> str:
        return f"{self.exhibit.kind} {self.number}"

    @cached_property
    def credits(self) -> list[Citation]:
        """The works that its data comes from."""
        cited = [each.source.citation for each in inputs(self.exhibit.nodes())]
        return list(dict.fromkeys(filter(None, (self.exhibit.cite, *cited))))


def presented(site: Site) -> dict[str, Presented]:
    """Return every Exhibit of the course by id, shown or not. Call it through `site.shared`."""
    return {id: _present(exhibit, site) for id, exhibit in site.examples.exhibits.items()}


def _present(exhibit: Exhibit, site: Site) -> Presented:
    example = site.examples.owners[exhibit.id]

    def passage(text: str) -> Passage:
        made = expand(site, text, exhibit.file, _line_of(text, exhibit, site), own=example)
        for insert in made.inserts:
            if isinstance(insert, Formula):
                insert.copied = isinstance(exhibit, Table)
        return made

    def cell(value: Cell, place: str) -> Insert:
        if isinstance(value, str | Prose):
            return Text(value) if isinstance(value, str) else passage(value.text)
        try:
            insert = displayed(value, site, f"{place} of table '{exhibit.id}'")
        except ProblemError as error:
            result.problems += [each.at(exhibit.file, exhibit.line) for each in error.problems]
            return Text("")
        insert.name = site.examples.names.get(id(value.node), "")
        return insert

    result = Presented(exhibit, example, passage(exhibit.caption))
    if isinstance(exhibit, Figure):
        result.alt = passage(exhibit.alt)
    elif isinstance(exhibit, Table):
        result.groups = [(cell(heading, "a heading"), span) for heading, span in exhibit.groups]
        result.header = [cell(each, "a heading") for each in exhibit.header]
        result.rows = [
            [cell(each, f"row {at}, column {column}") for column, each in enumerate(row, 1)]
            for at, row in enumerate(exhibit.rows, 1)
        ]
    return result


def _line_of(text: str, exhibit: Exhibit, site: Site) -> int:
    """Return the line of the author's Python where a caption starts, as near as can be told."""
    source = site.examples.modules.texts.get(str(site.course.root / exhibit.file), "")
    start = text.strip().partition("\n")[0][:24]
    for number, line in enumerate(source.split("\n", exhibit.line + 60)[exhibit.line - 1 : -1]):
        if start in line or start.translate(ESCAPED) in line:
            return exhibit.line + number
    return exhibit.line
