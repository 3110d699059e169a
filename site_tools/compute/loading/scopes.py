"""The module-level names that a piece of code really uses: a local of the same name is not one."""

import ast
import re
import symtable
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from site_tools.compute.loading.imports import source_of, statements

Dotted = tuple[str, ...]
ANNOTATIONS = "__annotate__"  # since Python 3.14 they are a function of their own
LOOKS_UP_NAMES = frozenset({"globals", "eval", "exec"})
DOTTED = re.compile(r"[^\W\d]\w*(?:\.\w+)*")


class Uses(NamedTuple):
    """Each name comes with the attributes that follow it."""

    own: frozenset[Dotted]  # of its own module
    when_called: frozenset[Dotted]  # those of them that are inside functions
    imported: frozenset[Dotted]  # through imports inside it, each from its top-level package


def dotted_names(node: ast.AST) -> Iterator[Dotted]:
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        yield (node.id, *attributes)
    for child in ast.iter_child_nodes(node):
        yield from dotted_names(child)


def bindings(node: ast.AST, package: str) -> Iterator[tuple[str, Dotted]]:
    """Yield each name that an import binds, or "*", with what it stands for."""
    if isinstance(node, ast.Import):
        for each in node.names:
            parts = tuple(each.name.split("."))
            yield (each.asname, parts) if each.asname else (parts[0], parts[:1])
    elif isinstance(node, ast.ImportFrom):
        source = tuple(source_of(node, package).split("."))
        for each in node.names:
            yield each.asname or each.name, source if each.name == "*" else (*source, each.name)


def _globals_in(table: symtable.SymbolTable) -> set[str]:
    symbols = (each for each in table.get_symbols() if each.is_global())
    return {each.get_name() for each in symbols}.union(*map(_globals_in, table.get_children()))


def _top_table(node: ast.AST) -> symtable.SymbolTable:
    return symtable.symtable(ast.unparse(node), "<course>", "exec")


def _functions(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the outermost functions."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from _functions(child)


@lru_cache(maxsize=16_384)
def uses(node: ast.AST, package: str) -> Uses:
    """Return what a top-level statement, or a whole script, uses."""
    names = set(dotted_names(node))
    if not names:
        return Uses(frozenset(), frozenset(), frozenset())
    top = _top_table(node)
    everywhere = _globals_in(top)
    tables = (top if each is node else _top_table(each) for each in _functions(node))
    bodies = (t for each in tables for t in each.get_children() if t.get_name() != ANNOTATIONS)
    called = set[str]().union(*map(_globals_in, bodies))
    own = frozenset(name for name in names if name[0] in everywhere)
    return Uses(
        own,
        frozenset(name for name in names if name[0] in called),
        frozenset(through_imports(node, package, names, own)),
    )


def through_imports(
    node: ast.AST, package: str, names: Collection[Dotted], own: Collection[Dotted]
) -> Iterator[Dotted]:
    """Yield what names stand for by the imports inside a node. Only its `own` can come from *."""
    for alias, target in (pair for each in statements(node) for pair in bindings(each, package)):
        if alias == "*":
            yield from ((*target, *name) for name in own)
        else:
            yield from ((*target, *name[1:]) for name in names if name[0] == alias)


def names_quoted(strings: Iterable[str]) -> set[Dotted]:
    """Return whatever could be a name in strings such as "mark >= @PASS"."""
    return {tuple(each.split(".")) for each in set(DOTTED.findall(" ".join(strings)))}


def names_bound(node: ast.AST) -> frozenset[str]:
    """Return the module-level names that a statement sets, other than by importing."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return frozenset({node.name})
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return frozenset({node.id})
    if isinstance(node, ast.Lambda | ast.comprehension):
        return frozenset()
    return frozenset[str]().union(*map(names_bound, ast.iter_child_nodes(node)))


def strings_in(tree: ast.AST) -> Iterator[str]:
    """Yield the strings other than docstrings, with * for each gap of an f-string."""
    if isinstance(tree, ast.Expr) and isinstance(tree.value, ast.Constant):
        return
    if isinstance(tree, ast.Constant) and isinstance(tree.value, str):
        yield tree.value
    elif isinstance(tree, ast.JoinedStr):
        yield "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in tree.values)
    for child in ast.iter_child_nodes(tree):
        yield from strings_in(child)
