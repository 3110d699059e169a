"""An inverted index, small enough to follow by hand: building one, and merging its lists."""

from collections.abc import Iterator, Mapping, Sequence

Postings = dict[str, int]  # document → tf, in the order that the documents were read


def build_index(documents: Mapping[str, Sequence[str]]) -> dict[str, Postings]:
    """One pass over the documents, each given as its list of terms."""
    index: dict[str, Postings] = {}
    for name, terms in documents.items():
        for term in terms:
            postings = index.setdefault(term, {})
            postings[name] = postings.get(name, 0) + 1
    return dict(sorted(index.items()))  # the terms in alphabetical order


def merge(left: Sequence[int], right: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Walk two sorted lists and yield each pair compared. The equal pairs are the answer."""
    i = j = 0
    while i < len(left) and j < len(right):
        a, b = left[i], right[j]
        yield a, b
        if a <= b:
            i += 1
        if b <= a:
            j += 1


def positions(term: str, tokens: Sequence[str]) -> list[int]:
    return [at for at, token in enumerate(tokens, 1) if token == term]


def phrase_starts(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """The positions of one term at which another comes next."""
    return [a for a, b in merge(first, [at - 1 for at in second]) if a == b]
