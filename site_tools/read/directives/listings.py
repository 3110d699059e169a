"""`code` shows functions of the course, so that a formula is written once."""

import ast
from functools import lru_cache

from site_tools.compute.loading.imports import first_line
from site_tools.compute.loading.modules import PACKAGE, CourseModules
from site_tools.core.problems import ProblemError, refusal, suggestion
from site_tools.document.parts import Listing
from site_tools.read.expressions.scope import Scope


@lru_cache(maxsize=256)
def _definitions(text: str) -> dict[str, str]:
    """Return the source of a module's functions, classes and constants, by name."""
    lines, found = text.split("\n"), {}
    for node in ast.parse(text).body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        for target in targets if not isinstance(node, ast.For) else ():
            if name := getattr(target, "name", getattr(target, "id", "")):
                found[name] = "\n".join(lines[first_line(node) - 1 : node.end_lineno])
    return found


def _source(modules: CourseModules, dotted: str) -> tuple[str, str]:
    """Return the file and the text of "module.name"."""
    module, _, name = dotted.removeprefix(f"{PACKAGE}.").rpartition(".")
    module = f"{PACKAGE}.{module}" if f"{PACKAGE}.{module}" in modules.paths else module
    if (path := modules.paths.get(module)) is None:
        known = [each.removeprefix(f"{PACKAGE}.") for each in modules.paths]
        fix = suggestion(module, known) if module else 'Write code("module.function").'
        raise refusal(f"'{dotted}' names no module of {PACKAGE}/", fix)
    try:
        definitions = _definitions(modules.texts[path])
    except SyntaxError:
        raise ProblemError from None  # importing it has said so
    file = modules.file(module)
    if name not in definitions:
        raise refusal(f"{file} does not define '{name}'", suggestion(name, definitions))
    return file, definitions[name]


def code(scope: Scope, *names: str) -> Listing:
    if not names or not all(isinstance(each, str) for each in names):
        raise refusal("code takes names in quotes", 'Write code("module.function").')
    files, texts = zip(*(_source(scope.examples.modules, each) for each in names), strict=True)
    return Listing("\n\n\n".join(texts), list(dict.fromkeys(files)))
