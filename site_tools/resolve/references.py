"""What each `ref`, `\\ref` and `\\eqref` means, on whichever page that is."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from site_tools.core.language import say
from site_tools.core.operations import listed
from site_tools.core.problems import Problem, suggestion
from site_tools.document.formulas import Formula
from site_tools.document.maths import equations
from site_tools.document.parts import HEADINGS, Element, Exercise, Part, Placement, Ref, Titled
from site_tools.document.site import Document, Page, Site
from site_tools.document.text import text_of
from site_tools.resolve.numbering import Numbering


class Target(NamedTuple):
    page: Page
    part: Part
    anchor: str
    label: str  # "Theorem 2", or a section's title
    number: str  # "2", as \ref gives it; a section has only its title

    @property
    def url(self) -> str:
        return f"{self.page.url}#{self.anchor}"


class References:
    """Adds each reference's words to the Numbering's labels, and fills in those of formulas."""

    def __init__(self, site: Site, numbering: Numbering) -> None:
        self._site, self._numbering = site, numbering
        self.targets: dict[Part, dict[str, Target]] = {}  # of a Ref or a Formula, by id
        self.problems: list[Problem] = []
        texts: list[tuple[Page | None, Document]] = [(e, e.document) for e in site.pages.values()]
        texts += [(None, each) for shown in site.exhibits.values() for each in shown.documents]
        for page, document in texts:
            for ref in (each for each in document.all(Ref) if not each.noun):
                if found := self._find(ref, [ref.id], page):
                    numbering.labels[ref.key] = found[ref.id].label
            for formula in (each for each in document.all(Formula) if each.links):
                found = self._find(formula, equations.references(formula), page)
                equations.refer(formula, {id: each.number for id, each in found.items()})

    def previewed(self, page: Page) -> list[Target]:
        """Return what a page refers to, but for the Exhibits that it shows itself."""
        parts, numbering = self._site.parts_on(page), self._numbering
        found = [each for part in parts for each in self.targets.get(part, {}).values()]
        for id in (each.id for each in parts if isinstance(each, Ref) and each.noun):
            home = numbering.homes[id]
            placed = next(each for each in home.document.all(Placement) if each.id == id)
            found.append(Target(home, placed, id, numbering.labels[id], numbering.numbers[id]))
        shown = {each.id for each in page.document.all(Placement)}
        return [
            each
            for each in dict.fromkeys(found)
            if not (isinstance(each.part, Placement) and each.anchor in shown)
        ]

    def _find(self, part: Part, ids: list[str], page: Page | None) -> dict[str, Target]:
        found = self.targets[part] = {}
        for id in ids:
            match self._candidates(id, page):
                case [target]:
                    found[id] = target
                case []:
                    self.problems += self._unknown(part, id)
                case several:
                    self.problems.append(self._ambiguous(part, id, several))
        return found

    def _candidates(self, id: str, page: Page | None) -> list[Target]:
        """An id that was given comes before a heading's, and then the page's own before others."""
        name, _, id = id.rpartition("#")
        found = [each for each in self._by_id.get(id, ()) if name in ("", each.page.name)]
        found = [each for each in found if not isinstance(each.part, Element)] or found
        found = [each for each in found if each.page is page] or found
        return found[:1] if all(isinstance(each.part, Placement) for each in found) else found

    @cached_property
    def _by_id(self) -> dict[str, list[Target]]:
        found: dict[str, list[Target]] = {}
        for page in self._site.pages.values():
            for part in page.document.parts:
                for id, target in self._named(page, part):
                    found.setdefault(id, []).append(target)
        return found

    def _named(self, page: Page, part: Part) -> Iterator[tuple[str, Target]]:
        numbering = self._numbering
        match part:
            case Element(attributes={"id": id}) if part.tag in HEADINGS:
                title = text_of(part.children, numbering.labels, readable=True).strip()
                yield id, Target(page, part, id, title, title)
            case Titled(id=id) | Exercise(id=id) if id:
                number = numbering.numbers[part]
                yield id, Target(page, part, numbering.anchors[part], numbering.label(part), number)
            case Placement(id=id):
                yield id, Target(page, part, id, numbering.labels[id], numbering.numbers[id])
            case Formula() if part.anchors:
                for id, number in equations.numbers(part).items():
                    yield id, Target(page, part, id, f"{say('Equation')} ({number})", number)

    def _unknown(self, part: Part, id: str) -> Iterator[Problem]:
        site, given = self._site, rf"""(?:id\s*=\s*["']?|\\label\{{){re.escape(id)}(?![\w-])"""
        # What failed may be what has the id.
        if not site.failures() and not any(
            page.document.problems and re.search(given, page.source) for page in site.pages.values()
        ):
            known = [*self._by_id, *site.exhibits]
            yield part.problem(f"nothing has the id '{id}'", suggestion(id, known))

    @staticmethod
    def _ambiguous(part: Part, id: str, several: list[Target]) -> Problem:
        places = [f"{e.label} in {e.page.name}" for e in several[:3]] + ["more"] * (
            len(several) > 3
        )
        fix = "Give them different ids"
        if len({each.page for each in several}) > 1 and isinstance(part, Ref):
            fix += f', or name the page: ref("{several[0].page.name}#{id}")'
        return part.problem(f"the id '{id}' could mean {listed(places)}", f"{fix}.")
