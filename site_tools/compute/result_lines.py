"""The line at which a function returns each of its results, found by reading it."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from site_tools.compute.loading.imports import first_line, syntax_tree

Entries = Iterator[tuple[str, int]]  # each a result's dotted name and a line
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def result_lines(text: str, start: int, name: str) -> dict[str, int]:
    """Return lines by name, for results that only one line can have given.

    The function is at line `start` of the text. `name` stands for all its results together.
    """
    if (function := _functions(text).get(start)) is None:
        return {}
    steps = list(_steps(function, SCOPES))
    lines: dict[str, set[int]] = defaultdict(set)
    for step in steps:
        if isinstance(step, ast.Return) and step.value:
            for result, line in [(name, step.lineno), *_entries(step.value, name, steps)]:
                lines[result].add(line)
    return {result: min(found) for result, found in lines.items() if len(found) == 1}


@lru_cache(maxsize=4096)
def _functions(text: str) -> dict[int, ast.FunctionDef]:
    steps = _steps(syntax_tree(text), ())
    return {first_line(each): each for each in steps if isinstance(each, ast.FunctionDef)}


def _steps(node: ast.AST, skipped: tuple[type, ...]) -> Iterator[ast.AST]:
    for each in ast.iter_child_nodes(node):
        if not isinstance(each, (*skipped, ast.expr)):
            yield each
            yield from _steps(each, skipped)


def _entries(value: ast.expr, name: str, steps: list[ast.AST]) -> Entries:
    match value:
        case ast.Dict(keys, values):
            for key, each in zip(keys, values, strict=True):
                if key is None:
                    yield from _entries(each, name, steps)
                elif isinstance(key, ast.Constant):
                    yield from _entry(f"{name}.{key.value!s}", key.lineno, each)
        case ast.Call(ast.Name("dict"), [], keywords):
            for word in keywords:
                yield from _entry(f"{name}.{word.arg}", word.lineno, word.value)
        case ast.BinOp(left, ast.BitOr(), right):
            yield from (*_entries(left, name, steps), *_entries(right, name, steps))
        case ast.Name(variable):
            for step in steps:
                yield from _assigned(step, variable, name)


def _entry(name: str, line: int, value: ast.expr) -> Entries:
    yield name, line
    yield from _entries(value, name, [])


def _assigned(step: ast.AST, variable: str, name: str) -> Entries:
    match step:
        case (
            ast.Assign([ast.Name(target)], value)
            | ast.AnnAssign(ast.Name(target), _, ast.expr() as value)
            | ast.AugAssign(ast.Name(target), _, value)
        ) if target == variable:
            yield from _entries(value, name, [])
        case ast.Assign([ast.Subscript(ast.Name(target), ast.Constant(key))], value) if (
            target == variable
        ):
            yield from _entry(f"{name}.{key!s}", value.lineno, value)
