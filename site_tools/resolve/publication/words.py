"""Which words a site may carry beyond those that it shows: a name can give a label away."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from site_tools.compute.literals import Literals, literals_in
from site_tools.core.sources import Access
from site_tools.core.taken import TableRead

WORD = re.compile(r"[^\W_]+")
QUOTED = re.compile(r"""(?=(["'])([^"'\n]*)\1)""")
SHORTEST_PRIVATE_NUMBER = 5  # in digits; a shorter label, such as 12, is in every other sentence


def words_of(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def _vocabulary(texts: Iterable[str]) -> set[str]:
    """Splitting at spaces first is quick, and leaves few pieces to search."""
    return set(words_of(" ".join(set(" ".join(texts).split()))))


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
    """`shown` is the data that readers see; `pages` and `code` are what the author typed."""

    def __init__(
        self,
        tables: Sequence[TableRead],
        shown: Callable[[], Iterable[str]],
        pages: Sequence[str],
        code: Sequence[str],
    ) -> None:
        self._tables, self._show, self._pages, self._code = tables, shown, pages, code
        self.has_private = any(each.access == Access.PRIVATE for each in tables)

    @cached_property
    def _shown(self) -> list[str]:
        return list(self._show())

    def _labels(self, *access: Access) -> set[str]:
        return {label for each in self._tables if each.access in access for label in each.labels}

    @cached_property
    def _withheld(self) -> Labels:
        labels = self._labels(Access.SHOWN, Access.PRIVATE) - self._labels(Access.PUBLIC)
        among = Labels(labels)
        shown = {tuple(words_of(label)) for text in self._shown for label in among.within(text)}
        return Labels(each for each in labels if tuple(words_of(each)) not in shown)

    @cached_property
    def _in_code(self) -> set[str]:
        return _vocabulary(self._code)

    @cached_property
    def _in_site(self) -> set[str]:
        public = (each for each in self._tables if each.access == Access.PUBLIC)
        headings = (text for each in public for text in (*each.labels, *each.columns))
        return _vocabulary((*self._shown, *headings, *self._pages))

    def allow(self, text: str) -> bool:
        """Whether a text says nothing that the author has not typed or the site does not show."""
        others = set(words_of(text)) - self._in_code  # as a rule none, which saves reading pages
        return (not others or others <= self._in_site) and not self._withheld.within(text)

    @cached_property
    def _statements(self) -> list[Literals]:
        return [each for text in self._code for each in literals_in(text)]

    @cached_property
    def names(self) -> set[str]:
        """The keys that the code gives to what it computes, other than labels of data."""
        given = (name for each in self._statements for name in each.names)
        return set(given) - self._labels(Access.SHOWN, Access.PRIVATE)

    @cached_property
    def asked_for(self) -> set[str]:
        """The headings by which the code may have asked for a column, in lower case."""
        return {text.casefold() for each in self._statements for text in each.arguments}

    @cached_property
    def _private(self) -> Labels:
        labels = self._labels(Access.PRIVATE) - self._labels(Access.PUBLIC)
        return Labels(labels)

    @cached_property
    def _literals(self) -> set[str]:
        return {text for each in (*self._code, *self._pages) for _, text in QUOTED.findall(each)}

    def is_typed(self, text: str) -> bool:
        """Whether the author typed just this text, in quotes."""
        return text in self._literals

    def private_in(self, text: str) -> tuple[str, str] | None:
        """Return a label of a private file that a text gives away, and that file."""
        for label in self._private.within(text):
            is_telling = len(label) >= (SHORTEST_PRIVATE_NUMBER if label.isdigit() else 3)
            # A short one is told by standing alone, unless the author typed the same letters.
            if is_telling or (label == text and not self.is_typed(label)):
                return label, next(each.file for each in self._tables if label in each.labels)
        return None
