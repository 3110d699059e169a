"""What a page's expressions ask of its cells, worked out where the variables are."""

import ast
import builtins
import random
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from site_tools.content.conversion.frames import is_a
from site_tools.core.problems import refusal, suggestion

PART = "__part__"


class Lookup(NamedTuple):
    """A variable, a part of one or a call, such as `fit.params['x']` or `frame.mass.mean()`."""

    source: str
    roots: tuple[str, ...]  # the names in it
    after: int | None = None  # cells above a call, which is made only there

    @property
    def key(self) -> str:
        return self.source if self.after is None else f"{self.after}:{self.source}"

    def is_defined(self, names: Mapping[str, Any] | set[str]) -> bool:
        is_call = self.after is not None
        return all(each in names or (is_call and hasattr(builtins, each)) for each in self.roots)

    def value(self, names: dict[str, Any]) -> Any:
        """A call gets copies, so that the cells below it, and their download, go on unchanged."""
        if self.after is None:
            return eval(_compiled(self.source), names, {PART: _part})
        copies = {name: deepcopy(names[name]) for name in self.roots if _changes(names.get(name))}
        with _same_randomness():
            return eval(_compiled(self.source), names | copies, {PART: _part})


def _changes(value: Any) -> bool:
    is_generator = is_a(value, "numpy.random", "Generator", "RandomState")
    return is_generator or isinstance(value, list | dict | set | deque | random.Random)


@contextmanager
def _same_randomness() -> Iterator[None]:
    numpy = sys.modules.get("numpy.random")
    states = random.getstate(), numpy and numpy.get_state()
    try:
        yield
    finally:
        random.setstate(states[0])
        if numpy:
            numpy.set_state(states[1])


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
