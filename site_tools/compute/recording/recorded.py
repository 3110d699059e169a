"""`@recorded`: a function whose results are committed, so that a build needs no corpus."""

from collections.abc import Callable
from functools import wraps
from inspect import unwrap
from typing import Any, ParamSpec, TypeVar

from site_tools.compute.examples import Examples, current
from site_tools.compute.loading.fingerprints import code_of, fingerprint
from site_tools.compute.loading.reads import unwatched
from site_tools.compute.recording.isolated import run_isolated
from site_tools.compute.recording.plain import from_plain, to_plain
from site_tools.compute.recording.record_files import FOLDER, Run
from site_tools.compute.recording.records import Task
from site_tools.core.files import relative
from site_tools.core.numbers import lift
from site_tools.core.problems import refusal
from site_tools.core.sources import Access, Input, Source
from site_tools.core.taken import so_far

P = ParamSpec("P")
T = TypeVar("T")


def recorded(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a top-level function that takes and returns plain data. Its arguments may be corpora.

    An example gets its results from figures/recorded/, with every number a Number. Anywhere else
    it is an ordinary function.
    """
    if not function.__qualname__.isidentifier():
        raise refusal("@recorded needs a function at the top level of a module", "Move it there.")

    @wraps(function)
    def call(*positional: P.args, **named: P.kwargs) -> Any:
        if (examples := current.get()) is None:
            return function(*positional, **named)
        with unwatched():
            return _results(examples, function, [list(positional), dict(sorted(named.items()))])

    return call


def _results(examples: Examples, function: Callable[..., Any], given: list[Any]) -> Any:
    module, name, code = function.__module__, function.__name__, unwrap(function).__code__
    if not examples.running:
        raise refusal(f"{name} is called while a module is imported", "Call it from an example.")
    arguments = to_plain(given, f"an argument of {name}", exact=True)
    task = Task(
        name,
        relative(code.co_filename, examples.course.root),
        code.co_firstlineno,
        f"{FOLDER}/{module.removeprefix('figures.')}.{name}.json",
        code_of(examples.modules, module, name),
        fingerprint(arguments),
    )
    if (run := examples.records.find(task)) is None:
        seconds = examples.course.time_limit
        job = (
            f"{__package__}.isolated:call_function",
            module,
            name,
            arguments,
            seconds,
        )
        outcome = run_isolated(examples.modules, examples.shelf, task.code, seconds, *job)
        run = examples.records.accept(task, outcome)
    examples.running[-1].runs.append((task, run))
    return measured(run.results, task.file, task.line, name, run)


def measured(plain: Any, file: str, line: int, by: str, run: Run) -> Any:
    """Return plain data with its numbers made Numbers that say where they were measured."""
    corpora = "; ".join(map(str, run.corpora))
    note = f"measured by {by} on {corpora}" if corpora else f"computed by {by}"
    # What was measured on published works alone is public. A teacher's own files may be marks.
    taken = so_far()
    taken.data |= bool(run.files) or not (run.corpora and all(each.url for each in run.corpora))
    access = Access.SHOWN if taken.data else Access.PUBLIC
    origin = Input(Source(file, line, note=note), access=access, rests_on=taken.keys)
    return from_plain(plain, lambda value: lift(value, origin))
