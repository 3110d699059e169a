"""The opening words of what a reference leads to."""

from collections.abc import Mapping

from site_tools.document.formulas import Formula
from site_tools.document.parts import (
    HEADINGS,
    Container,
    Content,
    Element,
    Illustration,
    Placement,
    Proof,
    Solution,
    is_block,
    without,
)
from site_tools.document.site import Site
from site_tools.resolve.mentions import REACH, quoted
from site_tools.resolve.references import Target
from site_tools.resolve.sentences import Paragraph, paragraphs


def preview(target: Target, site: Site, labels: Mapping[str, str]) -> Content:
    """Return paragraphs that can stand on any page."""
    match target.part:
        case Formula():
            return [target.part]
        case Element():
            found = paragraphs(without(Solution, target.page.document.children))
            ids = [each.element.attributes.get("id") for each in found]
            at = ids.index(target.anchor) + 1 if target.anchor in ids else len(ids)
            found = [each for each in found[at : at + 1] if each.element.tag not in HEADINGS]
        case Illustration():
            found = paragraphs(target.part.title)
        case Placement(id=id):
            found = paragraphs(site.exhibits[id].caption.children)
        case Container():
            found = paragraphs(without(Proof, without(Solution, target.part.children)))
        case _:
            return []
    content: Content = []
    room = 2 * REACH
    for each in (each for each in found if each.content and not is_block(each.content[0])):
        words = Paragraph(each.content, each.element, each.within).words
        bullet = ["• "] * (each.element.tag == "li")
        rest = ["…"] * (len(words) > room)
        content.append(Element("p", children=[*bullet, *quoted(words[:room], labels), *rest]))
        if (room := room - len(words)) <= 0:
            break
    return content
