"""The running example under each library's defaults, and the steps from our formulas to theirs."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from figures.drawing.curves import draw_curves
from figures.examples.tables import DF, IDF
from figures.examples.tf_idf.running import running
from figures.library_formulas import by_bm25, by_cosine, okapi_idfs, sklearn_idf
from figures.ranking import Vector, idf, lucene_idf, relevance_weight
from site_tools import Figure, Prose, Real, Results, Table, example, log, parameter

CURVE_DOCUMENTS = 50


@example
def libraries() -> Results:
    run, found = running(), defaults()
    found |= cosine_libraries(run) | bm25_libraries(run, **found)
    natural = idfs(run, idf, math.e)
    found |= towards_sklearn(run, natural, found["sklearn"]) | towards_bm25s(run, natural, found)
    found |= {"score_table": library_table(found), "ln_10": log(parameter("base", 10))}
    return found | {"curve_documents": CURVE_DOCUMENTS, "idf_curves": idf_figure(CURVE_DOCUMENTS)}


def defaults() -> Results:
    return {
        "b": parameter("b of the libraries", 0.75),
        "lucene_k1": parameter("k1 of Lucene", 1.2),
        "python_k1": parameter("k1 of bm25s, rank_bm25", 1.5),
        "epsilon": parameter("epsilon of rank_bm25", 0.25),
    }


def idfs(run: Results, formula: Callable[..., Real], *more: float) -> Vector:
    return {term: formula(df, run["n"], *more) for term, df in run["df"].items()}


def cosine_libraries(run: Results) -> Results:
    cosine = partial(by_cosine, run["vectors"], run["query"])
    sklearn, gensim = cosine(idfs(run, sklearn_idf)), cosine(idfs(run, idf, 2))
    return {"sklearn": sklearn, "gensim": gensim, "sklearn_table": sklearn_table(sklearn)}


def bm25_libraries(
    run: Results, b: Real, lucene_k1: Real, python_k1: Real, epsilon: Real
) -> Results:
    bm25 = partial(by_bm25, run["vectors"], run["query"])
    lucene_idfs, okapi = idfs(run, lucene_idf), okapi_idfs(run["df"], run["n"], epsilon)
    return {
        "lucene": bm25(lucene_idfs, lucene_k1, b),
        "bm25s": bm25(lucene_idfs, python_k1, b),
        "rank_bm25": okapi | bm25(okapi["idf"], python_k1, b, python_k1 + 1),
        "okapi_table": okapi_table(run["df"], okapi),
    }


def towards_sklearn(run: Results, natural: Vector, sklearn: Results) -> Results:
    cosine = partial(by_cosine, run["vectors"], run["query"])
    ours, smoothed = cosine(run["idf"]), cosine(idfs(run, sklearn_idf, 0))
    changes = {
        "None: ntc.ntc": ours,
        "Natural logarithm": cosine(natural),
        r"Add 1 to $N$ and $\mathrm{df}_t$": smoothed,
        "Add 1 to the idf": sklearn,
    }
    caption = "From this course's cosine to scikit-learn's. Each row keeps the changes above it."
    table = compared("library-sklearn-steps", caption, "Change", changes)
    return {"ours": ours, "smoothed": smoothed, "sklearn_steps": table}


def towards_bm25s(run: Results, natural: Vector, found: Results) -> Results:
    bm25 = partial(by_bm25, run["vectors"], run["query"])
    k1, b = found["lucene_k1"], found["b"]
    changes = {
        "None": bm25(run["idf"], k1, b, k1 + 1),
        "Natural logarithm": bm25(natural, k1, b, k1 + 1),
        "No factor $k_1 + 1$": bm25(natural, k1, b),
        "Lucene's idf": found["lucene"],
        "$k_1 = {{ libraries.python_k1 }}$": found["bm25s"],
    }
    caption = "From this course's BM25 to that of bm25s. Each row keeps the changes above it."
    return {"bm25_steps": compared("library-bm25-steps", caption, "Change", changes)}


# Tables and figures


def compared(id: str, caption: str, heading: str, rows: Mapping[str, Results]) -> Table:
    documents = next(iter(rows.values()))["scores"]
    return Table(
        id,
        caption=caption,
        header=[heading, *documents, "Order"],
        rows=[
            [Prose(label), *each["scores"].values(), each["ranking"]]
            for label, each in rows.items()
        ],
        digits=4,
    )


def library_table(found: Results) -> Table:
    rows = {
        "scikit-learn": found["sklearn"],
        "gensim": found["gensim"],
        "bm25s": found["bm25s"],
        "Lucene's formula": found["lucene"],
        "rank_bm25": found["rank_bm25"],
    }
    caption = "Scores for *{{ running.query_text }}* under each library's default settings."
    return compared("library-scores", caption, "Library", rows)


def sklearn_table(sklearn: Results) -> Table:
    columns = (sklearn["idf"], *sklearn["weights"].values(), sklearn["query"])
    rows = {term: [each[term] for each in columns] for term in sklearn["idf"]}
    return Table(
        "library-sklearn",
        caption="The idfs of scikit-learn, and its weights before length normalisation.",
        header=["Term", IDF, *sklearn["weights"], "Query"],
        rows=rows | {"Length": [None, *sklearn["lengths"].values(), sklearn["query_length"]]},
        digits=3,
        totals=1,
    )


def okapi_table(dfs: Vector, okapi: Results) -> Table:
    return Table(
        "library-okapi",
        caption="The idfs of rank_bm25, before and after it replaces the negative ones.",
        header=["Term", DF, "Raw", "Used"],
        rows={term: [df, okapi["raw"][term], okapi["idf"][term]] for term, df in dfs.items()},
        digits=[None, 0, 4, 4],
    )


def idf_figure(n: int) -> Figure:
    dfs = range(1, n + 1)
    curves = {
        "scikit-learn": [[df, sklearn_idf(df, n)] for df in dfs],
        "ln(N/df)": [[df, idf(df, n, math.e)] for df in dfs],
        "Lucene, bm25s": [[df, lucene_idf(df, n)] for df in dfs],
        "rank_bm25, raw": [[df, relevance_weight(df, n, base=math.e)] for df in dfs],
    }
    return Figure(
        "library-idf-curves",
        caption="The idfs of this page in a collection of {{ libraries.curve_documents }} "
        "documents, all with natural logarithms. Except among the rarest terms, Lucene's "
        "lies almost on top of the plain one.",
        alt="Four falling curves. That of scikit-learn is highest and ends at 1. Plain idf and "
        "Lucene's nearly coincide and end near 0. That of rank_bm25 crosses 0 half way.",
        draw=draw_curves,
        data={"curves": curves, "across": "Document frequency", "up": "idf"},
        size=(4.5, 3.8),
        public=True,
    )
