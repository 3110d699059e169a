"""Searching the books: their pieces, the queries, and how many results are right."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from figures.books import Book, cut
from figures.ranking import idf
from figures.search_engine import Index
from figures.words import tokens
from site_tools import Real

JUDGED = 10


def cut_all(texts: Mapping[str, str]) -> tuple[list[Counter[str]], list[str]]:
    """The pieces of all the books in one list, and beside it the title that each comes from."""
    pairs = [(piece, title) for title, text in texts.items() for piece in cut(text)]
    return [piece for piece, _ in pairs], [title for _, title in pairs]


def weigh_query(query: str, index: Index, n: int) -> dict[str, Real]:
    """Give each word its idf. Its df is the length of its postings list."""
    df = {word: len(index.get(word, {})) for word in tokens(query)}
    return {word: idf(df[word], n, math.e) for word in df}


def from_book(results: Mapping[int, float], sources: list[str], title: str) -> int:
    """How many of the first results come from this book."""
    return [sources[piece] for piece in list(results)[:JUDGED]].count(title)


def query_for(book: Book, keywords: Iterable[str]) -> str:
    return book.query or " ".join(list(keywords)[:2])
