"""The evaluation measures, against ir-measures."""

import ir_measures
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ir_measures import AP, IPrec, P, R, nDCG

from figures.evaluation_measures import (
    average_precision,
    interpolated_precision,
    ndcg,
    precision,
    recall,
)
from figures.search_engine import best_first, tied_beyond
from site_tools import Number, Range, parameter

lists = st.lists(st.integers(0, 1), min_size=1, max_size=30)
missed, depths = st.integers(0, 12), st.integers(1, 35)


def theirs(measures, marks, missed):
    judged = {f"d{at}": mark for at, mark in enumerate([*marks, *[1] * missed])}
    run = {f"d{at}": -float(at) for at in range(len(marks))}
    found = ir_measures.calc_aggregate(measures, {"q": judged}, {"q": run})
    return pytest.approx([found[measure] for measure in measures], abs=1e-12)


def ours(hits, k, relevant):
    return [
        precision(hits, k),
        recall(hits, k, relevant),
        average_precision(hits, relevant),
        ndcg(hits, k, relevant),
    ]


@given(lists, missed, depths)
def test_the_measures_agree_on_plain_numbers_with_or_without_the_zeros(marks, missed, k):
    expected = theirs([P @ k, R @ k, AP, nDCG @ k], marks, missed)
    hits = dict(enumerate(marks, 1))
    assert ours(hits, k, sum(marks) + missed) == expected
    assert ours({at: 1 for at in hits if hits[at]}, k, sum(marks) + missed) == expected


@given(lists, missed, depths)
def test_the_measures_agree_on_numbers_that_a_reader_can_edit(marks, missed, k):
    hits = {at: parameter(str(at), x, editable=Range(0, 1)) for at, x in enumerate(marks, 1)}
    found = ours(hits, k, sum(hits.values()) + missed)
    assert all(isinstance(each, Number) and each.editable for each in found)
    assert [each.value for each in found] == theirs([P @ k, R @ k, AP, nDCG @ k], marks, missed)


@given(lists)
def test_interpolated_precision_agrees_where_each_level_is_a_whole_number_of_documents(marks):
    relevant = sum(marks) // 10 * 10 + 10
    found = [interpolated_precision(dict(enumerate(marks, 1)), relevant, at) for at in range(11)]
    assert found == theirs([IPrec @ (at / 10) for at in range(11)], marks, relevant - sum(marks))


def test_a_level_between_two_documents_needs_the_later_one():
    curve = [interpolated_precision({1: 1, 4: 1}, 3, tenths) for tenths in range(11)]
    assert curve == [1, 1, 1, 1, 0.5, 0.5, 0.5, 0, 0, 0, 0]


def test_noise_in_the_last_digit_does_not_break_a_tie():
    scores = {"low": 0.1, "first": 0.3, "second": 0.1 + 0.2, "top": 0.9}
    assert list(best_first(scores)) == ["top", "first", "second", "low"]
    assert [tied_beyond(scores, k) for k in (1, 2, 3, 4, 5)] == [0, 1, 0, 0, 0]
