"""Files of a course that cannot be used at all, found before anything stumbles over them."""

import errno
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from site_tools.compute.course import Course
from site_tools.core.files import check_name, file_problem, relative
from site_tools.core.problems import Problem, ProblemError

UNREAD = (".qmd", ".rmd", ".rmarkdown")
UNREAD_FIX = (
    "Make it a notebook with `quarto convert`, or rename it to .md and write ```python run for "
    "```{python}; or list it under exclude_docs."
)


def check_docs(course: Course, excluded: Callable[[str], bool]) -> None:
    """Check what is taken from docs/. `excluded` is given a path from there."""
    problems: list[Problem] = []
    for path, is_circle in _walk(course.docs, lambda folder: True):
        if is_circle:  # even if it is excluded: the renderer would walk round it for ever
            problems.append(file_problem(OSError(errno.ELOOP, "", path), course.root))
        elif not excluded(relative(path, course.docs) + "/" * os.path.isdir(path)):
            problems += _faults(path, course.root)
            if path.suffix.lower() in UNREAD and os.path.isfile(path):
                message = f"a {path.suffix} file is not a page, and would be published as it stands"
                problems.append(Problem(relative(path, course.root), 1, message, UNREAD_FIX))
    if problems:
        raise ProblemError(*sorted(problems))


def check_modules(course: Course) -> None:
    """Check the Python in figures/. A data file matters only to the code that reads it."""

    def is_package(folder: Path) -> bool:
        name = folder.name
        return name.isidentifier() and name != "__pycache__" and not os.path.islink(folder)

    def is_code(path: Path) -> bool:
        is_module = path.suffix == ".py" and "." not in path.stem and path.name[0] != "#"
        return is_package(path) if os.path.isdir(path) else is_module

    code = (path for path, _ in _walk(course.figures, is_package) if is_code(path))
    if problems := [
        each for path in (course.figures, *code) for each in _faults(path, course.root)
    ]:
        raise ProblemError(*sorted(problems))


def _walk(
    folder: Path, enters: Callable[[Path], bool], above: tuple[Path, ...] = ()
) -> Iterator[tuple[Path, bool]]:
    """Yield each path in a folder, and whether it is a link back to a folder that holds it."""
    above = (*above, Path(os.path.realpath(folder)))
    _, folders, files = next(os.walk(folder), ("", [], []))
    yield from ((folder / name, False) for name in files)
    for path in filter(enters, map(folder.joinpath, folders)):
        is_circle = any(each.is_relative_to(path.resolve()) for each in above)
        yield path, is_circle
        if not is_circle:
            yield from _walk(path, enters, above)


def _faults(path: Path, root: Path) -> Iterator[Problem]:
    try:
        check_name(relative(path, root))
        if path.is_dir():
            os.scandir(path).close()
        elif path.is_file() or not path.exists():
            path.open("rb").close()
        else:  # opening a pipe would wait for ever
            yield Problem(relative(path, root), 1, "this is not a file or a folder", "Remove it.")
    except ProblemError as error:
        yield from error.problems
    except OSError as error:
        if error.errno != errno.ENOENT or path.is_symlink():  # or an editor has just removed it
            yield file_problem(error, root)
