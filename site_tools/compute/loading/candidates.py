"""The files that code may have read unseen: those that its strings name, and the course's data."""

import glob
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from site_tools.compute.course import Course
from site_tools.compute.loading.installed import is_installed
from site_tools.compute.loading.reads import is_litter

DATA_FOLDERS = ("figures", "data")  # elsewhere in a course, a data file is known by its ending
DATA_ENDINGS = frozenset({
    ".arrow", ".avro", ".csv", ".db", ".dta", ".duckdb", ".feather", ".fits", ".geojson", ".gpkg",
    ".gz", ".h5", ".hdf5", ".json", ".jsonl", ".mat", ".nc", ".npy", ".npz", ".ods", ".orc",
    ".parquet", ".pq", ".rds", ".sav", ".shp", ".sqlite", ".sqlite3", ".tsv", ".xls", ".xlsx",
})  # fmt: skip
WRITTEN_BY_BUILDS = ("build", "site", "figures/recorded", "figures/editions")
SYSTEM = ("/bin", "/dev", "/etc", "/lib", "/sbin", "/usr", sys.prefix, sys.base_prefix)
LONGEST_PATH = 1_000
SEPARATORS = re.compile(r"""[\s'"`=,;()<>|?]+|(?<=\w\w):(?://(?=/)|///)?""")
GAP = re.compile(r"\{[^{}]*\}|%\d*[sd]")
VARIABLE = re.compile(r"[$%]\{?([A-Za-z_]\w+)|\b([A-Z][A-Z0-9]*_\w+|^[A-Z]{2,}$)")
ENDING = re.compile(r"\.[A-Za-z]\w*$")


def data_files(course: Course) -> list[Path]:
    folders = [course.root / name for name in DATA_FOLDERS]
    return [
        path
        for path in _files_in(course.root, course)
        if path.suffix.lower() in DATA_ENDINGS
        or (path.suffix != ".md" and any(map(path.is_relative_to, folders)))
    ]


def _files_in(folder: Path, course: Course) -> Iterator[Path]:
    """Yield the files at any depth, other than code, pages and what tools have written."""
    written = {course.root / name for name in WRITTEN_BY_BUILDS}
    visited = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        here, real = Path(parent), os.path.realpath(parent)
        is_output = any(name == "pyvenv.cfg" or name.startswith(".workings") for name in files)
        if real in visited or here in written or (is_output and here != course.root):
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(n for n in folders if n[0] != "." and n != "node_modules")
        code = (".py", ".pyc", ".md") if here.is_relative_to(course.docs) else (".py", ".pyc")
        names = (name for name in sorted(files) if name[0] != "." and not name.endswith(code))
        yield from (here / name for name in names if not is_litter(name))


def words_of(strings: Iterable[str]) -> set[str]:
    """Return what may be a path: each string, and those within a command, a query or an address."""
    words = set()
    for text in strings:
        words.add(text)
        if "/" in text or "." in text:
            words.update(part for part in SEPARATORS.split(text) if "/" in part or "." in part)
    possible = (word for word in words if len(word) < LONGEST_PATH and word.isprintable())
    return {GAP.sub("*", word) for word in possible if re.search(r"[^\W_]", GAP.sub("", word))}


def variable_names(strings: Iterable[str]) -> set[str]:
    """Return what may be the name of an environment variable, alone or as in a shell."""
    return {each[1] or each[2] for text in strings for each in VARIABLE.finditer(text)}


def named_files(words: set[str], course: Course, sources: Iterable[str] = ()) -> list[Path]:
    """Return the files that words name, from the course's folders or those of its `sources`."""
    starts = {course.root, course.figures, course.figures / "data"}
    starts |= {Path(os.path.abspath(each)).parent for each in sources}
    found = {path for folder in starts for path in _matches(words, folder)}
    # `Path(__file__).parents[2] / "shared" / "marks.db"` names a file, and not all of "shared".
    steps = {word for word in words if not word.startswith(("/", "~", "..", "*"))}
    passed = [course.root.parent]
    for folder in passed:
        endings = {f"*{ending[0]}" for word in words if (ending := ENDING.search(word))}
        for path in _matches(steps | (endings if folder != passed[0] else set()), folder):
            if not path.is_dir():
                found.add(path)
            elif path != course.root and path not in passed and len(passed) < len(words) + 1:
                passed.append(path)
    too_wide = {Path.home(), Path(tempfile.gettempdir()), *course.root.parents}
    files: set[Path] = set()
    for path in found - too_wide:
        is_system = is_installed(str(path)) or any(map(path.is_relative_to, SYSTEM))
        if path.is_relative_to(course.root) or not is_system:
            files.update(_files_in(path, course) if path.is_dir() else [path])
    return sorted(path for path in files if path.is_file())


def _matches(words: set[str], folder: Path) -> Iterator[Path]:
    try:
        present = {name.casefold() for name in os.listdir(folder)}
    except OSError:
        return
    for word in words:
        has_folder = "/" in word or os.sep in word
        if not has_folder and "*" not in word and word.casefold() not in present:
            continue
        word = os.path.expanduser(word)
        if os.path.exists(folder / word):
            names = [word]
        elif ENDING.search(word):
            names = glob.glob(word, root_dir=folder, recursive=True)
        else:  # the rest of the name may be added to it
            names = glob.glob(f"{word}*", root_dir=folder) if has_folder else []
        paths = (Path(os.path.abspath(folder / name)) for name in names)
        yield from (path for path in paths if path.name == word or not is_litter(path.name))


def awaited_files(words: set[str], course: Course) -> list[Path]:
    """Return the files and folders that words name and that do not exist yet."""
    names = (os.path.expanduser(word) for word in words if "*" not in word and " " not in word)
    paths = (course.root / name for name in names if ENDING.search(name))
    return [path for path in paths if not os.path.exists(path)]
