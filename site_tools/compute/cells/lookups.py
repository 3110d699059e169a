"""What a page's expressions ask of its cells, worked out where the variables are."""

import ast
import builtins
from collections.abc import Mapping
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from site_tools.core.problems import refusal, suggestion

PART = "__part__"


class Lookup(NamedTuple):
    """A variable, a part of one or a call, such as `fit.params['x']` or `frame.mass.mean()`."""

    source: str
    roots: tuple[str, ...]  # the names in it
    after: int | None = None  # cells above a call, which is made only there: it may change things

    @property
    def key(self) -> str:
        return self.source if self.after is None else f"{self.after}:{self.source}"

    def is_defined(self, names: Mapping[str, Any] | set[str]) -> bool:
        is_call = self.after is not None
        return all(each in names or (is_call and hasattr(builtins, each)) for each in self.roots)

    def value(self, names: dict[str, Any]) -> Any:
        return eval(_compiled(self.source), names, {PART: _part})


def _part(owner: Any, name: str) -> Any:
    """As everywhere in a page, a column or a term called "count" comes before the method."""
    has_keys = callable(getattr(type(owner), "keys", None))
    if has_keys and name in owner.keys():  # noqa: SIM118
        return owner[name]
    if name.startswith("_") or not hasattr(owner, name):
        known = [*(owner.keys() if has_keys else ()), *(n for n in dir(owner) if n[0] != "_")]
        raise refusal(f"this {type(owner).__name__} has no '{name}'", suggestion(name, known))
    return getattr(owner, name)


class _Parts(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        arguments = [self.visit(node.value), ast.Constant(node.attr)]
        return ast.Call(ast.Name(PART, ast.Load()), arguments, [])

    def visit_Call(self, node: ast.Call) -> ast.expr:
        method = node.func.attr if isinstance(node.func, ast.Attribute) else ""
        self.generic_visit(node)
        if method and isinstance(node.func, ast.Call):
            node.func = ast.Attribute(node.func.args[0], method, ast.Load())
        return node


@cache
def _compiled(source: str) -> CodeType:
    tree = _Parts().visit(ast.parse(source, mode="eval"))
    return compile(ast.fix_missing_locations(tree), "<page>", "eval")
