"""sympy's objects, fractions and arrays are typeset as what they are."""

import json
import re
import subprocess
import sys
from fractions import Fraction

import lxml.html
import numpy as np
import pytest
import sympy

from site_tools.compute.recording.plain import difference, from_plain, to_plain
from site_tools.content.conversion.symbols import TeX
from site_tools.content.conversion.values import converted
from site_tools.content.conversion.vectors import Array
from tests.published.audit import article
from tests.support import build, environment, write_course

EXAMPLE = """
    from fractions import Fraction
    import numpy as np
    import sympy as s
    from site_tools import Range, Table, example, parameter, recorded, tex

    @recorded
    def stored():
        return {"A": np.eye(2, dtype=int), "half": Fraction(1, 2), "f": s.Symbol("y") + 1}

    @example
    def m():
        x = s.Symbol("x")
        rows = {s.sin(x): [s.cos(x), s.sqrt(3) / 2], x**2: [2 * x, s.Rational(1, 4)]}
        return {
            "x": x, "sum": x + 1, "minus": -x, "twice": 2 * x, "square": x**2, "root": s.sqrt(2),
            "eq": s.Eq(x, 1), "area": s.Integral(x, x), "third": s.Rational(1, 3),
            "owed": Fraction(-2, 3), "solved": s.solve([2 * x - 1]), "M": s.Matrix([[x, 1]]),
            "A": np.array([[2, -1], [0.5, 3]]), "v": np.array([1, 2]), "list": [1, 2],
            "mixed": np.array([Fraction(1, 2), parameter("a", 3, editable=Range(0, 9))]),
            "sign": r"\\le", "row": "a & b", "cube": np.zeros((1, 1, 1)), "stored": stored(),
            "t": Table("t", caption="T.", header=[tex("f"), tex("f'"), "At"], rows=rows),
        }
    """
# What is written between dollar signs, with <…> for an expression, and its TeX without braces
FORMULAS = {
    "<sum> = <minus>": "x+1=-x",
    "2<sum> + <sum> - <sum>": "2(x+1)+x+1-(x+1)",
    "<sum>y + <minus> + <twice>y": "(x+1)y+(-x)+2xy",
    "<minus>y": "-xy",
    "2<x> + 2<twice> + 2<root> + 2<third>": r"2x+2(2x)+2\sqrt2+2(\frac13)",
    "<x>^2 + <square>^2 + <twice>^2 + <owed>^2": r"x^2+(x^2)^2+(2x)^2+(-\frac23)^2",
    r"\frac{<sum>}{<sum>} e^{<minus>} / <twice>": r"\fracx+1x+1e^-x/(2x)",
    r"<eq>, <area> y": r"x=1,(\intx\,dx)y",
    "<root | digits(2)> + <owed | digits(1)> + <solved.x>": r"1.41+(-0.7)+\frac12",
    "<A> <v>": r"\beginbmatrix2&-1\\0.5&3\endbmatrix\beginbmatrix1\\2\endbmatrix",
    "<v | digits(1)>^T": r"\beginbmatrix1.0\\2.0\endbmatrix^T",
    "<mixed>": r"\beginbmatrix\frac12\\3\endbmatrix",
    "2<M>^T": r"2[\beginmatrixx&1\endmatrix]^T",
    r"{% for row in m.A %}{{ row[1] }}{% if not loop.last %} + {% endif %}{% endfor %}": "-1+3",
    "{% for at in range(2) %}x{% endfor %}": "xx",
    "(<list>)": r"(1\text,2)",
    r"1 <sign | tex> <owed>": r"1\le-\frac23",
    r"\begin{matrix}<row | tex>\end{matrix}": r"\beginmatrixa&b\endmatrix",
    "<stored.A> <stored.half> <stored.f>": r"\beginbmatrix1&0\\0&1\endbmatrix\frac12(y+1)",
}
PROSE = "{{ m.sum }}; {{ m.third }}; {{ m.owed }}; {{ m.v }}; {{ m.sign }}; {{ m.third * 6 }}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    formulas = ("$$" + re.sub("<(.*?)>", r"{{ m.\1 }}", each) + "$$" for each in FORMULAS)
    files = {
        "figures/m.py": EXAMPLE,
        "docs/index.md": "\n\n".join(formulas),
        "docs/prose.md": PROSE + "\n\n{{ show(m.t) }}",
    }
    folder = write_course(tmp_path_factory.mktemp("symbols"), files)
    assert [each for each in build(folder) if not each.warning] == []
    return folder / "site"


def test_formulas_keep_their_meaning(site):
    found = lxml.html.parse(site / "index.html").xpath("//annotation/text()")
    bare = [re.sub(r"\\left|\\right|[{} ]", "", each) for each in found]
    assert dict(zip(FORMULAS, bare, strict=True)) == FORMULAS


def test_in_prose_only_sympy_is_maths(site):
    [paragraph] = article(site / "prose.html").xpath("./p")
    assert [len(each.findall(".//mfrac")) for each in paragraph.iter("math")] == [0, 1]
    assert paragraph.text_content().endswith(r"; −0.667; 1, 2; \le; 2")


def test_a_table_has_maths_in_every_export(site):
    rows = (site / "tables/t.csv").read_text("utf-8-sig").splitlines()
    assert [each.replace(" ", "") for each in rows] == [
        "f,f′,At",
        "sin(x),cos(x),√(3)/2",
        "x^2,2x,1/4",
    ]
    for name in ("t.md", "t.tex"):
        assert r"\frac{\sqrt{3}}{2}" in (site / "tables" / name).read_text("utf-8")


def test_what_cannot_be_typeset_is_a_problem_at_its_line(tmp_path):
    page = "${{ m.cube }}$\n\n{{ m.row | tex }}\n\n{{ 5 | tex }}"
    page += "\n\n{% for a in m.v %}\n$${% if a %} x {% endfor %}$$\n{% endfor %}"
    problems = build(write_course(tmp_path, {"figures/m.py": EXAMPLE, "docs/index.md": page}))
    assert sorted(each.line for each in problems if not each.warning) == [1, 3, 5, 8, 8]


def test_maths_that_was_computed_from_an_editable_value_is_marked(tmp_path):
    module = """
        import sympy
        from site_tools import Range, example, parameter

        @example
        def m():
            n = parameter("n", 2, editable=Range(1, 9))
            return {"n": n, "f": sympy.Symbol("x") ** n.value, "r": sympy.sqrt(n.value)}
        """
    page = "{{ m.f }} $y = {{ m.r }}$ $z$ ${% if m.r > 1 %}z{% endif %}$\n\n{{ edit(n=m.n) }}"
    build(write_course(tmp_path, {"figures/m.py": module, "docs/index.md": page}))
    formulas = article(tmp_path / "site/index.html").find_class("wk-maths")
    assert [each.get("data-original") for each in formulas] == ["0", "0", None, "0"]


def test_a_private_label_cannot_be_displayed_as_tex(tmp_path):
    module = """
        from site_tools import example, read_table

        @example
        def m():
            return {"who": list(read_table("data/marks.csv", private=True).column("mark"))[0]}
        """
    files = {"figures/m.py": module, "figures/data/marks.csv": "name,mark\nQuince,4\nMedlar,5\n"}
    [problem] = build(write_course(tmp_path, files | {"docs/index.md": "${{ m.who | tex }}$"}))
    assert "private" in problem.message


def test_records_keep_what_a_value_is_and_agree_with_older_ones():
    values = [np.array([[1, 2]]), Fraction(1, 4), [3]]
    new = json.loads(json.dumps(to_plain(values, "it")))
    array, quarter, plain = from_plain(new)
    assert [type(array), type(array[0]), type(plain)] == [Array, Array, list]
    assert (quarter, quarter.tex) == (0.25, r"\frac{1}{4}")
    assert to_plain([array, quarter, plain], "it", exact=True) == [[[1, 2]], 0.25, [3]]
    assert to_plain(values, "it", exact=True) == [[[1, 2]], 0.25, [3]]
    assert difference([[[1, 2]], 0.25, [3]], new) == ""
    assert "was 5" in difference([[[1, 5]], 0.25, [3]], new)
    assert from_plain(to_plain(sympy.Symbol("x") ** 2, "it")) == TeX("x^{2}")


def test_a_closed_form_is_a_number_only_if_its_digits_are_sure():
    angle = sympy.pi / 7
    assert converted(sympy.sqrt(2)) == 2**0.5
    for value in (sympy.sin(angle) ** 2 + sympy.cos(angle) ** 2 - 1, sympy.I, sympy.oo):
        assert isinstance(converted(value), TeX)


def test_sympy_is_not_imported_for_a_course_without_it(tmp_path):
    write_course(tmp_path, {"docs/index.md": "${{ 'x' | tex }}$"})
    code = "import sys, pathlib; from tests.support import build\n"
    code += "print(build(pathlib.Path(sys.argv[1])), 'sympy' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code, tmp_path], env=environment(), capture_output=True, text=True
    )
    assert done.stdout.splitlines()[-1] == "[] False"
