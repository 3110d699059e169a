"""An entry of the bibliography."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from site_tools.core.problems import Problem, ProblemError, refusal, suggestion

FILE = "references.bib"


@dataclass(frozen=True)
class Work:
    key: str
    surnames: str  # "Manning et al."
    authors: str
    year: str
    title: str
    container: str  # the journal or book that it is part of
    details: str
    url: str

    @property
    def entry(self) -> str:
        """As a list of references has it, in plain text."""
        year = f" ({self.year})" if self.year else ""
        title = f"“{self.title}”. {self.container}" if self.container else self.title
        return f"{self.authors}{year}. {title}{self.details}. {self.url}".rstrip()

    def cited(self, place: str = "", brackets: bool = False) -> str:
        """Return "Manning et al. (2008, §6.2)", or in brackets "(Manning et al. 2008, §6.2)"."""
        when = ", ".join(filter(None, (self.year, place)))
        if brackets:
            return f"({self.surnames}{' ' if self.year else ', ' if when else ''}{when})"
        return f"{self.surnames} ({when})" if when else self.surnames


class Bibliography:
    """Works by key, read when the first is wanted. Asking for one that it lacks is a Problem."""

    def __init__(self, read: Callable[[], dict[str, Work]]) -> None:
        self._read = read
        self.problems: list[Problem] = []  # of the file, once it has been read

    @cached_property
    def _works(self) -> dict[str, Work]:
        try:
            return self._read()
        except ProblemError as error:
            self.problems += error.problems
            return {}

    def __contains__(self, key: str) -> bool:
        return key in self._works

    def __getitem__(self, key: str) -> Work:
        if key in self:
            return self._works[key]
        if self.problems:
            raise ProblemError  # those say it all
        fix = suggestion(key, self._works) if self._works else f"Add it to docs/{FILE}."
        raise refusal(f"the citation key '{key}' is not in {FILE}", fix)
