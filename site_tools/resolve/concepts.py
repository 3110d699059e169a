"""The concepts of a course: what they are called, and which must be known before which."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from pathlib import PurePosixPath

from site_tools.core.problems import Problem, ProblemError, refusal, suggestion
from site_tools.document.parts import ConceptIndex, ConceptLink
from site_tools.document.site import CONCEPTS, Page, Site

LONGEST_CYCLE_SHOWN = 8


def folded(name: str) -> str:
    """Return a name without its case, emphasis and hyphens, which never tell two apart."""
    name = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    return " ".join(re.sub(r"[-_‐–]", " ", re.sub(r"[*`]", "", name)).split())


class Concepts:
    def __init__(self, site: Site) -> None:
        pages = site.pages.values()
        self.problems: list[Problem] = []  # of prerequisites
        concepts = [page for page in pages if page.is_concept]
        self._spellings = [name for page in concepts for name in self._names(page)]
        self._by_name = _index((page, self._names(page)) for page in concepts)
        self._by_file = _index(
            (page, (PurePosixPath(page.name).stem, page.name)) for page in concepts
        )
        self._fixes: dict[str, str] = {}

        self.requires = {page: self._prerequisites(page) for page in pages}  # each with its line
        self.depth: dict[Page, int] = {}  # of every concept, each after its prerequisites
        for page in self._in_order(concepts):
            self.depth[page] = max(
                (self.depth[each] + 1 for each in self.requires[page]), default=0
            )
        linked = {each.name for document in site.documents() for each in document.all(ConceptLink)}
        self.targets = {name: found[0] for name in linked if len(found := self._named(name)) == 1}
        self.required_by: dict[Page, list[Page]] = {page: [] for page in pages}
        for page in pages:
            for prerequisite in self.requires[page]:
                self.required_by[prerequisite].append(page)

    def keywords(self, page: Page) -> list[str]:
        """Return more words that search finds a page by. It would count its title's twice."""
        title = f" {folded(page.title)} "
        return [name for name in page.listed("aliases") if f" {folded(name)} " not in title]

    def _named(self, name: str) -> list[Page]:
        return self._by_name.get(folded(name)) or self._by_file.get(folded(name), [])

    def find(self, name: str) -> Page:
        """Return the concept with this title or alias, or else with this file name."""
        if not (found := self._named(name)):
            raise refusal(f"no concept is called '{name}'", self._fix(name))
        if len(found) > 1:
            raise refusal(
                f"'{name}' is ambiguous: it names {' and '.join(page.file for page in found)}",
                f"Use a name that only one of them has, such as '{found[0].name}'.",
            )
        return found[0]

    def _names(self, page: Page) -> list[str]:
        return [page.title, *page.listed("aliases")]

    def _fix(self, name: str) -> str:
        if name not in self._fixes:
            add = f"Write a page for it in docs/{CONCEPTS}, or add it to the aliases of one."
            near = suggestion(name, self._spellings)
            self._fixes[name] = near if near.startswith("Did") else add
        return self._fixes[name]

    def _prerequisites(self, page: Page) -> dict[Page, int]:
        found: dict[Page, int] = {}
        for name, line in page.entries.get("requires", ()):
            try:
                found.setdefault(self.find(name), line)
            except ProblemError as error:
                self.problems += [each.at(page.file, line) for each in error.problems]
        return found

    def _in_order(self, concepts: list[Page]) -> Iterator[Page]:
        """Yield the concepts in reading order, as far as their prerequisites allow."""
        positions = {page: at for at, page in enumerate(concepts)}
        while True:
            sorter = TopologicalSorter({page: self.requires[page] for page in concepts})
            try:
                sorter.prepare()
                break
            except CycleError as error:
                self._break_cycle(error.args[1][:0:-1], positions)
        ready: list[int] = []
        while sorter.is_active():
            for page in sorter.get_ready():
                heappush(ready, positions[page])
            sorter.done(page := concepts[heappop(ready)])
            yield page

    def _break_cycle(self, cycle: list[Page], positions: dict[Page, int]) -> None:
        """Each page requires the next. The one that leads back to the earliest is blamed."""
        start = cycle.index(min(cycle, key=positions.__getitem__))
        cycle = cycle[start:] + cycle[:start]
        page, titles = cycle[-1], [each.title for each in cycle[:LONGEST_CYCLE_SHOWN]]
        if len(cycle) > LONGEST_CYCLE_SHOWN:
            titles += ["…", page.title]
        message = f"a cycle of prerequisites: {' → '.join([page.title, *titles])}"
        fix = f"Remove '{titles[0]}' from this page's requires, or another step of the cycle."
        self.problems.append(Problem(page.file, self.requires[page].pop(cycle[0]), message, fix))


def _index(named: Iterable[tuple[Page, Iterable[str]]]) -> dict[str, list[Page]]:
    index: dict[str, list[Page]] = {}
    for page, names in named:
        for name in dict.fromkeys(map(folded, names)):
            index.setdefault(name, []).append(page)
    return index


def check_concept_links(site: Site, concepts: Concepts) -> Iterator[Problem]:
    yield from concepts.problems
    for document in site.documents():
        for link in document.all(ConceptLink):
            try:
                concepts.find(link.name)
            except ProblemError as error:
                yield from (each.at(link.file, link.line) for each in error.problems)
        for index in document.all(ConceptIndex) if not concepts.depth else ():
            yield index.problem(
                "there are no concepts to list", f"Write a page in docs/{CONCEPTS}."
            )
