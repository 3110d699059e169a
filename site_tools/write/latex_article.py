"""A page as a LaTeX document. Its figures are the site's PDF files."""

import re

from site_tools.document.formulas import Formula
from site_tools.document.parts import Ref
from site_tools.document.site import ExhibitText, Page
from site_tools.resolve.addresses import download_address
from site_tools.write.articles import ArticleWriter
from site_tools.write.exhibits.tables import as_latex
from site_tools.write.latex import LatexWriter, portable, render_tex

SECTIONS = ("section", "subsection", "subsubsection", "paragraph")
OWN_DISPLAY = re.compile(r"\\begin\{(?:equation|align|alignat|gather|multline)\*?\}")


class LatexArticleWriter(ArticleWriter, LatexWriter):
    def article(self, page: Page) -> str:
        return render_tex("article.tex", body=super().article(page))

    def heading(self, level: int, text: str) -> str:
        return f"\\{SECTIONS[min(level, len(SECTIONS)) - 1]}*{{{text}}}"

    def items(self, items: list[str], ordered: bool) -> str:
        lines = "".join(f"\\item {each}\n" for each in items or [""])
        return _environment("enumerate" if ordered else "itemize", lines)

    def table(self, rows: list[list[str]]) -> str:
        columns = max(map(len, rows), default=1)
        lines = "".join(" & ".join(row) + " \\\\\n" for row in rows)
        layout = f"p{{{0.9 / columns:.2f}\\linewidth}}" * columns
        return _environment("longtable", lines, f"{{{layout}}}")

    def code(self, text: str) -> str:
        # Not verbatim, which a line of the code could end, and which takes few characters.
        lines = (self.literal(each).replace(" ", "\\ ") for each in text.expandtabs().split("\n"))
        body = "\\\\\n".join(f"\\mbox{{{each}}}" for each in lines)
        return _environment("flushleft", f"\\ttfamily\\small\n{body}\n")

    def formula(self, part: Formula) -> str:
        if not part.display:
            return super().formula(part)
        return portable(part) if OWN_DISPLAY.match(part.tex) else f"\\[{portable(part)}\\]"

    def ref(self, part: Ref) -> str:
        return self.words(part).replace(" ", "~")

    def exhibit(self, exhibit: ExhibitText) -> str:
        kind, number = self.facts.numbering.labels[exhibit.id].lower().split()
        counter = f"\\setcounter{{{kind}}}{{{int(number) - 1}}}\n"
        if not exhibit.alt:
            return counter + as_latex(self.facts, exhibit).decode().rstrip()
        file = download_address(exhibit.exhibit, "pdf")
        picture = f"\\centering\\includegraphics[width=0.9\\linewidth]{{{file}}}\n"
        caption = f"\\caption{{{self.write([exhibit.caption])}}}\n"
        return counter + _environment("figure", picture + caption, "[htbp]")


def _environment(name: str, body: str, options: str = "") -> str:
    return f"\\begin{{{name}}}{options}\n{body}\\end{{{name}}}"
