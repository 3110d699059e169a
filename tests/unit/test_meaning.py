"""Filters, values in maths and maths as text all keep their meaning."""

import re
from unittest.mock import Mock

import lxml.html
import pytest

from site_tools.document.maths.lines import linear
from site_tools.read.maths import mathml
from tests.support import build, write_course

EXAMPLE = """
    from site_tools import Range, example, parameter

    @example
    def m():
        x, n = parameter("x", 1.5, editable=Range(-9, 9, step=0.5)), parameter("n", -3)
        return {
            "x": x, "n": n, "p": parameter("p", 4), "h": parameter("h", 6.6e-34), "sum": x + n,
            "share": parameter("share", 0.29), "sales": {2021: 5, 2022: 9, 2023: 2},
            "pair": [1, -2], "rows": [{"name": "u", "size": 8}, {"name": "v", "size": 3}],
        }
    """
EXPRESSIONS = {
    "-m.x**2 | digits(1)": "−2.3",
    "m.x**2 | round(1)": "2.3",
    "-m.x**2 | abs": "2.25",
    "-m.n | abs": "3",
    "m.n | abs ** 2": "9",
    "2 ** m.sales | length": "8",
    "-m.sales | sum | digits(1)": "−16.0",
    "2**-1": "0.5",
    "(3 / 10) // (1 / 10)": "3",
    "(m.x > 1) * 4 - (m.x > 2)": "4",
    "m.x > 1 and 5 or 7": "5",
    "(m.share * 100) | int": "29",
    "-m.x | int": "−1",
    "'12' | int + 1": "13",
    "m.x | float": "1.5",
    "m.share | round(1, 'floor')": "0.2",
    "m.share | round(2, 'ceil')": "0.29",
    "(m.x * 10) | round(-1, 'ceil')": "20",
    "m.pair | abs": "1, 2",
    "[max(m.sales), min(m.sales), m.sales | max, m.sales | sum]": "9, 2, 9, 16",
    "m.sales.values() | sort | first": "2",
    "m.rows | sum(attribute='size', start=1)": "12",
    "(m.rows | min(attribute='size')).name": "v",
    "[m.x is number, m.p is integer, (m.x > 1) is true, m.x is string]": "yes, yes, yes, no",
}
# What is written between dollar signs, with <…> for an expression, and the TeX that it gives
FORMULAS = {
    "<n>^2 + <p>^2 + <n>!": "(-3)^2+4^2+(-3)!",
    "{<n>}^2 = <n>_1": "(-3)^2=-3_1",
    "2<n> = a<n> = (a)<n> = x_i<n>": "2(-3)=a(-3)=(a)(-3)=x_i(-3)",
    "4<p><p> = a<p>": "4(4)(4)=a4",
    r"1 - <n> \cdot <n> + <n>": r"1-(-3)\cdot(-3)+(-3)",
    r"<n> \le f(<n>, <n>) \quad <n>": r"-3\lef(-3,-3)\quad-3",
    r"\frac{<n>}{<n>} x^{<n>} \sqrt{<n>}": r"\frac-3-3x^-3\sqrt-3",
    r"|<n>|<n> \sin <n>": r"|-3|(-3)\sin(-3)",
    r"<n>^\circ \text{ at } <n>": r"-3^\circ\textat-3",
    r"2 \times <h> / <h>": r"2\times6.6\times10^-34/(6.6\times10^-34)",
    r"<n>\frac{1}{2} = <p>\tfrac{<p>}{2}": r"(-3)\frac12=(4)\tfrac42",
    r"<p>\frac{a}{2} = <p>\text{}\frac{1}{2}": r"4\fraca2=4\text\frac12",
    r"<p> 10^3 = <n>\,10^3 = <p> \quad 5": r"(4)10^3=(-3)\,10^3=4\quad5",
    "<h>^2": r"(6.6\times10^-34)^2",
    "<pair | join(' - ')>": r"1\text-(-2)",
    "<pair>": r"1\text,-2",
    "1 - <sum | working(result=false)>": r"1-\left(1.5+(-3)\right)",
    "<sum | working(result=false)> x": r"\left(1.5+(-3)\right)x",
    "y = <sum | working>": "y=1.5+(-3)=-1.5",
    "<n | working>^2": "(-3)^2",
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    lines = [f"{{{{ {each} }}}}" for each in EXPRESSIONS]
    lines += ["$" + re.sub("<(.*?)>", r"{{ m.\1 }}", each) + "$" for each in FORMULAS]
    files = {"figures/m.py": EXAMPLE, "docs/index.md": "\n".join(f"- {each}" for each in lines)}
    folder = write_course(tmp_path_factory.mktemp("meaning"), files)
    assert build(folder) == []
    page = lxml.html.fromstring((folder / "site/index.html").read_text("utf-8"))
    return dict(zip([*EXPRESSIONS, *FORMULAS], page.findall(".//article//li"), strict=True))


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_an_expression_gives_what_it_says(shown, expression):
    assert shown[expression].text_content() == EXPRESSIONS[expression]


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_value_has_brackets_only_where_it_needs_them(shown, formula):
    tex = shown[formula].findtext(".//annotation")
    assert re.sub(r"[{} ]", "", tex) == FORMULAS[formula]
    typeset = shown[formula].find(".//semantics/mrow").text_content()
    assert typeset.count("(") == tex.count("(")


def test_a_power_in_prose_gets_brackets(tmp_path):
    page = "{{ m.n }}² {{ m.p }}² **{{ m.n | digits(1) }}**<sup>2</sup> {{ m.n }} m² {{ m.n }}°"
    assert build(write_course(tmp_path, {"figures/m.py": EXAMPLE, "docs/index.md": page})) == []
    found = lxml.html.fromstring((tmp_path / "site/index.html").read_text("utf-8"))
    assert found.find(".//article/p").text_content() == "(−3)² 4² (−3.0)2 −3 m² −3°"


def test_what_is_no_number_does_not_become_zero(tmp_path):
    [problem] = build(write_course(tmp_path, {"docs/index.md": "{{ 'many' | int }}"}))
    assert "int cannot read 'many'" in problem.message


@pytest.mark.parametrize("katex_only", [False, True])
def test_maths_as_text_means_the_same(katex_only):
    texts = {
        r"\frac{a}{2b}": "a/(2b)",
        r"\frac{a-b}{c}d": "((a−b)/c)d",
        r"\frac{\frac{a}{b}}{\frac{c}{d}}": "(a/b)/(c/d)",
        r"\frac{1}{(a)(b)}": "1/((a)(b))",
        r"\log\frac{N}{n}": "log (N/n)",
        r"1\frac{1}{2}": "1 1/2",
        r"\sqrt[3]{x+1}": "((x + 1)^(1/3))",
        r"x_{n-1}^{2k}y": "x_(n−1)^(2k) y",
        r"{a^b}^c": "(a^b)^c",
        r"\binom{n}{k}": "binom(n, k)",
        r"\begin{pmatrix}1&2\\3&4\end{pmatrix}": "(1, 2; 3, 4)",
        r"\bar{x}-\hat{y}": "bar(x)−hat(y)",
    }
    store = Mock(get=lambda key: None)
    assert linear(mathml.convert("=".join(texts), False, store, katex_only)) == " = ".join(
        texts.values()
    )
