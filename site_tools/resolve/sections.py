"""The sections that are added below a page."""

from typing import NamedTuple

from site_tools.document.parts import Element
from site_tools.document.site import Page, Site
from site_tools.document.works import Work
from site_tools.resolve.provenance import Provenance


class Sections(NamedTuple):
    """The anchor of each, or "" if the page does not have it."""

    connections: str
    references: str
    provenance: str
    works: list[str]  # those of the entries in its references


def sections(
    site: Site, cited: dict[Page, list[Work]], provenance: Provenance
) -> dict[Page, Sections]:
    return {
        page: Sections(
            _unused("connections", page) if page.is_concept else "",
            "references" if cited[page] else "",
            "what-was-run" if page in provenance.pages else "",
            [f"ref-{work.key}" for work in cited[page]],
        )
        for page in site.pages.values()
    }


def _unused(anchor: str, page: Page) -> str:
    taken = any(each.attributes.get("id") == anchor for each in page.document.all(Element))
    return f"wk-{anchor}" if taken else anchor
