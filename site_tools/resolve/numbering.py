"""The numbers of Exhibits and exercises, and the checks of what places or names an Exhibit."""

from collections import Counter
from collections.abc import Iterator

from site_tools.core.language import say
from site_tools.core.problems import Problem, ProblemError
from site_tools.document.parts import Container, Element, Exercise, ExhibitList, Placement, Ref
from site_tools.document.site import Document, Page, Site
from site_tools.document.text import text_of


class Numbering:
    def __init__(self, site: Site) -> None:
        self.homes: dict[str, Page] = {}  # the first page that shows each id, in reading order
        self.labels: dict[str, str] = {}  # as in "Table 3"
        self.exercises: dict[Container, int] = {}
        counts: Counter[str] = Counter()
        for page in site.pages.values():
            for each in site.exhibits_on(page):
                if each.id not in self.homes:
                    counts[kind := each.exhibit.kind] += 1
                    self.homes[each.id], self.labels[each.id] = page, f"{say(kind)} {counts[kind]}"
            self.exercises |= {each: at for at, each in enumerate(page.document.all(Exercise), 1)}
        self._captions = [site.exhibits[id].caption for id in self.homes]

    def listed_on(self, page: Page) -> list[Document]:
        """Return the captions that a page has in a list of all Exhibits."""
        return self._captions if page.document.all(ExhibitList) else []

    def exercise_title(self, exercise: Container) -> str:
        assert isinstance(exercise, Exercise)
        return f"{say('Exercise')} {self.exercises[exercise]}. {exercise.title}".rstrip()


def titles(site: Site, numbering: Numbering) -> dict[Page, str]:
    """Return each page's title as a reader sees it, without markup."""

    def title(page: Page) -> str:
        elements = () if "title" in page.meta else page.document.parts
        first = next((e for e in elements if isinstance(e, Element) and e.tag == "h1"), None)
        return text_of([first], numbering.labels).strip() if first else page.title

    return {page: title(page) for page in site.pages.values()}


def check_exhibits(site: Site, numbering: Numbering) -> Iterator[Problem]:
    for page in site.pages.values():
        seen = set()
        for each in page.document.all(Placement):
            if each.id in seen:
                yield each.problem(f"this page shows '{each.id}' twice", "Refer to it with ref(…).")
            seen.add(each.id)
            for citation in site.exhibits[each.id].credits:
                yield from check_cited(site, citation.key, each.file, each.line)
    for document in site.documents():
        for ref in document.all(Ref):
            if ref.id not in numbering.homes:
                message = f"no page shows '{ref.id}', so there is nothing to refer to"
                yield ref.problem(message, f'Place it with {{{{ show("{ref.id}") }}}}.')


def check_cited(site: Site, key: str, file: str, line: int) -> list[Problem]:
    try:
        site.works[key]
    except ProblemError as error:
        return [each.at(file, line) for each in error.problems]
    return []
