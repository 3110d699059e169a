"""The libraries that a course uses, and whether Python's audit hook sees what they read."""

import re
import sys
from collections.abc import Iterable

from site_tools.compute.loading.imports import imported, named
from site_tools.compute.loading.modules import PACKAGE, CourseModules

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


def reads_unseen(libraries: set[str], texts: Iterable[str]) -> bool:
    """Whether code that uses these libraries can read data that the audit hook does not see."""
    return bool(
        libraries & UNSEEN_STANDARD
        or libraries - sys.stdlib_module_names - PLAIN_LIBRARIES
        or any(
            "__import__" in text or ("os" in libraries and STARTS_A_PROCESS.search(text))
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
