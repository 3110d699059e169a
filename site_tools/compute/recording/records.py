"""Recorded results: use them while they hold, and keep them up to date when they do not."""

import json
import os
import platform
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from site_tools.compute.course import Course
from site_tools.compute.dependencies import Dependencies
from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.loading.modules import CourseModules
from site_tools.compute.loading.reads import Reads, digest
from site_tools.compute.recording.corpora import Shelf
from site_tools.compute.recording.isolated import Outcome
from site_tools.compute.recording.plain import difference
from site_tools.compute.recording.record_files import (
    FOLDER,
    Run,
    as_json,
    from_json,
    read_runs,
    written,
)
from site_tools.compute.recording.staleness import Evidence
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
    needs: Dependencies
    arguments: str = ""  # a fingerprint
    only_with_corpus: bool = False  # otherwise the cache is enough
    wanted: object = None  # which results to keep, if not all; plain data
    narrow: Callable[[Any], Any] = lambda results: results  # to those, or None if some are lacking

    @property
    def key(self) -> str:
        return self.arguments + self.needs.values.digest + self.needs.values.objects

    def problem(self, message: str, fix: str, warning: bool = False) -> Problem:
        return Problem(self.file, self.line, message, fix, warning)


class Records:
    """Ask `find`; if it has nothing, run the code and hand the Outcome to `accept`."""

    def __init__(
        self,
        course: Course,
        store: Store,
        shelf: Shelf,
        modules: CourseModules,
        opened: Callable[[], Reads],
    ) -> None:
        self._course, self._store, self._shelf = course, store, shelf
        self._modules, self._opened = modules, opened
        self._on_disk: dict[str, dict[str, Run]] = {}  # by file, then by key
        self._current: dict[str, dict[str, tuple[Task, Run]]] = {}  # what this build used
        self._absent: set[str] = set()
        self.outdated: list[Problem] = []  # for `check`, which cannot put them right

    def find(self, task: Task) -> Run | None:
        if self._course.preview:
            self._store.reads |= task.needs.to_watch(self._course)
        used = self._current.get(task.record, {}).get(task.key)
        if used and used[0].needs.key == task.needs.key:
            return used[1]
        if self._course.recompute:
            return None
        if (old := self._old(task)) and not self._why_stale(task, old):
            can_run = all(map(self._shelf.find, old.corpora))
            if not (can_run and self._evidence(task).in_doubt(old)):
                return self._use(task, old)
        if stored := self._store.get(self._key(task)):
            run = from_json(stored)
            if all(map(self._shelf.has, run.corpora)):
                return self._settle(task, run)
        return None

    def accept(self, task: Task, outcome: Outcome) -> Run:
        if outcome.problems:
            raise ProblemError(*self._failures(task, outcome))
        needs, evidence, python = task.needs, self._evidence(task), platform.python_version()
        files = evidence.files(outcome)
        run = Run(
            task.arguments, needs.code.digest, python, outcome.corpora, files, outcome.results
        )
        if outcome.corpora or not task.only_with_corpus:
            _check_recordable(task, outcome)
            run = run._replace(facts=evidence.facts(run, outcome))
        reads = needs.to_check(outcome.reads, outcome.looks, self._opened())
        self._store.put(self._key(task), as_json(run), reads, needs.variables(outcome.looks))
        return self._settle(task, run)

    def keep(self) -> None:
        """After a good build, write what changed. --recompute also drops what is unused."""
        root, tidy = self._course.root, self._course.recompute
        try:
            used = [run for each in self._current.values() for _, run in each.values()]
            opened = {*self._opened(), *(path for run in used for path in run.files)}
            for file, calls in self._current.items():
                old = self._on_disk[file]
                runs = {
                    run.key: run
                    if run is old.get(run.key)
                    else self._evidence(task).without_opened(run, opened)
                    for task, run in calls.values()
                }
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
        request = (task.record, task.needs.code.digest, task.needs.key, task.wanted)
        return fingerprint(request, sys.version)

    def _evidence(self, task: Task) -> Evidence:
        return Evidence(task.needs, self._shelf, self._modules.installed)

    def _old(self, task: Task) -> Run | None:
        """Return the recorded call with these arguments that comes nearest in its values."""
        if task.record not in self._on_disk:
            self._on_disk[task.record] = read_runs(self._course.root, task.record)
        runs, start = self._on_disk[task.record], task.arguments + task.needs.values.digest
        calls = (run for run in runs.values() if run.arguments == task.arguments)
        return runs.get(task.key) or max(
            calls, key=lambda run: run.key.startswith(start), default=None
        )

    def _use(self, task: Task, run: Run) -> Run:
        self._current.setdefault(task.record, {})[task.key] = task, run
        if self._course.preview:
            paths = (*run.files, *(run.facts.named if run.facts else ()))
            self._store.reads |= {path: digest(self._course.root / path) for path in paths}
        return run

    def _why_stale(self, task: Task, old: Run | None, revisions: bool = True) -> str:
        """Return why a record cannot be used, or "" if it can."""
        if old is None:
            return f"{task.record} has no readable results for it"
        if change := self._evidence(task).change(old):
            return change
        if task.narrow(old.results) is None:
            return "the page uses a value that was not recorded"
        for corpus in old.corpora:
            # A download's other revision may confirm a record; a teacher's own text replaces it.
            at_hand = (revisions or not corpus.url) and self._shelf.find(corpus)
            if at_hand and not self._shelf.has(corpus):
                return f"the {corpus.name} at hand is another revision"
        return ""

    def _settle(self, task: Task, new: Run) -> Run:
        """Return the old record if the new run only confirms it, so that nothing is rewritten."""
        if task.only_with_corpus and not new.corpora:
            return new
        old = self._old(task)
        why = self._why_stale(task, old, revisions=False)
        if old and not (why := why or difference(*map(task.narrow, (old.results, new.results)))):
            return self._use(
                task, old if old.facts else old._replace(code=new.code, facts=new.facts)
            )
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
