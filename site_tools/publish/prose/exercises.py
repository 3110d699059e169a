"""`exercise` and `solution`: call blocks that number a question and fold its answer away."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from site_tools.pages.placeholders import PLACEHOLDER, Expanded, Insert, parts
from site_tools.pages.scope import Scope
from site_tools.pages.site import Feature, Output, Page, Site
from site_tools.pages.templates import macros
from site_tools.publish.prose.claims import End


@dataclass(eq=False)
class ExerciseStart(Insert):
    number: int
    title: str
    block = True

    def plain(self) -> str:
        return f"Exercise {self.number}. {self.title}"

    def html(self, out: Output) -> str:
        return str(macros("exercises.html").exercise(self.number, self.title))


class SolutionStart(Insert):
    block = True

    def html(self, out: Output) -> str:
        return str(macros("exercises.html").solution())


def exercise_counts(site: Site) -> Counter[str]:
    """How many exercises each file has begun so far. Call it through `site.shared`."""
    return Counter()


def exercise(scope: Scope, title: str = "", *, caller: Callable[[], str]) -> str:
    counts = scope.site.shared(exercise_counts)
    counts[scope.passage.file] += 1
    start = ExerciseStart(counts[scope.passage.file], title)
    return scope.wrap(caller(), start, End("section", block=True))


def solution(scope: Scope, *, caller: Callable[[], str]) -> str:
    # On a paragraph of its own, even where it follows the question with no empty line.
    return Expanded("\n" + scope.wrap(caller(), SolutionStart(), End("details", block=True)))


def without_solutions(page: Page) -> str:
    """Return a converted page for search, whose results would give the solutions away."""
    kept, depth = [], 0
    for at, piece in enumerate(PLACEHOLDER.split(page.converted)):
        insert = (
            next(islice(parts(f"\ufdd0{piece}\ufdd1", page.passage.inserts), 1, None))
            if at % 2
            else None
        )
        depth += isinstance(insert, SolutionStart) - (
            isinstance(insert, End) and insert.tag == "details"
        )
        if not depth:
            kept.append(f"\ufdd0{piece}\ufdd1" if at % 2 else piece)
    return "".join(kept)


def _print_choice(out: Output) -> str:
    has_solutions = any(isinstance(each, SolutionStart) for each in out.page.passage.inserts)
    return str(macros("exercises.html").print_choice()) if has_solutions else ""


FEATURE = Feature(
    order=40, directives={"exercise": exercise, "solution": solution}, bottom=_print_choice
)
