"""One build, step by step. A renderer calls the steps and converts the Markdown in between."""

from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path

from site_tools.build.course_files import check_modules
from site_tools.compute.course import Course
from site_tools.compute.drawing.drawings import Drawings, Look
from site_tools.compute.examples import Examples
from site_tools.compute.loading.failures import TimeLimitError, time_limit, too_slow
from site_tools.core.files import relative, write_whole
from site_tools.core.problems import Problem, ProblemError, counted, shortened
from site_tools.pages.passages import Passage
from site_tools.pages.placeholders import PLACEHOLDER, as_html
from site_tools.pages.scope import expand
from site_tools.pages.site import Output, Page, Site
from site_tools.publish import features
from site_tools.publish.checks.links import check_links
from site_tools.publish.exhibits.show import fragments

FRAGMENT_MARK = b"<!-- Written by Workings. Edit the example, not this file. -->\n"
Progress = Callable[[str], None]


def compute(course: Course, formats: tuple[str, ...] = (), look: Look | None = None) -> Site:
    """Run the examples. Figures start to be drawn in `formats` as soon as they are known."""
    check_modules(course)
    examples = Examples(course)
    drawings = Drawings(examples, formats, look)
    examples.run(drawings.start if formats else None)
    return Site(examples, drawings, features())


def problems(site: Site) -> list[Problem]:
    """Return all that is wrong so far, each Problem once, by file and line."""
    in_text = (problem for passage in site.passages for problem in passage.problems)
    return sorted({*site.examples.problems, *site.problems, *in_text})


class Build:
    """Call `read` for each page in reading order, then `expand`, `compose` and `write`."""

    def __init__(
        self, course: Course, progress: Progress = lambda step: None, site: Site | None = None
    ) -> None:
        self.course, self._progress = course, progress
        progress("Running the examples")
        others = () if course.preview else course.figure_formats
        self.site = site or compute(course, tuple(dict.fromkeys(("svg", *others))))

    def read(self, name: str, url: str, path: Path, text: str | None = None) -> None:
        page = self.site.pages[name] = Page(name, url)
        self._attempt(lambda: page.read(path, self.course.root, text), page.file or name)

    def expand(self) -> None:
        """Give each page its Markdown with placeholders, for the renderer to convert."""
        self._progress("Filling in the pages")
        self._run("before")
        for page in self.site.pages.values():
            try:
                with time_limit(self.course.time_limit):
                    page.passage = expand(self.site, page.source, page.file, page.first_line, page)
            except TimeLimitError:
                page.passage = Passage(page.file, page)
                self.site.problems.append(too_slow(self.course.time_limit).at(page.file, 1))
        self._run("expanded")
        self._progress("Converting the pages")

    def unconvertible(self, name: str, error: Exception) -> None:
        """Report a page that Markdown gave up on."""
        page = self.site.pages[name]
        line = page.line_of("<![" if isinstance(error, AssertionError) else "//[")
        message = f"Markdown cannot convert this page: {shortened(str(error))}"
        fix = "Correct its HTML, addresses or nesting, or put that part in a fence."
        self.site.problems.append(Problem(page.file, line, message, fix))

    def compose(self) -> None:
        """Give each converted page its HTML."""
        site = self.site
        for page in site.pages.values():
            out = Output(site, page)
            out.examples |= page.passage.examples
            body = as_html(page.converted, page.passage.inserts, out)
            top, bottom = (
                "".join(str(hook(out)) for hook in site.hooks(at)) for at in ("top", "bottom")
            )
            start = body.find("</h1>") + len("</h1>") if "</h1>" in body else 0
            page.html = body[:start] + top + body[start:] + bottom
        self._progress("Rendering the site")

    def rendered(self, name: str, html: str) -> None:
        """Look at a finished page, to which other plugins may have added."""
        if PLACEHOLDER.search(html):
            message = "another plugin copies text with values or maths into this page"
            fix = "Keep them out of what it copies, such as a blog post's excerpt."
            self.site.problems.append(Problem(self.site.pages[name].file, 1, message, fix))

    def finish(self, renderer_files: Container[str]) -> list[Problem]:
        """Gather the other files, run the last checks, and return every Problem."""
        if drawn := self.site.drawings.drawn_now:
            self._progress(f"Drawing {counted(drawn, 'figure')}")
        self._run("after")
        for name in filter(renderer_files.__contains__, self.site.files):
            file = relative(self.course.docs / name, self.course.root)
            message = "the build writes a file of its own to this address"
            self.site.problems.append(Problem(file, 1, message, "Rename or move this one."))
        self.site.problems += check_links(self.site, renderer_files)
        return problems(self.site)

    def record(self) -> None:
        """Once a build is known to be good, write what it measured to figures/recorded/."""
        self.site.examples.records.keep()

    def keep(self) -> None:
        """After a good build, leave its fragments in build/ and tidy the cache."""
        folder = self.course.build / "fragments"
        new = {
            folder / f"{id}.md": FRAGMENT_MARK + text.encode()
            for id, text in self.site.shared(fragments).items()
        }
        with suppress(OSError):  # they are there to be read; the site does not depend on them
            for path in folder.glob("*.md"):
                if (old := path.read_bytes()) == new.get(path):
                    del new[path]
                elif not old.startswith(FRAGMENT_MARK):
                    new.pop(path, None)
                elif path not in new:
                    path.unlink()
            for path, data in new.items():
                write_whole(path, data)
        with suppress(OSError):
            self.site.examples.store.prune()

    def summary(self) -> str:
        kinds = [shown.exhibit.kind.lower() for shown in self.site.shown.values()]
        counts = (counted(kinds.count(kind), kind) for kind in ("table", "figure"))
        return ", ".join((counted(len(self.site.pages), "page"), *counts))

    def _run(self, name: str) -> None:
        for hook in self.site.hooks(name):
            self._attempt(lambda: hook(self.site), "mkdocs.yml")  # noqa: B023

    def _attempt(self, action: Callable[[], None], file: str) -> None:
        try:
            action()
        except ProblemError as error:
            self.site.problems += [problem.at(file, 1) for problem in error.problems]
