"""The checks of finished drawings. They come last, so that pages render while workers draw."""

from collections.abc import Iterator

from lxml import etree

from site_tools.content.exhibits import Figure, Picture
from site_tools.core.problems import Problem, ProblemError
from site_tools.core.sources import Access
from site_tools.resolve.passes import Facts
from site_tools.resolve.publication.displayed import private_label


def check_drawings(facts: Facts) -> Iterator[Problem]:
    site = facts.site
    for figure in site.examples.exhibits.values():
        if not isinstance(figure, Figure):
            continue
        try:
            site.drawings.files(figure)
            if figure.id in facts.numbering.homes:
                yield from site.drawings.warnings(figure)
                yield from _check_private(facts, figure)
        except ProblemError as error:
            yield from error.problems


def _check_private(facts: Facts, figure: Figure) -> Iterator[Problem]:
    words, place = facts.publication.words, (figure.file, figure.line)
    if figure.public and any(each.access == Access.PRIVATE for each in figure.nodes()):
        message = f"figure '{figure.id}' is public, and its data comes from a private file"
        yield Problem(*place, message, "Leave out public=True.")
    if words.has_private:
        drawn = etree.fromstring(facts.site.drawings.as_on_page(figure).file)
        texts = ["".join(map(str, each.itertext())) for each in drawn.iter("{*}text")]
        texts += figure.texts if isinstance(figure, Picture) else ()
        for text in (*texts, *[repr(figure.data)] * figure.public):
            yield from private_label(words, text, *place)
