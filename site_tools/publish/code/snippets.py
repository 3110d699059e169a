"""A fence marked `python run` is shown with its output, and the prose can use its variables."""

import re
from dataclasses import dataclass
from typing import Any

from site_tools.compute.recording.decorator import measured
from site_tools.compute.recording.snippet_runner import UNUSABLE, Snippet
from site_tools.compute.recording.snippets import Script, run_scripts
from site_tools.core.numbers import inputs
from site_tools.core.problems import ProblemError, refusal
from site_tools.pages.compiler import compile_text
from site_tools.pages.operators import FAILED
from site_tools.pages.placeholders import Insert
from site_tools.pages.scanner import Segment
from site_tools.pages.scope import Scope
from site_tools.pages.site import Feature, Output, Page, Site
from site_tools.pages.templates import macros
from site_tools.publish.code.listings import highlighted
from site_tools.publish.code.snippet_files import add_files, download_links

NAME = "snippets"
MARKED = re.compile(r"python[ \t]+run")
MENTION = re.compile(rf"""\b{NAME}(?:\.|\[["'])(\w+)""")


class Variables(dict[str, Any]):
    """What `snippets` is in a page. One that the prose cannot use holds the reason."""

    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        if isinstance(value, ProblemError):
            raise value
        return value


@dataclass(eq=False)
class Executed(Insert):
    script: Script
    position: int
    output: str
    block = True

    def html(self, out: Output) -> str:
        files = self.script.record.files if self.script.record else {}
        self.script.shown.add(self.position)
        is_first = self.position == min(self.script.shown)
        return str(
            macros("snippets.html").snippet(
                highlighted(self.script.snippets[self.position].code),
                self.output,
                bool(files) and not out.site.shared(_editable_files).isdisjoint(files),
                download_links(out) if self.script.record and is_first else None,
            )
        )


def _editable_files(site: Site) -> set[str]:
    return {each.source.file for each in inputs(site.examples.nodes.values()) if each.range}


def _script(page: Page) -> Script | None:
    if not MARKED.search(page.source):
        return None
    segments = compile_text(page.source, page.first_line).segments
    snippets = [Snippet(each.line, each.body) for each in segments if each.kind == "snippet"]
    using = (each.text for each in segments if each.kind in ("expression", "statement", "maths"))
    wanted = sorted({name for text in using for name in MENTION.findall(text)})
    text = page.front_matter + page.source
    return Script(page.name, page.file, text, snippets, wanted) if snippets else None


def scripts(site: Site) -> dict[Page, Script]:
    """The Script of each page that has snippets. Call it through `site.shared`."""
    return {page: script for page in site.pages.values() if (script := _script(page))}


def _values(script: Script, position: int) -> dict[str, Any]:
    """Return the variables that a snippet set or changed."""
    assert script.record
    line, by = script.snippets[position].line, f"snippet {position + 1}"
    return {
        name: refusal(*plain[UNUSABLE])
        if isinstance(plain, dict) and UNUSABLE in plain
        else measured(plain, script.file, line, by, script.record)
        for name, plain in script.record.results["snippets"][position]["values"].items()
    }


def _run(site: Site) -> None:
    run_scripts(site.examples, list(site.shared(scripts).values()))
    for page, script in site.shared(scripts).items():
        site.problems += script.problems
        page.names[NAME] = _final_values(script) if script.record else FAILED


def _final_values(script: Script) -> Variables:
    assert script.record
    variables = Variables(
        (name, refusal(f"the variable {name} was not kept", f"Write {NAME}.{name} in full."))
        for name in script.record.results["not_kept"]
    )
    for position in range(len(script.snippets)):
        variables |= _values(script, position)
    return variables


def _place(scope: Scope, segment: Segment) -> Insert:
    page = scope.page
    script = scope.site.shared(scripts).get(page) if page else None
    snippet = Snippet(segment.line, segment.body)
    if page is None or script is None or snippet not in script.snippets:
        raise refusal("a snippet cannot be run here", "Move it into the text of a page.")
    position = script.snippets.index(snippet)
    if script.record is None:
        return Executed(script, position, "")
    page.names[NAME] |= _values(script, position)  # the prose below sees them as they are now
    return Executed(
        script, position, "\n".join(script.record.results["snippets"][position]["output"])
    )


def _publish(site: Site) -> None:
    for page, script in site.shared(scripts).items():
        add_files(site, page, script)


FEATURE = Feature(order=20, before=_run, segments={"snippet": _place}, after=_publish)
