"""Each Exhibit of each edition as a page that needs no other file, and a list of them all."""

from base64 import b64encode
from functools import partial

from markupsafe import Markup, escape

from site_tools.pages.site import Site
from site_tools.pages.templates import render
from site_tools.publish.assets import FOLDER as ASSETS
from site_tools.publish.exhibits.show import PIXELS_PER_INCH
from site_tools.publish.exports.changes import is_unchanged
from site_tools.publish.exports.citations import frozen_reference
from site_tools.publish.exports.editions import FOLDER, FORMAT, Edition, editions
from site_tools.publish.exports.pictures import credited
from site_tools.publish.exports.snapshots import as_json


def note_characters(site: Site) -> None:
    """The maths font must also have what only old editions use."""
    for edition in site.shared(editions):
        for frozen in edition.exhibits.values():
            site.characters.update(
                *(html for html in map(str, frozen.html.values()) if "<math" in html)
            )


def add_frozen_pages(site: Site) -> None:
    for edition in site.shared(editions):
        for id, frozen in edition.exhibits.items():
            site.files[edition.address(id)] = partial(_page, site, edition, id)
            site.files[edition.address(id, "json")] = partial(_json, site, edition, id)
            if frozen.svg:
                svg = credited(frozen.svg, "svg", frozen.snapshot.credit, site.examples.store)
                site.files[edition.address(id, "svg")] = svg
    if site.shared(editions) and f"{FOLDER}/index.md" not in site.pages:
        site.files[f"{FOLDER}/index.html"] = partial(_index, site)


def _json(site: Site, edition: Edition, id: str) -> bytes:
    cited = frozen_reference(site, edition, id)
    return as_json({"format": FORMAT, "source": cited.source} | cited.snapshot.record())


def _first_page(site: Site) -> str:
    return next((page.url for page in site.pages.values()), "")


def _page(site: Site, edition: Edition, id: str) -> bytes:
    frozen, current = edition.exhibits[id], site.shown.get(id)

    def html(text: str, *place: object) -> Markup:
        return Markup(frozen.html.get(".".join(map(str, place))) or escape(text))

    return render(
        "exports/frozen.html",
        edition=edition,
        snapshot=frozen.snapshot,
        html=html,
        svg=b64encode(frozen.svg).decode(),
        pixels=[round(inches * PIXELS_PER_INCH) for inches in frozen.snapshot.size],
        cited=frozen_reference(site, edition, id),
        current=current and current.home and f"{current.home.url}#{id}",
        unchanged=current and is_unchanged(site, frozen, current),
        home=_first_page(site),
        font=f"../../{ASSETS}/maths.woff2" if "<math" in str(frozen.html) else "",
    ).encode()


def _index(site: Site) -> bytes:
    return render(
        "exports/editions.html",
        title=site.course.title,
        editions=site.shared(editions)[::-1],
        home=_first_page(site),
    ).encode()
