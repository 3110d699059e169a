"""The Binary Independence Model on the running example, with and without judgements."""

from collections.abc import Mapping, Sequence
from typing import Any

from figures.curves import draw_curves
from figures.plots import BLUE, GREY, score_panels
from figures.ranking import (
    boolean_tf,
    document_frequency,
    idf,
    relevance_weight,
    score,
    smoothed_odds,
)
from figures.reuters import reuters
from figures.running import running, score_table
from site_tools import (
    Figure,
    Prose,
    Results,
    Table,
    example,
    maximum,
    minimum,
    parameter,
    rank,
    where,
)


def draw_evidence(figure: Any, points: Mapping[str, Sequence[float]]) -> None:
    axes = figure.subplots()
    along = [step / 200 for step in range(201)]
    for weight, label, at in ((1, "+1", 0.3), (0, "0", 0.86), (-1, "−1", 0.62)):

        def height(u: float, ratio: float = 10.0**weight) -> float:
            return ratio * u / (1 - u + ratio * u)

        style = "--" if weight else "-"
        axes.plot(along, [height(u) for u in along], style, color=GREY, linewidth=0.8)
        axes.annotate(label, (at, height(at)), (4, -11), textcoords="offset points")
    together: dict[tuple[float, float], list[str]] = {}
    for term, (u, p) in points.items():
        together.setdefault((round(u, 6), round(p, 6)), []).append(term)
    for (u, p), terms in together.items():
        axes.plot(u, p, "o", color=BLUE)
        side = "right" if u == p else "center"  # clear of the diagonal
        place = {"textcoords": "offset points", "ha": side, "color": BLUE, "weight": "bold"}
        axes.annotate("\n".join(terms), (u, p), (0, 7), **place)
    axes.set(xlim=(0, 1), ylim=(0, 1), aspect=1)
    axes.set(xlabel="u: chance of the term if not relevant", ylabel="p: chance if relevant")


def model(data: Results, relevant: Sequence[str]) -> Results:
    """Count, weigh and score, taking every document that is not in `relevant` as not relevant."""
    n, judged = data["n"], parameter("relevant documents", len(relevant))
    cells, odds, weights = {}, {}, {}
    for term, row in data["counts"].items():
        df, found = data["df"][term], document_frequency(row[d] for d in relevant)
        cells[term] = each = {
            "relevant_with": found,
            "relevant_without": judged - found,
            "others_with": df - found,
            "others_without": n - judged - (df - found),
        }
        odds[term] = {
            "relevant": smoothed_odds(each["relevant_with"], each["relevant_without"]),
            "others": smoothed_odds(each["others_with"], each["others_without"]),
        }
        weights[term] = relevance_weight(df, n, found, judged)
    scores = {
        d: score(data["query"], {t: where(tf > 0, weights[t], 0) for t, tf in counts.items()})
        for d, counts in data["vectors"].items()
    }
    wanted = [scores[d] for d in data["wanted"]]
    rest = [each for d, each in scores.items() if d not in data["wanted"]]
    return {
        "lead": minimum(wanted) - maximum(rest) if wanted and rest else 0,
        "cells": cells,
        "odds": odds,
        "weights": weights,
        "scores": scores,
        "ranking": rank(scores),
    }


def real_collection() -> Results:
    data = reuters()
    n = float(data["n"])
    weights = {term: relevance_weight(df, data["n"]) for term, df in data["df"].items()}
    shares = [step / 50 for step in range(1, 50)]
    return {
        "reuters_table": Table(
            "bim-reuters",
            caption="Idf beside the weight without judgements, in Reuters RCV1.",
            header=["Term", Prose(r"$\mathrm{df}_t$"), Prose(r"$\mathrm{idf}_t$"), Prose("$c_t$")],
            rows={term: [df, data["idf"][term], weights[term]] for term, df in data["df"].items()},
            digits=[None, 0, 3, 3],
        ),
        "curve": Figure(
            "bim-curve",
            caption="Idf and the weight without judgements, in a collection of the size of RCV1.",
            alt="Two falling curves that start together. Idf reaches 0 only for a term in every "
            "document. The other weight crosses 0 at half of the documents and goes on down.",
            draw=draw_curves,
            data={
                "curves": {
                    "idf": [[x, idf(x * n, n)] for x in shares],
                    "Relevance weight": [[x, relevance_weight(x * n, n)] for x in shares],
                },
                "across": "Share of the documents that contain the term",
                "up": "Weight",
            },
            size=(4.5, 3.3),
            public=True,
        ),
    }


@example
def probabilistic() -> Results:
    data = running()
    documents, wanted = data["documents"], data["wanted"]
    unjudged, judged, feedback = model(data, []), model(data, wanted), model(data, wanted[:1])

    return {
        "unjudged": unjudged,
        "judged": judged,
        "feedback": feedback,
        "other_click": model(data, wanted[1:]),
        "clicked": wanted[:1],
        "incidence_table": Table(
            "bim-incidence",
            caption="The running example as the model sees it: 1 where a document has the term.",
            header=["Term", *documents, "Query"],
            rows={
                term: [*map(boolean_tf, row.values()), data["query"][term]]
                for term, row in data["counts"].items()
            },
        ),
        "judged_table": Table(
            "bim-judged",
            caption="Each term's four counts and its weight, with {{ running.wanted | listed }} "
            "judged relevant. The weight has a half added to each count, as explained below.",
            groups=[("", 1), ("Relevant", 2), ("Not relevant", 2), ("", 1)],
            header=["Term", "With", "Without", "With", "Without", Prose("$c_t$")],
            rows={t: [*each.values(), judged["weights"][t]] for t, each in judged["cells"].items()},
            digits=[None, 0, 0, 0, 0, 3],
        ),
        "evidence": Figure(
            "bim-evidence",
            caption="Each term's smoothed estimates of $u_t$ and $p_t$, with lines of equal "
            "weight. Above the diagonal a term is evidence for relevance; below it, against.",
            alt="A square with u across and p up. The diagonal has weight 0, and curves above and "
            "below it have weights 1 and minus 1. The terms {{ running.terms | listed }} "
            "are marked.",
            draw=draw_evidence,
            data={
                "points": {
                    term: [odds[side] / (1 + odds[side]) for side in ("others", "relevant")]
                    for term, odds in judged["odds"].items()
                }
            },
            size=(4.2, 4.0),
            public=True,
        ),
        "score_table": score_table(
            "bim-scores",
            "Scores for *{{ running.query_text }}* with {{ running.wanted | listed }} judged "
            "relevant. A query term that the document lacks adds 0.",
            judged["scores"],
            digits=3,
        ),
        "weight_table": Table(
            "bim-weights",
            caption="Each term's idf, and its relevance weight as the judgements come in.",
            groups=[("", 3), (Prose("$c_t$, judged relevant:"), 3)],
            header=[
                "Term",
                Prose(r"$\mathrm{df}_t$"),
                Prose(r"$\mathrm{idf}_t$"),
                "None",
                *(", ".join(each) or "None" for each in (wanted[:1], wanted)),
            ],
            rows={
                term: [
                    df,
                    data["idf"][term],
                    *(each["weights"][term] for each in (unjudged, feedback, judged)),
                ]
                for term, df in data["df"].items()
            },
            digits=[None, 0, 3, 3, 3, 3],
        ),
        "score_bars": Figure(
            "bim-bars",
            caption="Scores before any judgement (left) and after the reader has marked "
            "{{ probabilistic.clicked | listed }} (right). Solid bars are the documents that the "
            "reader wants.",
            alt="Two bar charts. From best to worst, the order is "
            "{{ probabilistic.unjudged.ranking }} before and "
            "{{ probabilistic.feedback.ranking }} after.",
            draw=score_panels,
            data={
                "panels": {"No judgements": unjudged["scores"], "One click": feedback["scores"]},
                "wanted": wanted,
            },
            size=(7.2, 2.9),
            public=True,
        ),
        **real_collection(),
    }
