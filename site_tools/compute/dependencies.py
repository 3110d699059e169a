"""All that a stored result rests on: what is known before its code runs, and what was then seen."""

import ast
import os
import sys
from collections.abc import Container, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from site_tools.compute.course import Course
from site_tools.compute.loading.candidates import (
    awaited_files,
    data_files,
    named_files,
    variable_names,
    words_of,
)
from site_tools.compute.loading.fingerprints import Code, code_of, fingerprint
from site_tools.compute.loading.imports import imported, syntax_tree
from site_tools.compute.loading.libraries import (
    libraries_among,
    library_digests,
    may_read_unseen,
    reads_unseen,
)
from site_tools.compute.loading.looks import Looks, variable_digest
from site_tools.compute.loading.modules import CourseModules
from site_tools.compute.loading.reads import Reads, digest, unwatched
from site_tools.compute.loading.scopes import strings_in
from site_tools.compute.loading.sending import Parcel, Slot
from site_tools.compute.loading.values import Values, values_behind
from site_tools.core.files import relative
from site_tools.core.problems import refusal


class Setting(NamedTuple):
    """What a worker needs in order to see the course as the build sees it."""

    root: Path
    texts: dict[str, str]
    environment: dict[str, str]
    parcel: Parcel
    stream: str  # of random numbers


@dataclass(frozen=True)
class Dependencies:
    code: Code
    values: Values
    libraries: set[str]  # their top-level names
    words: set[str]  # the strings in its code, values and arguments
    setting: Setting
    key: str  # a fingerprint for the cache, which holds only on this machine
    unseen: bool  # it may read files without being seen to
    named: Reads  # the files that it names or lists in `reads`, if so
    strays: Reads  # and the course's other data files, unless it has `reads`
    unmatched: list[str]  # in `reads`

    def check_reads(self) -> None:
        """Call it before running the code: a misspelt name would leave its results stale."""
        if self.unmatched:
            raise refusal(
                f"reads= lists '{self.unmatched[0]}', and there is no such file",
                'Give a list of files, folders or patterns, as in reads=["data/marks.parquet"].',
            )

    def variables(self, looks: Looks, salt: str = "") -> dict[str, str]:
        """Return a digest of each environment variable that a run may have read."""
        environment, names = self.setting.environment, looks.variables
        if looks.listed_variables:  # a copy, as for another process, reads them all
            names = set()
        if looks.listed_variables or self.unseen:
            names = names | {name for name in variable_names(self.words) if name in environment}
        return {name: variable_digest(environment.get(name), salt) for name in sorted(names)}

    def to_check(self, reads: Reads, looks: Looks, opened: Container[str]) -> Reads:
        """Return the files on which a run rests, given those that other code was seen to open."""
        strays = {path: known for path, known in self.strays.items() if path not in opened}
        return strays | self.named | looks.files | reads

    def to_watch(self, course: Course) -> Reads:
        """Return what a preview must watch, even if the code fails and so reports no reads."""
        return self.strays | _around(
            [course.root / path for path in self.named], self.words, course
        )


def _around(files: list[Path], strings: set[str], course: Course) -> Reads:
    """Return files with the folders in which more may appear, and those that are still awaited."""
    folders = {path.parent for path in files} - {course.root, *course.root.parents}
    paths = (*files, *folders, *awaited_files(words_of(strings), course))
    return {str(path): digest(path) for path in paths}


def unseen_reads(modules: CourseModules, course: Course) -> Reads:
    """Return what a course's modules and examples may have read unseen, for a preview to watch."""
    if not (names := [name for name in modules.paths if may_read_unseen(modules, name)]):
        return {}
    helpers = (each for name in names for each in imported(modules, *modules.source(name)))
    sources = {modules.paths[name] for name in (*names, *helpers)}
    strings = {each for path in sources for each in strings_in(syntax_tree(modules.texts[path]))}
    for name in sys.modules.keys() & names:
        paths = (each for each in vars(sys.modules[name]).values() if isinstance(each, str | Path))
        strings.update(map(str, paths))
    files = [*named_files(words_of(strings), course, sources), *data_files(course)]
    return _around(files, strings, course)


def dependencies_of(
    modules: CourseModules,
    course: Course,
    start: Slot,
    stream: str,
    arguments: object = None,
    reads: Sequence[str] | None = None,
    script: ast.Module | None = None,
) -> Dependencies:
    """Return what a top-level function depends on now. For cells it wraps their `script`."""
    with unwatched():
        code = code_of(modules, *start)  # which also loads what is imported inside functions
        values = values_behind(modules, script or start, arguments)
        if unnamed := [each for each in values.definitions if each[1] not in code.nodes]:
            code = code_of(modules, *start, unnamed)
        libraries = libraries_among(modules, code.imports | values.libraries)
        texts = [text for _, text in code.texts]
        words = values.strings.union(*(strings_in(syntax_tree(text)) for text in texts))
        unseen = reads_unseen(libraries, texts)
        named, strays, unmatched = [], [], []
        if reads is not None:
            listed = {each: named_files({each}, course) for each in reads}
            named = [path for paths in listed.values() for path in paths]
            unmatched = [each for each, paths in listed.items() if not paths]
        elif unseen:
            sources = {modules.paths[module] for module, _ in code.texts}
            named, strays = named_files(words_of(words), course, sources), data_files(course)
        digests = {relative(path, course.root): digest(path) for path in named}
        others = {relative(path, course.root): digest(path) for path in {*strays} - {*named}}
        parcel = values.parcel
        key = fingerprint(
            (code.digest, values.digest, values.objects, parcel.digest, stream),
            (digests, reads, modules.installed, library_digests(libraries)),
        )
    setting = Setting(course.root, dict(modules.texts), dict(os.environ), parcel, stream)
    return Dependencies(
        code, values, libraries, words, setting, key, unseen, digests, others, unmatched
    )
