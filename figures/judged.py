"""One invented list of results, judged, to work the evaluation measures by hand."""

from collections.abc import Sequence
from typing import Any

from figures.measures import (
    dcg,
    discount,
    found,
    ideal_dcg,
    interpolated_precision,
    precision_sum,
    precisions,
    recall,
    share,
)
from figures.plots import BLUE, ORANGE
from figures.running import running
from site_tools import Figure, Range, Results, Table, count, example, parameter, read_table, where


def draw_sawtooth(figure: Any, steps: Sequence[Sequence[float]], envelope: Sequence[float]) -> None:
    axes = figure.subplots()
    axes.plot(*zip(*steps, strict=True), "o-", color=BLUE, markersize=4, label="After each result")
    recalls = [tenths / 10 for tenths in range(len(envelope))]
    hollow = {"markerfacecolor": "none", "markersize": 8}
    axes.plot(recalls, envelope, "s", color=ORANGE, label="Interpolated", clip_on=False, **hollow)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(-0.03, 1.03), ylim=(0, 1.08))
    axes.legend(loc="lower left")


@example
def judged() -> Results:
    data = read_table("data/judged.csv", columns=["rank", "relevant"], public=True)
    marks = data.column("relevant", whole=True, minimum=0, maximum=1, editable=Range(0, 1))
    hits = dict(enumerate(marks.values(), 1))
    k = len(hits)
    missed = parameter("relevant documents missed", 1, editable=Range(0, 10))
    retrieved = found(hits, k)
    relevant = retrieved + missed
    precise = precisions(hits)
    recalled = {rank: recall(hits, rank, relevant) for rank in hits}
    summed, gain, ideal = precision_sum(hits), dcg(hits, k), ideal_dcg(k, relevant)
    reversed_gain = dcg(dict(enumerate(reversed(marks.values()), 1)), k)
    return {
        "marks": marks,
        "k": k,
        "missed": missed,
        "relevant": relevant,
        "found": retrieved,
        "precision": retrieved / k,
        "recall": share(retrieved, relevant),
        "sum": summed,
        "average_precision": share(summed, relevant),
        "dcg": gain,
        "ideal": ideal,
        "ndcg": share(gain, ideal),
        "one_more": {
            "average_precision": summed / (relevant + 1),
            "recall": retrieved / (relevant + 1),
        },
        "reversed": {"dcg": reversed_gain, "ndcg": share(reversed_gain, ideal)},
        "table": Table(
            "judged-results",
            caption="An invented list of results, for a query with {{ judged.relevant | words }} "
            "relevant documents: precision and recall after each result, and its discount.",
            header=["Rank", "Relevant", "Precision", "Recall", "Discount"],
            rows=[
                [rank, where(hit > 0, "yes", "no"), precise[rank], recalled[rank], discount(rank)]
                for rank, hit in hits.items()
            ],
            digits=[0, None, 3, 3, 3],
        ),
        "figure": Figure(
            "judged-curve",
            caption="Precision against recall down the invented list, and the interpolated "
            "precision at eleven levels of recall.",
            alt="A line through precision and recall after each result, which ends at precision "
            "{{ judged.precision | digits(2) }} and recall {{ judged.recall | digits(2) }}. "
            "Squares mark the interpolated precision.",
            draw=draw_sawtooth,
            data={
                "steps": [[recalled[rank], precise[rank]] for rank in hits],
                "envelope": [interpolated_precision(hits, relevant, at) for at in range(11)],
            },
            size=(6.4, 3.0),
            public=True,
        ),
    }


@example
def yardstick() -> Results:
    """The running example's TF-IDF ranking, judged. Tied documents keep their order."""
    shared = running()
    ranking, wanted = shared["ranking"], shared["wanted"]
    hits = {
        rank: count(ranking.at(rank) == name for name in wanted)
        for rank in range(1, len(ranking) + 1)
    }
    summed = precision_sum(hits)
    return {"sum": summed, "average_precision": share(summed, len(wanted))}
