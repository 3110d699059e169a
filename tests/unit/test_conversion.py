"""What libraries compute, in pages, Tables, Figures and records."""

import datetime
import json
import pickle
from collections import namedtuple
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import count, permutations

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import stats

from site_tools import Figure, ProblemError, Prose, Table, parameter, rank
from site_tools.compute.recording.plain import difference, from_plain, to_plain
from tests.published.audit import article
from tests.support import build, write, write_course

Pair = namedtuple("Pair", "low high")
DAY = datetime.date(2026, 3, 1)


@dataclass
class Fit:
    slope: float
    error: float


def shown(rows, header=None, **options):
    table = Table("t", caption="T", rows=rows, header=header, **options)
    rows = (table.header, *table.rows)
    return ["|".join(getattr(cell, "text", cell) for cell in row) for row in rows]


def draw(figure, value):
    raise NotImplementedError


def figure(value):
    return Figure("f", caption="F", alt="A", draw=draw, data={"value": value})


def received(value):
    return pickle.loads(pickle.dumps(figure(value).arguments))["value"]


def stored(value):
    return json.loads(json.dumps(figure(value).data, allow_nan=False))["value"]


def recorded(value):
    return from_plain(json.loads(json.dumps(to_plain(value, "it"), allow_nan=False)))


@pytest.mark.parametrize(
    ("value", "text", "plain"),
    [
        (np.float32(0.1), "0.1", 0.1),
        (np.array(2.5), "2.5", 2.5),
        (np.uint64(2**63 + 1), "9,223,372,036,854,775,809", 2**63 + 1),
        (np.True_, "yes", True),
        (np.str_("a"), "a", "a"),
        (Fraction(1, 4), "0.25", 0.25),
        (Fraction(2**53 + 1), "9,007,199,254,740,993", 2**53 + 1),
        (Decimal("19.99"), "19.99", 19.99),
        (Decimal(2**53 + 1), "9,007,199,254,740,993", 2**53 + 1),
        (np.timedelta64(3, "M"), "3 months", "3 months"),
        (pd.Interval(0, 5), "(0, 5]", "(0, 5]"),
        *((each, "–", None) for each in (None, pd.NA, pd.NaT, np.ma.masked)),
        (np.datetime64("NaT", "s"), "–", None),
    ],
)
def test_one_value_means_the_same_everywhere(value, text, plain):
    assert shown({"a": value}, ["k", "v"])[1] == f"a|{text}"
    for found in (received(value), stored(value), recorded(value)):
        assert found == plain and isinstance(found, type(plain))
    assert type(received(value)) is type(plain)


@pytest.mark.parametrize("day", [DAY, pd.Timestamp(DAY), np.datetime64("2026-03-01", "ns")])
def test_a_date_is_shown_as_text_and_passed_on_as_a_date(day):
    assert shown({day: day}, ["k", "v"])[1] == "2026-03-01|2026-03-01"
    assert stored({day: np.array([day])}) == {"2026-03-01": ["2026-03-01"]}
    assert pd.Timestamp(DAY) == pd.Timestamp(recorded(day)) == pd.Timestamp(*received([day]))
    assert not isinstance(recorded(day), str) and not isinstance(received(day), str)


@pytest.mark.parametrize(
    "value", [1j, np.complex128(1 + 1j), b"ab", object(), Decimal("12345678901234567.89")]
)
def test_what_cannot_be_taken_is_refused(value):
    for action in (lambda v: shown({"a": v}, ["k", "v"]), figure, recorded):
        with pytest.raises(ProblemError):
            action(value)


@pytest.mark.parametrize(
    "values",
    [
        np.ma.array(np.float32([0.1, 9]), mask=[False, True]),
        np.array([0.1, np.nan], "float32"),
        *(pd.Series([0.1, None], dtype=kind) for kind in ("float32", "Float32", "float[pyarrow]")),
        pl.Series([0.1, None], dtype=pl.Float32),
    ],
)
def test_narrow_floats_and_gaps(values):
    assert shown({"a": values}, ["k", "x", "y"])[1] == "a|0.1|–"
    found = stored(values)
    assert (found if isinstance(values, np.ndarray) else found["data"]) == [0.1, None]
    assert recorded(values)[0] == 0.1


SALES = pd.DataFrame({"firm": ["Ash", "Ash", "Elm"], "year": [1935, 1936, 1935], "n": [2, 3, 5]})


@pytest.mark.parametrize(
    ("rows", "header", "expected"),
    [
        (SALES.set_index("firm").n, None, "firm|n Ash|2 Ash|3 Elm|5"),
        (SALES.set_index(["firm", "year"]), None, "firm|year|n Ash|1935|2 Ash|1936|3 Elm|1935|5"),
        (SALES[["firm", "n"]], None, "firm|n Ash|2 Ash|3 Elm|5"),
        (SALES[["firm", "n"]], ["N", "Firm"], "N|Firm 2|Ash 3|Ash 5|Elm"),
        (SALES[["n"]], ["Row", "Sold"], "Row|Sold 0|2 1|3 2|5"),
        (SALES[["n"]][1:], None, "|n 1|3 2|5"),
        (pl.from_pandas(SALES[["firm", "n"]]), None, "firm|n Ash|2 Ash|3 Elm|5"),
        (pd.DataFrame([[1, 2]], ["r"], ["x", "x"]), None, "|x|x r|1|2"),
        (pd.DataFrame([[5, 6, 7]], ["r"]), ["", "1", "2", "3"], "|1|2|3 r|5|6|7"),
        (pd.Series([1], pd.CategoricalIndex(["low"])), ["k", "v"], "k|v low|1"),
        ([{"k": "a", "v": 1}, {"v": 2, "k": "b"}], None, "k|v a|1 b|2"),
        ({"a": {"x": 1}, "b": {"y": 3, "x": 2}}, ["", "X", "Y"], "|X|Y a|1|– b|2|3"),
        ({"a": pd.Series({"y": 1, "x": 2})}, ["", "X", "Y"], "|X|Y a|2|1"),
        ({"a": Fit(1, 2)}, ["", "Error", "Slope"], "|Error|Slope a|2|1"),
        ({1: 2, "1": 3}, ["k", "v"], "k|v 1|2 1|3"),
        (zip("ab", (1, 2), strict=True), ["k", "v"], "k|v a|1 b|2"),
    ],
)
def test_a_table_keeps_every_row_and_column(rows, header, expected):
    assert shown(rows, header) == expected.split()


def test_two_levels_of_columns_become_groups():
    summary = SALES.groupby("firm").agg({"n": ["min", "max"]})
    assert shown(summary, digits=1) == ["firm|min|max", "Ash|2.0|3.0", "Elm|5.0|5.0"]
    assert Table("t", caption="T", rows=summary).groups == [("", 1), ("n", 2)]


@pytest.mark.parametrize(
    ("rows", "header"),
    [
        ({"a": {1, 2}}, ["k", "x", "y"]),
        ([["a", 1]], None),
        (SALES.set_index("year"), ["Firm", "N"]),
        ({"a": {"x": 1, "y": 2}, "b": {"x": 1, "z": 2}}, ["k", "x", "y"]),
        ({"a": count()}, ["k", "v"]),
    ],
)
def test_rows_that_need_a_guess_are_refused(rows, header):
    with pytest.raises(ProblemError):
        shown(rows, header)


@pytest.mark.parametrize(
    "headings",
    [
        {"mass": "Mass (kg)", "radius": "Size"},
        {"mass": "Mass in kg", "radius": "Radius in km", "day": "Day length"},
        {"mass": "Mass (kg)", "mass_error": "Mass error (kg)"},
        {"T": "T", "t": "t"},
        {"d1": Prose("$d_1$"), "d2": Prose("$d_2$")},
        {-1: "−1", 1: "1", 1.5: "1.5", 15: "15"},
    ],
)
def test_cells_follow_headings_that_name_them(headings):
    for keys in permutations(headings):
        row = {key: f"<{key}>" for key in keys}
        found = shown({"r": row}, ["", *headings.values()])[1]
        assert found == "|".join(["r", *(f"<{key}>" for key in headings)])


@pytest.mark.parametrize(
    ("keys", "headings", "is_kept"),
    [
        ("cost total", ["Unit cost", "Cost of all"], True),
        ("cost total", ["Unit cost", "Cost (all)"], True),
        ("cost tax", ["Before", "Tax on cost"], True),
        ("a b", ["Left", "Half a turn"], True),
        ("cost total", ["Each", "Cost of all"], False),
        ("cost total", ["Unit cost", "Cost"], False),
        ("gross net", ["Pay, net", "Pay, gross"], False),
        ("p q mass", ["Mass", "First", "Second"], False),
        ("min max", ["Maximum", "Minimum"], False),
        ("min max", ["Lowest", "Highest"], True),
        ("std mean", ["Average", "SD"], False),
        ("mean std", ["Average", "SD"], True),
        ("mark_std mark_mean", ["Typical", "Standard deviation"], False),
        ("temp pressure", ["Press. (hPa)", "Temperature"], False),
        ("tf df", ["Document frequency", "Term frequency"], False),
        ("count mean", ["Students", "Average number of points"], True),
    ],
)
def test_weak_evidence_moves_no_cell(keys, headings, is_kept):
    rows = {"r": {key: key for key in keys.split()}}
    if is_kept:
        assert shown(rows, ["", *headings])[1].split("|")[1:] == keys.split()
    else:
        with pytest.raises(ProblemError, match="would put"):
            shown(rows, ["", *headings])


def test_labels_that_differ_are_printed_differently():
    labels = [1.0001, 1.0002]
    assert shown(pd.DataFrame([[1, 2], [3, 4]], labels, labels)) == [
        "|1.0001|1.0002",
        "1.0001|1|2",
        "1.0002|3|4",
    ]
    assert shown({("a", 0.3): 1, ("a", 0.1 + 0.2): 2, ("b", 0.3): 3}, "kxv")[1:3] == [
        "a|0.3|1",
        "a|0.30000000000000004|2",
    ]
    assert shown({1 / 3: 1, 0.5: 2}, "kv")[1:] == ["0.333|1", "0.5|2"]


def test_a_column_of_years_has_no_separators():
    assert shown(SALES, digits=1)[1] == "Ash|1935|2.0"


def test_a_wide_table_is_put_in_order():
    row = {f"doc {at}": at for at in reversed(range(999))}
    found = shown({"r": row}, ["", *(f"Doc {at} (words)" for at in range(999))])[1]
    assert found.split("|")[1:] == [*map(str, range(999))]


def test_a_drawing_gets_what_it_was_given():
    frame = SALES.set_index(["firm", "year"]).assign(
        size=pd.Categorical(list("sls"), list("sl"), ordered=True), gap=[1, None, 2]
    )
    pd.testing.assert_frame_equal(received(frame), frame)
    assert stored(frame) == {
        "columns": ["n", "size", "gap"],
        "index": [["Ash", 1935], ["Ash", 1936], ["Elm", 1935]],
        "data": [[2, "s", 1], [3, "l", None], [5, "s", 2]],
    }
    assert received(pl.from_pandas(SALES)).equals(pl.from_pandas(SALES))
    assert received(np.ma.array([1, 2], mask=[True, False])).mask.tolist() == [True, False]
    assert received({"rows": ((1, 2), range(2), {3, 1})}) == {"rows": [[1, 2], [0, 1], [1, 3]]}
    test = stats.ttest_1samp([1, 2, 4], 0)
    assert [*received(test), received(test).df] == [test.statistic, test.pvalue, 2]
    assert received(Fit(parameter("s", 2), 1)).slope == 2


def test_numbers_inside_frames_and_arrays_are_made_plain():
    numbers = [parameter("x", 1.5), parameter("y", 2.5)]
    for holder in (np.array(numbers), pd.Series(numbers), pl.Series(numbers, dtype=pl.Object)):
        assert str(received(holder).dtype).lower() == "float64" and received(holder).sum() == 4
        assert [id(each) for each in figure(holder).nodes()] == [id(each) for each in numbers]
    frame = pd.DataFrame({"x": numbers, "name": ["a", "b"]})
    assert received(frame).x.dtype == float and frame.x[0] is numbers[0]


def test_keys_that_json_would_merge():
    assert stored({1: "a", "1": "b"}) == [[1, "a"], ["1", "b"]]
    assert stored({(1, 2): 3}) == [[[1, 2], 3]] and received({(1, 2): 3}) == {(1, 2): 3}
    for scores in ({1: 5, "1": 6}, pd.Series([5, 6], ["a", "a"])):
        with pytest.raises(ProblemError, match="repeated"):
            rank(scores)


def test_a_record_keeps_labels():
    series = recorded(SALES.set_index("firm").n)
    assert list(series.items()) == [("Ash", 2), ("Ash", 3), ("Elm", 5)]
    frame = SALES.set_index(["firm", "year"])
    assert shown(recorded(frame)) == shown(frame) and recorded(frame)["n"]["Ash", 1936] == 3
    assert recorded(Fit(1, 2)).error == 2


def test_records_of_format_1_keep_matching():
    narrow = np.float32(0.1)
    given = [narrow, np.array([narrow]), Fraction(2), pd.Series([1], ["a"]), Pair(1, (2,))]
    given += [{"b": 1, "a": 2}.keys(), {narrow: np.inf}]
    assert json.dumps(to_plain(given, "it", exact=True)) == (
        '[0.10000000149011612, [0.10000000149011612], 2.0, [1], {"$fields": {"low": 1, "high": '
        '{"$tuple": [2]}}}, {"$set": ["a", "b"]}, '
        '{"$pairs": [[0.10000000149011612, {"$float": "inf"}]]}]'
    )
    assert difference(0.10000000149011612, 0.1) == "" and difference(0.5, 0.50000001)


EXAMPLES = """
import dataclasses, decimal
import numpy as np, pandas as pd, polars as pl
from scipy import stats
from site_tools import Figure, example

@dataclasses.dataclass
class Box:
    side: float
    def area(self): return self.side**2

def draw(figure, frame):
    figure.suptitle(f"sum={frame.x.sum()}")

@example
def e():
    frame = pd.DataFrame({"x": np.where(np.arange(2000) == 1000, MIDDLE, 0)})
    return {
        "sold": pd.Series([1, 2, 4], ["fig", "fig", "plum"]),
        "frame": frame,
        "polars": pl.DataFrame({"x": [1, 2, 3]}),
        "days": pd.Series([7], pd.to_datetime(["2026-03-01"])),
        "day": pd.Timestamp("2026-03-01"),
        "price": decimal.Decimal("19.99"),
        "squares": (n * n for n in range(4)),
        "test": stats.ttest_1samp([1, 2, 3], 0),
        "box": Box(3),
        "f": Figure("f", caption="C", alt="A", draw=draw, data={"frame": frame}, public=True),
    }

@example
def other():
    return {"total": sum(e()["squares"])}
"""


def test_pages_use_library_results(tmp_path):
    expressions = {
        "e.sold | length": "3",
        "e.sold | sum": "7",
        "e.sold.plum": "4",
        "e.frame | length": "2,000",
        "e.frame.x[1000]": "5",
        "e.polars.x | sum": "6",
        "e.days['2026-03-01']": "7",
        "e.day": "2026-03-01",
        "e.day.month": "3",
        "e.price * 2": "39.98",
        "(e.squares | sum) + (e.squares | sum) + other.total": "42",
        "e.test.df": "2",
        "e.test[0] | digits(2)": "3.46",
        "e.box.side + e.box.area()": "12",
    }
    page = "; ".join(f"{{{{ {each} }}}}" for each in expressions) + "\n\n{{ show(e.f) }}"
    files = {"figures/e.py": EXAMPLES.replace("MIDDLE", "5"), "docs/index.md": page}
    assert build(write_course(tmp_path, files)) == []
    site = tmp_path / "site"
    assert "; ".join(expressions.values()) in article(site / "index.html").text_content()
    assert len(json.loads((site / "figures/f.json").read_text())["data"]["frame"]["data"]) == 2000

    # A frame's repr leaves out its middle.
    assert build(write(tmp_path, {"figures/e.py": EXAMPLES.replace("MIDDLE", "6")})) == []
    assert "sum=6" in (site / "figures/f.svg").read_text()

    [found] = build(write(tmp_path, {"docs/index.md": "Sold:\n\n{{ e.sold.fig }}"}))
    assert (found.file, found.line) == ("docs/index.md", 3) and "is repeated" in found.message
