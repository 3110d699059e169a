"""What the process that runs a page's snippets does."""

import ast
import io
import json
import re
import sys
import traceback
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from site_tools.compute.loading.failures import TimeLimitError, problems_of, time_limit
from site_tools.compute.loading.looks import Looks, looking
from site_tools.compute.loading.modules import CourseModules
from site_tools.compute.loading.reads import Reads, watching
from site_tools.compute.loading.sending import Parcel, unpack
from site_tools.compute.recording.corpora import current_shelf
from site_tools.compute.recording.plain import to_plain
from site_tools.content.data import bad_cells_together
from site_tools.core.problems import Problem, ProblemError, refusal

MOST_CHARACTERS = 50_000  # of one snippet's output, and of one value for the prose
UNUSABLE = "$unusable"


class Snippet(NamedTuple):
    line: int  # of its opening fence
    code: str


def parsed(snippet: Snippet, file: str) -> ast.Module:
    """Return a snippet's tree, with the page's line numbers. Raise what compiling it would."""
    # With a statement in front, as in the downloaded script, where __future__ cannot be imported.
    text = "pass" + "\n" * snippet.line + snippet.code
    compile(text, f"<{file}>", "exec", dont_inherit=True)
    return ast.parse(text)


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() + len(text) > MOST_CHARACTERS:
            message = f"this snippet prints more than {MOST_CHARACTERS:,} characters, the limit"
            raise refusal(message, "Print the first few items only.")
        text.encode()  # fails where a real terminal would
        return super().write(text)


def run_snippets(
    modules: CourseModules,
    parcel: Parcel,
    file: str,
    text: str,
    snippets: list[Snippet],
    wanted: list[str],
    seconds: float,
) -> tuple[Any, Reads, Looks]:
    """Return each snippet's output, with the wanted values that it set or changed."""
    path = str(modules.root / file)
    modules.texts[path] = text
    main = sys.modules["__main__"] = ModuleType("__main__")
    names, printed = vars(main), _Printed()
    steps = []
    known: dict[str, str] = {}

    def give_values() -> None:
        """Not beforehand: a snippet may prepare for an import, or show what it prints."""
        if parcel.modules & modules.paths.keys():
            modules.on_import = lambda: None
            unpack(modules, parcel)

    modules.on_import = give_values
    with watching(modules.root) as reads, looking(modules.root) as looks, redirect_stdout(printed):
        for snippet in snippets:
            try:
                with time_limit(seconds), bad_cells_together():
                    _execute(snippet, path, names)
                output = printed.getvalue()
                _check_repeatable(output, "this snippet prints", modules.root)
            except (Exception, SystemExit, TimeLimitError) as error:
                raise ProblemError(*_in_page(error, modules, file, snippet)) from None
            printed.seek(0)
            printed.truncate()
            now = {name: _kept(name, names[name], modules.root) for name in wanted if name in names}
            values = {name: json.loads(now[name]) for name in now if now[name] != known.get(name)}
            known |= now
            lines = output.removesuffix("\n").split("\n") if output else []
            steps.append({"output": lines, "values": values})
    others = sorted(name for name in names if name not in known and not name.startswith("__"))
    return {"snippets": steps, "not_kept": others}, reads, looks


def _execute(snippet: Snippet, path: str, names: dict[str, Any]) -> None:
    tree = parsed(snippet, path)
    last = tree.body[-1]
    if isinstance(last, ast.Expr):
        tree.body.pop()
    exec(compile(tree, path, "exec", dont_inherit=True), names)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), path, "eval", dont_inherit=True), names)
        if value is not None and not snippet.code.rstrip().endswith(";"):
            message = "a notebook would show the value of this last line, and a script would not"
            fix = "Put it in print(…), or end the line with a semicolon to show nothing."
            raise ProblemError(Problem(path, last.lineno, message, fix))


def _in_page(
    error: BaseException, modules: CourseModules, file: str, snippet: Snippet
) -> list[Problem]:
    """Return a failure at the page's line, even if it happened in a function of the course."""
    path = str(modules.root / file)
    frames = traceback.walk_tb(error.__traceback__)
    lines = [snippet.line, *(line for frame, line in frames if frame.f_code.co_filename == path)]
    problems = problems_of(error, modules, file, snippet.line)
    return [
        replace(each, file=file, line=lines[-1])
        if each.file.endswith(".py")
        else replace(each, file=file if each.file == path else each.file)
        for each in problems
    ]


def _check_repeatable(text: str, who: str, root: Path) -> None:
    shelf = current_shelf.get()
    for folder in (root, *(path.parent for path in shelf.taken)) if shelf else ():
        if re.search(rf"(?<![\w/.]){re.escape(str(folder))}(?![\w-])", text) and folder.name:
            raise refusal(f"{who} the path of a folder on this machine", "Use the file's name.")
    if re.search(r" at 0x[0-9a-fA-F]{6,}>", text):
        message = f"{who} an object's address in memory, which is different in every run"
        raise refusal(message, "Use its contents instead, as in list(…).")


def _kept(name: str, value: Any, root: Path) -> str:
    """Return a variable as JSON, or else why the prose cannot use it."""
    try:
        text = json.dumps(to_plain(value, f"snippets.{name}"))
        if len(text) > MOST_CHARACTERS:
            message = f"snippets.{name} takes more than {MOST_CHARACTERS:,} characters, the limit"
            raise refusal(message, "Give the part that the prose needs a variable of its own.")
        _check_repeatable(text, f"snippets.{name} holds", root)
    except ProblemError as error:
        return json.dumps({UNUSABLE: [error.problems[0].message, error.problems[0].fix]})
    return text
