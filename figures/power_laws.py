"""Zipf's law and Heaps' law: the points that a text gives, and the line through them."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import linear_regression

from site_tools import Real

STEPS = 40
FIRST_TOKENS = 1_000  # before that, nearly every word is new and Heaps' law has not set in

Points = Sequence[Sequence[float]]


def power_law(factor: Real, exponent: Real, x: Real) -> Real:
    result: Real = factor * x**exponent
    return result


def spaced(low: int, high: int) -> list[int]:
    """Whole numbers from low to high, evenly spaced on a logarithmic axis."""
    return sorted({round(low * (high / low) ** (step / STEPS)) for step in range(STEPS + 1)})


def fitted(points: Points) -> dict[str, float]:
    """Fit a power law, as the least-squares line through the logarithms."""
    line = linear_regression(*([math.log(x) for x in axis] for axis in zip(*points, strict=True)))
    return {"factor": math.exp(line.intercept), "exponent": line.slope}


def zipf_points(words: Sequence[str]) -> Points:
    """Rank and collection frequency."""
    counts = sorted(Counter(words).values(), reverse=True)
    return [[rank, counts[rank - 1]] for rank in spaced(1, len(counts))]


def heaps_points(words: Sequence[str]) -> Points:
    """Tokens read and terms seen."""
    stops = spaced(max(1, min(FIRST_TOKENS, len(words) // 10)), len(words))
    seen: set[str] = set()
    points = []
    for start, stop in pairwise([0, *stops]):
        seen.update(words[start:stop])
        points.append([stop, len(seen)])
    return points
