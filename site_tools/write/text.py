"""A page as plain text."""

from itertools import zip_longest
from textwrap import indent

from site_tools.document.editions import under_groups
from site_tools.document.formulas import Formula
from site_tools.document.site import ExhibitText
from site_tools.write.articles import ArticleWriter

INDENT = " " * 4


class TextWriter(ArticleWriter):
    def heading(self, level: int, text: str) -> str:
        return f"{text}\n{'=-~'[min(level, 3) - 1] * len(text)}"

    def items(self, items: list[str], ordered: bool) -> str:
        marks = (f"{at}." if ordered else "-" for at in range(1, len(items) + 1))
        return "\n".join(
            f"{mark:3} {indent(item, INDENT).lstrip()}"
            for mark, item in zip(marks, items, strict=True)
        )

    def table(self, rows: list[list[str]]) -> str:
        widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)

    def code(self, text: str) -> str:
        return indent(text, INDENT)

    def formula(self, part: Formula) -> str:
        return f"\n{INDENT}{part.text()}\n" if part.display else part.text()

    def exhibit(self, exhibit: ExhibitText) -> str:
        caption = f"{self.facts.numbering.labels[exhibit.id]}. {self.write([exhibit.caption])}"
        if exhibit.alt:
            return f"{caption}\n[{self.write([exhibit.alt])}]"
        header, *rows = (
            [self.write([cell]) for cell in row] for row in (exhibit.header, *exhibit.rows)
        )
        groups = [(self.write([heading]), width) for heading, width in exhibit.groups]
        return f"{caption}\n\n{self.table([under_groups(groups, header), *rows])}"
