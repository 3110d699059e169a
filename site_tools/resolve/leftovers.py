"""Text that the build does not expand must not be published as if it had been checked."""

import re
from collections.abc import Iterator

from site_tools.core.files import line_at
from site_tools.core.problems import Problem, shortened
from site_tools.document.formulas import Formula
from site_tools.document.parts import RAW, Container, Content, Element, walk
from site_tools.document.site import Page, Site
from site_tools.document.text import text_of
from site_tools.read.scanner import EXPRESSION

INCLUDE = "--8<--"  # of pymdownx.snippets
QUARTO = re.compile(
    r"(?P<value>`\{python\} [^`]*`)|(?P<reference>(?<!\w)@(?:fig|tbl|sec|eq)-[\w-]+)"
    r"|(?P<block>^:{3,} *\{[^{}\n]*\})",
    re.M,
)
INSTEAD = {
    "value": "Write the expression between {{ and }}.",
    "reference": 'Write {{ ref("its-id") }}.',
    "block": "Use a quotation, or HTML.",
}
WRAPPER = re.compile(r"^\\[(\[]|\\[)\]]$")
CODE = RAW | {"code", "pre"}


def _prose(content: Content) -> Iterator[str]:
    for each in content:
        if isinstance(each, str):
            yield each
        elif isinstance(each, Container) and not (isinstance(each, Element) and each.tag in CODE):
            yield from _prose(each.children)


def _leftovers(page: Page) -> list[Problem]:
    segments = page.document.segments
    if not (page.expressions and any(e.kind == "verbatim" and "{{ " in e.text for e in segments)):
        return []
    prose = "".join(_prose(page.document.children))
    left = set(EXPRESSION.findall(prose))
    left -= {
        each for raw in segments if raw.kind == "escape" for each in EXPRESSION.findall(raw.body)
    }
    return [
        Problem(
            page.file,
            line_at(segment.text, found.start(), segment.line),
            f"{found[0]} would be published as it stands, for it is only half inside code",
            "Pair the backticks near it, and keep each code span on one line.",
        )
        for segment in (segments if left else ())
        for found in EXPRESSION.finditer(segment.text if segment.kind == "verbatim" else "")
        if found[0] in left
    ]


def _unexpanded(page: Page, strict: bool) -> Iterator[Problem]:
    for key in ("title", "description"):
        if page.expressions and EXPRESSION.search(str(page.meta.get(key))):
            message = f"the {key} in the front matter is published as it stands"
            fix = "Use words alone here. A # heading can have expressions."
            yield Problem(page.file, page.line_of(f"{key}:"), message, fix)
    for segment in page.document.segments if INCLUDE in page.source else ():
        if segment.kind == "prose" and INCLUDE in segment.text:
            line = line_at(segment.text, segment.text.find(INCLUDE), segment.line)
            message = "the expressions, maths and numbers of an included file are not checked"
            fix = "Move its text into the page, or set typed_numbers: warn in the front matter."
            yield Problem(page.file, line, message, fix, warning=not strict)


def _of_quarto(page: Page) -> Iterator[Problem]:
    for segment in page.document.segments if page.notebook else ():
        is_text = segment.kind == "prose" or segment.text.startswith("`{python} ")
        for found in QUARTO.finditer(segment.text if is_text else ""):
            line, kind = line_at(segment.text, found.start(), segment.line), str(found.lastgroup)
            message = (
                f"{found[0].strip()} is Quarto's or MyST's, and would be published as it stands"
            )
            yield Problem(page.file, line, message, INSTEAD[kind], warning=kind != "value")


def _not_typeset(page: Page, strict: bool) -> Iterator[Problem]:
    """pymdownx.arithmatex marks a formula for a script, which the site no longer needs or has."""
    for element in page.document.all(Element):
        if "arithmatex" not in element.classes or INCLUDE in page.source:
            continue
        if not any(isinstance(each, Formula) for each in walk(element.children)):
            tex = WRAPPER.sub("", text_of(element.children[:1]).strip())
            message = f"pymdownx.arithmatex marks ${shortened(tex, 60)}$, which is not typeset"
            fix = "Write a formula as \\(…\\), and a dollar sign as \\$."
            line = page.line_of(f"${tex}$")
            yield Problem(page.file, line, message, fix, warning=not strict)


def check_leftovers(site: Site) -> Iterator[Problem]:
    for page in site.pages.values():
        strict = page.meta.get("typed_numbers", site.course.typed_numbers) == "error"
        yield from (*_leftovers(page), *_of_quarto(page), *_unexpanded(page, strict))
        yield from _not_typeset(page, strict)
