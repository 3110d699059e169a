"""The libraries that a course uses, and whether Python's audit hook sees what they read."""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path

from site_tools.compute.loading.imports import imported, named
from site_tools.compute.loading.installed import plain_name
from site_tools.compute.loading.modules import PACKAGE, CourseModules
from site_tools.compute.loading.reads import digest

# These open files through Python or not at all.
PLAIN_LIBRARIES = frozenset(
    {
        "site_tools",
        "matplotlib",
        "mpl_toolkits",
        "numpy",
        "snowballstemmer",
        "scipy",
        "sympy",
        "mpmath",
    }
)
# The parts of Python's own library that use threads, processes, compiled readers or the network.
UNSEEN_STANDARD = frozenset({
    "_thread", "asyncio", "concurrent", "ctypes", "dbm", "ftplib", "http", "imaplib", "importlib",
    "multiprocessing", "poplib", "pty", "runpy", "shelve", "socket", "sqlite3", "ssl", "subprocess",
    "threading", "tkinter", "urllib", "xmlrpc",
})  # fmt: skip
STARTS_A_PROCESS = re.compile(
    r"\b(?:system|popen|fork|startfile|(?:posix_)?spawn\w*|exec[lv]\w*)\b"
)


def libraries_among(modules: CourseModules, names: Iterable[str]) -> set[str]:
    """Return the top-level names of the modules that are not the course's."""
    own = {PACKAGE, "", *(name.partition(".")[0] for name in modules.paths)}
    return {name.partition(".")[0] for name in names} - own


def _third_party(libraries: set[str]) -> list[str]:
    return sorted(libraries - sys.stdlib_module_names - {"site_tools"})


def library_digests(libraries: set[str]) -> list[str]:
    """Return a digest of each library's first file, since not every library has a version."""
    specs = map(PathFinder.find_spec, _third_party(libraries))
    return [digest(Path(spec.origin)) for spec in specs if spec and spec.origin]


@cache
def packages_by_library(installed: frozenset[tuple[str, str]]) -> dict[str, list[str]]:
    """Return the packages that provide each top-level name. It is slow."""
    from importlib.metadata import packages_distributions

    return {name: [*map(plain_name, each)] for name, each in packages_distributions().items()}


def versions_of(libraries: set[str], installed: dict[str, str]) -> dict[str, str]:
    """Return the versions of the packages behind libraries, and of those that they require."""
    from importlib.metadata import PackageNotFoundError, requires

    known = frozenset(installed.items())
    packages = [
        p for name in _third_party(libraries) for p in packages_by_library(known).get(name, ())
    ]
    for package in packages:
        with suppress(PackageNotFoundError):
            # A requirement with a condition would differ from one machine to the next.
            lines = (line for line in requires(package) or () if ";" not in line)
            packages += {plain_name(re.split(r"[^\w.-]", line)[0]) for line in lines} - {*packages}
    return {name: installed[name] for name in sorted(packages) if name in installed}


def evaluates_strings(libraries: set[str]) -> bool:
    """Whether one of them may find its caller's variables by name, as pandas' `query` does."""
    return bool(libraries & {"sys", "inspect"} or set(_third_party(libraries)) - PLAIN_LIBRARIES)


def reads_unseen(libraries: set[str], texts: Iterable[str]) -> bool:
    """Whether code that uses these libraries can read data that the audit hook does not see."""
    return bool(
        libraries & UNSEEN_STANDARD
        or libraries - sys.stdlib_module_names - PLAIN_LIBRARIES
        or any(
            "__import__" in text
            or "get_ipython" in text
            or ("os" in libraries and STARTS_A_PROCESS.search(text))
            for text in texts
        )
    )


def may_read_unseen(modules: CourseModules, module: str) -> bool:
    """Whether a module of the course, or one of the course's that it imports, can do so."""
    if module not in modules.paths:
        return False
    sources = [*map(modules.source, (module, *imported(modules, *modules.source(module))))]
    libraries = libraries_among(modules, (name for each in sources for name in named(*each)))
    return reads_unseen(libraries, (text for text, _ in sources))
