"""A page's snippets: run in order in one namespace, unless their results are stored."""

import os
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from site_tools.compute.dependencies import Dependencies, dependencies_of
from site_tools.compute.examples import Examples
from site_tools.compute.loading.failures import problems_of
from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.loading.imports import syntax_tree
from site_tools.compute.recording.observation import Observation, observe
from site_tools.compute.recording.record_format import FOLDER, Record
from site_tools.compute.recording.record_keeper import Recordable
from site_tools.compute.recording.snippet_runner import Snippet, parsed
from site_tools.compute.workers import MOST_WORKERS
from site_tools.core.problems import Problem, ProblemError

MODULE = "<snippets>"


@dataclass(eq=False)
class Script:
    """One page's snippets, and what came of running them."""

    page: str  # inside docs/
    file: str
    text: str  # of the whole file, for quoting the line of a failure
    snippets: list[Snippet]
    wanted: list[str]  # the variables that the prose uses
    record: Record | None = None  # None if they failed
    problems: list[Problem] = field(default_factory=list)

    @cached_property
    def code(self) -> str:
        return "".join(each.code for each in self.snippets)

    @cached_property
    def record_file(self) -> str:
        return f"{FOLDER}/pages/{PurePosixPath(self.page).with_suffix('.json')}"

    def steps(self, results: Any) -> list[dict[str, Any]] | None:
        """Return each snippet's output and wanted values, or None if one of those was not kept."""
        try:
            steps = [
                {
                    "output": list(map(str, step["output"])),
                    "values": {k: v for k, v in step["values"].items() if k in self.wanted},
                }
                for step, _ in zip(results["snippets"], self.snippets, strict=True)
            ]
            return None if set(self.wanted) & set(results["not_kept"]) else steps
        except (KeyError, TypeError, ValueError, AttributeError):  # a damaged record
            return None


def run_scripts(examples: Examples, scripts: Sequence[Script]) -> None:
    """Give each Script its Record or its Problems. Each has a process to itself."""
    unfinished = {script: work for script in scripts if (work := _unfinished(examples, script))}
    if not unfinished:
        return
    from multiprocessing.pool import ThreadPool  # unlike an executor, it lets Ctrl+C end the build

    seconds = examples.course.time_limit

    def run_one(script: Script) -> Observation:
        job = (script.file, script.text, script.snippets, script.wanted, seconds)
        function = "site_tools.compute.recording.snippet_runner:run_snippets"
        limit = seconds * len(script.snippets)
        return observe(unfinished[script].needs, examples.shelf, limit, function, *job)

    with ThreadPool(min(os.cpu_count() or 1, MOST_WORKERS)) as threads:
        for (script, work), observed in zip(
            unfinished.items(), threads.imap(run_one, unfinished), strict=True
        ):
            try:
                script.record = examples.records.accept(work, observed)
            except ProblemError as error:
                script.problems += error.problems


def _unfinished(examples: Examples, script: Script) -> Recordable | None:
    """Return a Script as a Recordable, unless it is stored or cannot be run."""
    for snippet in script.snippets:
        try:
            parsed(snippet, script.file)
        except (SyntaxError, ValueError, RecursionError) as error:
            line = getattr(error, "lineno", None) or snippet.line
            script.problems += problems_of(error, examples.modules, script.file, line)
    if script.problems:
        return None
    line = script.snippets[0].line
    try:
        work = Recordable(
            "this page's snippets",
            script.file,
            line,
            script.record_file,
            _behind(script, examples),
            only_with_corpus=True,
            wanted=script.wanted,
            narrow=script.steps,
        )
        script.record = examples.records.find(work)
    except ProblemError as error:
        script.problems += [problem.at(script.file, line) for problem in error.problems]
    return None if script.record or script.problems else work


def _behind(script: Script, examples: Examples) -> Dependencies:
    """Follow the snippets' names into the course, as if they were the body of one function."""
    modules = examples.modules
    modules.paths[MODULE], modules.reads[MODULE] = MODULE, {}
    modules.texts[MODULE] = f"def snippets():\n pass\n{textwrap.indent(script.code, ' ')}"
    try:
        start, tree = (MODULE, "snippets"), syntax_tree(script.code)
        needs = dependencies_of(modules, examples.course, start, script.page, script=tree)
    finally:
        del modules.paths[MODULE], modules.reads[MODULE], modules.texts[MODULE]
    parts = [each.code for each in script.snippets]
    code = replace(
        needs.code,
        digest=fingerprint(needs.code.digest, parts),
        digest_in_course=fingerprint(needs.code.digest_in_course, parts),
    )
    return replace(needs, code=code)
