"""`show` places an Exhibit, as a fragment that a Jinja template writes."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

from markupsafe import Markup

from site_tools.content.exhibits import Exhibit, Figure, Table
from site_tools.core.numbers import Number
from site_tools.core.problems import ProblemError, refusal, suggestion
from site_tools.pages.placeholders import Insert
from site_tools.pages.presented import Presented, presented
from site_tools.pages.scope import Scope
from site_tools.pages.site import Feature, Output, Page, Site
from site_tools.pages.templates import macros, render
from site_tools.pages.values import Value
from site_tools.publish.prose.references import Cite, check_citation

PIXELS_PER_INCH = 96


class Cell(NamedTuple):
    html: Markup
    numeric: bool = False
    pad: str = ""  # invisible characters that bring its decimal point into line


def exhibit_id(site: Site, wanted: Any) -> str:
    """Return the id of the Exhibit that a page means, given the Exhibit itself or its id."""
    examples = site.examples
    id = wanted.id if isinstance(wanted, Exhibit) else wanted
    if not isinstance(id, str):
        raise refusal("this is not a Table or a Figure", "Name one that an example returns.")
    if id not in examples.exhibits:
        if examples.unloaded or any(each.results is None for each in examples.all.values()):
            raise ProblemError  # the example that failed may be the one that makes it
        raise refusal(f"no Table or Figure has the id '{id}'", suggestion(id, examples.exhibits))
    return id


def show(scope: Scope, exhibit: Any) -> Insert:
    site, page = scope.site, scope.page
    if page is None:
        raise refusal("a caption cannot show an Exhibit", "Show it in the page.")
    id = exhibit_id(site, exhibit)
    if (page, id) in site.shared(placed):
        raise refusal(f"this page shows '{id}' twice", "Refer to it with ref(…).")
    site.shared(placed).add((page, id))
    found = site.shared(presented)[id]
    if found.home is None:
        counts = site.shared(_counts)
        counts[found.exhibit.kind] += 1
        found.home, found.number = page, counts[found.exhibit.kind]
        site.shown[found.exhibit.id] = found
    for citation in found.credits:
        check_citation(site, citation.key)
    return Fragment(found)


def placed(site: Site) -> set[tuple[Page, str]]:
    """Which page shows which id. Call it through `site.shared`."""
    return set()


def _counts(site: Site) -> Counter[str]:
    return Counter()


def fragments(site: Site) -> dict[str, str]:
    """Each shown Exhibit's fragment, as its first page placed it. Call it through `site.shared`."""
    return {}


@dataclass(eq=False)
class Fragment(Insert):
    presented: Presented
    block = True

    def plain(self) -> str:
        return f"{self.presented.label}. {self.presented.caption.plain()}"

    def html(self, out: Output) -> str:
        shown, exhibit = self.presented, self.presented.exhibit
        out.exhibits.append(shown)
        out.examples[shown.example.name] = shown.example
        credits = [Markup(Cite(out.site, each).html(out)) for each in shown.credits]
        text = render(
            f"{exhibit.kind.lower()}.fragment.md",
            id=exhibit.id,
            label=shown.label,
            group=out.group(out.site.publication.keys_of(exhibit)),
            caption=Markup(shown.caption.html(out)),
            credit=macros("references.html").credit(credits),
            under=Markup("".join(hook(out, shown) for hook in out.site.hooks("under_exhibit"))),
            **BODIES[exhibit.kind](shown, exhibit, out),
        )
        if out.page is shown.home:
            out.site.shared(fragments)[exhibit.id] = text
        return text


def _figure(shown: Presented, figure: Figure, out: Output) -> dict[str, Any]:
    width, height = (round(inches * PIXELS_PER_INCH) for inches in figure.size)
    return {
        "source": out.link(f"{figure.folder}/{figure.id}.svg"),
        "alt": shown.alt.plain() if shown.alt else "",
        "width": width,
        "height": height,
    }


def _fraction(cell: Insert) -> str | None:
    """Return a number's decimal point and decimals, or None if the cell is not a number."""
    if not isinstance(cell, Value) or not isinstance(cell.shown.node, Number):
        return None
    found = re.search(r"\.\d+", cell.shown.text)
    return found[0] if found else ""


def _table(shown: Presented, table: Table, out: Output) -> dict[str, Any]:
    fractions = [[None, *map(_fraction, row[1:])] for row in shown.rows]
    columns = [
        [row[at] for row in fractions if row[at] is not None] for at in range(len(shown.header))
    ]
    longest = [max((each or "" for each in column), key=len, default="") for column in columns]

    def cell(insert: Insert, column: int, fraction: str | None) -> Cell:
        numeric = fraction is not None or (bool(columns[column]) and len(insert.plain()) == 1)
        pad = re.sub(r"\d", "0", longest[column][len(fraction or "") :])
        return Cell(Markup(insert.html(out)), numeric, pad)

    return {
        "groups": [(Cell(Markup(each.html(out))), span) for each, span in shown.groups],
        "header": [
            Cell(Markup(each.html(out)), bool(columns[at])) for at, each in enumerate(shown.header)
        ],
        "rows": [
            [cell(each, at, found[at]) for at, each in enumerate(row)]
            for row, found in zip(shown.rows, fractions, strict=True)
        ],
        "totals": table.totals,
    }


# What each kind of Exhibit hands to its template, templates/<kind>.fragment.md
BODIES: dict[str, Any] = {Table.kind: _table, Figure.kind: _figure}


def _check_all(site: Site) -> None:
    for each in site.shared(presented).values():
        site.problems += each.problems


def _add_drawings(site: Site) -> None:
    for figure in site.examples.exhibits.values():
        if not isinstance(figure, Figure):
            continue
        try:
            files = site.drawings.files(figure)
        except ProblemError as error:
            site.problems += error.problems
            continue
        if figure.id in site.shown:
            site.problems += site.drawings.warnings(figure)
            site.files |= {f"{figure.folder}/{figure.id}.{name}": files[name] for name in files}


FEATURE = Feature(order=10, directives={"show": show}, expanded=_check_all, after=_add_drawings)
