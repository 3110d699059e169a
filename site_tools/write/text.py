"""A page as plain text."""

from itertools import accumulate, zip_longest
from textwrap import indent

from site_tools.core.language import say
from site_tools.document.editions import under_groups
from site_tools.document.formulas import Formula
from site_tools.document.parts import Content
from site_tools.document.site import ExhibitText
from site_tools.write.articles import ArticleWriter, Row

INDENT, GAP = " " * 4, " " * 2
DIGITS = "0123456789+-−"
SCRIPTS = {"sup": ("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"), "sub": ("_", "₀₁₂₃₄₅₆₇₈₉₊₋₋")}


class TextWriter(ArticleWriter):
    def heading(self, level: int, text: str) -> str:
        return f"{text}\n{'=-~'[min(level, 3) - 1] * len(text)}"

    def items(self, items: list[tuple[str, str]]) -> str:
        return "\n".join(f"{mark or '-':3} {indent(item, INDENT).lstrip()}" for mark, item in items)

    def table(self, rows: list[Row]) -> str:
        cells = [
            [
                (end, end - span, text.split("\n"))
                for (text, span), end in zip(row, accumulate(span for _, span in row), strict=True)
            ]
            for row in rows
        ]
        starts = {0: 0}  # of each column, in characters
        for end, first, lines in sorted(cell for row in cells for cell in row):
            starts[end] = max(*starts.values(), starts[first] + max(map(len, lines)) + len(GAP))
        written = []
        for row in cells:
            widths = [starts[end] - starts[first] for end, first, _ in row]
            for line in zip_longest(*(lines for *_, lines in row), fillvalue=""):
                written.append("".join(map(str.ljust, line, widths)).rstrip())
        return "\n".join(written)

    def quotation(self, text: str) -> str:
        return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))

    def styled(self, style: str, text: str) -> str:
        if style not in SCRIPTS:
            return text
        sign, small = SCRIPTS[style]
        if not text.strip(DIGITS):
            return text.translate(str.maketrans(DIGITS, small))
        return f"{sign}({text})"

    def struck(self, content: Content) -> str:
        return f"[{say('struck out: {text}', text=self.write(content))}]"

    def line_break(self) -> str:
        return "\n"

    def code(self, text: str) -> str:
        return indent(text, INDENT)

    def formula(self, part: Formula) -> str:
        return f"\n{INDENT}{part.text()}\n" if part.display else part.text()

    def exhibit(self, exhibit: ExhibitText) -> str:
        credit = self.facts.snapshots.of(exhibit).credit
        caption = self.caption(exhibit) + (credit and " " + say("Data: {credit}.", credit=credit))
        if exhibit.alt:
            return f"{caption}\n[{self.write([exhibit.alt])}]"
        header, *rows = (
            [self.write([cell]) for cell in row] for row in (exhibit.header, *exhibit.rows)
        )
        groups = [(self.write([heading]), width) for heading, width in exhibit.groups]
        cells = [[(each, 1) for each in row] for row in (under_groups(groups, header), *rows)]
        return f"{caption}\n\n{self.table(cells)}"
