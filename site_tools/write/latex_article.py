"""A page as a LaTeX document. Its figures are the site's PDF files."""

import re

from site_tools.core.language import say
from site_tools.document.formulas import Formula
from site_tools.document.maths import equations
from site_tools.document.parts import Content, Ref
from site_tools.document.site import ExhibitText, Page
from site_tools.read.maths.habits import DISPLAYED
from site_tools.resolve.addresses import download_address
from site_tools.write.articles import ArticleWriter, Row
from site_tools.write.exhibits.tables import as_latex
from site_tools.write.latex import COMMANDS, LatexWriter, portable, render_tex

SECTIONS = ("section", "subsection", "subsubsection", "paragraph")
# What pdfLaTeX can include
PICTURE = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_./-]*\.(?:png|jpe?g|pdf)")


class LatexArticleWriter(ArticleWriter, LatexWriter):
    def article(self, page: Page) -> str:
        kinds = (each for each in ("Table", "Figure") if say(each) != each)
        names = {each.lower(): self.literal(say(each)) for each in kinds}
        return render_tex("article.tex", body=super().article(page), names=names)

    def heading(self, level: int, text: str) -> str:
        return f"\\{SECTIONS[min(level, len(SECTIONS)) - 1]}*{{{text}}}"

    def items(self, items: list[tuple[str, str]]) -> str:
        marks = (mark and f"[{{{self.literal(mark)}}}]" for mark, _ in items)
        lines = "".join(
            f"\\item{mark} {text}\n" for mark, (_, text) in zip(marks, items, strict=True)
        )
        # Not itemize and enumerate, which nest only four deep.
        return _environment("list", lines, r"{\textbullet}{}") if items else ""

    def table(self, rows: list[Row]) -> str:
        columns = max((sum(span for _, span in row) for row in rows), default=0) or 1

        def layout(span: int) -> str:
            return rf"p{{\dimexpr{span / columns:.3f}\linewidth-2\tabcolsep}}"

        def cell(text: str, span: int) -> str:
            text = text.replace("{longtable}", "{tabular}")  # which cannot nest
            return rf"\multicolumn{{{span}}}{{{layout(span)}}}{{{text}}}" if span > 1 else text

        lines = "".join(" & ".join(cell(*each) for each in row) + " \\\\\n" for row in rows)
        return _environment("longtable", lines, f"{{{layout(1) * columns}}}")

    def quotation(self, text: str) -> str:
        return _environment("quote", f"{text}\n")

    def styled(self, style: str, text: str) -> str:
        return f"\\{COMMANDS[style]}{{{text}}}"

    def struck(self, content: Content) -> str:
        """A word at a time, so that lines can break: a small TeX has no package for it."""
        pieces = (re.split(r"(\s+)", e) if isinstance(e, str) else [e] for e in content)
        words = (self.write([each]) for piece in pieces for each in piece)
        return "".join(
            rf"\leavevmode{{\sbox0{{{word}}}\rlap{{\rule[0.5ex]{{\wd0}}{{0.4pt}}}}\box0}}"
            if word.strip()
            else word
            for word in words
        )

    def line_break(self) -> str:
        return "\\leavevmode\\newline\n"

    def picture(self, path: str, alt: str) -> str:
        words = super().picture(path, alt)
        if not PICTURE.fullmatch(path):
            return words
        fitted = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
        return rf"\IfFileExists{{{path}}}{{{fitted}{{\includegraphics{{{path}}}}} }}{{}}{words}"

    def address(self, url: str) -> str:
        return super().address(url).replace("/", r"/\allowbreak{}")

    def code(self, text: str) -> str:
        # Not verbatim, which a line of the code could end, and which takes few characters.
        lines = (self.literal(each).replace(" ", "\\ ") for each in text.expandtabs().split("\n"))
        body = "\\\\\n".join(f"\\mbox{{{each}}}" for each in lines)
        return _environment("flushleft", f"\\ttfamily\\small\n{body}\n")

    def formula(self, part: Formula) -> str:
        if targets := self.facts.references.targets.get(part):  # LaTeX knows only this page's
            words = {id: self.literal(each.number) for id, each in targets.items()}
            part = Formula(equations.spelt_out(part.tex, words), part.display, slotted=part.slotted)
        if not part.display:
            return super().formula(part)
        if not DISPLAYED.match(part.tex):
            return f"\\[{portable(part)}\\]"
        first = equations.counted(part)[:1] if self.facts.site.has_chapters else []
        return "".join(_numbered("equation", each.strip("()")) for each in first) + portable(part)

    def end_of_proof(self) -> str:
        return r"\hfill$\square$"

    def ref(self, part: Ref) -> str:
        return self.words(part).replace(" ", "~")

    def exhibit(self, exhibit: ExhibitText) -> str:
        counter = _numbered(exhibit.exhibit.kind.lower(), self.facts.numbering.numbers[exhibit.id])
        if not exhibit.alt:
            return counter + as_latex(self.facts, exhibit).decode().rstrip()
        file = download_address(exhibit.exhibit, "pdf")
        picture = f"\\centering\\includegraphics[width=0.9\\linewidth]{{{file}}}\n"
        caption = f"\\caption{{{self.write([exhibit.caption])}}}\n"
        return counter + _environment("figure", picture + caption, "[htbp]")


def _numbered(counter: str, number: str) -> str:
    """Return what gives the next table, figure or equation a number such as 3 or 4.2."""
    chapter, _, last = number.rpartition(".")
    shown = rf"\renewcommand{{\the{counter}}}{{{chapter}.\arabic{{{counter}}}}}" if chapter else ""
    return f"{shown}\\setcounter{{{counter}}}{{{int(last) - 1}}}\n"


def _environment(name: str, body: str, options: str = "") -> str:
    return f"\\begin{{{name}}}{options}\n{body}\\end{{{name}}}"
