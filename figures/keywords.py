"""Keywords: the words that a document uses much and the others do not."""

import math
from collections import Counter

from figures.ranking import Vector, idf, relative_tf
from figures.search_engine import best_first


def keyword_weights(bag: Counter[str], df: Vector, n: int) -> Vector:
    """Weigh each word of one document among n, and put the best first."""
    size, weights = bag.total(), {}
    for word, tf in bag.items():
        weights[word] = relative_tf(tf, size) * idf(df[word], n, math.e)
    return best_first(weights)
