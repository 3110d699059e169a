"""Whether a plain value goes on to choose between things, and is not only calculated with."""

import ast
from collections.abc import Iterator
from functools import lru_cache

Span = tuple[int | None, ...]  # as `co_positions` gives it: two lines, then two columns
CHOOSERS = frozenset({
    "arange", "argmax", "argmin", "argsort", "bisect", "compress", "filter", "head", "idxmax",
    "idxmin", "index", "islice", "range", "repeat", "searchsorted", "sort", "sorted", "tail",
})  # fmt: skip

_parsed = lru_cache(maxsize=256)(ast.parse)


@lru_cache(maxsize=4096)
def chooses(text: str, span: Span) -> bool:
    """Whether an expression of a module, or a variable set from it, picks, filters or sorts."""
    last, end = span[1] or 0, span[3]
    body = _parsed(text).body
    around = [each for each in body if each.lineno <= last <= (each.end_lineno or 0)]
    is_local = any(isinstance(each, ast.FunctionDef | ast.ClassDef) for each in around)
    nodes = [node for each in (around if is_local else body) for node in ast.walk(each)]
    expressions = (each for each in nodes if isinstance(each, ast.expr))
    start = {each for each in expressions if (each.end_lineno, each.end_col_offset) == (last, end)}
    names: set[str] = set()

    def uses(node: ast.AST, names: set[str]) -> bool:
        return any(each in start or getattr(each, "id", "") in names for each in ast.walk(node))

    flows = [pair for node in nodes for pair in _flows(node)]
    while new := {name for name, value in flows if name not in names and uses(value, names)}:
        names |= new
    loops = (each.target for each in nodes if isinstance(each, ast.For | ast.comprehension))
    positions = names - {name for each in loops for name in _names(each)}
    return any(uses(each, names) for node in nodes for each in _tests(node)) or any(
        uses(node.slice, positions) for node in nodes if isinstance(node, ast.Subscript)
    )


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
