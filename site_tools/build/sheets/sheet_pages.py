"""A variant's text as HTML, built like a page: for the student, or with solutions as a key."""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from site_tools.build.pipeline import Build
from site_tools.compute.drawing.drawings import Drawings
from site_tools.compute.sheets import Sheet, Variant
from site_tools.content.formats import Format, Shown
from site_tools.core.numbers import Condition, Label
from site_tools.core.problems import Problem, ProblemError
from site_tools.core.ranks import Ranking
from site_tools.pages.placeholders import Expanded, Insert
from site_tools.pages.scope import Scope
from site_tools.pages.site import Feature, Output, Site
from site_tools.pages.templates import macros
from site_tools.publish.checks import typed_numbers
from site_tools.publish.exhibits import refs, show
from site_tools.publish.prose import claims, exercises, references
from site_tools.publish.publication import displayed
from site_tools.publish.reader import answers

# What makes sense on paper. The rest needs a script, or the site round it.
ON_PAPER = (show, refs, claims, references, exercises, typed_numbers, displayed)
Convert = Callable[[str], str]


@dataclass(eq=False)
class Blank(Insert):
    """The place for one answer, which only a key fills in."""

    exercise: int
    label: str
    value: Shown
    slips: dict[str, Shown]
    filled: bool
    block = True

    def html(self, out: Output) -> str:
        if self.filled:
            return str(macros("sheet_parts.html").filled(self.label, self.value, self.slips))
        return str(macros("sheet_parts.html").blank(self.label, self.value.format.decimals))


class WorkedStart(Insert):
    block = True

    def html(self, out: Output) -> str:
        return str(macros("sheet_parts.html").worked())


@dataclass
class SheetPage:
    """What one student gets, or its key."""

    variant: Variant
    is_key: bool
    title: str = ""
    html: Markup = field(default_factory=Markup)
    blanks: list[Blank] = field(default_factory=list)
    characters: set[str] = field(default_factory=set)  # that its formulas need

    def solution(self, scope: Scope, *, caller: Callable[[], str]) -> str:
        """A student's copy never expands the solution, so it cannot be found in the file."""
        if not self.is_key:
            return Expanded("")
        return Expanded("\n" + scope.wrap(caller(), WorkedStart(), claims.End("div", block=True)))

    def answer(
        self, scope: Scope, value: Any, digits: int = 3, *, slips: Any = None, label: str = "Answer"
    ) -> Blank:
        """As in a page, except that a ranking, a word or a truth can be an answer too."""
        if isinstance(value, Ranking | Label | Condition | str | bool):
            shown, wrong = _in_words(scope, value), {}
        else:
            checked = answers.answer(scope, value, digits, slips=slips)
            form = Format("digits", checked.digits)
            shown = Shown(checked.node, form)
            wrong = {remark: Shown(node, form) for remark, node in checked.slips.items()}
            wrong = {remark: each for remark, each in wrong.items() if each.text != shown.text}
        exercise = scope.site.shared(exercises.exercise_counts)[scope.passage.file]
        words = scope.insert_for(label).plain()
        self.blanks.append(Blank(exercise, words, shown, wrong, self.is_key))
        return self.blanks[-1]


def _in_words(scope: Scope, value: Any) -> Shown:
    return Shown(Label(scope.insert_for(value).plain()))


def sheet_page(sheet: Sheet, variant: Variant, convert: Convert, is_key: bool) -> SheetPage:
    examples, result = variant.examples, SheetPage(variant, is_key)
    path = examples.course.figures / sheet.text
    if not path.is_file():
        message = f"the text of sheet '{sheet.name}' is missing: there is no figures/{sheet.text}"
        raise ProblemError(
            Problem(sheet.file, sheet.line, message, "Write it, or correct the path.")
        )
    drawings = Drawings(examples, ("svg",))
    for exhibit in examples.exhibits.values():
        drawings.start(exhibit)
    own = Feature(order=100, directives={"solution": result.solution, "answer": result.answer})
    site = Site(examples, drawings, [*(module.FEATURE for module in ON_PAPER), own])

    build = Build(examples.course, site=site)
    build.read(path.name, f"{sheet.name}.html", path)
    page = site.pages[path.name]
    page.names |= variant.results
    build.expand()
    page.converted = convert(page.passage.text)
    build.compose()
    if errors := [each for each in build.finish(()) if not each.warning]:
        raise ProblemError(*errors)
    if any(each.results is None for text in site.passages for each in text.examples.values()):
        raise ProblemError  # the text names an example of the course that has failed

    result.title, result.characters = page.plain_title, site.characters
    html = re.sub(r"(?s)<!--.*?-->", "", page.html)  # the author's notes are not for students
    result.html = Markup(re.sub(r"<[^<>]+>", lambda tag: _own(tag[0], site, variant), html))
    return result


def _own(tag: str, site: Site, variant: Variant) -> str:
    """Put a figure into its tag, and make ids unique among the variants that share a file."""

    def inlined(found: re.Match[str]) -> str:
        drawing = site.files.get(found[1])
        return (
            f'src="{data_url("image/svg+xml", drawing)}"'
            if isinstance(drawing, bytes)
            else found[0]
        )

    tag = re.sub(r'(\s(?:id="|aria-labelledby="|href="#))', rf"\1v{variant.student}-", tag)
    return re.sub(r'src="([^"]+)"', inlined, tag)


def data_url(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"
