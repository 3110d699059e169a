"""One build, step by step. A host calls the steps, and converts the Markdown in between."""

from collections.abc import Callable
from typing import NamedTuple

from site_tools.compute.course import Course
from site_tools.core.problems import Problem, counted
from site_tools.read.placeholders import PLACEHOLDER
from site_tools.resolve.drawings import check_drawings
from site_tools.resolve.passes import Facts, resolve
from site_tools.workflows.computing import Progress, reader_of
from site_tools.workflows.sheets.sheet_pages import Convert, check_sheets
from site_tools.write.assets import assets
from site_tools.write.files import Files, files
from site_tools.write.html.markup import MarkupWriter, SearchWriter
from site_tools.write.html.page import PageWriter, contents_entries


class WrittenPage(NamedTuple):
    html: str = ""
    searchable: Callable[[str], str] = lambda title: ""
    contents: tuple[tuple[str, str], ...] = ()  # more entries for its table: anchor and title


class Build:
    """Give `reader` the pages and their conversions, then call `resolve`, `page` and `finish`."""

    facts: Facts

    def __init__(self, course: Course, progress: Progress = lambda step: None) -> None:
        self.course, self.progress = course, progress
        progress("Running the examples")
        others = () if course.preview else course.figure_formats
        self.reader = reader_of(course, tuple(dict.fromkeys(("svg", *others))))
        self.site = self.reader.site
        self.problems: list[Problem] = []
        self.files: Files = {}  # to publish beside the pages
        self.fragments: dict[str, str] = {}  # each Exhibit, as its first page placed it
        self._is_sound = False

    def resolve(self, convert: Callable[[], Convert]) -> None:
        """`convert` gives what converts the homework texts, if there are any."""
        self.facts = resolve(self.site)
        self.problems += self.facts.problems
        self._is_sound = all(each.warning for each in self.problems)
        self.problems += check_sheets(self.site, convert)
        self.progress("Rendering the site")

    def page(self, name: str) -> WrittenPage:
        """Return a page, or an empty one if the site has Problems and will not be published."""
        if not self._is_sound:
            return WrittenPage()
        page = self.site.pages[name]
        writer = PageWriter(self.facts, page)
        html = writer.whole()
        self.fragments |= writer.fragments
        entries = tuple(contents_entries(self.facts, page))
        return WrittenPage(html, lambda title: SearchWriter(self.facts).page(page, title), entries)

    def heading(self, name: str, html: str) -> str:
        """Return a title that the host took from a page, with words for its values and maths."""
        if not PLACEHOLDER.search(html):
            return html
        return MarkupWriter(self.facts).write(self.reader.excerpt(name, html))

    def rendered(self, name: str, html: str) -> None:
        """Look at a finished page, to which other plugins may have added."""
        if PLACEHOLDER.search(html):
            message = "another plugin copies text with values or maths into this page"
            fix = "Keep them out of what it copies, such as a blog post's excerpt."
            self.problems.append(Problem(self.site.pages[name].file, 1, message, fix))

    def finish(self) -> list[Problem]:
        """Gather the other files, run the last checks, and return every Problem."""
        if drawn := self.site.drawings.drawn_now:
            self.progress(f"Drawing {counted(drawn, 'figure')}")
        if self._is_sound:  # first, so that the font is made while the workers are still drawing
            self.files = {**assets(self.site), **files(self.facts)}
        self.problems = sorted({*self.problems, *check_drawings(self.facts)})
        return self.problems

    def summary(self) -> str:
        kinds = [self.site.exhibits[id].exhibit.kind.lower() for id in self.facts.numbering.homes]
        counts = (counted(kinds.count(kind), kind) for kind in ("table", "figure"))
        return ", ".join((counted(len(self.site.pages), "page"), *counts))
