"""With arrays, series, dates and scipy's objects, an expression means what it means in Python."""

import numpy as np
import pytest

from tests.published.audit import article
from tests.support import build, write_course

pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")

VALUES = """
from datetime import date, timedelta
import numpy as np, pandas as pd, polars as pl
from scipy import stats

frame = pd.DataFrame({"mark": [70, 50, 90], "group": list("aba"), "year": [2019, 2020, 2021]})
values = dict(
    frame=frame, s=frame.mark, named=pd.Series([3, 1, 2], list("xyz")), x=np.array([1, -2, 4]),
    grid=np.array([[1, 2, 3], [4, 5, 6]]), polars=pl.Series([1, 2, 3]), plain=[1, 2],
    cross=pd.crosstab(frame.group, frame.mark), matrix=np.asmatrix([[1, 2], [3, 4]]),
    start=date(2026, 3, 1), end=date(2026, 3, 11), nine=timedelta(9),
    normal=stats.norm(), coins=stats.binom(4, 0.5), z=1.5, k=2, line=np.poly1d([2, 1]),
)
"""
EXAMPLE = f"""{VALUES}
from site_tools import Range, example, parameter

@example
def e():
    return values | {{"slider": parameter("slider", 1, editable=Range(0, 3))}}
"""
AS_IN_PYTHON = [
    *("e.x * 2", "e.x + e.x", "1 - e.x", "-e.x ** 2", "abs(e.x) / 2", "e.x[1:] * 2", "e.x // 2"),
    *("e.x * [1, 2, 3]", "e.grid * e.x", "e.grid[0] * 2", "e.polars * 2", "e.plain * 2"),
    *("e.s * 2", "e.x + e.s", "e.frame['mark'] - e.s", "e.s[1:] * 2", "e.named * e.named"),
    *("e.x > 0", "e.s == 50", "e.x != e.x", "e.x[e.x > 0]", "e.s[e.frame['group'] == 'a']"),
    *("(e.x > 0) + (e.x > 1)", "(e.x > 0).all()", "(e.grid > 5).any()", "50 in e.s", "e.k in e.s"),
    *("5 in e.grid", "(e.end - e.start).days", "e.end - e.start > e.nine", "(e.end + e.nine).day"),
    *(
        "e.normal.cdf(e.z)",
        "e.normal.ppf(e.z / 2)",
        "e.coins.pmf(k=e.k)",
        "e.normal.pdf(e.x) * e.x",
    ),
]
AS_WRITTEN = {
    "e.s | first": "70",
    "e.s | last": "90",
    "e.frame.mark | sort": "50, 70, 90",
    "e.named | select('gt', 1) | list": "3, 2",
    "e.named.keys() | list": "x, y, z",
    "(e.x | abs) * 2": "2, 4, 8",
    "(e.s > 60) | sum": "2",
    "e.s | digits(1)": "70.0, 50.0, 90.0",
    "e.cross.values() | map('sum') | sum": "3",
    "e.end - e.start": "10 days",
    "e.line(e.slider)": "3",
    "e.frame.year": "2019, 2020, 2021",
    "e.frame.year | max": "2021",
    "e.frame.mark[0] * 29": "2,030",
}
REFUSED = {
    "e.x + [1, 2]": "one side has 3 elements",
    "e.s + e.named": "different labels",
    "e.frame == 1": "a whole frame",
    "e.matrix * e.matrix": "numpy matrix",
    "e.cross | sum": "a whole table",
    "'a' if e.x > 0 else 'b'": ".all()",
    "e.normal.cdf(e.slider)": "from x.value",
    "e.start + e.end": "'datetime.date' and 'datetime.date'",
}


def course_showing(folder, expressions):
    page = "\n".join(f"- {{{{ {each} }}}}" for each in expressions)
    return write_course(folder, {"figures/e.py": EXAMPLE, "docs/index.md": page})


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    expressions = [*AS_IN_PYTHON, *AS_WRITTEN]
    folder = course_showing(tmp_path_factory.mktemp("libraries"), expressions)
    assert build(folder) == []
    items = article(folder / "site/index.html").findall(".//li")
    return {each: item.text_content() for each, item in zip(expressions, items, strict=True)}


@pytest.mark.parametrize("expression", AS_IN_PYTHON)
def test_a_page_agrees_with_python(shown, expression):
    exec(VALUES, names := {})
    expected = np.ravel(eval(expression, {"e": type("Results", (), names["values"])}))
    texts = shown[expression].replace("−", "-").replace("yes", "1").replace("no", "0")
    assert [*map(float, texts.split(", "))] == pytest.approx(expected.astype(float), rel=1e-3)


@pytest.mark.parametrize("expression", AS_WRITTEN)
def test_filters_take_the_values(shown, expression):
    assert shown[expression] == AS_WRITTEN[expression]


def test_what_a_page_cannot_do_is_refused_with_advice(tmp_path):
    problems = build(course_showing(tmp_path, REFUSED))
    found = {each.line: f"{each.message} {each.fix}" for each in problems}
    for line, words in enumerate(REFUSED.values(), 1):
        assert words in found[line]
