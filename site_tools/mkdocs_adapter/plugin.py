"""The MkDocs plugin: it calls each step of a Build from the matching event."""

import gzip
import logging
import re
import sys
from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink
from mkdocs.utils import CountHandler

from site_tools.build.course_files import check_docs
from site_tools.build.pipeline import Build, Progress
from site_tools.build.staging import Staging
from site_tools.core.files import file_problem, line_at, relative
from site_tools.core.problems import Problem, ProblemError, counted, suggestion
from site_tools.mkdocs_adapter.live_server import attach, take_port
from site_tools.mkdocs_adapter.navigation import shorten
from site_tools.mkdocs_adapter.preview import Preview
from site_tools.mkdocs_adapter.reuse import Conversions, keep_compiled_templates
from site_tools.mkdocs_adapter.settings import Settings, complete, course_of, excluded_by
from site_tools.pages.placeholders import as_searchable
from site_tools.pages.templates import render
from site_tools.publish.prose.exercises import without_solutions

log = logging.getLogger("mkdocs.plugins.workings")


class Stopped(Abort):
    """The build has Problems, so the old site stays."""

    def __init__(self, problems: list[Problem]) -> None:
        errors = sum(not problem.warning for problem in problems)
        summary = f"{counted(errors, 'Problem')}. Nothing was published."
        super().__init__("\n".join([*map(str, problems), summary]))
        self.problems = problems

    def show(self, *arguments: Any, **options: Any) -> None:
        print(self.message, file=sys.stderr)


def _without_statistics(html: str) -> str:
    """Material would ask the repository's host for them."""
    return html.replace(' data-md-component="source"', "")


class WorkingsPlugin(BasePlugin[Settings]):
    build: Build
    problems: list[Problem]

    def __init__(self) -> None:
        self.choices: dict[str, bool] = {}  # fields of Course that the command sets
        self.progress: Progress = log.debug
        self.logs_problems = True  # False when a `workings` command prints them
        self.preview: Preview | None = None
        self._staging: Staging | None = None
        self._warnings = CountHandler(level=logging.WARNING)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.choices, self.logs_problems = {}, True
        self.preview = Preview() if command == "serve" else None

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        complete(config)
        keep_compiled_templates(config)
        self._course = course_of(config, self.config, preview=bool(self.preview), **self.choices)
        if self.preview:
            self.preview.starting(self._course, config)
        self._config = config
        check_docs(self._course, excluded_by(config))
        staging = Staging(Path(config.site_dir))
        course = self._course
        try:
            staging.check((course.docs, course.figures, course.build / "cache"), course.root)
        except ProblemError as error:
            raise Stopped([self._in_config(each, "site_dir") for each in error.problems]) from None
        self._staging = staging
        staging.open()
        config.site_dir = str(staging.folder)  # MkDocs empties it before it builds
        self._warnings.counts.clear()
        logging.getLogger("mkdocs").addHandler(self._warnings)
        self.build = Build(course, self.progress)

    def _in_config(self, problem: Problem, written: str) -> Problem:
        path = Path(self._config.config_file_path).resolve()
        text = path.read_text(encoding="utf-8-sig")
        line = line_at(text, text.find(written))
        return problem.at(relative(path, self._course.root), line)

    @event_priority(-100)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        published = (
            each
            for each in files
            if each.is_documentation_page()
            and (
                each.inclusion.is_in_serve()
                if self._course.preview
                else each.inclusion.is_included()
            )
        )
        in_order = {each.src_uri: each for each in (*(page.file for page in nav.pages), *published)}
        for name, file in in_order.items():
            generated = None if file.abs_src_path else file.content_string
            path = Path(file.abs_src_path or self._course.docs / name)
            self.build.read(name, file.url.removeprefix("./"), path, generated)
        self._check_nav(nav.items)
        self._published = {each.dest_uri for each in files if each.inclusion.is_included()}
        self._nav = nav
        self.build.expand()
        self._conversions = Conversions(config, files, self.build.site.examples.store)

    def _check_nav(self, items: list[Any]) -> None:
        for item in items:
            self._check_nav(item.children or [])
            if item.is_link and item.url.endswith(".md") and "://" not in item.url:
                message = f"the navigation lists '{item.url}', and there is no such page"
                problem = Problem("", 0, message, suggestion(item.url, self.build.site.pages))
                self.build.site.problems.append(self._in_config(problem, item.url))

    def on_pre_page(self, page: Page, /, **_: Any) -> None:
        convert = page.render

        def render(config: MkDocsConfig, files: Files) -> None:
            try:
                self._conversions.render(page, lambda: convert(config, files))
            except (AssertionError, ValueError, RecursionError) as error:
                self.build.unconvertible(page.file.src_uri, error)
                page.markdown = ""
                convert(config, files)

        page.render = render  # type: ignore[method-assign]

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        ours = self.build.site.pages.get(page.file.src_uri)
        # The empty line keeps MkDocs from reading a first "Note: …" as metadata.
        return f"{ours.front_matter}\n{ours.passage.text}" if ours else None

    @event_priority(100)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        """For pages that read their own source, as the blog plugin's posts do."""
        ours = self.build.site.pages.get(page.file.src_uri)
        return (
            ours.passage.text
            if ours and page.file.abs_src_path and type(page) is not Page
            else markdown
        )

    @event_priority(-100)
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        ours = self.build.site.pages[page.file.src_uri]
        ours.converted = html
        page.title = as_searchable(page.title or "", ours.passage.inserts)
        entries = list(page.toc)
        for entry in entries:
            entry.title = as_searchable(entry.title, ours.passage.inserts)
            entries += entry.children
        if str(page.meta.get("status")) not in config.extra.get("status", ()):
            page.meta.pop("status", None)  # ours is a badge, where Material would add an icon

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self.build.compose()
        shorten(self._nav, config)

    @event_priority(100)
    def _before_search(self, context: Any, /, *, page: Page, **_: Any) -> None:
        """Search indexes text, so that no markup or TeX turns up in its results."""
        ours = self.build.site.pages[page.file.src_uri]
        page.content = as_searchable(without_solutions(ours), ours.passage.inserts)
        if ours.keywords:  # in the title, where a match counts for most
            names = escape(f" ({', '.join(ours.keywords)})")
            start, end, rest = page.content.partition("</h1>")
            if not end:  # the theme supplies the heading
                start, rest = f'<h1 id="top">{page.title}', start
            page.content = f"{start}{names}</h1>{rest}"

    @event_priority(-50)
    def _after_search(self, context: Any, /, *, page: Page, **_: Any) -> None:
        ours = self.build.site.pages[page.file.src_uri]
        page.content = ours.html
        top = page.toc.items
        entries = top[0].children if len(top) == 1 and top[0].level == 1 else top
        entries += [AnchorLink(escape(title), anchor, 2) for anchor, title in ours.sections]

    on_page_context = CombinedEvent(_before_search, _after_search)

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        self.build.rendered(page.file.src_uri, output)
        return _without_statistics(output)

    def on_post_template(self, output: str, /, *, template_name: str, **_: Any) -> str:
        if template_name == "sitemap.xml":
            return re.sub(r"\s*<lastmod>.*?</lastmod>", "", output)
        return _without_statistics(output)

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        assert self._staging
        self.problems = self.build.finish(self._published)
        errors = [problem for problem in self.problems if not problem.warning]
        if self.preview:
            self.preview.problems = errors
            self.preview.finished(self.build.site.examples)
        if errors and not (self.preview and self.logs_problems):
            raise Stopped(self.problems)
        for problem in self.problems if self.logs_problems else ():
            # A warning of ours is not one of MkDocs', which --strict would stop at.
            log.log(logging.INFO if problem.warning else logging.ERROR, "%s", problem)
        if not errors:  # `mkdocs serve` goes on with Problems, or it would answer no request
            self._publish(self._staging, config.strict and bool(self._warnings.get_counts()))
        self._close()

    def _publish(self, staging: Staging, failed_strict: bool) -> None:
        folder = staging.folder
        files = self.preview.defer(self.build.site.files) if self.preview else self.build.site.files
        for parent in {name.rpartition("/")[0] for name in files}:
            (folder / parent).mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (folder / name).write_bytes(data() if callable(data) else data)
        if (sitemap := folder / "sitemap.xml").is_file():
            sitemap.with_suffix(".xml.gz").write_bytes(gzip.compress(sitemap.read_bytes(), mtime=0))
        # Opened from a folder, Material asks for this, and its other scripts stop without it.
        offline = folder / "search" / "search_index.js"
        if offline.parent.is_dir() and not offline.exists():
            offline.write_text(render("search_index.js"), encoding="utf-8")
        if self._course.writes and not failed_strict:
            self.build.record()
            staging.swap()
            self.build.keep()

    def on_serve(self, server: Any, /, *, config: MkDocsConfig, **_: Any) -> None:
        if not (preview := self.preview):
            return
        try:
            take_port(server, "--dev-addr")
        except ProblemError as error:
            raise Stopped(list(error.problems)) from None
        build = server.builder

        def rebuild() -> None:
            try:
                build()
            except Stopped as stopped:  # or the server would answer no request
                preview.problems = stopped.problems
                stopped.show()

        server.builder = rebuild
        attach(preview, server, config.config_file_path)

    def on_build_error(self, *, error: Exception) -> None:
        with suppress(OSError):  # the next build tidies up
            self._close()
        if isinstance(error, ProblemError):
            raise Stopped(list(error.problems)) from None
        if isinstance(error, OSError) and hasattr(self, "_course"):
            raise Stopped([file_problem(error, self._course.root)]) from None

    def on_shutdown(self) -> None:
        if self.preview and self.logs_problems:  # `workings serve` closes its own
            self.preview.close()
        self._close()

    def _close(self) -> None:
        logging.getLogger("mkdocs").removeHandler(self._warnings)
        staging, self._staging = self._staging, None
        if staging:
            self._config.site_dir = str(staging.site)  # gh-deploy reads it next
            staging.close()
