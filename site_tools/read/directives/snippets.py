"""A fence marked `python run` is shown with its output, and the prose can use its variables."""

import re
from typing import Any

from site_tools.compute.recording.decorator import measured
from site_tools.compute.recording.snippet_runner import UNUSABLE, Snippet
from site_tools.compute.recording.snippets import Script, run_scripts
from site_tools.core.problems import ProblemError, refusal
from site_tools.document.parts import Executed
from site_tools.document.segments import Segment
from site_tools.document.site import Page, Site
from site_tools.read.expressions.compiler import compile_text
from site_tools.read.expressions.operators import FAILED
from site_tools.read.expressions.scope import Scope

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


def _script(page: Page) -> Script | None:
    if not MARKED.search(page.source):
        return None
    segments = compile_text(page.source, page.first_line).segments
    snippets = [Snippet(each.line, each.body) for each in segments if each.kind == "snippet"]
    using = (each.text for each in segments if each.kind in ("expression", "statement", "maths"))
    wanted = sorted({name for text in using for name in MENTION.findall(text)})
    text = page.front_matter + page.source
    return Script(page.name, page.file, text, snippets, wanted) if snippets else None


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


def run(site: Site) -> None:
    """Give each page that has snippets its Script, with what came of running it."""
    for page in site.pages.values():
        page.script = _script(page)
    scripts = [page.script for page in site.pages.values() if page.script]
    run_scripts(site.examples, scripts)
    site.problems += [problem for script in scripts for problem in script.problems]


def names_of(page: Page) -> dict[str, Any]:
    if page.script is None:
        return {}
    return {NAME: _final_values(page.script) if page.script.record else FAILED}


def _final_values(script: Script) -> Variables:
    assert script.record
    variables = Variables(
        (name, refusal(f"the variable {name} was not kept", f"Write {NAME}.{name} in full."))
        for name in script.record.results["not_kept"]
    )
    for position in range(len(script.snippets)):
        variables |= _values(script, position)
    return variables


def place(scope: Scope, segment: Segment) -> Executed:
    script = scope.page.script if scope.page else None
    snippet = Snippet(segment.line, segment.body)
    if script is None or snippet not in script.snippets:
        raise refusal("a snippet cannot be run here", "Move it into the text of a page.")
    position = script.snippets.index(snippet)
    if script.record is None:
        return Executed(position, snippet.code, "")
    scope.names[NAME].update(_values(script, position))  # the prose below sees them as they are now
    output = script.record.results["snippets"][position]["output"]
    return Executed(position, snippet.code, "\n".join(output))
