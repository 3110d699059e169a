"""Every format in which an Exhibit can be had, for the site and for `workings export`."""

from collections.abc import Callable
from functools import partial

from site_tools.compute.course import FIGURE_FORMATS
from site_tools.content.exhibits import Exhibit, Figure
from site_tools.pages.presented import Presented
from site_tools.pages.site import Site
from site_tools.publish.exports.citations import reference
from site_tools.publish.exports.editions import FORMAT
from site_tools.publish.exports.pictures import credited
from site_tools.publish.exports.snapshots import as_json, published_record, snapshot
from site_tools.publish.exports.tables import as_csv, as_latex, as_markdown

TABLE_FORMATS = ("csv", "tex", "md", "json", "bib")
WITH_CAPTION = ("tex", "md", "json", "bib")


def formats(exhibit: Exhibit, pictures: tuple[str, ...] = FIGURE_FORMATS) -> tuple[str, ...]:
    return (*pictures, "json", "bib") if isinstance(exhibit, Figure) else TABLE_FORMATS


def address(exhibit: Exhibit, format: str) -> str:
    return f"{exhibit.folder}/{exhibit.id}.{format}"


def _json(site: Site, shown: Presented) -> bytes:
    source = reference(site, shown).source
    return as_json({"format": FORMAT, "source": source} | published_record(site, shown))


def _bibtex(site: Site, shown: Presented) -> bytes:
    return reference(site, shown).bibtex.encode()


WRITERS: dict[str, Callable[[Site, Presented], bytes]] = {
    "csv": as_csv,
    "tex": as_latex,
    "md": as_markdown,
    "json": _json,
    "bib": _bibtex,
}


def download(site: Site, shown: Presented, format: str) -> bytes:
    if format in FIGURE_FORMATS and isinstance(shown.exhibit, Figure):
        picture = site.drawings.files(shown.exhibit)[format]
        return credited(picture, format, snapshot(site, shown).credit, site.examples.store)
    return WRITERS[format](site, shown)


def add_downloads(site: Site) -> None:
    for shown in site.shown.values():
        for format in formats(shown.exhibit, site.drawings.formats):
            site.files[address(shown.exhibit, format)] = partial(download, site, shown, format)
