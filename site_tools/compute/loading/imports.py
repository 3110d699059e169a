"""Which modules a text imports."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from importlib.util import resolve_name
from itertools import accumulate

from site_tools.compute.loading.modules import CourseModules

BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")


@lru_cache(maxsize=4096)
def syntax_tree(text: str) -> ast.Module:
    """Return a text's tree, which is shared and must not be changed."""
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError):  # running it reports that
        return ast.Module([], [])


def first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def absolute(module: str, package: str) -> str:
    try:
        return resolve_name(module, package)
    except ImportError:  # running it reports that
        return module.lstrip(".")


def source_of(node: ast.ImportFrom, package: str) -> str:
    return absolute("." * node.level + (node.module or ""), package)


def names_in(node: ast.AST, package: str) -> list[str]:
    """Return the dotted names of what one statement imports."""
    if isinstance(node, ast.Import):
        return [each.name for each in node.names]
    if isinstance(node, ast.ImportFrom):
        source = source_of(node, package)
        return [source, *(f"{source}.{each.name}" for each in node.names)]
    return []


def statements(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the statements inside, at any depth. Leaving out expressions makes it quick."""
    for block in BLOCKS:
        for each in getattr(node, block, ()):
            yield each
            yield from statements(each)


@lru_cache(maxsize=4096)
def named(text: str, package: str) -> tuple[str, ...]:
    """Return the dotted names that a text imports anywhere, each after its packages."""
    names = (name for node in statements(syntax_tree(text)) for name in names_in(node, package))
    return tuple(each for name in names for each in accumulate(name.split("."), "{}.{}".format))


def imported(modules: CourseModules, text: str, package: str = "") -> list[str]:
    """Return the names of the loaded modules that a text imports, directly or not."""
    found: dict[str, None] = {}
    pending = [(text, package)]
    for source in pending:
        for name in named(*source):
            if name in modules.paths and name not in found:
                found[name] = None
                pending.append(modules.source(name))
    return list(found)
