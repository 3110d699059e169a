"""What the writers of a whole page in a format other than HTML share."""

import re

from site_tools.document.forms import Answer
from site_tools.document.parts import (
    HEADINGS,
    Container,
    Content,
    Element,
    Executed,
    Listing,
    Part,
    Placement,
    is_blank,
    is_block,
    walk,
)
from site_tools.document.site import ExhibitText, Page
from site_tools.document.text import text_of
from site_tools.resolve.passes import Facts
from site_tools.write.writer import Writer


class ArticleWriter(Writer):
    """Finds headings, lists, tables and code among the Elements, and leaves their look open."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts

    def heading(self, level: int, text: str) -> str:
        raise NotImplementedError

    def items(self, items: list[str], ordered: bool) -> str:
        raise NotImplementedError

    def table(self, rows: list[list[str]]) -> str:
        raise NotImplementedError

    def code(self, text: str) -> str:
        raise NotImplementedError

    def exhibit(self, exhibit: ExhibitText) -> str:
        raise NotImplementedError

    def article(self, page: Page) -> str:
        blocks = [self.blocks(page.document.children)]
        if works := [self.literal(work.entry) for work in self.facts.cited[page]]:
            blocks += [self.heading(2, "References"), self.items(works, ordered=False)]
        return "\n\n".join(blocks) + "\n"

    def blocks(self, content: Content) -> str:
        """Return paragraphs and other blocks, with an empty line between them."""
        written: list[str] = []
        run: Content = []
        for each in (*content, None):
            if each is not None and not is_block(each):
                run.append(re.sub(r"[ \t\n]+", " ", each) if isinstance(each, str) else each)
                continue
            written += [self.write(run).strip(), self.write([each or ""])]
            run = []
        return "\n\n".join(filter(None, written))

    def element(self, part: Element) -> str:
        if part.is_apparatus or not part.block:
            return super().element(part)
        if part.tag in HEADINGS:
            return self.heading(int(part.tag[1]), self.blocks(part.children))
        if part.tag in ("ul", "ol"):
            return self.items(self._each(part), part.tag == "ol")
        if part.tag == "table":
            rows = (each for each in walk(part.children) if isinstance(each, Element))
            return self.table([self._each(row) for row in rows if row.tag == "tr"])
        if part.tag == "pre":
            return self.code(text_of(part.children).strip("\n"))
        return self.blocks(part.children)

    def _each(self, part: Element) -> list[str]:
        return [self.blocks([each]) for each in part.children if not is_blank(each)]

    def series(self, part: Container) -> str:
        return self.blocks(part.children) if part.block else self.write(part.children)

    claim = original = series

    def titled(self, title: str, content: Content) -> str:
        return self.blocks([Element("p", children=[Element("strong", children=[title])]), *content])

    def exercise(self, part: Container) -> str:
        return self.titled(self.facts.numbering.exercise_title(part), part.children)

    def solution(self, part: Container) -> str:
        return self.titled("Solution.", part.children)

    def placement(self, part: Part) -> str:
        assert isinstance(part, Placement)
        return self.exhibit(self.facts.site.exhibits[part.id])

    def listing(self, part: Part) -> str:
        assert isinstance(part, Listing)
        return self.code(part.python)

    def executed(self, part: Part) -> str:
        assert isinstance(part, Executed)
        return "\n\n".join(
            self.code(each.strip("\n")) for each in (part.python, part.output) if each
        )

    def answer(self, part: Part) -> str:
        assert isinstance(part, Answer)
        return self.literal(f"{part.label}: ________")

    def words(self, part: Part) -> str:
        return self.literal(text_of([part], self.facts.numbering.labels))
