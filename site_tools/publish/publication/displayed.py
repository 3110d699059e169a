"""What a site displays, and the Problems if some of that is private."""

from collections.abc import Iterator

from site_tools.content.exhibits import Figure
from site_tools.content.formats import Shown
from site_tools.core.numbers import Node
from site_tools.core.problems import Problem, ProblemError
from site_tools.core.sources import Access
from site_tools.pages.maths import Formula
from site_tools.pages.passages import Passage
from site_tools.pages.placeholders import Insert
from site_tools.pages.site import Feature, Site
from site_tools.pages.values import Series, Text, Value, Written
from site_tools.publish.exhibits.show import Fragment
from site_tools.publish.publication.values import Publication
from site_tools.publish.reader.answers import Answer
from site_tools.publish.reader.editor import Editor

Place = tuple[str, int]


def _shown(insert: Insert, place: Place) -> Iterator[tuple[Node | str, Place]]:
    parts: list[Insert] = []
    match insert:
        case Value(shown=shown):
            yield shown.node, place
            if isinstance(shown.node.value, str):
                yield shown.text, place
        case Text():
            yield insert.text, place
        case Written():
            parts = [Value(each) for each in insert.notation.tokens if isinstance(each, Shown)]
        case Formula():
            parts = [*insert.values]
        case Series():
            parts = [*insert.parts]
        case Passage():
            for each, line in zip(insert.inserts, insert.lines, strict=True):
                yield from _shown(each, (insert.file, line))
        case Fragment(presented=found):
            place = found.exhibit.file, found.exhibit.line
            parts = [found.caption, found.alt or Insert(), *(each for each, _ in found.groups)]
            parts += [cell for row in (found.header, *found.rows) for cell in row]
        case Editor():
            bars = (bar for chart in insert.charts.values() for bar in chart)
            parts = [each for bar in bars for each in (Text(bar.label), bar.value, bar.place)]
        case Answer():
            yield from ((each, place) for each in (insert.node, *insert.slips.values()))
    for part in parts:
        yield from _shown(part, place)


def _publish(site: Site) -> None:
    shown = [each for page in site.pages.values() for each in _shown(page.passage, (page.file, 1))]
    texts = [(each, place) for each, place in shown if isinstance(each, str)]
    site.publication = Publication(
        site.examples,
        [each for each, _ in shown if isinstance(each, Node)],
        [*(each for each, _ in texts), *(page.passage.text for page in site.pages.values())],
        [each.text for passage in site.passages for each in passage.segments],
    )
    for text, place in texts:
        _check(site, text, place)


def _check(site: Site, text: str, place: Place) -> None:
    if found := site.publication.words.private_in(text):
        message = f"this displays '{found[0]}', a label of {found[1]}, which is private"
        fix = "Display results for the whole group, or read the file without private=True."
        site.problems.append(Problem(*place, message, fix))


def _check_figures(site: Site) -> None:
    if not any(t.access == Access.PRIVATE for each in site.examples.accounts for t in each.tables):
        return
    import lxml.etree

    for figure in (each.exhibit for each in site.shown.values()):
        if not isinstance(figure, Figure):
            continue
        place = figure.file, figure.line
        if figure.public and any(each.access == Access.PRIVATE for each in figure.nodes()):
            message = f"figure '{figure.id}' is public, and its data comes from a private file"
            site.problems.append(Problem(*place, message, "Leave out public=True."))
        try:
            drawn = lxml.etree.fromstring(site.drawings.as_on_page(figure).file)
        except ProblemError:
            continue  # drawing it has said so
        for text in drawn.iter("{*}text"):
            _check(site, "".join(map(str, text.itertext())), place)
        if figure.public:
            _check(site, repr(figure.data), place)


FEATURE = Feature(order=80, expanded=_publish, after=_check_figures)
