"""The Binary Independence Model on the running example, with and without judgements."""

from collections.abc import Sequence

from figures.drawing.bars import draw_scores
from figures.drawing.curves import draw_curves
from figures.drawing.weights import draw_evidence
from figures.examples.tables import DF, IDF, score_table
from figures.examples.tf_idf.reuters_idf import reuters
from figures.examples.tf_idf.running import running
from figures.ranking import (
    Vector,
    boolean_tf,
    document_frequency,
    idf,
    relevance_weight,
    score,
    smoothed_odds,
)
from figures.scoring import Matrix, ranked
from site_tools import (
    Figure,
    Prose,
    Real,
    Results,
    Table,
    example,
    maximum,
    minimum,
    parameter,
    where,
)


@example
def probabilistic() -> Results:
    run = running()
    found = {"unjudged": model(run, [])} | fully_judged(run) | one_click(run)
    compared = {"weight_table": weight_table(run, found), "score_bars": score_bars(run, found)}
    return found | compared | {"incidence_table": incidence_table(run)} | real_collection()


def fully_judged(run: Results) -> Results:
    judged = model(run, run["wanted"])
    caption = (
        "Scores for *{{ running.query_text }}* with {{ running.wanted | listed }} judged "
        "relevant. A query term that the document lacks adds 0."
    )
    return {
        "judged": judged,
        "judged_table": judged_table(judged),
        "evidence": evidence_figure(judged["odds"]),
        "score_table": score_table("bim-scores", caption, judged["scores"], digits=3),
    }


def one_click(run: Results) -> Results:
    clicked, others = run["wanted"][:1], run["wanted"][1:]
    return {"clicked": clicked, "feedback": model(run, clicked), "other_click": model(run, others)}


def real_collection() -> Results:
    rcv1 = reuters()
    return {"reuters_table": reuters_table(rcv1), "curve": weight_curves(float(rcv1["n"]))}


# The model


def model(run: Results, relevant: Sequence[str]) -> Results:
    """Count, weigh and score, taking every document that is not in `relevant` as not relevant."""
    n, df, judged = run["n"], run["df"], parameter("relevant documents", len(relevant))
    found = {t: document_frequency(row[d] for d in relevant) for t, row in run["counts"].items()}
    cells = {term: four_counts(df[term], n, found[term], judged) for term in found}
    odds = {term: both_odds(each) for term, each in cells.items()}
    weights = {term: relevance_weight(df[term], n, found[term], judged) for term in found}
    scores = {d: score(run["query"], present(weights, tf)) for d, tf in run["vectors"].items()}
    steps = {"cells": cells, "odds": odds, "weights": weights}
    return {"lead": lead(scores, run["wanted"])} | steps | ranked(scores)


def four_counts(df: Real, n: Real, relevant_with: Real, relevant: Real) -> Vector:
    return {
        "relevant_with": relevant_with,
        "relevant_without": relevant - relevant_with,
        "others_with": df - relevant_with,
        "others_without": n - relevant - (df - relevant_with),
    }


def both_odds(cells: Vector) -> Vector:
    return {
        "relevant": smoothed_odds(cells["relevant_with"], cells["relevant_without"]),
        "others": smoothed_odds(cells["others_with"], cells["others_without"]),
    }


def present(weights: Vector, counts: Vector) -> Vector:
    """A document gets a term's whole weight, however often it has the term."""
    return {term: where(tf > 0, weights[term], 0) for term, tf in counts.items()}


def lead(scores: Vector, wanted: Sequence[str]) -> Real:
    """How far the worst of the wanted documents is ahead of the best of the rest."""
    rest = [each for d, each in scores.items() if d not in wanted]
    return minimum([scores[d] for d in wanted]) - maximum(rest) if wanted and rest else 0


# Tables and figures


def incidence_table(run: Results) -> Table:
    counts, query = run["counts"], run["query"]
    return Table(
        "bim-incidence",
        caption="The running example as the model sees it: 1 where a document has the term.",
        header=["Term", *run["documents"], "Query"],
        rows={term: [*map(boolean_tf, row.values()), query[term]] for term, row in counts.items()},
    )


def judged_table(judged: Results) -> Table:
    return Table(
        "bim-judged",
        caption="Each term's four counts and its weight, with {{ running.wanted | listed }} "
        "judged relevant. The weight has a half added to each count, as explained below.",
        groups=[("", 1), ("Relevant", 2), ("Not relevant", 2), ("", 1)],
        header=["Term", "With", "Without", "With", "Without", Prose("$c_t$")],
        rows={t: [*each.values(), judged["weights"][t]] for t, each in judged["cells"].items()},
        digits=[None, 0, 0, 0, 0, 3],
    )


def weight_table(run: Results, found: Results) -> Table:
    weights = [found[name]["weights"] for name in ("unjudged", "feedback", "judged")]
    judgements = [", ".join(each) or "None" for each in (found["clicked"], run["wanted"])]
    return Table(
        "bim-weights",
        caption="Each term's idf, and its relevance weight as the judgements come in.",
        groups=[("", 3), (Prose("$c_t$, judged relevant:"), 3)],
        header=["Term", DF, IDF, "None", *judgements],
        rows={t: [each[t] for each in (run["df"], run["idf"], *weights)] for t in run["df"]},
        digits=[None, 0, 3, 3, 3, 3],
    )


def reuters_table(rcv1: Results) -> Table:
    n, idfs = rcv1["n"], rcv1["idf"]
    return Table(
        "bim-reuters",
        caption="Idf beside the weight without judgements, in Reuters RCV1.",
        header=["Term", DF, IDF, Prose("$c_t$")],
        rows={term: [df, idfs[term], relevance_weight(df, n)] for term, df in rcv1["df"].items()},
        digits=[None, 0, 3, 3],
    )


def evidence_figure(odds: Matrix) -> Figure:
    points = {
        term: [each[side] / (1 + each[side]) for side in ("others", "relevant")]
        for term, each in odds.items()
    }
    return Figure(
        "bim-evidence",
        caption="Each term's smoothed estimates of $u_t$ and $p_t$, with lines of equal "
        "weight. Above the diagonal a term is evidence for relevance; below it, against.",
        alt="A square with u across and p up. The diagonal has weight 0, and curves above and "
        "below it have weights 1 and minus 1. The terms {{ running.terms | listed }} are marked.",
        draw=draw_evidence,
        data={"points": points},
        size=(4.2, 4.0),
        public=True,
    )


def score_bars(run: Results, found: Results) -> Figure:
    before, after = found["unjudged"]["scores"], found["feedback"]["scores"]
    return Figure(
        "bim-bars",
        caption="Scores before any judgement (left) and after the reader has marked "
        "{{ probabilistic.clicked | listed }} (right). Solid bars are the documents that the "
        "reader wants.",
        alt="Two bar charts. From best to worst, the order is "
        "{{ probabilistic.unjudged.ranking }} before and "
        "{{ probabilistic.feedback.ranking }} after.",
        draw=draw_scores,
        data={"panels": {"No judgements": before, "One click": after}, "wanted": run["wanted"]},
        size=(7.2, 2.9),
        public=True,
    )


def weight_curves(n: float) -> Figure:
    shares = [step / 50 for step in range(1, 50)]
    curves = {
        "idf": [[x, idf(x * n, n)] for x in shares],
        "Relevance weight": [[x, relevance_weight(x * n, n)] for x in shares],
    }
    across = "Share of the documents that contain the term"
    return Figure(
        "bim-curve",
        caption="Idf and the weight without judgements, in a collection of the size of RCV1.",
        alt="Two falling curves that start together. Idf reaches 0 only for a term in every "
        "document. The other weight crosses 0 at half of the documents and goes on down.",
        draw=draw_curves,
        data={"curves": curves, "across": across, "up": "Weight"},
        size=(4.5, 3.3),
        public=True,
    )
