"""A page uses its cells' variables by their own names, and Numbers keep their trees."""

import json
import math
import random
import re

import pytest

from tests.cells.pages import built, cell
from tests.corpora.courses import edit, page, text
from tests.support import build, workings, write_course


def items(course):
    article = page(course)
    for annotation in article.select("annotation"):
        annotation.extract()
    return [" ".join(each.get_text().split()) for each in article.select("li")]


def test_expressions_reach_into_libraries_objects(tmp_path):
    code = """
        import numpy as np, pandas as pd
        from scipy import stats
        frame = pd.DataFrame({"g": list("aab"), "x": [1.0, 2.0, 6.0], "count": [4, 5, 6]})
        line = stats.linregress([0, 1, 2], [1, 3, 5])
        normal, z, xs, answer, e = stats.norm(), 0, [3, 1, 2], 42, 0.25
        A = np.eye(2)
        def twice(x): return 2 * x
    """
    expected = {
        "{{ frame.x.mean() }} {{ frame['x'].max() }} {{ frame.shape[0] }}": "3 6 3",
        "{{ frame[frame.x > 1].x.sum() }} {{ frame.groupby('g').x.mean().a }}": "8 1.5",
        "{{ frame.count | sum }} {{ frame.count().x }} {{ frame.x * 2 }}": "15 3 2, 4, 12",
        "{{ (frame.x > 1).sum() }} {{ (-frame.x + z).abs().max() }} {{ A[:, 1] }}": "2 6 0, 1",
        "{{ line.slope }} {{ normal.cdf(z) }} {{ twice(z + 4) }} {{ np.median(xs) }}": "2 0.5 8 2",
        "{% for z in xs %}{{ z }}{{ xs[z - 1] }} {% endfor %}{{ z }}": "32 13 21 0",
        "{% set xs = xs | sort %}{{ xs }} {{ snippets.xs }}": "1, 2, 3 3, 1, 2",
        '{{ claim("all {{ frame.x.count() }}", answer > 1) }}': "all 3",
        "{{ e }} {{ pi | digits(1) }} {{ len(frame) }}": "0.25 3.1 3",
    }
    prose = "".join(f"- {each}\n" for each in expected) + "\n{{ answer(answer) }}"
    course = built(tmp_path, {"docs/index.md": cell(code, "hide") + prose})
    assert items(course) == [*expected.values()] and page(course).select(".wk-answer")


def test_a_value_is_as_it_stood_after_the_cell_above(tmp_path):
    files = {
        "docs/index.md": "- {{ xs }}; {{ xs.count(1) }}; {{ m.x }}\n\n"
        + cell("xs, m = [1, 2, 3], 0")
        + "- {{ xs }}; {{ xs.pop() }}\n\n"
        + cell("xs.append(1)")
        + "- {{ xs }}; {{ snippets.m }}\n",
        "figures/m.py": "from site_tools import example\n@example\ndef m(): return {'x': 9}",
    }
    found = items(built(tmp_path, files))
    assert found == ["1, 2, 3, 1; 2; 9", "1, 2, 3; 3", "1, 2, 3, 1; 0"]


def test_mistakes_in_expressions_name_their_line_and_the_nearest_name(tmp_path):
    code = "import fractions\nbalance, f, d = 1, abs, {'mean': 2}\nthird = fractions.Fraction(1, 3)"
    prose = "{{ balanse }}\n{{ d.maen }}\n{{ third.numerater }}\n"
    prose += "{% for k in [1] %}{{ f(k) }}{% endfor %}"
    problems = build(write_course(tmp_path, {"docs/index.md": cell(code) + prose}))
    assert [each.line for each in problems] == [7, 8, 9, 10]
    fixes = ("'balance'?", "'mean'?", "'numerator'?", "make it in a cell")
    assert all(fix in each.fix for each, fix in zip(problems, fixes, strict=True)), problems


def test_a_failed_cell_is_the_only_problem_of_its_page(tmp_path):
    prose = '{{ x }} {{ f(x).y }} {{ snippets.x }} {{ ref("t") }}'
    files = {"docs/index.md": cell("x = 1 / 0", 'id=t caption="{{ x }}"') + prose}
    [problem] = build(write_course(tmp_path, files))
    assert problem.line == 2 and "ZeroDivisionError" in problem.message


def expression(chance, depth):
    if not depth:
        return chance.choice(["a", "b", "c"])
    left, right = expression(chance, depth - 1), expression(chance, chance.randrange(depth))
    forms = [
        "({} + {})",
        "({} - {})",
        "({} * {})",
        "({} / (1 + {} ** 2))",
        "sqrt(abs({}) + abs({}))",
    ]
    return chance.choice(forms).format(left, right)


@pytest.mark.parametrize("seed", range(2))
def test_random_trees_reach_the_page_as_an_example_gives_them(tmp_path, seed):
    chance = random.Random(seed)
    inputs = {name: chance.randint(-900, 900) / 100 for name in "abc"}
    sources = [expression(chance, 3) for _ in range(25)]
    code = "from site_tools import Range, example, parameter, sqrt\n"
    body = [f"{k} = parameter('{k}', {v}, editable=Range(-9, 9, 0.01))" for k, v in inputs.items()]
    body.append(f"v = [{', '.join(sources)}]")
    prose = "".join(f"- {{{{ OWNERv[{at}] | working(4) }}}}\n" for at in range(len(sources)))
    as_cell = {"docs/index.md": cell(code + "\n".join(body), "hide") + prose.replace("OWNER", "")}
    as_example = {
        "docs/index.md": prose.replace("OWNER", "m."),
        "figures/m.py": code + "@example\ndef m():\n " + "\n ".join([*body, "return {'v': v}"]),
    }
    ours, theirs = built(tmp_path / "a", as_cell), built(tmp_path / "b", as_example)
    assert items(ours) == items(theirs)
    for source, line in zip(sources, items(ours), strict=True):
        printed = float(re.split("[=≈]", line)[-1].replace(",", "").replace("−", "-"))
        assert printed == pytest.approx(eval(source, inputs | {"sqrt": math.sqrt}), abs=6e-5)


def test_sources_follow_their_cell_when_prose_moves_it_and_nothing_runs_again(tmp_path):
    code = """
        from site_tools import parameter
        open("runs", "a").write("x")
        twice = 2 * parameter("years", 20)
        plain = 0.5
    """
    course = built(tmp_path, {"docs/index.md": "One.\n\n" + cell(code) + "{{ twice }} {{ plain }}"})
    edit(course / "docs/index.md", "One.", "One,\nand\nmore.")
    assert build(course) == [] and (course / "runs").read_text() == "x"
    html = (course / "site/index.html").read_text(encoding="utf-8")
    tree = json.loads(re.search('id="wk-tree">(.*?)</script>', html)[1])
    assert sorted(each["line"] for each in tree["inputs"].values()) == [8, 9]
    assert workings("explain", "twice", course).stdout.splitlines() == [
        "index.md:twice: 2 × 20 = 40",
        "  20 from docs/index.md:8",
    ]


def test_tables_figures_and_rankings_can_be_made_in_a_cell(tmp_path):
    code = """
        from fractions import Fraction
        from site_tools import *
        sizes = {name: parameter(name, n) for name, n in (("u", 2), ("v", 5))}
        best, share, third = rank(sizes), percent(sizes["u"] / 8), parameter("t", Fraction(1, 3))
        def draw(figure, sizes): figure.subplots().bar([*sizes], [*sizes.values()])
        words, data = {"caption": "Led by {{ best.first }}.", "alt": "A."}, {"sizes": sizes}
        bars = Figure("bars", draw=draw, data=data, **words)
        rows = {name: working(n + 1) for name, n in sizes.items()}
        Table("t", caption="T.", header=["k", Prose("$x$")], rows=rows)
    """
    prose = "{{ show(bars) }}\n\n{{ best }}; {{ share }}; ${{ third }}$"
    course = built(tmp_path, {"docs/index.md": cell(code, "hide") + prose})
    assert all(each in text(course) for each in ("Figure 1. Led by v.", "5 + 1 = 6", "v, u; 25%"))
    assert page(course).select("p mfrac") and page(course).select("th math")
    data = json.loads((course / "site/figures/bars.json").read_text())["data"]
    assert data == {"sizes": {"u": 2, "v": 5}}
