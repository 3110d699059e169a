"""Turn a failure of the author's Python into Problems that show the author's lines only."""

import _thread
import re
import signal
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from site_tools.compute.loading.modules import CourseModules
from site_tools.core.files import relative
from site_tools.core.problems import Problem, ProblemError, shortened

MOST_FRAMES = 6
CORRECT = "Correct the Python at this line."
PACKAGES = {
    "sklearn": "scikit-learn",
    "skimage": "scikit-image",
    "PIL": "pillow",
    "cv2": "opencv-python",
}


class TimeLimitError(BaseException):
    """Not an Exception, so that the author's `except Exception` cannot swallow it."""


def too_slow(seconds: float) -> Problem:
    return Problem(
        "",
        0,
        f"this was stopped after {seconds:g} seconds, which is the limit",
        "Look for a loop that never ends, or raise time_limit in the plugin's settings.",
    )


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Interrupt the code inside when its time is up. Only the main thread can be interrupted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise TimeLimitError(seconds)

    # An alarm also ends a sleep; Windows has none, so there a timer stands in.
    number = getattr(signal, "SIGALRM", signal.SIGTERM)
    timer = threading.Timer(seconds, _thread.interrupt_main, (number,))
    previous = signal.signal(number, stop)
    if has_alarm := hasattr(signal, "setitimer"):
        # It rings again every second, in case a bare `except:` swallows it.
        outer = signal.setitimer(signal.ITIMER_REAL, seconds, 1)
    else:
        timer.start()
    try:
        yield
    finally:
        if has_alarm:
            signal.setitimer(signal.ITIMER_REAL, *outer)
        timer.cancel()
        signal.signal(number, previous)


def problems_of(
    error: BaseException, modules: CourseModules, file: str, line: int = 1
) -> list[Problem]:
    """Return the error as Problems at the author's innermost line, or else at `file` and `line`."""
    frames: list[tuple[str, int]] = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename in modules.texts:
            if frame.f_code.co_name == "<module>":
                frames.clear()  # a broken module is one Problem, whoever imports it
            frames.append((frame.f_code.co_filename, number))
    if isinstance(error, SyntaxError) and error.filename in modules.texts:
        frames = [(str(error.filename), error.lineno or 1)]
    if frames:
        file, line = relative(frames[-1][0], modules.root), frames[-1][1]
    if isinstance(error, ProblemError):
        return [problem.at(file, line) for problem in error.problems]
    if isinstance(error, TimeLimitError):
        return [too_slow(error.args[0]).at(file, line)]
    detail = error.msg if isinstance(error, SyntaxError) else str(error)
    lines = [f"{type(error).__name__}: {shortened(detail, 500)}"]
    for path, number in [each for each, _ in groupby(frames)][-MOST_FRAMES:]:
        code = "".join(modules.texts[path].split("\n")[number - 1 : number]).strip()
        lines.append(f"{relative(path, modules.root)}, line {number}: {code}")
    fix = CORRECT
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        fix = _installing(error.name, modules.root)
    elif re.search(r"\b(?:Number|Condition)\b|dtype\('O'\)", detail):
        fix += " A library that needs plain numbers can be given float(number)."
    return [Problem(file, line, "\n".join(lines), fix)]


def _installing(module: str, root: Path) -> str:
    package, listed = PACKAGES.get(module, module), root / "requirements.txt"
    text = listed.read_text("utf-8", "replace") if listed.is_file() else ""
    if re.search(rf"(?mi)^{re.escape(package)}(?![\w-])", text):
        return f"The course needs {package}: run `pip install -r requirements.txt`."
    return f"Correct the name, or install the library {package} and list it in requirements.txt."
