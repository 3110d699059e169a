"""What popular libraries compute by default, rebuilt from the course's own formulas.

No library is imported here: the test suite compares these results with the real ones.
"""

import math

from figures.ranking import Vector, relevance_weight, saturation
from figures.scoring import (
    Matrix,
    average_length,
    cosine_steps,
    length_factors,
    ranked,
    score_all,
    totals,
    weighted,
)
from site_tools import Real, Results, count, log, maximum, only_if, total, where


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


def by_cosine(documents: Matrix, query: Vector, idfs: Vector) -> Results:
    vectors = {d: weighted(counts, idfs) for d, counts in documents.items()}
    return {"idf": idfs, "weights": vectors} | cosine_steps(weighted(query, idfs), vectors)


def by_bm25(
    documents: Matrix, query: Vector, idfs: Vector, k1: Real, b: Real, scale: Real | None = None
) -> Results:
    """BM25 as Lucene writes it, unless `scale` puts the factor k1 + 1 back."""
    lengths = totals(documents)
    factors = length_factors(lengths, average_length(lengths), b)
    weights = {
        d: {term: idfs[term] * saturation(tf, k1, factors[d]) for term, tf in counts.items()}
        for d, counts in documents.items()
    }
    scores = score_all(query, weights)
    if scale is not None:
        scores = {d: scale * each for d, each in scores.items()}
    return {"idf": idfs, "factors": factors, "weights": weights} | ranked(scores)
