"""Courses written the way people write Python, numpy and LaTeX anyway."""

import math
import re
import statistics
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from site_tools import Number, ProblemError, Range, Table, digits, parameter, scientific
from tests.published.audit import article, cells
from tests.support import build, contents, write, write_course

HEAD = "from site_tools import *\n\n@example\ndef e():\n"


def built(folder, body, page, files=None):
    sources = {"figures/e.py": HEAD + body, "docs/index.md": page} | (files or {})
    assert build(write_course(folder, sources)) == []
    return folder / "site"


def test_equal_numbers_are_one_key():
    marks = [parameter("m", mark) for mark in (3, 7, 7, 7)]
    assert statistics.mode(marks).value == 7 and len(set(marks)) == 2 and Counter(marks)[7] == 3
    with pytest.raises(ProblemError, match="editable"):
        hash(parameter("m", 3, editable=Range(0, 9)))


@given(st.integers(-(10**30), 10**30), st.integers(1, 10**6), st.integers(0, 9))
def test_whole_numbers_stay_exact(a, b, power):
    x, y = parameter("a", a), parameter("b", b)
    found = (x % y, x // y, a % y, x + y, x * y, y**power)
    assert [each.value for each in found] == [a % b, a // b, a % b, a + b, a * b, b**power]
    assert digits(x).text == f"{a:,}".replace("-", "−") and (x == x + 1).value is False


def test_numpy_keeps_the_tree():
    values = [parameter("x", each) for each in (1, 2, 6)]
    found = [np.log(values[1]), np.std(values), (np.array([3.0]) * values[1])[0]]
    found += [np.float64(2) * values[2], sum(each > 1 for each in values)]
    assert all(isinstance(each, Number) and each.operands for each in found)
    expected = [math.log(2), statistics.pstdev([1, 2, 6]), 6, 12, 2]
    assert [each.value for each in found] == pytest.approx(expected)


def test_an_f_string_rounds_like_the_page():
    assert f"{parameter('x', 0.625):.2f} {parameter('x', 0.125):.0%}" == "0.63 13%"


def test_very_small_and_large_numbers_get_a_power_of_ten():
    assert digits(6.62607e-34).text == "6.63 × 10⁻³⁴" and digits(6.022e23).text == "6.022 × 10²³"
    assert scientific(-9996, 2).text == "−1.00 × 10⁴" and scientific(0.0625, 1).text == "6.3 × 10⁻²"


def test_a_power_of_ten_reaches_maths_and_downloads(tmp_path):
    body = "    t = Table('t', caption='${{ h }}$', header=['', 'h'], rows={'a': -2.5e-34})\n"
    body += "    return {'t': t, 'h': 3e30}"
    site = built(tmp_path, body, "{{ show(e.t) }}")
    assert float((site / "tables/t.csv").read_text().split(",")[-1]) == -2.5e-34
    tex = (site / "tables/t.tex").read_text()
    assert r"-2.5 \times 10^{-34}" in tex and r"3 \times 10^{30}" in tex


def test_values_stay_under_their_headings_when_columns_move(tmp_path):
    body = (
        "    data = read_table('p.csv', columns=['planet', 'mass', 'radius']).numbers()\n"
        "    free = read_table('p.csv').numbers()\n"
        "    return {'a': Table('a', caption='A', header=['', 'M', 'R'], rows=data),\n"
        "            'b': Table('b', caption='B', header=['', 'Mass (kg)', 'Size'], rows=free)}\n"
    )
    files = {"figures/p.csv": "planet,radius,mass\n1969,63,5\n"}
    site = built(tmp_path, body, "{{ show(e.a) }}\n\n{{ show(e.b) }}", files)
    assert [cells(site, "index.html", id)[1] for id in "ab"] == [["1969", "5", "63"]] * 2


def test_rows_of_dicts_line_up_and_years_have_no_comma():
    rows = {1969: {"x": 1, "y": 2}, 2020: {"y": 4, "x": 3}}
    table = Table("t", caption="T", header=["Year", "First", "Second"], rows=rows)
    assert [[row[0], row[1].text, row[2].text] for row in table.rows] == [
        ["1969", "1", "2"],
        ["2020", "3", "4"],
    ]


def test_a_private_file_leaves_no_name_or_mark_in_the_site(tmp_path):
    body = (
        "    marks = read_table('m.csv', private=True).column('mark')\n"
        "    mean = total(marks.values()) / len(marks)\n"
        "    t = Table('t', caption='T', header=['', 'Mean'], rows={'all': mean})\n"
        "    return {'marks': marks, 't': t}\n"
    )
    files = {"figures/m.csv": "name,mark\nPupil one,61234\nPupil two,61236\n"}
    published = b"".join(contents(built(tmp_path, body, "{{ show(e.t) }}", files)).values())
    assert b"61,235" in published and not re.search(rb"Pupil|61,?23[46]", published)
    write(tmp_path, {"figures/e.py": HEAD + body.replace("private=", "public=")})
    assert build(tmp_path) == [] and b"Pupil one" in (tmp_path / "site/index.html").read_bytes()


def test_rows_need_no_labels(tmp_path):
    body = "    return {'h': read_table('h.csv', labelled=False).column('height')}"
    site = built(tmp_path, body, "{{ e.h | listed }}", {"figures/h.csv": "height\n170\n165\n170\n"})
    assert "170, 165 and 170" in article(site / "index.html").text_content()


def test_equations_are_numbered_through_the_page(tmp_path):
    equations = (rf"$$\begin{{equation}}x=y\label{{{each}}}\end{{equation}}$$" for each in "ab")
    site = built(tmp_path, "    return {}", "See $\\eqref{b}$.\n\n" + "\n\n".join(equations))
    text = article(site / "index.html").text_content()
    assert re.findall(r"\((.+?)\)", text.partition("Equation")[0]) == ["2", "1", "2"]  # no preview


def test_a_drawing_follows_a_file_that_it_only_looks_for(tmp_path):
    body = (
        "    return {'f': Figure('f', caption='C', alt='A', draw=draw, data={})}\n"
        "import os\ndef draw(figure):\n    figure.suptitle(str(os.path.exists('flag')))\n"
    )
    svg = built(tmp_path, body, "{{ show(e.f) }}") / "figures/f.svg"
    assert ">False<" in svg.read_text()
    assert build(write(tmp_path, {"flag": ""})) == [] and ">True<" in svg.read_text()


def test_a_blog_post_is_expanded_too(tmp_path):
    post = "---\ndate: 2020-01-02\n---\n# Post\n\nStart.\n\n<!-- more -->\n\nIt is {{ e.x }}.\n"
    files = {
        "mkdocs.yml": "site_name: T\ntheme: material\nplugins: [blog, workings]\n",
        "docs/blog/posts/a.md": post,
    }
    site = built(tmp_path, "    return {'x': 42}", "# Home", files)
    assert "It is 42." in article(next(site.glob("blog/2020/*/*/post.html"))).text_content()
