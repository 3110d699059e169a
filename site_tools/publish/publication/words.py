"""Which words a site may carry beyond those that it shows: a name can give a label away."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from site_tools.core.sources import Access
from site_tools.core.taken import TableRead

WORD = re.compile(r"[^\W_]+")
SHORTEST_PRIVATE_NUMBER = 5  # in digits; a shorter label, such as 12, is in every other sentence


def words_of(text: str) -> list[str]:
    return WORD.findall(text.casefold())


@lru_cache(maxsize=4096)
def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(words_of(text))


class Labels:
    """Finds labels in a text, as whole words in any letter case."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._by_words = {tuple(words): each for each in labels if (words := words_of(each))}
        self._lengths = {len(each) for each in self._by_words}

    def within(self, text: str) -> list[str]:
        words = words_of(text) if self._by_words else []
        runs = (tuple(words[at : at + n]) for n in self._lengths for at in range(len(words)))
        return [self._by_words[run] for run in runs if run in self._by_words]


class Words:
    """`shown` is what readers see, `pages` all that was typed in pages, and `code` the Python."""

    def __init__(
        self,
        tables: Sequence[TableRead],
        shown: Sequence[str],
        pages: Sequence[str],
        code: Sequence[str],
    ) -> None:
        self._tables, self._shown, self._pages, self._code = tables, shown, pages, code

    def _labels(self, *access: Access) -> set[str]:
        return {label for each in self._tables if each.access in access for label in each.labels}

    @cached_property
    def _withheld(self) -> Labels:
        labels = self._labels(Access.SHOWN, Access.PRIVATE) - self._labels(Access.PUBLIC)
        among = Labels(labels)
        return Labels(labels.difference(*map(among.within, self._shown)))

    @cached_property
    def _in_pages(self) -> set[str]:
        public = (each for each in self._tables if each.access == Access.PUBLIC)
        headings = (text for each in public for text in (*each.labels, *each.columns))
        return set(words_of(" ".join((*self._shown, *headings)))).union(
            *map(_vocabulary, self._pages)
        )

    @cached_property
    def _in_code(self) -> set[str]:
        return self._in_pages.union(*map(_vocabulary, self._code))

    def allow(self, text: str, from_code: bool = True) -> bool:
        """Whether a text says nothing that the author has not typed or the site does not show."""
        known = self._in_code if from_code else self._in_pages
        return known.issuperset(words_of(text)) and not self._withheld.within(text)

    @cached_property
    def _private(self) -> Labels:
        labels = self._labels(Access.PRIVATE) - self._labels(Access.PUBLIC)
        return Labels(labels)

    def _is_typed(self, text: str) -> bool:
        return any(f"{mark}{text}{mark}" in each for each in self._code for mark in "'\"")

    def private_in(self, text: str) -> tuple[str, str] | None:
        """Return a label of a private file that a text gives away, and that file."""
        for label in self._private.within(text):
            is_telling = len(label) >= (SHORTEST_PRIVATE_NUMBER if label.isdigit() else 3)
            # A short one is told by standing alone, unless the author typed the same letters.
            if is_telling or (label == text and not self._is_typed(label)):
                return label, next(each.file for each in self._tables if label in each.labels)
        return None
