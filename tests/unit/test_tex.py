"""TeX as people write it for MathJax and KaTeX."""

import lxml.html
import pytest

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
    references = r"$\eqref{eq:a_é}$ $\ref{eq:a_é}$ $\text{by \ref{eq:a_é}, so}$"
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
