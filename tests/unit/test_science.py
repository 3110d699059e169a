"""Significant figures, units, p-values and the functions of a science course."""

import math
import shutil
import subprocess

import lxml.html
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import site_tools
from site_tools import ProblemError, Range, parameter, pi, pvalue, significant, unit, working
from site_tools.content.notation import Notation
from tests.support import build, need, workings, write_course


def text(shown):
    return shown.text.replace("\xa0", " ")


def written(request):
    return str(Notation(request, ())).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("value", "figures", "wanted"),
    [
        (1248.806, 2, "1,200"),
        (0.0999, 2, "0.10"),
        (2, 3, "2.00"),
        (-2.675, 3, "−2.68"),
        (0.00012345, 3, "0.000123"),
        (0.000012345, 3, "1.23 × 10⁻⁵"),
        (999_999.5, 3, "1.00 × 10⁶"),
        (299_792_458, 9, "299,792,458"),
        (10**400 + 1, 2, "1.0 × 10⁴⁰⁰"),
        (0, 3, "0"),
    ],
)
def test_significant_figures(value, figures, wanted):
    assert text(significant(value, figures)) == wanted


@given(st.floats(1e-30, 1e30), st.integers(1, 8))
def test_significant_figures_agree_with_python_away_from_halves(value, figures):
    shown = text(significant(value, figures)).replace(",", "").replace(" × 10", "e")
    read = float(shown.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")))
    assert read == float(f"{value * (1 + 1e-12):.{figures}g}")


def test_p_values_are_never_rounded_to_certainty():
    values = (0.1424, 0.001, 0.0009996, 0, 0.9996, 1)
    wanted = ["p = 0.142", "p = 0.001", "p < 0.001", "p < 0.001", "p > 0.999", "p = 1.000"]
    assert [text(pvalue(each)) for each in values] == wanted
    assert [text(pvalue(each, 2, named=False)) for each in (0.5, 0.004)] == ["0.50", "< 0.01"]


def test_a_unit_goes_before_or_after_the_digits():
    assert text(unit(significant(9.8066, 2), "m/s^2")) == "9.8 m/s²"
    assert text(significant(unit(9.8066, "m s^{-2}"), 2)) == "9.8 m s⁻²"
    assert [text(unit(30, each)) for each in ("°", "°C")] == ["30°", "30 °C"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: significant(1, 0),
        lambda: significant(1, 2.5),
        lambda: pvalue(2.31),
        lambda: pvalue(0.1, 0),
        lambda: unit(1, r"\mu m"),
        lambda: unit("tall", "m"),
        lambda: working(1, 2, significant=2),
    ],
)
def test_what_cannot_be_displayed_is_refused(call):
    with pytest.raises(ProblemError):
        call()


def test_a_working_far_from_one():
    energy = parameter("h", 6.62607015e-34) * parameter("f", 5.635e14)
    wanted = "(6.62607 × 10⁻³⁴) × (5.635 × 10¹⁴) = 3.73 × 10⁻¹⁹ J"
    assert written(unit(working(energy, significant=3), "J")) == wanted
    assert written(working(unit(site_tools.scientific(energy, 2), "J"))) == wanted
    assert written(working(2 * pi * parameter("r", 3), 2)) == "2 × π × 3 = 18.85"
    assert written(working(site_tools.factorial(parameter("n", 2) + 1))) == "(2 + 1)! = 6"


ONE_OPERAND = "tan asin acos atan sinh cosh tanh radians degrees log2 log10 erf floor ceil"


@pytest.mark.parametrize("name", ONE_OPERAND.split())
def test_a_function_keeps_the_tree(name):
    x, wanted = parameter("x", 0.4, editable=Range(0, 1, 0.1)), getattr(math, name)(0.4)
    assert getattr(site_tools, name)(0.4) == pytest.approx(wanted, rel=1e-15)
    results = [getattr(site_tools, name)(x)]
    if name != "erf":
        results.append(getattr(np, "arc" + name[1:] if name[0] == "a" else name)(x))
    for result in results:
        assert result.editable and result.value == pytest.approx(wanted, rel=1e-15)


def test_noise_does_not_show_in_angles_and_counts():
    s = site_tools
    assert [s.sin(pi).value, s.cos(3 * pi / 2).value, s.tan(pi / 2).value] == [0, 0, None]
    assert s.sin(1e-20) == 1e-20 and s.acos(1 + 2e-16) == 0 and s.ceil(0.1 * 3 * 10) == 3
    assert s.factorial(0.3 / 0.1) == 6 and s.comb(parameter("n", 52), 5).value == 2_598_960
    large = parameter("n", 10**9)
    assert s.factorial(large).value is s.comb(large, large / 2).value is None
    assert np.arctan2(parameter("y", 1), -1).value == pytest.approx(3 * math.pi / 4)


COURSE = {
    "figures/m.py": """
        from site_tools import *

        @example
        def m():
            g, p = parameter("g", -9.8066), parameter("p", 2e-7)
            rows = {
                "a": [unit(significant(g, 2), "m/s^2"), pvalue(p)],
                "b": [unit(significant(p, 2), "µΩ·m"), pvalue(0.25, named=False)],
                "c": [unit(1500, "°C"), unit(2, '<"&_%')],
            }
            return {"g": g, "p": p, "t": Table("t", caption="T.", header="xyz", rows=rows)}
        """,
    "docs/index.md": """
        {{ show(m.t) }}

        $x = {{ m.g | significant(2) | unit("m/s^2") }}, {{ 3 | unit("m") }}^2, {{ m.p | pvalue }}$
        """,
}


def test_units_and_p_values_reach_maths_and_every_export(tmp_path):
    assert build(write_course(tmp_path, COURSE)) == []
    page = lxml.html.parse(tmp_path / "site/index.html")
    wanted = r"x = {-9.8\,\text{m/s}{}^{2}}, {(3\,\text{m})}^2, p\;{< 0.001}"
    assert page.findtext(".//annotation") == wanted
    assert page.xpath("//mn[@class]/text()") == ["−9.8\xa0m/s²", "(3\xa0m)", "<\xa00.001"]
    tables = tmp_path / "site/tables"
    assert (tables / "t.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "a,'-9.8 m/s²,p < 0.001",
        "b,2.0e-7 µΩ·m,0.250",
        'c,1500 °C,"2 <""&_%"',
    ]
    assert "p\xa0&lt;\xa00.001" in (tables / "t.md").read_text("utf-8")
    (tables / "main.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,amsmath,graphicx}"
        r"\begin{document}\input{t}\end{document}"
    )
    command = [need(shutil.which("pdflatex"), "pdfLaTeX"), "-halt-on-error", "main"]
    done = subprocess.run(command, cwd=tables, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout


def test_an_answer_that_rounds_to_nothing_is_a_problem(tmp_path):
    page = "{{ answer(0) }}\n\n{{ answer(4e-4) }}\n\n{{ answer(4e-4, significant=1) }}"
    [problem] = build(write_course(tmp_path, {"docs/index.md": page}))
    assert problem.line == 3 and "significant=" in problem.fix


def test_a_sheet_asks_for_significant_figures(tmp_path):
    module = """
        from site_tools import sheet

        @sheet("light.md")
        def light(draw):
            return {"energy": 6.62607015e-34 * draw.number("f", [5.635e14])}
        """
    files = {"figures/m.py": module, "figures/light.md": "{{ answer(energy, significant=3) }}"}
    write_course(tmp_path, files)
    done = workings("sheets", "--count", 1, "--seed", 1, "--out", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    pages = "".join(each.read_text("utf-8") for each in tmp_path.glob("out/**/*.html"))
    assert "3 significant figures" in pages and "3.73 × 10⁻¹⁹" in pages
    assert "3.73e-19" in next(tmp_path.glob("out/**/answers.csv")).read_text("utf-8")
