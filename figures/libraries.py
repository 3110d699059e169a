"""What popular libraries compute by default, rebuilt from the course's own formulas.

No library is imported here: the test suite compares these results with the real ones.
"""

import math
from collections.abc import Callable, Mapping

from figures.bm25 import average_length
from figures.curves import draw_curves
from figures.ranking import (
    Vector,
    cosine,
    dot,
    idf,
    length,
    length_factor,
    lucene_idf,
    relevance_weight,
    saturation,
    score,
)
from figures.running import running
from site_tools import (
    Figure,
    Prose,
    Real,
    Results,
    Table,
    count,
    example,
    log,
    maximum,
    only_if,
    parameter,
    rank,
    total,
    where,
)

Documents = Mapping[str, Vector]
CURVE_DOCUMENTS = 50


def sklearn_idf(df: Real, n: Real, extra: float = 1) -> Real:
    """A term that is in no document is not in the vocabulary, so even the query loses it."""
    return where(df > 0, lambda: log((1 + n) / (1 + df)) + extra, 0)


def okapi_idfs(dfs: Vector, n: Real, epsilon: Real) -> Results:
    """rank_bm25 replaces a negative weight by a fraction of the vocabulary's mean weight."""
    raw = {term: relevance_weight(df, n, base=math.e) for term, df in dfs.items()}
    vocabulary = maximum(1, count(df > 0 for df in dfs.values()))
    mean = total(only_if(df > 0, raw[term]) for term, df in dfs.items()) / vocabulary
    floor = epsilon * mean
    used = {term: where(weight < 0, floor, weight) for term, weight in raw.items()}
    return {"raw": raw, "mean": mean, "floor": floor, "idf": used}


def by_cosine(documents: Documents, query: Vector, idfs: Vector) -> Results:
    def weighted(counts: Vector) -> dict[str, Real]:
        return {term: tf * idfs[term] for term, tf in counts.items()}

    asked, vectors = weighted(query), {d: weighted(counts) for d, counts in documents.items()}
    scores = {d: cosine(asked, vector) for d, vector in vectors.items()}
    return {
        "idf": idfs,
        "query": asked,
        "weights": vectors,
        "query_length": length(asked),
        "lengths": {d: length(vector) for d, vector in vectors.items()},
        "dots": {d: dot(asked, vector) for d, vector in vectors.items()},
        "scores": scores,
        "ranking": rank(scores),
    }


def by_bm25(
    documents: Documents, query: Vector, idfs: Vector, k1: Real, b: Real, scale: Real | None = None
) -> Results:
    """BM25 as Lucene writes it, unless `scale` puts the factor k1 + 1 back."""
    lengths = {d: total(counts.values()) for d, counts in documents.items()}
    average = average_length(lengths)
    factors = {d: length_factor(size, average, b) for d, size in lengths.items()}
    weights = {
        d: {term: idfs[term] * saturation(tf, k1, factors[d]) for term, tf in counts.items()}
        for d, counts in documents.items()
    }
    scores = {d: score(query, vector) for d, vector in weights.items()}
    if scale is not None:
        scores = {d: scale * each for d, each in scores.items()}
    return {
        "idf": idfs,
        "factors": factors,
        "weights": weights,
        "scores": scores,
        "ranking": rank(scores),
    }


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


def idf_figure() -> Figure:
    n = CURVE_DOCUMENTS
    formulas: dict[str, Callable[[int], Real]] = {
        "scikit-learn": lambda df: sklearn_idf(df, n),
        "ln(N/df)": lambda df: idf(df, n, math.e),
        "Lucene, bm25s": lambda df: lucene_idf(df, n),
        "rank_bm25, raw": lambda df: relevance_weight(df, n, base=math.e),
    }
    return Figure(
        "library-idf-curves",
        caption="The idfs of this page in a collection of {{ libraries.curve_documents }} "
        "documents, all with natural logarithms. Except among the rarest terms, Lucene's "
        "lies almost on top of the plain one.",
        alt="Four falling curves. That of scikit-learn is highest and ends at 1. Plain idf and "
        "Lucene's nearly coincide and end near 0. That of rank_bm25 crosses 0 half way.",
        draw=draw_curves,
        data={
            "curves": {
                name: [[df, formula(df)] for df in range(1, n + 1)]
                for name, formula in formulas.items()
            },
            "across": "Document frequency",
            "up": "idf",
        },
        size=(4.5, 3.8),
        public=True,
    )


@example
def libraries() -> Results:
    data = running()
    documents, query, n, dfs = data["vectors"], data["query"], data["n"], data["df"]
    b = parameter("b of the libraries", 0.75)
    lucene_k1, python_k1 = parameter("k1 of Lucene", 1.2), parameter("k1 of bm25s, rank_bm25", 1.5)
    epsilon = parameter("epsilon of rank_bm25", 0.25)

    def idfs(formula: Callable[..., Real], *more: float) -> dict[str, Real]:
        return {term: formula(df, n, *more) for term, df in dfs.items()}

    natural, lucene_idfs, okapi = idfs(idf, math.e), idfs(lucene_idf), okapi_idfs(dfs, n, epsilon)
    sklearn = by_cosine(documents, query, idfs(sklearn_idf))
    gensim = by_cosine(documents, query, idfs(idf, 2))
    lucene = by_bm25(documents, query, lucene_idfs, lucene_k1, b)
    bm25s = by_bm25(documents, query, lucene_idfs, python_k1, b)
    rank_bm25 = okapi | by_bm25(documents, query, okapi["idf"], python_k1, b, python_k1 + 1)
    ours = by_cosine(documents, query, data["idf"])
    smoothed = by_cosine(documents, query, idfs(sklearn_idf, 0))

    return {
        "b": b,
        "lucene_k1": lucene_k1,
        "python_k1": python_k1,
        "epsilon": epsilon,
        "ln_10": log(parameter("base", 10)),
        "curve_documents": CURVE_DOCUMENTS,
        "ours": ours,
        "smoothed": smoothed,
        "sklearn": sklearn,
        "gensim": gensim,
        "lucene": lucene,
        "bm25s": bm25s,
        "rank_bm25": rank_bm25,
        "score_table": compared(
            "library-scores",
            "Scores for *{{ running.query_text }}* under each library's default settings.",
            "Library",
            {
                "scikit-learn": sklearn,
                "gensim": gensim,
                "bm25s": bm25s,
                "Lucene's formula": lucene,
                "rank_bm25": rank_bm25,
            },
        ),
        "sklearn_table": Table(
            "library-sklearn",
            caption="The idfs of scikit-learn, and its weights before length normalisation.",
            header=["Term", Prose(r"$\mathrm{idf}_t$"), *documents, "Query"],
            rows={
                term: [
                    each,
                    *(v[term] for v in sklearn["weights"].values()),
                    sklearn["query"][term],
                ]
                for term, each in sklearn["idf"].items()
            }
            | {"Length": [None, *sklearn["lengths"].values(), sklearn["query_length"]]},
            digits=3,
            totals=1,
        ),
        "sklearn_steps": compared(
            "library-sklearn-steps",
            "From this course's cosine to scikit-learn's. Each row keeps the changes above it.",
            "Change",
            {
                "None: ntc.ntc": ours,
                "Natural logarithm": by_cosine(documents, query, natural),
                r"Add 1 to $N$ and $\mathrm{df}_t$": smoothed,
                "Add 1 to the idf": sklearn,
            },
        ),
        "bm25_steps": compared(
            "library-bm25-steps",
            "From this course's BM25 to that of bm25s. Each row keeps the changes above it.",
            "Change",
            {
                "None": by_bm25(documents, query, data["idf"], lucene_k1, b, lucene_k1 + 1),
                "Natural logarithm": by_bm25(
                    documents, query, natural, lucene_k1, b, lucene_k1 + 1
                ),
                "No factor $k_1 + 1$": by_bm25(documents, query, natural, lucene_k1, b),
                "Lucene's idf": lucene,
                "$k_1 = {{ libraries.python_k1 }}$": bm25s,
            },
        ),
        "okapi_table": Table(
            "library-okapi",
            caption="The idfs of rank_bm25, before and after it replaces the negative ones.",
            header=["Term", Prose(r"$\mathrm{df}_t$"), "Raw", "Used"],
            rows={term: [df, okapi["raw"][term], okapi["idf"][term]] for term, df in dfs.items()},
            digits=[None, 0, 4, 4],
        ),
        "idf_curves": idf_figure(),
    }
