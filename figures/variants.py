"""The running example under the SMART weighting schemes."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from figures.plots import DASHES, MARKERS
from figures.rank_chart import draw_ranks
from figures.ranking import (
    Vector,
    augmented_tf,
    document_frequency,
    dot,
    length,
    log_average_tf,
    log_tf,
    normalised,
    score,
    smart,
    tf_weights,
)
from figures.running import running
from site_tools import Figure, Prose, Real, Results, Table, example, log, maximum, rank, where

SCHEMES = ("ntn.bnn", "ltn.bnn", "nnc.bnc", "ntc.ntc", "lnc.ltc", "ltc.ltc")
ALSO_DISCUSSED = ("ltc.bnn", "npn.bnn")
TF_LETTERS = {
    "n": "natural",
    "l": "logarithm",
    "a": "augmented",
    "b": "boolean",
    "L": "log average",
}


def scheme_scores(run: Results, scheme: str, base: float = 10) -> dict[str, Real]:
    """Score every document under a scheme such as "lnc.ltc": the documents' letters come first."""
    for_documents, for_query = scheme.split(".")
    query = smart(run["query"], run["df"], run["n"], for_query, base)
    return {
        name: dot(query, smart(counts, run["df"], run["n"], for_documents, base))
        for name, counts in run["vectors"].items()
    }


def draw_tf_curves(figure: Any, curves: Mapping[str, Sequence[float]]) -> None:
    axes = figure.subplots()
    top = 3
    for (label, weights), dashes, marker in zip(curves.items(), DASHES, MARKERS, strict=False):
        axes.plot(weights, linestyle=dashes, marker=marker, markersize=4.5, label=label)
    axes.set(xlabel="Count in the document", ylabel="Weight", ylim=(-0.1, top + 0.4), xmargin=0.02)
    axes.set_yticks(range(top + 1))
    axes.legend(loc="upper right", ncols=2, fontsize="small", columnspacing=1, borderaxespad=0)


def tf_curves() -> Figure:
    counts = {str(tf): tf for tf in range(11)}
    return Figure(
        "tf-curves",
        caption="Four ways to turn a count into a weight. The augmented curve is for a document "
        "whose largest count is 10.",
        alt="Weight against count. The natural weight climbs off the top of the plot, the "
        "logarithm bends over and reaches 2 at a count of 10, the augmented weight creeps from "
        "just over a half up to 1, and the boolean weight stays at 1.",
        draw=draw_tf_curves,
        data={
            "curves": {
                f"{letter}: {TF_LETTERS[letter]}": tf_weights(counts, letter).values()
                for letter in "nlab"
            }
        },
        size=(5.0, 2.9),
        public=True,
    )


def damping_table() -> Table:
    return Table(
        "log-tf",
        caption="Three formulas that all go by the name of logarithmic tf. This page uses the "
        "first.",
        header=[
            Prose(r"$\mathrm{tf}$"),
            Prose(r"$1 + \log_{10} \mathrm{tf}$"),
            Prose(r"$1 + \ln \mathrm{tf}$"),
            Prose(r"$\log_{10}(1 + \mathrm{tf})$"),
        ],
        rows=[
            [tf, log_tf(tf), log_tf(tf, math.e), log(1 + tf, 10)] for tf in (0, 1, 2, 5, 10, 100)
        ],
        digits=3,
    )


def lnc_ltc(run: Results, damped: Mapping[str, Vector]) -> Results:
    """The scheme in steps that a page can show, given each document's sublinear tf."""
    query = {term: log_tf(tf) * run["idf"][term] for term, tf in run["query"].items()}
    query_unit = normalised(query)
    units = {name: normalised(vector) for name, vector in damped.items()}
    shown = (run["wanted"] or run["documents"])[-1]
    columns = (run["query"], query, query_unit, run["vectors"][shown], damped[shown], units[shown])
    return {
        "query": {"weights": query, "length": length(query), "unit": query_unit},
        "lengths": {name: length(vector) for name, vector in damped.items()},
        "units": units,
        "stepwise": {name: dot(query_unit, unit) for name, unit in units.items()},
        "stepped_document": shown,
        "steps_table": Table(
            "running-lnc-ltc",
            caption="The scheme `lnc.ltc`, step by step, for {{ variants.stepped_document }}.",
            groups=[("", 1), ("Query: ltc", 3), ("Document: lnc", 3), ("", 1)],
            header=["Term", "tf", "Weight", "Unit", "tf", "Weight", "Unit", "Product"],
            rows={
                term: [*(each[term] for each in columns), query_unit[term] * units[shown][term]]
                for term in query
            },
            digits=[None, 0, 3, 3, 0, 3, 3, 3],
        ),
    }


@example
def variants() -> Results:
    run = running()
    documents = run["documents"]
    tf = {
        letter: {name: tf_weights(counts, letter) for name, counts in run["vectors"].items()}
        for letter in TF_LETTERS
    }
    lettered = documents[:2][-1]
    largest = maximum(run["vectors"][lettered].values())
    present = document_frequency(run["vectors"][lettered].values())
    average = where(present > 0, lambda: run["lengths"][lettered] / present, 0)
    scores = {scheme: scheme_scores(run, scheme) for scheme in SCHEMES + ALSO_DISCUSSED}
    rankings = {scheme: rank(each) for scheme, each in scores.items()}
    natural = scheme_scores(run, "ltn.bnn", math.e)

    return {
        "tf": tf,  # by letter, document and term
        "lettered_document": lettered,
        "largest": largest,
        "augmented": {t: augmented_tf(n, largest) for t, n in run["vectors"][lettered].items()},
        "present": present,  # how many different terms it has
        "average": average,
        "log_average": {t: log_average_tf(n, average) for t, n in run["vectors"][lettered].items()},
        "damped": {  # ltn.bnn again, from the named weights
            name: score(run["query"], {term: each[term] * run["idf"][term] for term in each})
            for name, each in tf["l"].items()
        },
        **lnc_ltc(run, tf["l"]),
        "scores": scores,
        "rankings": rankings,
        "natural_scores": natural,  # ltn.bnn with natural logarithms
        "natural_ranking": rank(natural),
        "curves": tf_curves(),
        "damping_table": damping_table(),
        "letter_table": Table(
            "running-tf-letters",
            caption="The counts of {{ variants.lettered_document }} under each tf letter.",
            header=["Term", *(Prose(f"`{letter}`") for letter in tf)],
            rows={term: [each[lettered][term] for each in tf.values()] for term in run["terms"]},
            digits=[None, 0, 3, 3, 0, 3],
        ),
        "table": Table(
            "running-variants",
            caption="Scores for *{{ running.query_text }}* under several schemes, in base 10. "
            "Compare along a row, never down a column.",
            header=["Scheme", *documents],
            rows={scheme: scores[scheme] for scheme in SCHEMES},
            digits=4,
        ),
        "ranks": Figure(
            "variant-ranks",
            caption="The rank of each document under each scheme. Solid lines are the documents "
            "that the reader wants.",
            alt="Lines that follow the documents' ranks. "
            + " ".join(f"Under {s}: {{{{ variants.rankings['{s}'] }}}}." for s in SCHEMES),
            draw=draw_ranks,
            data={"places": {s: rankings[s] for s in SCHEMES}, "wanted": run["wanted"]},
            size=(6.8, 2.4),
            public=True,
        ),
    }
