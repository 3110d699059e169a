"""Reuters RCV1, as IIR reports it: idf on a real collection, and its Exercise 6.10."""

from collections.abc import Mapping, Sequence
from typing import Any

from figures.plots import BLUE, ORANGE
from figures.ranking import idf, odds_idf, score
from figures.running import transposed
from site_tools import (
    Citation,
    Figure,
    Prose,
    Results,
    Table,
    digits,
    example,
    log,
    parameter,
    rank,
    read_table,
    rounded,
)

IIR = "manning-2008"
CURVE_POINTS = 80


def draw_idf_curve(
    figure: Any,
    curve: Sequence[Sequence[float]],
    terms: Mapping[str, Sequence[float]],
    bits_per_unit: float,
) -> None:
    linear, logarithmic = figure.subplots(1, 2, sharey=True)
    rarest_first = sorted(terms, key=lambda term: terms[term][0])
    for axes, left in ((linear, 0.3), (logarithmic, 0.58)):
        axes.plot(*zip(*curve, strict=True), color=BLUE)
        axes.plot(*zip(*terms.values(), strict=True), "o", color=ORANGE, markersize=4.5)
        axes.set_xlabel("Document frequency")
        # The points crowd together, so their labels stand in a column.
        for row, term in enumerate(rarest_first):
            step = (0.06 if axes is logarithmic else 0) * row
            axes.annotate(
                term,
                terms[term],
                (left + step, 0.86 - 0.44 * row / len(terms)),
                textcoords="axes fraction",
                arrowprops={"arrowstyle": "-", "color": "0.55", "linewidth": 0.7, "relpos": (0, 0)},
            )
    linear.set(title="Linear scale", ylabel="idf", ylim=(0, None))
    linear.locator_params(axis="x", nbins=3)
    linear.xaxis.set_major_formatter("{x:,.0f}")
    logarithmic.set(title="Logarithmic scale", xscale="log")
    logarithmic.locator_params(axis="x", numticks=4)
    to_bits, from_bits = (lambda y: y * bits_per_unit), (lambda y: y / bits_per_unit)
    logarithmic.secondary_yaxis("right", functions=(to_bits, from_bits)).set_ylabel("Bits")


@example
def reuters() -> Results:
    n = parameter("documents in RCV1", 806_791, cite=Citation(IIR, "Figure 6.8"))
    data = read_table(
        "data/reuters-df.csv", columns=["term", "df"], cite=Citation(IIR, "Figure 6.8"), public=True
    )
    df = data.column("df", whole=True, minimum=1, maximum=n)
    idfs = {term: idf(df[term], n) for term in df}
    share = {term: df[term] / n for term in df}
    bits_per_unit = log(parameter("base", 10), 2)
    along = [float(n) ** (step / CURVE_POINTS) for step in range(CURVE_POINTS + 1)]
    pair = read_table(
        "data/reuters-cf.csv",
        columns=["term", "cf", "df"],
        cite=Citation(IIR, "Figure 6.7"),
        public=True,
    )

    return {
        "n": n,
        "df": df,
        "idf": idfs,
        "largest_idf": idf(1, n),
        "share": share,
        "bits": {term: -log(share[term], 2) for term in df},
        "bits_per_unit": bits_per_unit,
        "odds_idf": {term: odds_idf(df[term], n) for term in df},
        "pair": pair.numbers(whole=True, minimum=1),
        "idf_table": Table(
            "reuters-idf",
            caption="Idf in Reuters RCV1, where $N = {{ reuters.n }}$.",
            header=["Term", Prose(r"$\mathrm{df}_t$"), Prose(r"$\mathrm{idf}_t$")],
            rows={term: [df[term], idfs[term]] for term in df},
            digits=[None, 0, 2],
        ),
        "curve": Figure(
            "idf-curve",
            caption="Idf against document frequency in Reuters RCV1. On a logarithmic scale "
            "(right) the curve is a straight line; the second axis gives the same heights in bits.",
            alt="Two plots of idf, which falls from {{ reuters.largest_idf | digits(2) }} for a "
            "term in one document to 0 for a term in all. On a linear scale it drops steeply and "
            "then flattens; on a logarithmic scale it is a straight line. "
            "The terms {{ reuters.df.keys() | listed }} are marked.",
            draw=draw_idf_curve,
            data={
                "curve": [[each, idf(each, float(n))] for each in along],
                "terms": {term: [df[term], idfs[term]] for term in df},
                "bits_per_unit": bits_per_unit,
            },
            size=(7.2, 3.2),
            public=True,
        ),
    }


@example
def textbook() -> Results:
    """IIR's Exercise 6.10, which rounds each idf to two decimals before it multiplies."""
    data = read_table(
        "data/reuters-exercise.csv",
        columns=["term", "query"],
        cite=Citation(IIR, "Figure 6.9"),
        public=True,
    )
    documents = [column for column in data.columns if column != "query"]
    counts = data.numbers(documents, whole=True, minimum=0)
    query = data.column("query", whole=True, minimum=0)
    exact = reuters()["idf"]
    short = {term: rounded(exact[term], 2) for term in counts}

    weights, exact_weights = (
        {term: {name: tf * idfs[term] for name, tf in row.items()} for term, row in counts.items()}
        for idfs in (short, exact)
    )
    scores = {name: score(query, vector) for name, vector in transposed(weights).items()}
    exact_scores = {
        name: score(query, vector) for name, vector in transposed(exact_weights).items()
    }

    return {
        "counts": counts,
        "vectors": transposed(counts),
        "query_text": " ".join(term for term in query if query[term]),
        "weights": weights,
        "scores": scores,
        "exact_scores": exact_scores,
        "ranking": rank(scores),
        "exact_ranking": rank(exact_scores),
        "table": Table(
            "reuters-exercise",
            caption="Counts and TF-IDF weights of {{ textbook.scores | length | words }} "
            "documents, with each idf rounded to two decimals first.",
            groups=[("", 1), ("Counts", len(documents)), ("", 1), ("Weights", len(documents))],
            header=["Term", *documents, Prose(r"$\mathrm{idf}_t$"), *documents],
            rows={
                term: [*map(digits, counts[term].values()), short[term], *weights[term].values()]
                for term in counts
            },
            digits=2,
        ),
    }
