"""Rounding, ties, ranks and the tree, against exact fractions."""

import math
import re
from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from figures.ranking import document_frequency, idf, score
from site_tools import (
    Number,
    ProblemError,
    Range,
    Table,
    count,
    digits,
    every,
    log,
    maximum,
    minimum,
    ordinal,
    parameter,
    percent,
    rank,
    rounded,
    scientific,
    sqrt,
    total,
    where,
    words,
    working,
    written_out,
)
from site_tools.content.notation import Notation
from site_tools.core.numbers import inputs
from site_tools.core.rounding import reproduces

EDITABLE = Range(0, 20)


def given_as(value, editable=None):
    return parameter(f"x{value}", value, editable=editable)


def half_away(value, decimals):
    unit = Fraction(10) ** -decimals
    return math.floor(abs(value) / unit + Fraction(1, 2)) * unit * (-1 if value < 0 else 1)


def read(text):
    return Fraction(text.replace(",", "").replace("−", "-"))


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (digits(0.625, 2), "0.63"),
        (digits(2.675, 2), "2.68"),
        (digits(-0.0004, 2), "0.00"),
        (digits(-2.5, 0), "−3"),
        (digits(999.9995, 3), "1,000.000"),
        (digits(10**15 + 1), "1,000,000,000,000,001"),
        (digits(0.1 + 0.2), "0.3"),
        (digits(1 / 30_000), "0.0000333"),
        (percent(0.145), "15%"),
        (words(5), "five"),
        (words(21), "21"),
        (words(2.5), "2.5"),
        (ordinal(2), "second"),
        (ordinal(112), "112th"),
        (ordinal(23), "23rd"),
    ],
)
def test_display(shown, text):
    assert shown.text == text


@given(st.integers(-(10**9), 10**9), st.integers(0, 9), st.integers(0, 8))
def test_a_decimal_rounds_as_on_paper(units, places, decimals):
    exact = Fraction(units, 10**places)
    text = digits(float(exact), decimals).text
    assert read(text) == half_away(exact, decimals)
    assert len(text.partition(".")[2]) == decimals
    assert text.startswith("−") == (half_away(exact, decimals) < 0)
    assert rounded(float(exact), decimals) == float(half_away(exact, decimals))


@given(st.floats(-1e14, 1e14).filter(lambda value: abs(value) > 1e-30), st.integers(0, 14))
def test_removing_noise_changes_no_displayed_digit(value, decimals):
    meant = Fraction(repr(value))
    units = abs(meant) * 10**decimals
    assume(units < 10**15 and abs(units % 1 - Fraction(1, 2)) > min(units / 10**13, 0.2))
    assert read(digits(value, decimals).text) == half_away(meant, decimals)


DECIMALS = st.builds(
    lambda units, places: Fraction(units, 10**places),
    st.integers(-(10**6), 10**6),
    st.integers(0, 4),
)


@given(st.integers(10**9, 10**14), st.integers(1, 99))
def test_cents_differ_among_billions(cents, more):
    a, b = given_as((cents + more) / 100), given_as(cents / 100)
    assert (a > b).value and (a != b).value and rank({"b": b, "a": a}).order.value == "a, b"
    assert (a - b).value == more / 100
    assert read(digits(a, 2).text) == read(digits(a).text) == Fraction(cents + more, 100)
    assert not reproduces(a.value, b.value)


@given(DECIMALS, DECIMALS, DECIMALS)
def test_decimals_calculate_as_on_paper(a, b, c):
    x, y, z = (given_as(float(each)) for each in (a, b, c))
    assert (x + y - z).value == float(a + b - c)
    assert (x * y - z == float(a * b - c)).value
    assert read(digits(x * y, 2).text) == half_away(a * b, 2)
    product = x * y
    assert (int(product), math.floor(product), math.ceil(product), round(product).value) == (
        int(a * b),
        math.floor(a * b),
        math.ceil(a * b),
        half_away(a * b, 0),
    )
    if b:
        assert [each.value for each in divmod(x, y)] == [a // b, float(a % b)]
        assert [each.value for each in divmod(product, y)] == [a // 1, float(a * b % b)]


def test_what_is_tied_with_a_whole_number_is_one():
    three = log(given_as(125)) / log(5) * (1 - 2e-15)
    assert three.value < 3 and (three == 3).value
    assert (int(three), math.floor(three), (three % 1).value, len(range(three))) == (3, 3, 0, 3)
    third = given_as(1) / 3
    assert [each.value for each in divmod(2, third)] == [6, 0]
    assert math.ceil(given_as(0.07) * 100) == 7 and int(given_as(0.9999999999999)) == 0


@pytest.mark.parametrize("tail", [3e-13, 2e-14, 5e-15])
def test_a_small_tail_is_not_noise(tail):
    assert (1 - given_as(1 - tail)).value == tail
    assert (given_as(1 - tail) < 1).value


@given(st.lists(st.integers(2015, 2027), min_size=3, max_size=30))
def test_deviations_from_a_mean_add_up_to_nothing(years):
    years = [given_as(each) for each in years]
    mean = total(years) / len(years)
    assert total(each - mean for each in years).value == 0


def test_long_whole_numbers_have_no_false_digit():
    big = given_as(math.factorial(200))
    assert scientific(big, 2).text == "7.89 × 10³⁷⁴"
    assert read(digits(big + 1).text) == math.factorial(200) + 1 and (big + 1 > big).value
    assert (big / math.factorial(150)).value == math.perm(200, 50)
    odd = given_as(2**53 + 1)
    assert (int(odd), round(odd).value, (odd % 2).value) == (2**53 + 1, 2**53 + 1, 1)
    assert (given_as(2) ** 5000).value == 2**5000 and (given_as(2) ** 10**9).value is None
    with pytest.raises(ProblemError, match="more than 4,000 digits"):
        big + math.factorial(2000)
    assert digits(2.0**60).text == "1.15292150461 × 10¹⁸"
    assert read(digits(2.0**60, 0).text) == 2**60


def test_functions_take_the_values_of_a_mapping():
    sales = {2021: given_as(5), 2022: given_as(9), 2023: given_as(2)}
    assert [each(sales).value for each in (maximum, minimum, total)] == [9, 2, 16]
    assert count({year: each > 2 for year, each in sales.items()}).value == 2


def test_a_written_out_sum_says_when_its_terms_do_not_add_up():
    def written(*terms):
        return str(Notation(written_out(total(given_as(each) / 1 for each in terms), 3), ()))

    assert written(0.1824, 0.5504, 0) == "≈ 0.182 + 0.550 + 0"  # 0.7328
    assert written(0.1821, 0.5501, 0) == "0.182 + 0.550 + 0"


@pytest.mark.parametrize("editable", [None, EDITABLE])
def test_running_totals_are_written_in_a_bounded_number_of_terms(editable):
    terms = [given_as(2, editable)] * 1000
    *_, chained = accumulate(terms)
    assert str(Notation(written_out(chained), ())) == "1,998 + 2"
    assert str(Notation(written_out(total(terms)), ())) == "2 + 2 + 2 + … + 2 + 2"


def test_an_exact_zero_is_bare_in_a_table_only():
    table = Table("t", caption="C.", header="abc", rows=[["x", 0.0, 0.0004]], digits=2)
    assert [cell.text for cell in table.rows[0][1:]] == ["0", "0.00"]
    assert digits(0, 2).text == "0.00"


def test_equal_sums_of_logarithms_are_tied():
    n = given_as(5)
    scores = {"other": idf(5, n), "b": idf(2, n) + idf(2, n), "a": idf(1, n) + idf(4, n)}
    ranking = rank(scores)
    assert (scores["a"] == scores["b"]).value and not (scores["a"] < scores["b"]).value
    assert (scores["a"] - scores["b"]).value == 0
    assert (ranking.order.value, ranking.first.value) == ("b = a, other", "b and a")


def test_a_query_term_that_is_in_no_document_adds_nothing():
    counts = {"a": [2, 0], "b": [0, 0]}
    counts = {term: [given_as(tf, EDITABLE) for tf in row] for term, row in counts.items()}
    weights = {term: row[0] * idf(document_frequency(row), 2) for term, row in counts.items()}
    assert score({"a": 1, "b": 1}, weights).value == pytest.approx(2 * math.log10(2))


def test_a_cut_through_a_tie_says_so():
    ranking = rank({"a": 3, "b": 2, "c": 2, "d": 2})
    assert ranking.top(3).value == "a, b, c (the cut falls inside a tie with d)"
    assert (ranking.top(1).value, ranking.top(9).value) == ("a", "a, b, c, d")


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-2, 2)), min_size=1, max_size=9))
def test_ranks_ignore_noise_and_keep_input_order(pairs):
    true = {f"d{at}": value for at, (value, _) in enumerate(pairs)}
    ranking = rank(
        {f"d{at}": value * (1 + noise * 1e-15) for at, (value, noise) in enumerate(pairs)}
    )
    assert list(ranking) == sorted(true, key=lambda name: -true[name])
    for name, value in true.items():
        assert ranking.place[name].value == 1 + sum(other > value for other in true.values())


@pytest.mark.parametrize("add", [total, sum])
def test_a_sum_of_100_000_terms(add):
    term = given_as(0.1)
    result = add(term for _ in range(100_000))
    assert digits(result, 6).text == "10,000.000000"
    assert inputs([result]) == [term.input]
    written = str(Notation(working(result, 1), ()))
    assert written == "0.1 + 0.1 + 0.1 + … + 0.1 + 0.1 = 10,000.0"


def test_what_is_undefined_spreads_until_it_is_guarded():
    zero = given_as(0, EDITABLE)
    for each in (1 / zero, log(zero), sqrt(zero - 1), (zero - 1) ** 0.5, zero + math.nan):
        assert [node.value for node in (each, each * 0, each > 0, maximum(each, 1))] == [None] * 4
        assert rank({"a": each, "b": 1}).first.value is None
        assert where(zero > 0, each, 7).value == 7
        assert ((zero > 0) & (each > 0)).value is False
    assert where(False, lambda: math.log(0), 7) == 7


def test_numpy_keeps_the_tree():
    x = given_as(3, EDITABLE)
    for result in (np.float64(2) * x, x + np.int64(3), np.float32(9) - x, total([x, np.uint8(3)])):
        assert isinstance(result, Number) and result.editable
        assert result.value == 6 and type(result.value) in (int, float)
    assert (np.float64(2) < x).value is True
    assert count([np.bool_(True), x > 1]).value == 2


@pytest.mark.parametrize(
    "leave",
    [bool, float, int, str, range, math.log, lambda x: max(x, 1), lambda x: 1 < x < 9],
)
def test_only_a_fixed_number_may_leave_the_tree(leave):
    assert str(leave(given_as(3))) == str(leave(3))
    with pytest.raises(ProblemError, match="depends on an editable input"):
        leave(given_as(3, EDITABLE) + 0)


def test_conditions_combine_inside_the_tree():
    x = given_as(3, EDITABLE)
    combined = [(x > 1) & (x > 5), (x > 5) | (x > 1), ~(x > 5), every([x > 1, x != 3])]
    assert [each.value for each in combined] == [False, True, True, False]
    assert all(each.editable for each in combined)


def test_a_number_cannot_be_changed():
    with pytest.raises(AttributeError):
        given_as(1).value = 2


def test_working_says_whether_the_printed_operands_give_the_result():
    third = given_as(1) / 3
    assert str(Notation(working(third * 3, 2), {id(third)})) == "0.33 × 3 ≈ 1.00"
    assert str(Notation(working(third * 3, 2), ())) == "1 / 3 × 3 = 1.00"
    assert str(Notation(working(third.rounded(2) * 3, 2), ())) == "0.33 × 3 = 0.99"


TREES = st.recursive(
    st.tuples(st.integers(-30, 30), st.integers(1, 9)),
    lambda inner: st.tuples(st.sampled_from("+-*/"), inner, inner) | st.tuples(inner),
    max_leaves=5,
)


@given(TREES, st.integers(1, 3))
def test_a_calculator_agrees_with_any_working(tree, decimals):
    named = []

    def grow(tree):
        match tree:
            case (sign, left, right):
                return eval(f"a {sign} b", {"a": grow(left), "b": grow(right)})
            case (inner,):
                return -grow(inner)
        named.append(given_as(tree[0]) / tree[1])
        return named[-1]

    number = grow(tree)
    if number.value is None:
        return
    text = str(Notation(working(number, decimals), set(map(id, named))))
    steps, relation, result = re.split(" ([=≈]) ", text)
    typed = re.sub(r"[\d.]+", r"F('\g<0>')", steps.replace(",", ""))
    try:
        calculated = eval(typed.replace("−", "-").replace("×", "*"), {"F": Fraction})
    except ZeroDivisionError:
        calculated = math.inf
    agrees = calculated != math.inf and half_away(calculated, decimals) == read(result)
    assert (relation == "=") == agrees, text
    # With every digit printed, the steps are the calculation itself, brackets included.
    exact = str(Notation(working(number, 3, operands=11), set(map(id, named))))
    steps = re.split(" [=≈] ", exact)[0].replace(",", "").replace("−", "-").replace("×", "*")
    assert eval(steps) == pytest.approx(number.value, rel=1e-6, abs=1e-6)
