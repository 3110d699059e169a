"""What a page needs in order to follow a reader's edits must be there, and fit."""

from collections.abc import Iterator

from site_tools.compute.examples import Examples
from site_tools.core import limits
from site_tools.core.numbers import Node, beneath, inputs
from site_tools.core.operations import listed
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
        stuck = [each for each in needed if each[1].editable and not publication.opens(each[1])]
        for part, node in {(p.file, p.line): (p, n) for p, n in reversed(stuck)}.values():
            yield _cannot_follow(site.examples, part, node, publication.needs(node))
        yield from _check_size(site, page, [node for _, node in needed], publication)
    yield from _check_inputs(site, everywhere)


def _cannot_follow(examples: Examples, part: Part, node: Node, needs: list[Node]) -> Problem:
    """The first fix is the one that publishes least."""
    value = getattr(part, "name", "") or examples.names.get(id(node), "a value here")
    first = needs[0] if needs else node
    name = examples.names.get(id(first), "") if needs else ""
    tables = sorted({each.source.file for each in inputs(needs or [node]) if each.source.column})
    files = listed(tables or _files_behind(examples, first, node))
    is_private = node.access == Access.PRIVATE
    fix = "Compute a result for the whole group first, such as the mean, and show it on the page."
    is_cell = bool(first.input and first.input.source.column)
    if name and len(set(map(id, needs))) == 1 and not is_cell:
        wanted = name
        fix = f"If it gives nobody away, show it on the page: {{{{ {name} }}}}."
    else:
        wanted = f"values such as {name}" if name and not is_private else "values"
    if not is_private:
        fix += (
            f" Only if anyone may see all of {files}, read it with public=True."
            if tables
            else " A number that anyone may see can be a parameter."
        )
    source = f"the private file {files}" if is_private else files
    message = f"{value} cannot follow a reader's edits: it needs {wanted} from {source}"
    return part.problem(f"{message}, which no page shows", fix, warning=not is_private)


def _files_behind(examples: Examples, *nodes: Node) -> list[str]:
    """A plain number has no Source, so name what the example that holds it has read."""
    wanted = set(map(id, nodes))
    for example in (*examples.all.values(), *examples.pages):
        if example.taken.data and not wanted.isdisjoint(map(id, beneath(example.nodes))):
            tables = [each.file for each in example.taken.tables if each.access]
            return sorted({*example.data_files, *tables}) or [example.file]
    return ["the course's data"]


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
    for node in beneath(nodes, lambda node: node.editable or node.is_cited):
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
