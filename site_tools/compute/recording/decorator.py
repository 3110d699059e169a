"""`@recorded`: a function whose results are committed, so that a build needs no corpus."""

from collections.abc import Callable, Sequence
from functools import wraps
from inspect import unwrap
from typing import Any, ParamSpec, TypeVar, overload

from site_tools.compute.dependencies import dependencies_of
from site_tools.compute.examples import Examples, current
from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.loading.reads import unwatched
from site_tools.compute.recording.observation import observe
from site_tools.compute.recording.plain import Own, from_plain, to_plain
from site_tools.compute.recording.record_format import FOLDER, Record
from site_tools.compute.recording.record_keeper import Recordable
from site_tools.core.files import source_name
from site_tools.core.language import say
from site_tools.core.numbers import lift
from site_tools.core.problems import refusal
from site_tools.core.sources import Access, Input, Source
from site_tools.core.taken import so_far

P = ParamSpec("P")
T = TypeVar("T")


@overload
def recorded(function: Callable[P, T], /) -> Callable[P, T]: ...
@overload
def recorded(*, reads: Sequence[str]) -> Callable[[Callable[P, T]], Callable[P, T]]: ...
def recorded(
    function: Callable[..., Any] | None = None, /, *, reads: Sequence[str] | None = None
) -> Any:
    """Mark a top-level function that takes and returns plain data. Its arguments may be corpora.

    An example gets its results from figures/recorded/, with every number a Number. Anywhere else
    it is an ordinary function. `reads` lists the files that it opens, where that cannot be seen.
    """
    if isinstance(reads, str):
        raise refusal("reads= takes a list", f'Write reads=["{reads}"].')
    listed = None if reads is None else tuple(map(str, reads))
    if function is None:
        return lambda function: _recorded(function, listed)
    return _recorded(function, listed)


def _recorded(function: Callable[P, T], reads: Sequence[str] | None) -> Callable[P, T]:
    if not function.__qualname__.isidentifier():
        raise refusal("@recorded needs a function at the top level of a module", "Move it there.")

    @wraps(function)
    def call(*positional: P.args, **named: P.kwargs) -> Any:
        if (examples := current.get()) is None:
            return function(*positional, **named)
        with unwatched():
            given = [list(positional), dict(sorted(named.items()))]
            return _results(examples, function, given, reads)

    return call


def _results(
    examples: Examples, function: Callable[..., Any], given: list[Any], reads: Sequence[str] | None
) -> Any:
    module, name, code = function.__module__, function.__name__, unwrap(function).__code__
    if not examples.running:
        raise refusal(f"{name} is called while a module is imported", "Call it from an example.")
    arguments = to_plain(given, f"an argument of {name}", exact=True)
    course, call = examples.course, fingerprint(arguments)
    work = Recordable(
        name,
        source_name(code.co_filename, module, course.root),
        code.co_firstlineno,
        f"{FOLDER}/{module.removeprefix('figures.')}.{name}.json",
        dependencies_of(examples.modules, course, (module, name), name + call, arguments, reads),
        call,
    )
    if (record := examples.records.find(work)) is None:
        job = (f"{__package__}.observation:call_function", module, name, course.time_limit)
        observed = observe(work.needs, examples.shelf, course.time_limit, *job)
        record = examples.records.accept(work, observed)
    examples.running[-1].records.append((work, record))
    return measured(record.results, work.file, work.line, name, record)


def measured(
    plain: Any, file: str, line: int, by: str, record: Record, own: Own | None = None
) -> Any:
    """Return plain data with its numbers made Numbers that say where they were measured."""
    corpora = "; ".join(map(str, record.corpora))
    label = "measured by {code} on {corpora}" if corpora else "computed by {code}"
    note = say(label, code=by, corpora=corpora)
    # What was measured on published works alone is public. A teacher's own files may be marks.
    taken = so_far()
    taken.data |= bool(record.files) or not (
        record.corpora and all(each.url for each in record.corpora)
    )
    access = Access.SHOWN if taken.data else Access.PUBLIC
    origin = Input(Source(file, line, note=note), access=access, rests_on=taken.keys)
    return from_plain(plain, lambda value: lift(value, origin), own)
