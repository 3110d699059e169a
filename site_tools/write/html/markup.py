"""HTML with nothing of ours in it: Elements as they were written, and other Parts as words."""

from collections.abc import Mapping
from html import escape

from site_tools.document.parts import RAW, VOID, Comment, Container, Element, Part, Placement
from site_tools.document.site import Page
from site_tools.document.text import text_of
from site_tools.resolve.passes import Facts
from site_tools.write.writer import Writer


def tag(name: str, attributes: Mapping[str, object], inside: str | None = None) -> str:
    """Return an element, or with nothing `inside` its opening. An attribute of None is left out."""
    written = "".join(
        [f' {key}="{escape(str(value))}"' for key, value in attributes.items() if value is not None]
    )
    return f"<{name}{written}>" if inside is None else f"<{name}{written}>{inside}</{name}>"


class MarkupWriter(Writer):
    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    def literal(self, text: str) -> str:
        return escape(text, quote=False)

    def plain(self, part: Part) -> str:
        return text_of([part], self.facts.numbering.labels, readable=True)

    def words(self, part: Part) -> str:
        return self.literal(self.plain(part))

    def attributes(self, part: Element) -> dict[str, str]:
        if not part.computed:
            return part.attributes
        computed = {name: Container(children=each) for name, each in part.computed.items()}
        return part.attributes | {name: self.plain(each) for name, each in computed.items() if name}

    def element(self, part: Element) -> str:
        if part.tag in VOID:
            return tag(part.tag, self.attributes(part))
        inside = text_of(part.children) if part.tag in RAW else self.write(part.children)
        if inside.startswith("\n") and part.tag in ("pre", "textarea", "listing"):
            inside = f"\n{inside}"  # a parser drops the first
        return tag(part.tag, self.attributes(part), inside)

    def comment(self, part: Part) -> str:
        assert isinstance(part, Comment)
        return f"<!--{part.text}-->"


class SearchWriter(MarkupWriter):
    """What search indexes: no TeX turns up in its results, and no solution."""

    def page(self, page: Page, title: str) -> str:
        content = page.document.children
        if keywords := self.facts.concepts.keywords(page):  # in the title, where they count most
            names = f" ({', '.join(keywords)})"
            first = next((e for e in content if isinstance(e, Element) and e.tag == "h1"), None)
            if first is None:  # the theme supplies the heading
                return tag("h1", {"id": "top"}, title + escape(names)) + self.write(content)
            content = [
                first.holding([*first.children, names]) if e is first else e for e in content
            ]
        return self.write(content)

    def exercise(self, part: Container) -> str:
        title = self.literal(self.facts.numbering.exercise_title(part))
        return f"<p>{title}</p>{self.write(part.children)}"

    def solution(self, part: Container) -> str:
        return ""

    def placement(self, part: Part) -> str:
        assert isinstance(part, Placement)
        caption = self.words(self.facts.site.exhibits[part.id].caption)
        return f"<p>{self.facts.numbering.labels[part.id]}. {caption}</p>"
