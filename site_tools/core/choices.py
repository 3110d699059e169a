"""Whether a plain value goes on to choose between things, and is not only calculated with."""

import ast
from collections.abc import Iterator, Mapping
from functools import lru_cache
from inspect import unwrap
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

Span = tuple[int | None, ...]  # as `co_positions` gives it: two lines, then two columns
Scope = dict[str, Any]  # a module's variables
ANY = "*"  # an argument whose place is not known
CHOOSERS = frozenset({
    "arange", "argmax", "argmin", "argsort", "bisect", "compress", "filter", "head", "idxmax",
    "idxmin", "index", "islice", "range", "repeat", "searchsorted", "sort", "sorted", "tail",
})  # fmt: skip

_parsed = lru_cache(maxsize=256)(ast.parse)


class Call(NamedTuple):
    path: tuple[str, ...]  # as in ("tools", "winner")
    given: frozenset[int | str]  # the arguments that hold the value, by position or keyword


class Fate(NamedTuple):
    """What one piece of code does with the value."""

    chooses: bool
    calls: list[Call]


def chooses(text: str, span: Span, scope: Scope, texts: Mapping[str, str]) -> bool:
    """Whether an expression of a module, or a variable set from it, picks, filters or sorts.

    It is followed into the author's functions, whose `texts` are by path.
    """
    pending, seen = [(_of_expression(text, span), text, scope)], set()
    for fate, text, scope in pending:
        if fate.chooses:
            return True
        for path, given in fate.calls:
            for name, its_text, its_scope in _definitions(path, text, scope, texts):
                if (callee := (its_text, name, given)) not in seen:
                    seen.add(callee)
                    pending += ((each, its_text, its_scope) for each in _of_arguments(*callee))
    return False


def _definitions(
    path: tuple[str, ...], text: str, scope: Scope, texts: Mapping[str, str]
) -> Iterator[tuple[str, str, Scope]]:
    """Yield the name and the module of each function that a call may mean."""
    found = scope.get(path[0])
    for name in path[1:]:
        found = vars(found).get(name) if isinstance(found, ModuleType) else None
    if found is None:  # an inner function, or a method of any class at hand
        yield path[-1], text, scope
    classes = (each for each in scope.values() if isinstance(each, type))
    for each in [vars(each).get(path[-1]) for each in classes] if found is None else [found]:
        function = unwrap(each) if isinstance(each, FunctionType) else None
        if isinstance(function, FunctionType) and (own := texts.get(function.__code__.co_filename)):
            yield function.__code__.co_name, own, function.__globals__


@lru_cache(maxsize=4096)
def _of_expression(text: str, span: Span) -> Fate:
    last, end = span[1] or 0, span[3]
    body = _parsed(text).body
    around = [each for each in body if each.lineno <= last <= (each.end_lineno or 0)]
    is_local = any(isinstance(each, ast.FunctionDef | ast.ClassDef) for each in around)
    nodes = [node for each in (around if is_local else body) for node in ast.walk(each)]
    expressions = (each for each in nodes if isinstance(each, ast.expr))
    start = {each for each in expressions if (each.end_lineno, each.end_col_offset) == (last, end)}
    return _fate(nodes, start, set())


@lru_cache(maxsize=4096)
def _of_arguments(text: str, name: str, given: frozenset[int | str]) -> list[Fate]:
    functions = (each for each in ast.walk(_parsed(text)) if isinstance(each, ast.FunctionDef))
    return [
        _fate([*ast.walk(each)], set(), _parameters(each.args, given))
        for each in functions
        if each.name == name
    ]


def _parameters(takes: ast.arguments, given: frozenset[int | str]) -> set[str]:
    names = [each.arg for each in (*takes.posonlyargs, *takes.args) if each.arg != "self"]
    if ANY in given or takes.vararg or takes.kwarg:
        return {each.arg for each in ast.walk(takes) if isinstance(each, ast.arg)}
    by_position = {name for at, name in enumerate(names) if at in given}
    return by_position | {each for each in given if isinstance(each, str)}


def _fate(nodes: list[ast.AST], start: set[ast.expr], names: set[str]) -> Fate:
    def uses(node: ast.AST, names: set[str]) -> bool:
        return any(each in start or getattr(each, "id", "") in names for each in ast.walk(node))

    flows = [pair for node in nodes for pair in _flows(node)]
    while new := {name for name, value in flows if name not in names and uses(value, names)}:
        names |= new
    loops = (each.target for each in nodes if isinstance(each, ast.For | ast.comprehension))
    positions = names - {name for each in loops for name in _names(each)}
    is_choice = any(uses(each, names) for node in nodes for each in _tests(node)) or any(
        uses(node.slice, positions) for node in nodes if isinstance(node, ast.Subscript)
    )
    calls = []
    for call in (each for each in nodes if isinstance(each, ast.Call)):
        if given := frozenset(key for key, each in _arguments(call) if uses(each, names)):
            calls.append(Call(tuple(ast.unparse(call.func).split(".")), given))
    return Fate(is_choice, calls)


def _arguments(call: ast.Call) -> Iterator[tuple[int | str, ast.expr]]:
    if isinstance(call.func, ast.Attribute):
        yield "self", call.func.value
    is_spread = any(isinstance(each, ast.Starred) for each in call.args)
    yield from ((ANY if is_spread else at, each) for at, each in enumerate(call.args))
    yield from ((each.arg or ANY, each.value) for each in call.keywords)


def _names(node: ast.AST) -> list[str]:
    return [each.id for each in ast.walk(node) if isinstance(each, ast.Name)]


def _flows(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Yield each variable that a node sets or fills, with what goes into it."""
    match node:
        case ast.Assign(targets, value):
            roots = (each.value if isinstance(each, ast.Subscript) else each for each in targets)
            yield from ((name, value) for each in roots for name in _names(each))
        case ast.AugAssign(target, _, value) | ast.NamedExpr(target, value):
            yield from ((name, value) for name in _names(target)[:1])
        case ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            yield name, value
        case ast.For(target, value) | ast.comprehension(target, value):
            yield from ((name, value) for name in _names(target))
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "add"))):
            yield name, node


def _tests(node: ast.AST) -> Iterator[ast.AST]:
    """Yield what a node chooses by. A choice between typed words picks no Number."""
    match node:
        case ast.IfExp(test, yes, no) if _names(yes) or _names(no):
            yield test
        case ast.If(test, yes, no) if not all(map(_is_wording, (*yes, *no))):
            yield test
        case ast.While(test) | ast.Match(test):
            yield test
        case ast.comprehension(ifs=tests):
            yield from tests
        case ast.BinOp(ast.List(), ast.Mult(), times):
            yield times
        case ast.Call(function, _, options):
            name = getattr(function, "id", None) or getattr(function, "attr", "")
            if name in CHOOSERS or any(each.arg == "key" for each in options):
                yield node


def _is_wording(statement: ast.stmt) -> bool:
    match statement:
        case ast.Raise() | ast.Assign(value=ast.Constant(str())):
            return True
    return False
