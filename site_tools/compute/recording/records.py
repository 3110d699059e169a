"""Recorded results: use them while they hold, and keep them up to date when they do not."""

import json
import os
import platform
import site
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from site_tools.compute.course import Course
from site_tools.compute.loading.fingerprints import Code, fingerprint
from site_tools.compute.loading.reads import digest
from site_tools.compute.recording.corpora import Shelf
from site_tools.compute.recording.isolated import Outcome
from site_tools.compute.recording.plain import difference
from site_tools.compute.recording.record_files import (
    FOLDER,
    Run,
    as_json,
    from_json,
    portable_digest,
    read_runs,
    written,
)
from site_tools.compute.store import Store
from site_tools.core.files import advice, relative, write_whole
from site_tools.core.problems import Problem, ProblemError

MOST_RESULT_BYTES = 2_000_000
# Libraries consult these for their own settings.
SETTINGS = (
    *(
        os.path.join(folder, "")
        for folder in (sys.prefix, "/etc", "/usr/lib", "/usr/share/zoneinfo")
    ),
    *(os.path.expanduser(f"~/{name}/") for name in (".cache", ".config", ".matplotlib")),
)


@dataclass(frozen=True)
class Task:
    """Code whose results are worth keeping: a call of a function, or a page's snippets."""

    title: str  # as messages name it
    file: str
    line: int
    record: str  # its file in figures/recorded/
    code: Code
    arguments: str = ""  # a fingerprint
    only_with_corpus: bool = False  # otherwise the cache is enough
    wanted: object = None  # which results to keep, if not all; plain data
    narrow: Callable[[Any], Any] = lambda results: results  # to those, or None if some are lacking

    def problem(self, message: str, fix: str, warning: bool = False) -> Problem:
        return Problem(self.file, self.line, message, fix, warning)


class Records:
    """Ask `find`; if it has nothing, run the code and hand the Outcome to `accept`."""

    def __init__(self, course: Course, store: Store, shelf: Shelf) -> None:
        self._course, self._store, self._shelf = course, store, shelf
        self._on_disk: dict[str, dict[str, Run]] = {}  # by file, then by arguments
        self._current: dict[str, dict[str, Run]] = {}  # what this build used
        self._absent: set[str] = set()
        self.outdated: list[Problem] = []  # for `check`, which cannot put them right

    def find(self, task: Task) -> Run | None:
        if run := self._current.get(task.record, {}).get(task.arguments):
            return run
        if self._course.recompute:
            return None
        if (old := self._old(task)) and not self._why_stale(task, old):
            return self._use(task, old)
        if stored := self._store.get(self._key(task)):
            run = from_json(stored)
            if all(self._shelf.sha256(each) == each.sha256 for each in run.corpora):
                return self._settle(task, run)
        return None

    def accept(self, task: Task, outcome: Outcome) -> Run:
        if outcome.problems:
            raise ProblemError(*self._failures(task, outcome))
        reads, root = outcome.reads, self._course.root
        if outcome.corpora or not task.only_with_corpus:
            _check_recordable(task, outcome)
        own = sorted(path for path in reads if not Path(path).is_absolute())
        files = {path: portable_digest(root / path) for path in own}
        python = platform.python_version()
        run = Run(task.arguments, task.code.digest, python, outcome.corpora, files, outcome.results)
        self._store.put(self._key(task), as_json(run), reads)
        return self._settle(task, run)

    def keep(self) -> None:
        """After a good build, write what changed. --recompute also drops what is unused."""
        root, tidy = self._course.root, self._course.recompute
        try:
            for file, runs in self._current.items():
                old = self._on_disk[file]
                if any(run is not old.get(key) for key, run in runs.items()) or (
                    tidy and len(old) > len(runs)
                ):
                    write_whole(root / file, written(runs))
            for path in sorted((root / FOLDER).rglob("*.json")) if tidy else ():
                file = relative(path, root)
                if file not in self._current and read_runs(root, file):
                    path.unlink()
        except OSError as error:
            message = f"the recorded results could not be written: {error}"
            raise ProblemError(Problem(FOLDER, 1, message, advice(error))) from None

    def _key(self, task: Task) -> str:
        # Installing or upgrading a package changes the date of the folder that holds it.
        packages = [
            os.path.getmtime(each) for each in filter(os.path.isdir, site.getsitepackages())
        ]
        request = (task.record, task.code.digest, task.arguments, task.wanted)
        return fingerprint(request, sys.version, packages)

    def _old(self, task: Task) -> Run | None:
        if task.record not in self._on_disk:
            self._on_disk[task.record] = read_runs(self._course.root, task.record)
        return self._on_disk[task.record].get(task.arguments)

    def _use(self, task: Task, run: Run) -> Run:
        self._current.setdefault(task.record, {})[task.arguments] = run
        if self._course.preview:
            self._store.reads |= {path: digest(self._course.root / path) for path in run.files}
        return run

    def _why_stale(self, task: Task, old: Run | None, revisions: bool = True) -> str:
        """Return why a record cannot be used, or "" if it can."""
        if old is None:
            return f"{task.record} has no readable results for it"
        if old.code != task.code.digest:
            return "its code has changed"
        if task.narrow(old.results) is None:
            return "the page uses a value that was not recorded"
        for path, known in old.files.items():
            if portable_digest(self._course.root / path) != known:
                return f"{path} has changed"
        for corpus in old.corpora:
            # A download's other revision may confirm a record; a teacher's own text replaces it.
            at_hand = self._shelf.sha256(corpus) if revisions or not corpus.url else ""
            if at_hand not in ("", corpus.sha256):
                return f"the {corpus.name} at hand is another revision"
        return ""

    def _settle(self, task: Task, new: Run) -> Run:
        """Return the old record if the new run only confirms it, so that nothing is rewritten."""
        if task.only_with_corpus and not new.corpora:
            return new
        old = self._old(task)
        why = self._why_stale(task, old, revisions=False)
        if old and not (why := why or difference(*map(task.narrow, (old.results, new.results)))):
            return self._use(task, old)
        self.outdated.append(
            task.problem(
                f"the recorded results of {task.title} are out of date: {why}",
                f"Run `workings build --recompute`, and commit {FOLDER}/.",
                warning=not self._course.recompute,
            )
        )
        return self._use(task, new)

    def _failures(self, task: Task, outcome: Outcome) -> list[Problem]:
        problems = [problem.at(task.file, task.line) for problem in outcome.problems]
        if not outcome.absent:
            return problems
        if outcome.absent in self._absent:
            return []
        self._absent.add(outcome.absent)
        why = self._why_stale(task, self._old(task)) or "--recompute asks for it"
        message = f"{problems[0].message}, and {task.title} must be run because {why}"
        return [replace(problems[0], message=message)]


def _check_recordable(task: Task, outcome: Outcome) -> None:
    for path in map(Path, outcome.reads):
        is_setting = str(path).startswith(SETTINGS)
        if path.is_absolute() and path.is_file() and not is_setting:
            message = f"{path} is outside the course, so a record of {task.title} cannot name it"
            fix = f'Move it into figures/data/, or declare it as Corpus("{path.name}").'
            raise ProblemError(task.problem(message, fix))
    if (size := len(json.dumps(outcome.results))) > MOST_RESULT_BYTES:
        message = f"the results of {task.title} take {size:,} bytes"
        fix = f"Keep only what the pages show: the limit is {MOST_RESULT_BYTES:,}."
        raise ProblemError(task.problem(message, fix))
