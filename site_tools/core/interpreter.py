"""The commands run Python as their workers do: with one hash order, and UTF-8 by default.

Both are fixed when an interpreter starts, so a command that lacks them starts again.
"""

import codecs
import io
import os
import re
import sys
from collections.abc import Sequence

ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
# A program of someone else's that imports Workings or MkDocs must never be run twice.
OUR_PROGRAM = (
    r"-m(site_tools|mkdocs|properdocs)(\.__main__)?"
    r"|(.*[/\\])?(workings|mkdocs|properdocs)(\.exe|-script\.py)?"
)
STAND_INS = {"−": "-", "×": "*", "·": "*", "≈": "~", "≤": "<=", "≥": ">=", "≠": "!=", "→": "->"}


def settle() -> None:
    """If this process is `workings` or its host, make it behave the same on every machine."""
    options, program, arguments = parts_of(sys.orig_argv)
    if not re.fullmatch(OUR_PROGRAM, program):
        return
    if sys.flags.hash_randomization or not sys.flags.utf8_mode:
        ignored = "PYTHON" if sys.flags.ignore_environment else ()
        kept = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
        _become([sys.executable, *options, program, *arguments], kept | ENVIRONMENT)
    _print_any_character()


def parts_of(command: Sequence[str]) -> tuple[list[str], str, list[str]]:
    """Split Python's command line into options, a program ("-mname" for a module) and the rest.

    Options that would undo ENVIRONMENT are left out: pipx, for one, starts programs with -E.
    """
    options: list[str] = []
    words = iter(command[1:])
    for word in words:
        if not (found := re.fullmatch(r"-(?=.)([bBdEiIOPqRsSuvx]*)(?:([cmWX])(.*))?", word, re.S)):
            return options, word, list(words)
        flags, letter, value = found.groups("")
        options += [f"-{flag}" for flag in flags.replace("I", "sP") if flag not in "ER"]
        option = letter and f"-{letter}{value or next(words, '')}"
        if letter in ("c", "m"):
            return options, option if letter == "m" else "", list(words)
        if option and not option.startswith("-Xutf8"):
            options.append(option)
    return options, "", []


def _become(command: list[str], environment: dict[str, str]) -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()
    if sys.platform != "win32":
        os.execve(command[0], command, environment)
    # There exec would return to the shell at once, without the exit status.
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # the new process hears Ctrl+C too, and tidies up
    sys.exit(subprocess.call(command, env=environment))


def _print_any_character() -> None:
    codecs.register_error("workings", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="workings")
    if encoding := os.environ.get("PYTHONIOENCODING", "").partition(":")[0]:
        os.environ["PYTHONIOENCODING"] = f"{encoding}:backslashreplace"  # for the workers


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Spell a character that the terminal lacks. A minus sign must still read as one."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    if "\udc80" <= character <= "\udcff":  # a byte of a file's name
        return f"\\x{ord(character) & 0xFF:x}", error.start + 1
    return STAND_INS.get(character) or character.encode(
        "ascii", "namereplace"
    ).decode(), error.start + 1
