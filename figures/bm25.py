"""BM25 on the running example: saturation, length, and what k1 and b do."""

from collections.abc import Mapping
from typing import Any

from figures.curves import Curves, draw_curves, legend_above, lines
from figures.plots import GREY, score_panels
from figures.ranking import Vector, bm25_tf, length_factor, log_tf, score
from figures.running import running, score_table, transposed
from site_tools import (
    Figure,
    Prose,
    Range,
    Real,
    Results,
    Table,
    example,
    parameter,
    rank,
    total,
    where,
)

SAMPLE_COUNTS = (1, 2, 3, 5, 10, 100)


def average_length(lengths: Mapping[str, Real]) -> Real:
    """Empty documents alone have no length to compare with, and any positive number serves."""
    tokens = total(lengths.values())
    return where(tokens > 0, lambda: tokens / len(lengths), 1)


def bm25_score(query: Vector, counts: Vector, idfs: Vector, k1: Real, factor: Real) -> Real:
    return score(query, {term: idfs[term] * bm25_tf(tf, k1, factor) for term, tf in counts.items()})


def bm25_steps(data: Results, k1: Real, b: Real) -> Results:
    """Score a collection that has counts, lengths, idf and a query, keeping every step."""
    average = average_length(data["lengths"])
    factors = {d: length_factor(size, average, b) for d, size in data["lengths"].items()}
    saturated = {
        term: {d: bm25_tf(tf, k1, factors[d]) for d, tf in row.items()}
        for term, row in data["counts"].items()
    }
    weights = {
        term: {d: data["idf"][term] * tf for d, tf in row.items()}
        for term, row in saturated.items()
    }
    scores = {d: score(data["query"], vector) for d, vector in transposed(weights).items()}
    return {
        "average_length": average,
        "factors": factors,
        "saturated": saturated,
        "weights": weights,
        "scores": scores,
        "ranking": rank(scores),
    }


def draw_sweeps(figure: Any, sweeps: Mapping[str, Curves], chosen: Mapping[str, float]) -> None:
    row = figure.subplots(1, len(sweeps), sharey=True)
    for axes, (name, curves) in zip(row, sweeps.items(), strict=True):
        lines(axes, curves)
        axes.axvline(chosen[name], color=GREY, linewidth=0.7)
        axes.set_xlabel(name)
    row[0].set_ylabel("Score")
    legend_above(row[0], columns=2)


def curve_figures(k1: Any) -> Results:
    """The formula's shape, which no document enters."""
    counts = [step / 5 for step in range(51)]
    ratios = [step / 10 for step in range(41)]
    return {
        "k1_curves": Figure(
            "bm25-k1",
            caption="Saturation in a document of average length. Every curve gives one occurrence "
            "the value 1, and levels off towards $k_1 + 1$.",
            alt="Curves of saturated tf against the count, for several values of k1. All rise to 1 "
            "at a count of 1. The smaller k1 is, the sooner and lower they flatten.",
            draw=draw_curves,
            data={
                "curves": {
                    f"k₁ = {each}": [[tf, bm25_tf(tf, each)] for tf in counts]
                    for each in (5, 2, 1.2, 0.3)
                },
                "across": "Count of the term in the document",
                "up": "Saturated tf",
            },
            size=(4.5, 3.5),
            public=True,
        ),
        "b_curves": Figure(
            "bm25-b",
            caption="What one occurrence is worth as the document grows, with "
            "$k_1 = {{ bm25.k1 }}$. At the average length, $b$ makes no difference.",
            alt="Curves of saturated tf against relative length, for several values of b. They "
            "meet at the average length. The line for b = 0 is level; a larger b tilts it, in "
            "favour of short documents.",
            draw=draw_curves,
            data={
                "curves": {
                    f"b = {b}": [[x, bm25_tf(1, k1, length_factor(x, 1, b))] for x in ratios]
                    for b in (0, 0.3, 0.75, 1)
                },
                "across": "Length, as a multiple of the average",
                "up": "Saturated tf",
            },
            size=(4.5, 3.5),
            public=True,
        ),
    }


def sweep_figure(data: Results, average: Any, k1: Any, b: Any) -> Figure:
    """Hundreds of scores that no page prints, so they are worked out from plain values."""
    query = {term: tf.value for term, tf in data["query"].items()}
    idfs = {term: idf.value for term, idf in data["idf"].items()}

    def plain_score(document: str, k1: float, b: float) -> Real:
        counts = {term: tf.value for term, tf in data["vectors"][document].items()}
        factor = length_factor(data["lengths"][document].value, average.value, b)
        return bm25_score(query, counts, idfs, k1, factor)

    k1s, bs = [step / 5 for step in range(26)], [step / 20 for step in range(21)]
    documents = data["documents"]
    return Figure(
        "bm25-sweeps",
        caption="Each document's score as $k_1$ (left) or $b$ (right) moves. The upright "
        "lines mark $k_1 = {{ bm25.k1 }}$ and $b = {{ bm25.b }}$. Where two curves cross, the "
        "ranking changes.",
        alt="Two line charts of the scores. The order is {{ bm25.limits.k1_zero.ranking }} at "
        "k1 = 0, {{ bm25.limits.b_zero.ranking }} at b = 0 and "
        "{{ bm25.limits.b_one.ranking }} at b = 1.",
        draw=draw_sweeps,
        data={
            "sweeps": {
                "k₁": {d: [[x, plain_score(d, x, b.value)] for x in k1s] for d in documents},
                "b": {d: [[x, plain_score(d, k1.value, x)] for x in bs] for d in documents},
            },
            "chosen": {"k₁": k1, "b": b},
        },
        size=(7.2, 3.3),
        public=True,
    )


@example
def bm25() -> Results:
    data = running()
    query, idfs, vectors, lengths = data["query"], data["idf"], data["vectors"], data["lengths"]
    k1 = parameter("k1", 1.2, editable=Range(0, 5, 0.1))
    b = parameter("b", 0.75, editable=Range(0, 1, 0.05))

    steps = bm25_steps(data, k1, b)
    average, factors = steps["average_length"], steps["factors"]
    saturated, scores = steps["saturated"], steps["scores"]

    def limit(k1: Real, b: Real) -> Results:
        return {"ranking": bm25_steps(data, k1, b)["ranking"]}

    samples = {str(tf): bm25_tf(tf, k1) for tf in SAMPLE_COUNTS}
    doubled_factors = {d: length_factor(2 * size, average, b) for d, size in lengths.items()}

    return {
        "k1": k1,
        "b": b,
        "ceiling": k1 + 1,
        "samples": samples,
        **steps,
        "limits": {"k1_zero": limit(0, b), "b_zero": limit(k1, 0), "b_one": limit(k1, 1)},
        "doubled_factors": doubled_factors,
        "doubled": {
            d: bm25_score(
                query, {term: 2 * tf for term, tf in counts.items()}, idfs, k1, doubled_factors[d]
            )
            for d, counts in vectors.items()
        },
        "sample_table": Table(
            "bm25-saturation",
            caption="Three ways to value a count: as it is, by its logarithm, and saturated with "
            "$k_1 = {{ bm25.k1 }}$.",
            header=[
                Prose(r"$\mathrm{tf}$"),
                Prose(r"$1 + \log_{10} \mathrm{tf}$"),
                "Saturated",
            ],
            rows=[[tf, log_tf(tf), samples[str(tf)]] for tf in SAMPLE_COUNTS],
            digits=3,
        ),
        "length_table": Table(
            "bm25-lengths",
            caption="Each document's length factor, with $b = {{ bm25.b }}$.",
            header=["Document", Prose("$L_d$"), Prose(r"$L_d / L_{\text{ave}}$"), Prose("$B_d$")],
            rows={d: [size, size / average, factors[d]] for d, size in lengths.items()},
            digits=[None, 0, 3, 3],
        ),
        "saturated_table": Table(
            "bm25-tf",
            caption="The counts after saturation and length normalisation, beside each term's idf.",
            groups=[("", 2), (Prose("Saturated tf, $s_{t,d}$"), len(lengths))],
            header=["Term", Prose(r"$\mathrm{idf}_t$"), *lengths],
            rows={term: [idfs[term], *row.values()] for term, row in saturated.items()},
            digits=3,
        ),
        "score_table": score_table(
            "running-bm25",
            "BM25 scores for *{{ running.query_text }}*, with $k_1 = {{ bm25.k1 }}$ and "
            "$b = {{ bm25.b }}$: idf times saturated tf, added up over its terms before "
            "rounding.",
            scores,
            digits=4,
        ),
        "score_bars": Figure(
            "bm25-bars",
            caption="The documents scored by TF-IDF (left) and by BM25 (right). Solid bars are "
            "the ones that the reader wants.",
            alt="Two bar charts. From best to worst, TF-IDF orders the documents "
            "{{ running.ranking }}, and BM25 orders them {{ bm25.ranking }}.",
            draw=score_panels,
            data={"panels": {"TF-IDF": data["scores"], "BM25": scores}, "wanted": data["wanted"]},
            size=(7.2, 2.9),
            public=True,
        ),
        **curve_figures(k1),
        "sweeps": sweep_figure(data, average, k1, b),
    }
