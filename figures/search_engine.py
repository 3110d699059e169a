"""A search engine's machinery, on plain floats. Documents are numbered from 0."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from figures.ranking import Vector

Index = Mapping[str, Mapping[int, Any]]  # term → document → weight
Key = TypeVar("Key")
GRAIN = 1e12


def document_frequencies(bags: Iterable[Vector]) -> Counter[str]:
    return Counter(term for bag in bags for term in bag)


def invert(documents: Iterable[Vector]) -> Index:
    """For each term, the documents that have it, and its weight in each."""
    index: defaultdict[str, dict[int, Any]] = defaultdict(dict)
    for number, document in enumerate(documents):
        for term, weight in document.items():
            index[term][number] = weight
    return dict(index)


def search(index: Index, query: Vector) -> dict[int, float]:
    """Score the documents that match the query, and put the best first."""
    scores: defaultdict[int, Any] = defaultdict(float)
    for term, query_weight in query.items():
        for number, weight in index.get(term, {}).items():
            scores[number] += query_weight * weight
    return best_first({number: scores[number] for number in sorted(scores)})


def levels(scores: Mapping[Key, Any]) -> dict[Key, int]:
    """Scores as whole numbers, so that noise in the last digits cannot break a tie."""
    scale = GRAIN / (max(map(abs, scores.values()), default=0) or 1)
    return {key: round(score * scale) for key, score in scores.items()}


def best_first(scores: Mapping[Key, Any]) -> dict[Key, float]:
    """Sort from the highest score down. Ties keep their order."""
    return {
        key: scores[key] for key in sorted(scores, key=levels(scores).__getitem__, reverse=True)
    }


def top(scores: Mapping[Key, Any], k: int) -> list[Key]:
    return list(best_first(scores))[:k]


def tied_beyond(scores: Mapping[Key, Any], k: int) -> int:
    """How many more score as much as the last of the top k."""
    ordered = sorted(levels(scores).values(), reverse=True)
    return ordered[k:].count(ordered[k - 1]) if len(ordered) > k else 0
