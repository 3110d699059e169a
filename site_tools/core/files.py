"""Reading and writing the files of a course."""

import codecs
import errno
import os
import sys
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path

from site_tools.core.problems import Problem, ProblemError
from site_tools.core.renaming import rename

ADVICE = {
    (errno.ENOSPC, errno.EDQUOT): "Free some space on the disk, then try again.",
    (errno.EACCES, errno.EPERM): "Correct its permissions, or close the program that has it open.",
    (errno.EROFS,): "Use a folder on a disk that can be written to.",
    (errno.EFBIG,): "Raise the system's limit on the size of a file.",
    (errno.ENAMETOOLONG,): "Use a shorter name or path.",
    (errno.ELOOP,): "Remove the link, or point it somewhere else.",
    (errno.ENOENT,): "Correct the path, or put back what is missing.",
    (errno.EEXIST, errno.ENOTDIR, errno.EISDIR): "Move the file or folder that is in the way.",
}

running_in: ContextVar[Path | None] = ContextVar("course", default=None)


def course_folder() -> Path:
    """Return the folder of the course whose code is running. A notebook starts in its own."""
    return running_in.get() or Path.cwd()


def relative(path: str | Path, root: Path) -> str:
    """Return a path as Problems and pages print it: from the course's folder, with slashes."""
    path = root / path
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def source_name(path: str, module: str, root: Path) -> str:
    """Return a Python file as pages name it: outside the course, as its module is called."""
    name = relative(path, root)
    if not (os.path.isabs(name) or name.startswith("../")):
        return name
    return "/".join(Path(path).parts[-module.count(".") - 1 - path.endswith("__init__.py") :])


def caller(depth: int = 1) -> tuple[str, int]:
    """Return the file and line that called the function that asks."""
    frame = sys._getframe(depth + 1)
    module = str(frame.f_globals.get("__name__"))
    return source_name(frame.f_code.co_filename, module, course_folder()), frame.f_lineno


def advice(error: OSError) -> str:
    """Return the fix for what the system refused."""
    fixes = (fix for numbers, fix in ADVICE.items() if error.errno in numbers)
    return next(fixes, "Check the file and the disk that it is on, then try again.")


def file_problem(error: OSError, root: Path) -> Problem:
    """Return what the system refused as a Problem, at the file that it names."""
    reason = error.strerror or str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # a copy would name its source
        return Problem("", 0, f"a file could not be written: {reason}", advice(error))
    if not isinstance(error.filename, str | Path):
        return Problem("", 0, f"the system reports: {reason}", advice(error))
    path = Path(error.filename)
    name = _legible(relative(path, root))
    if error.errno == errno.ELOOP:
        return Problem(name, 1, "this link leads round in a circle", advice(error))
    if os.path.islink(path) and not os.path.exists(path):
        message = f"this is a link to {_legible(os.readlink(path))}, which is not there"
        return Problem(name, 1, message, ADVICE[errno.ELOOP,])
    return Problem(name, 1, f"this cannot be used: {reason}", advice(error))


def _legible(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace")


def check_name(name: str) -> None:
    """Refuse a file's name that no page or address could hold."""
    if any("\ud800" <= character <= "\udfff" for character in name):
        raise ProblemError(Problem(_legible(name), 1, "this name is not UTF-8", "Rename it."))


def read_bytes(path: Path, name: str, limit: int) -> bytes:
    """Return a file's contents, unless they are past the limit."""
    check_name(name)
    try:
        if (size := path.stat().st_size) <= limit:
            return path.read_bytes()
    except OSError as error:
        if not os.path.lexists(path):  # the caller knows why it should be there
            raise
        raise ProblemError(replace(file_problem(error, Path()), file=name, line=1)) from None
    message = f"the file has {size:,} bytes, and the limit is {limit:,}"
    raise ProblemError(Problem(name, 1, message, "Split it into smaller files."))


def decode(data: bytes) -> str:
    """Return text as editors and spreadsheets save it, with LF line endings."""
    from bs4 import UnicodeDammit

    if data in (b"", codecs.BOM_UTF8):  # which it would take for a failure, and log
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def line_at(text: str, position: int, first: int = 1) -> int:
    """Return the line of a position in a text. A failed `find` gives the first line."""
    return first + text.count("\n", 0, max(0, position))


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that a crash or a full disk leaves the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        partial.write_bytes(data)
        rename(partial, path)
    finally:
        partial.unlink(missing_ok=True)
