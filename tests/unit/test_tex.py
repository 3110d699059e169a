"""TeX as people write it for MathJax and KaTeX."""

import lxml.html
import pytest
from click.testing import CliRunner
from nbformat import writes
from nbformat.v4 import new_markdown_cell, new_notebook

from site_tools.cli import main
from tests.support import build, write_course


def formulas(folder, page, files=None):
    """Return the math elements of a page that builds."""
    assert build(write_course(folder, {"docs/index.md": page} | (files or {}))) == []
    root = lxml.html.fromstring((folder / "site/index.html").read_text())
    return root.xpath("//article//math[not(ancestor::*[@role='tooltip'])]")


def printed(formula):
    return "".join("".join(formula.find(".//mrow").itertext()).split())


def tex(formula):
    return formula.findtext(".//annotation")


@pytest.mark.parametrize(
    ("equation", "number"),
    [
        (r"a \tag{A1}\label{eq:a_é}", "A1"),
        (r"a \label{eq:a_é}", "1"),
        (r"\tag{$\dagger$} a \label{eq:a_é}", "†"),
        (r"a \tag{\star}\label{eq:a_é}", "⋆"),
        (r"\begin{aligned} a \tag{i}\label{eq:a_é} \\ b \end{aligned}", "i"),
        (r"\begin{aligned} a \tag{i} \\ b \tag{ii}\label{eq:a_é} \end{aligned}", "ii"),
        (r"\begin{equation}\label{eq:a_é}\begin{split} a \\ b \end{split}\end{equation}", "1"),
        (r"\begin{eqnarray} a &=& b \\ c &=& d \label{eq:a_é} \\ \end{eqnarray}", "2"),
    ],
)
def test_a_reference_reads_as_its_equations_tag(tmp_path, equation, number):
    references = r"\eqref{eq:a_é} $\ref{eq:a_é}$ $\text{by \ref{eq:a_é}, so}$"
    *found, target = formulas(tmp_path, f"{references}\n\n$${equation}$$")
    assert list(map(printed, found)) == [f"({number})", number, f"by{number},so"]
    assert printed(target).endswith(f"({number})")
    assert found[0].xpath(".//a/@href") == ["#" + each for each in target.xpath(".//@id")]


def test_escaped_brackets_in_a_sentence_are_brackets(tmp_path):
    page = r"""
        \[Round #1\] and [a \[link\]](https://example.org/) had "it \[the test\]" \[$y$\].

        \[ab\]

        So \[c^2\] and \[ d \].
        """
    assert list(map(tex, formulas(tmp_path, page))) == ["y", "ab", "c^2", "d"]
    assert '"it [the test]"' in (tmp_path / "site/index.html").read_text()


def test_an_environment_needs_no_dollar_signs(tmp_path):
    page = r"""
        > \begin{matrix} \begin{matrix} a \end{matrix} \\
        > {{ 1 + 1 }} \text{ if $b_c$, row_sum} \end{matrix} and so on
        """
    [formula] = formulas(tmp_path, page)
    assert (printed(formula), formula.get("display")) == ("a2ifbc,row_sum", "block")


SETTINGS = r"""
    site_name: T
    theme: material
    plugins:
      - workings:
          macros: {RR: '\mathbb{R}', '\norm': '\lVert #1 \rVert', at: ['#2_{#1}', 2, 'i']}
    """
DEFINED = {
    r"\norm x \in \RR^n": r"\lVert x \rVert \in \mathbb{R}^n",
    r"\at a \at[j]{\RR}": r"a_{i} \mathbb{R}_{j}",
    r"\newcommand{\b}[1]{{\bf #1}}\b x": r"{\bf x}",
    r"\b{y}": r"{\bf y}",
    r"\def\sq#1{#1^2}\sq{ {{ 0 - 3 }} }": r"{(-3)}^2",
    r"\let\old\sin \renewcommand\sin{\old^2}\sin x": r"\sin^2 x",
    r"\DeclareMathOperator*{\best}{best}\best_x": r"\operatorname*{best}_x",
    r"\providecommand{\RR}{R}\RR": r"\mathbb{R}",
    r"\renewcommand{\RR}{\alpha}\RR{}b": r"\alpha{}b",
    r"\newenvironment{v}{\begin{matrix}}{\end{matrix}}\begin{v}a\end{v}": (
        r"\begin{matrix}a\end{matrix}"
    ),
}


def test_macros_hold_from_their_line_to_the_end_of_the_page(tmp_path):
    page = "$$\\def\\unused{u}$$\n\n" + "\n\n".join(f"${each}$" for each in DEFINED)
    found = formulas(tmp_path, page, {"mkdocs.yml": SETTINGS, "docs/z.md": r"$\RR$"})
    assert [tex(each).replace(" ", "") for each in found] == [
        each.replace(" ", "") for each in DEFINED.values()
    ]
    assert "ℝ" in (tmp_path / "site/z.html").read_text()


def test_macros_reach_captions_cells_and_exports(tmp_path):
    page = r"""
        $\newcommand{\own}{\omega}$

        ```python run
        from site_tools import Prose, Table
        from IPython.display import Math, display
        display(Math(r"\own \RR"))
        Table("t", caption=r"In $\own$.", header=["x", Prose(r"$\norm{v}$")], rows={"a": 1})
        ```
        """
    found = formulas(tmp_path, page, {"mkdocs.yml": SETTINGS})
    assert list(map(printed, found))[:3] == ["ωℝ", "ω", "‖v‖"]
    latex = (tmp_path / "site/tables/t.tex").read_text()
    assert r"$\omega$" in latex and r"$\lVert v \rVert$" in latex
    assert "‖v‖" in (tmp_path / "site/tables/t.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("page", "said"),
    [
        (r"$\def\a{\a\a}\a$", "without end"),
        (r"$\def\a#1{#1}\a$", "lacks an argument"),
        (r"$\def\a#1.{#1}$", "cannot be read"),
        (r"$\def\a{ {{ 1 + 1 }} }$", "computed value"),
        ("$\\late$\n\n$\\def\\late{x}$", r"\late"),
        (r"$\ce{H2O}$", r"\mathrm{"),
        (r"\begin{align} a", "never closed"),
        (r"$$a \label{e}$$ $$b \tag{\ref{e}a}$$", "holds a reference"),
        (r"$$\mathnormal{a} \begin{equation} b \end{equation}$$", "a formula of its own"),
        (r"$$\unknown \tag{1}$$", r"\unknown"),
        (r"$\mathop{\unknown}_x$", r"\unknown"),
        (r"$\unicode{x7B}$", "no symbol"),
    ],
)
def test_what_cannot_be_typeset_is_a_problem_at_its_line(tmp_path, page, said):
    [problem] = build(write_course(tmp_path, {"docs/index.md": f"# T\n\n{page}"}))
    assert problem.line == 3 and said in problem.message + problem.fix


@pytest.mark.parametrize("macros", ["[a]", "{a1: x}", "{a: 3}", r'{a: "\beta"}'])
def test_a_wrong_macro_in_the_settings_is_a_problem(tmp_path, macros):
    settings = f"site_name: T\ntheme: material\nplugins:\n- workings:\n    macros: {macros}"
    [problem] = build(write_course(tmp_path, {"mkdocs.yml": settings, "docs/index.md": "# T"}))
    assert (problem.file, problem.line) == ("mkdocs.yml", 5)


def test_space_between_rows_is_not_printed(tmp_path):
    [formula] = formulas(tmp_path, r"$$\begin{aligned}[t] a \\[2pt] b \\ [c] \\ \end{aligned}$$")
    assert (printed(formula), len(formula.xpath(".//mtr"))) == ("ab[c]", 3)


def test_macros_reach_notebooks_and_homework(tmp_path):
    cells = [new_markdown_cell(each) for each in (r"$\def\q{\theta}$", r"$ \q \in \RR $")]
    files = {
        "mkdocs.yml": SETTINGS,
        "docs/index.md": "# T",
        "docs/n.ipynb": writes(new_notebook(cells=cells)),
        "figures/h.py": """
            from site_tools import sheet

            @sheet("h.md")
            def h(draw):
                return {"x": draw.number("x", [2, 3])}
            """,
        "figures/h.md": "# H\n\n$\\def\\q{\\phi}$ Take $\\q \\norm{ {{ x }} }$.",
    }
    assert build(write_course(tmp_path, files)) == []
    assert r"\theta \in \mathbb{R}" in (tmp_path / "site/n.html").read_text("utf-8")
    options = ["--count", "1", "--seed", "1", "--out", str(tmp_path / "out")]
    assert CliRunner().invoke(main, ["sheets", str(tmp_path), *options]).exit_code == 0
    assert r"\phi \lVert" in (tmp_path / "out/students/h-01.html").read_text("utf-8")


def test_text_keeps_the_space_after_a_sign(tmp_path):
    [formula] = formulas(tmp_path, r"$\text{R & D in \% of \$ spent}$")
    assert formula.find(".//mrow").text_content().replace("\xa0", " ") == "R & D in % of $ spent"


def test_computed_tex_can_use_macros(tmp_path):
    page = r'{{ "\RR" | tex }} and $x \in {{ "\RR" | tex }}$'
    assert list(map(printed, formulas(tmp_path, page, {"mkdocs.yml": SETTINGS}))) == ["ℝ", "x∈ℝ"]


TO_KATEX = r"\mathnormal{k}"  # which math-core lacks


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("> $$ c\n> > d $$", "c>d"),
        ("> > $$ c\n> > > d\n> > + e $$", "c>d+e"),
        ("- > $$ c\n  > + d $$", "c+d"),
        ("> So\n$$ c\n> + d $$", "c+d"),
        ("$$ c\n> d $$", "c>d"),
    ],
)
def test_only_a_quotations_own_markers_are_stripped(tmp_path, page, expected):
    assert list(map(printed, formulas(tmp_path, page))) == [expected]


def test_a_digit_may_follow_a_formula_but_prices_are_text(tmp_path):
    page = r"It is $\pm$5, $x$2 or m$^2$3. Pay $5 to $9, $5-$9 or US$5/US$9, as in $A$1."
    assert list(map(tex, formulas(tmp_path, page))) == [r"\pm", "x", "^2"]


@pytest.mark.parametrize("start", ["k", TO_KATEX])
def test_operators_keep_their_shape_in_either_converter(tmp_path, start):
    shapes = {
        r"\mathop{\arg\min}\limits_{x} f": ("munder", "argminx"),
        r"\operatorname{SL_2}(R)": ("msub", "L2"),
        r"\varlimsup_n a": ("munder", "lim_n"),
        r"\varinjlim A": ("munder", "lim→"),
        r"\mathop{\rm Res}\limits_{z} f \overset{d}{=} b": ("mover", "=d"),
        r"\underset{x}{\operatorname{argmin}} g": ("munder", "argminx"),
    }
    found = formulas(tmp_path, "\n\n".join(f"$${start} {each}$$" for each in shapes))
    for formula, (tag, text) in zip(found, shapes.values(), strict=True):
        assert formula.find(f".//{tag}").text_content().replace("\u2061", "").endswith(text)
        assert not formula.xpath(".//mi/* | .//mo/*")


@pytest.mark.parametrize(
    ("setting", "prefix"), [("maths: katex", ""), ("numbering: chapter", "0."), ("macros: {}", "")]
)
def test_every_equation_is_counted_whichever_converter_sets_it(tmp_path, setting, prefix):
    page = r"""
        # T

        $$KATEX \tag{A}$$

        \begin{align} KATEX &= {{ 1 + 1 }} \\[2pt] b &= c \notag \\ d &= e \label{a} \end{align}

        \begin{equation} \begin{CD} A @>>> B \\ @VVV @. \\ C @>>> D \end{CD} \end{equation}

        \begin{multline} a \\ b \label{m} \end{multline}

        $$z \label{z}$$
        """.replace("KATEX", TO_KATEX)
    settings = f"site_name: T\ntheme: material\nplugins:\n- workings:\n    {setting}"
    found = formulas(tmp_path, page, {"mkdocs.yml": settings})
    one, two, three, four, five = (f"({prefix}{each})" for each in range(1, 6))
    assert list(map(printed, found)) == [
        "k(A)", f"k=2{one}b=cd=e{two}", f"A→B↓C→D{three}", f"ab{four}", f"z{five}"
    ]  # fmt: skip
    labelled = [each.text_content() for formula in found for each in formula.xpath(".//*[@id]")]
    assert labelled == [two, four, five]


def test_plain_tex_and_mathjaxs_own_commands_become_latex(tmp_path):
    same = {
        r"\pmatrix{a & b \cr c & d}": r"\begin{pmatrix}a&b\\c&d\end{pmatrix}",
        r"\eqalign{a &= b}": r"\begin{aligned}a&=b\end{aligned}",
        r"\begin{flalign*}a &= b\end{flalign*}": r"\begin{align*}a&=b\end{align*}",
        r"\root n+1 \of {x}": r"\sqrt[{n+1}]{x}",
        r"\bbox[yellow]{x} \bbox[2px]{y}": r"\boxed{x}{y}",
        r"\unicode{x3B1} \hfill \unicode{xB1}": r"α\quad±",
        r"\cancelto{0}{x}": r"{\cancel{x}^{\nearrow0}}",
    }
    found = formulas(tmp_path, "\n\n".join(f"$${each}$$" for each in same))
    assert [tex(each).replace(" ", "") for each in found] == list(same.values())
