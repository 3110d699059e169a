"""Notice what no audit event tells: a test for a file, and a look at an environment variable."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Any

from site_tools.compute.loading.installed import is_installed
from site_tools.compute.loading.reads import (
    A_FOLDER,
    Reads,
    digest,
    is_watched,
    unwatched,
)
from site_tools.core.files import relative

# On Windows the last three do not go through `os.stat`.
TESTS = [(os, "stat"), (os, "access")] + [
    (os.path, name) for name in ("lexists", "exists", "isfile", "isdir")
]
GO_BETWEENS = frozenset(
    {__name__, "os", "pathlib", "glob", "genericpath", "collections.abc", "_collections_abc"}
)


@dataclass
class Looks:
    files: Reads = field(default_factory=dict)
    variables: set[str] = field(default_factory=set)
    listed_variables: bool = False  # it went through them all, as a copy does


def variable_digest(value: str | None, salt: str = "") -> str:
    return hashlib.sha256(ascii((salt, value)).encode()).hexdigest()


def _by_author() -> bool:
    """Whether the author's code is asking, rather than a library that looks for its settings."""
    frame: FrameType | None = sys._getframe()
    while frame and (
        (name := str(frame.f_globals.get("__name__"))) in GO_BETWEENS
        or name.partition(".")[0] in GO_BETWEENS
        or (name == os.path.__name__ and frame.f_code.co_name != "expanduser")
    ):
        frame = frame.f_back
    file = frame.f_code.co_filename if frame else "<"
    return not file.startswith("<") and not is_installed(file)


@contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


@contextmanager
def looking(root: Path) -> Iterator[Looks]:
    """Collect the looks that are made inside, wherever reads are being watched."""
    looks = Looks()

    def note(target: str | Path) -> None:
        path = Path(os.path.abspath(target))
        if (name := relative(path, root)) in looks.files or is_installed(str(path)):
            return
        if _by_author() or (path.is_relative_to(root) and path.suffix != ".py"):
            with unwatched():
                looks.files[name] = A_FOLDER if os.path.isdir(path) else digest(path)

    def noting(test: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(test)
        def noted(path: Any, *arguments: Any, **options: Any) -> Any:
            if is_watched() and isinstance(path, str | Path):
                note(path)
            return test(path, *arguments, **options)

        return noted

    class Environment(type(os.environ)):  # type: ignore[misc]
        def __getitem__(self, name: str) -> Any:
            if _by_author():
                looks.variables.add(name)
            return super().__getitem__(name)

        def __iter__(self) -> Any:
            looks.listed_variables |= _by_author()
            return super().__iter__()

    with ExitStack() as stack:
        for owner, name in TESTS:
            stack.enter_context(replaced(owner, name, noting(getattr(owner, name))))
        stack.enter_context(replaced(os.environ, "__class__", Environment))
        yield looks
