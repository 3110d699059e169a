"""What a page needs in order to follow a reader's edits must be there, and fit."""

from collections.abc import Iterator

from site_tools.core import limits
from site_tools.core.numbers import Node, beneath
from site_tools.core.problems import Problem
from site_tools.core.sources import Access, Source
from site_tools.document.parts import Original, Part
from site_tools.document.site import Page, Site
from site_tools.resolve.numbering import check_cited
from site_tools.resolve.publication.values import Publication


def check_edits(site: Site, publication: Publication) -> Iterator[Problem]:
    everywhere: list[Node] = []
    for page in site.pages.values():
        needed = [(part, node) for part in site.parts_on(page) for node in part.nodes()]
        everywhere += (node for _, node in needed)
        for part, node in needed:
            if node.editable and not publication.opens(node):
                yield _cannot_follow(part, node)
        yield from _check_size(site, page, [node for _, node in needed], publication)
    yield from _check_inputs(site, everywhere)


def _cannot_follow(part: Part, node: Node) -> Problem:
    if node.access == Access.PRIVATE:
        return part.problem(
            "to follow a reader's edits, the page would carry values from a private file",
            "Combine editable inputs only with results that the page displays.",
        )
    return part.problem(
        "a value here cannot follow a reader's edits, for it needs data that no page shows",
        "Display that data, make it a parameter, or pass public=True to read_table.",
        warning=True,
    )


def _check_size(
    site: Site, page: Page, nodes: list[Node], publication: Publication
) -> Iterator[Problem]:
    marked = (publication.keys_of(each.exhibit) for each in site.exhibits_on(page))
    keys = publication.keys_behind(nodes).union(
        *marked, *(each.keys for each in page.document.all(Original))
    )
    if len(keys) > (most := limits.EDITABLE_INPUTS):
        message = f"this page depends on {len(keys):,} editable inputs, and the limit is {most:,}"
        fix = "Pass editable= only for the cells that an editor offers."
        yield Problem(page.file, 1, message, fix)


def _check_inputs(site: Site, nodes: list[Node]) -> Iterator[Problem]:
    first_uses: dict[str, tuple[object, Source]] = {}
    cited = set()
    for node in beneath(nodes):
        if (given := node.input) is None:
            continue
        source = given.source
        if source.citation and (source.file, source.citation.key) not in cited:
            cited.add((source.file, source.citation.key))
            yield from check_cited(site, source.citation.key, source.file, source.line)
        if given.range:
            first, origin = first_uses.setdefault(given.key, (node.value, source))
            if first != node.value:
                clash = f"'{given.key}' also names the editable input at {origin}"
                fix = "Give this one another name, or use the other."
                yield Problem(source.file, source.line, f"{clash}, so one edit would set both", fix)
