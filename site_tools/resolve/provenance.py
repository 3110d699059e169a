"""The box "What was run": the code and data behind a page, and what its author declares."""

from dataclasses import dataclass, field
from pathlib import Path

from site_tools.compute.examples import Example
from site_tools.compute.loading.imports import imported
from site_tools.compute.recording.corpora import CorpusRevision
from site_tools.compute.recording.record_format import Record
from site_tools.core.files import relative
from site_tools.core.problems import Problem
from site_tools.document.site import Page, Site
from site_tools.resolve.numbering import Numbering


@dataclass
class Used:
    """Everything that some results rest on."""

    code: set[str] = field(default_factory=set)
    data: set[str] = field(default_factory=set)
    corpora: set[CorpusRevision] = field(default_factory=set)
    records: set[tuple[str, str]] = field(default_factory=set)  # file, and version of Python

    def add(self, other: "Used") -> None:
        for name, found in vars(other).items():
            getattr(self, name).update(found)

    def add_record(self, record: Record, record_file: str) -> None:
        self.data.update(record.files)
        self.corpora.update(record.corpora)
        if record_file:
            self.records.add((record_file, record.python))

    def add_imports(self, site: Site, text: str, package: str = "") -> None:
        modules = site.examples.modules
        for name in imported(modules, text, package):
            self.code.add(modules.file(name))
            self.data.update(modules.reads[name])


@dataclass
class Box:
    """What one page says under "What was run"."""

    used: Used
    cells: int  # whose code is shown
    invented: list[str]
    unchecked: list[str]

    @property
    def unfolded(self) -> bool:
        return bool(self.cells or self.used.corpora or self.invented or self.unchecked)


class Provenance:
    def __init__(self, site: Site, numbering: Numbering) -> None:
        self._site, self._numbering = site, numbering
        self._known: dict[Example, Used] = {}
        for page in site.pages.values():
            if page.results and (script := page.script) and script.record:
                used = self._known[page.results.example] = Used()
                used.add_imports(site, "".join(script.python[e.position] for e in page.executed))
                used.add_record(script.record, script.record_file if script.record.corpora else "")
                used.data = {path for path in used.data if _is_own_file(site, path)}
        self.pages = {page: box for page in site.pages.values() if (box := self._box(page))}

    def of(self, example: Example) -> Used:
        site, known = self._site, self._known
        if example not in known:
            modules, module = site.examples.modules, example.function.__module__
            reads = example.reads | modules.reads.get(module, {})
            used = Used({example.file}, set(reads))
            text = modules.texts.get(modules.paths.get(module, ""), "")
            used.add_imports(site, text, module.rpartition(".")[0])
            for path, corpus in site.examples.shelf.taken.items():  # read by the example itself
                if relative(path, modules.root) in used.data:
                    used.data.remove(relative(path, modules.root))
                    used.corpora.add(corpus)
            for work, record in example.records:
                used.add_record(record, work.record_file)
            known[example] = used
            for other in example.calls:
                used.add(self.of(other))
            used.data = {path for path in used.data if _is_own_file(site, path)}
        return known[example]

    def _box(self, page: Page) -> Box | None:
        exhibits = self._site.exhibits_on(page)
        documents = (page.document, *(document for each in exhibits for document in each.documents))
        documents += tuple(self._numbering.listed_on(page))
        examples = {each for document in documents for each in document.examples.values()}
        examples |= {each.example for each in exhibits}
        examples |= {page.results.example} if page.results else set()
        used = Used()
        for example in examples:
            used.add(self.of(example))
        box = Box(used, len(page.executed), page.listed("invented"), page.listed("unchecked"))
        return box if used != Used() or box.unfolded else None


def _is_own_file(site: Site, path: str) -> bool:
    """Libraries read their settings, and code looks for files that are not there."""
    file = site.course.root / path
    is_inside = not (Path(path).is_absolute() or path.startswith("../"))
    return is_inside and file not in site.examples.shelf.taken and file.is_file()


def check_records(site: Site) -> list[Problem]:
    """A build puts an outdated record right, and a command that writes nothing cannot."""
    return [] if site.course.writes else site.examples.records.outdated
