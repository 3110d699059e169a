"""The box "What was run": the code and data behind a page, and what its author declares."""

from dataclasses import dataclass, field
from pathlib import Path

from site_tools.compute.examples import Example
from site_tools.compute.loading.imports import imported
from site_tools.compute.recording.corpora import CorpusRevision
from site_tools.compute.recording.record_format import Record
from site_tools.core.files import relative
from site_tools.pages.site import Feature, Output, Page, Site
from site_tools.pages.templates import macros
from site_tools.publish.code.snippet_files import download_links
from site_tools.publish.code.snippets import scripts
from site_tools.publish.wiki.front_matter import names, words

DECLARED = ("invented", "unchecked")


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


def _by_example(site: Site) -> dict[Example, Used]:
    return {}


def used_by(site: Site, example: Example) -> Used:
    known = site.shared(_by_example)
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
            used.add(used_by(site, other))
        used.data = {path for path in used.data if _is_own_file(site, path)}
    return known[example]


def _is_own_file(site: Site, path: str) -> bool:
    """Libraries read their settings, and code looks for files that are not there."""
    file = site.course.root / path
    is_inside = not (Path(path).is_absolute() or path.startswith("../"))
    return is_inside and file not in site.examples.shelf.taken and file.is_file()


def _declared(site: Site, page: Page, key: str) -> list[str]:
    """Return a list from the front matter. One sentence stays whole, commas and all."""
    if isinstance(page.meta.get(key), str):
        return [words(site, page, key)]
    return [entry.text for entry in names(site, page, key)]


def _box(out: Output) -> str:
    site, page = out.site, out.page
    script = site.shared(scripts).get(page)
    script = script if script and script.record and script.shown else None
    declared = {key: _declared(site, page, key) for key in DECLARED}
    if not (out.examples or script or any(declared.values())):
        return ""
    used = Used()
    if script and script.record:
        used.add_imports(site, "".join(script.snippets[at].code for at in sorted(script.shown)))
        used.add_record(script.record, script.record_file if script.record.corpora else "")
        used.data = {path for path in used.data if _is_own_file(site, path)}
    for example in out.examples.values():
        used.add(used_by(site, example))
    unfolded = bool(script or used.corpora or any(declared.values()))
    if unfolded:
        page.sections.append(("what-was-run", "What was run"))
    return str(
        macros("provenance.html").box(
            unfolded,
            snippets=len(script.shown) if script else 0,
            links=download_links(out) if script else None,
            code=sorted(used.code),
            data=sorted(used.data),
            corpora=sorted(used.corpora),
            records=sorted({file for file, _ in used.records}),
            pythons=sorted({python for _, python in used.records}),
            **declared,
        )
    )


def _verify(site: Site) -> None:
    if not site.course.writes:
        site.problems += site.examples.records.outdated


FEATURE = Feature(order=70, bottom=_box, after=_verify)
