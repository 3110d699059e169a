"""A Problem says where something is wrong and how to fix it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True, order=True)
class Problem:
    """A fault in a file that the author edits. A warning does not stop the build."""

    file: str
    line: int
    message: str
    fix: str
    warning: bool = False
    exhibit: str = ""  # the id of the one that it is about, if it would not be known from the line

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}: " if self.file else ""
        kind = "warning: " if self.warning else ""
        return f"{place}{kind}{self.message}\nFix: {self.fix}".replace("\n", "\n    ")

    def at(self, file: str, line: int) -> "Problem":
        """Return this Problem, given a place if it has none yet."""
        return self if self.file else replace(self, file=file, line=line)


class ProblemError(Exception):
    """Carries Problems up to whoever collects them. With none, they are reported already."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(message: str, fix: str) -> ProblemError:
    """Return an error whose Problem belongs to the author's line that is being run."""
    return ProblemError(Problem("", 0, message, fix))


def suggestion(name: str, known: Iterable[object]) -> str:
    """Return a fix for an unknown name: the nearest known one, or a few to choose from."""
    from difflib import get_close_matches

    names = {str(each).lower(): str(each) for each in known}
    if near := get_close_matches(name.lower(), names, n=1):
        return f"Did you mean '{names[near[0]]}'?"
    if not names:
        return "Define it first."
    listed = list(names.values())
    return f"Use one of: {', '.join(listed[:12])}{', …' if len(listed) > 12 else '.'}"


def shortened(text: str, length: int = 200) -> str:
    """Return text on one line, short enough to quote in a message."""
    line = " ".join(text.split())
    return line if len(line) <= length else f"{line[: length - 1]}…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
