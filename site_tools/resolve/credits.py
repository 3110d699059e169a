"""The works that each page cites, and the credit for an Exhibit's data."""

from collections.abc import Iterator

from site_tools.core.numbers import inputs
from site_tools.document.parts import Cite, Part, Value
from site_tools.document.site import ExhibitText, Page, Site
from site_tools.document.works import Work
from site_tools.resolve.numbering import Numbering
from site_tools.resolve.provenance import Provenance


def cited_works(site: Site, numbering: Numbering) -> dict[Page, list[Work]]:
    def works(page: Page) -> list[Work]:
        parts = site.parts_on(page)
        parts += (part for caption in numbering.listed_on(page) for part in caption.parts)
        keys = {key for part in parts if (key := _key(part))}
        keys |= {citation.key for each in site.exhibits_on(page) for citation in each.credits}
        found = [site.works[key] for key in keys if key in site.works]
        return sorted(found, key=lambda work: work.position)

    return {page: works(page) for page in site.pages.values()}


def _key(part: Part) -> str:
    if isinstance(part, Value) and (given := part.shown.node.input) and given.source.citation:
        return given.source.citation.key if given.source.kind == "quoted" else ""
    return part.citation.key if isinstance(part, Cite) else ""


def credit(site: Site, provenance: Provenance, shown: ExhibitText) -> str:
    """Return it in full, since a file travels without its page's references."""
    return "; ".join(dict.fromkeys((*_works(site, shown), *_corpora(provenance, shown))))


def _works(site: Site, shown: ExhibitText) -> Iterator[str]:
    for key in dict.fromkeys(each.key for each in shown.credits if each.key in site.works):
        places = sorted(each.place for each in shown.credits if each.key == key and each.place)
        work = site.works[key]
        yield ", ".join(filter(None, dict.fromkeys((work.cited(", ".join(places)), work.title))))


def _corpora(provenance: Provenance, shown: ExhibitText) -> list[str]:
    """Only numbers know their Sources, so an Exhibit of words credits all its example's corpora."""
    corpora = sorted(each for each in provenance.of(shown.example).corpora if each.credit)
    sources = {each.source for each in inputs(shown.exhibit.nodes())} if corpora else set()
    measured = [each for each in corpora if any(str(each) in source.note for source in sources)]
    if measured or any(source.column for source in sources):  # a column is a data file's
        corpora = measured
    return [f"{each.title or each.name} ({each.credit})" for each in corpora]
