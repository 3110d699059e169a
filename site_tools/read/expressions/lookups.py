"""Find what expressions ask of a page's cells, and spell it as Python for their process."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from jinja2 import nodes
from jinja2.visitor import NodeTransformer

from site_tools.core.problems import refusal
from site_tools.read.expressions.dialect import call_of, lazy

IN_FULL = "snippets"  # `snippets.x` is a cell's x, even if an example has that name too
JINJA_NAMES = frozenset({"loop", "caller", "varargs", "kwargs", "_broken", "_formula", "_segment"})
COMPARISONS = {
    "eq": "==", "ne": "!=", "lt": "<", "lteq": "<=", "gt": ">", "gteq": ">=", "in": "in",
    "notin": "not in",
}  # fmt: skip
# A line of the template, a source, its names, and those of them that it calls
Found = tuple[int, str, tuple[str, ...], tuple[str, ...] | None]


class _NotPython(Exception):
    pass


class _Spelling:
    """Spells one expression, if it is a name followed only by parts and calls."""

    def __init__(self, bound: set[str]) -> None:
        self._bound = bound
        self.roots: list[str] = []
        self.called: list[str] | None = None  # None if it has no call

    def path(self, node: nodes.Node) -> str:
        match node:
            case nodes.Name(name=name, ctx="load") if name not in self._bound:
                self.roots.append(name)
                return name
            case nodes.Getattr():
                return f"{self._owner(node.node)}.{node.attr}"
            # A key that is itself a variable may follow a reader's edits, so the page looks it up.
            case nodes.Getitem() if not isinstance(node.arg, nodes.Name | nodes.Getattr):
                keys = node.arg.items if _has_slices(node.arg) else [node.arg]  # type: ignore[attr-defined]
                return f"{self._owner(node.node)}[{self._all(keys)}]"
            case nodes.Filter(name="length" | "count", node=nodes.Node() as inner):
                source = f"len({self.path(inner)})"
                self.called = self.called or []
                return source
            case nodes.Call(dyn_args=None, dyn_kwargs=None):
                function, given = self.path(node.node), self._all([*node.args, *node.kwargs])
                self.called = [*(self.called or ()), *[function] * function.isidentifier()]
                return f"{function}({given})"
        raise _NotPython

    def _owner(self, node: nodes.Node) -> str:
        """What is in brackets may have a method too, as in (frame.x > 1).sum()."""
        if not isinstance(node, nodes.BinExpr | nodes.UnaryExpr | nodes.Compare):
            return self.path(node)
        self.called = self.called or []
        return self._any(node)

    def _all(self, each: Iterable[nodes.Node]) -> str:
        return ", ".join(map(self._any, each))

    def _any(self, node: nodes.Node | None) -> str:
        match node:
            case None:
                return ""
            case nodes.Const():
                return repr(node.value)
            case nodes.Keyword():
                return f"{node.key}={self._any(node.value)}"
            case nodes.Slice():
                return ":".join(map(self._any, (node.start, node.stop, node.step)))
            case nodes.List():
                return f"[{self._all(node.items)}]"
            case nodes.Tuple() if node.items:
                return f"({self._all(node.items)},)"
            case nodes.UnaryExpr():
                return f"({node.operator} {self._any(node.node)})"
            case nodes.BinExpr():
                return f"({self._any(node.left)} {node.operator} {self._any(node.right)})"
            case nodes.Compare():
                rest = (f" {COMPARISONS[each.op]} {self._any(each.expr)}" for each in node.ops)
                return f"({self._any(node.expr)}{''.join(rest)})"
        return self.path(node)


class Lookups(NodeTransformer):
    """Has each such expression ask the cells first. What the page itself binds is its own."""

    def __init__(self) -> None:
        self.found: list[Found] = []
        self.texts: list[tuple[int, str]] = []  # strings with expressions, as a claim's words are
        self._bound = set(JINJA_NAMES)

    def _asking(self, node: nodes.Expr) -> Any:
        if name := _in_full(node):
            self.found.append((node.lineno, name, (), None))
            return call_of(nodes.Name("_variable", "load"), nodes.Const(name)).set_lineno(
                node.lineno
            )
        spelling = _Spelling(self._bound | {IN_FULL})
        try:
            source = spelling.path(node)
        except _NotPython:
            return self._inside(node)
        called = None if spelling.called is None else tuple(spelling.called)
        self.found.append((node.lineno, source, tuple(spelling.roots), called))
        asked = [source, tuple(spelling.roots), called]
        is_numpys = any(map(_has_slices, node.find_all(nodes.Tuple)))  # Jinja cannot compile it
        own = lazy(
            call_of(nodes.ImportedName(f"{__name__}.refuse_slices"))
            if is_numpys
            else self._arguments(node)
        )
        call = call_of(nodes.Name("_lookup", "load"), *map(nodes.Const, asked), own)
        return call.set_lineno(node.lineno)

    visit_Name = visit_Getattr = visit_Getitem = visit_Filter = visit_Call = _asking

    def _inside(self, node: Any) -> Any:
        """A function keeps its name, and a method its owner: only the page can call it so."""
        if not isinstance(node, nodes.Call):
            return self.generic_visit(node)
        function, node.node = node.node, nodes.Const(None)
        self.generic_visit(node)
        is_whole = isinstance(function, nodes.Name) or _in_full(function)
        node.node = function if is_whole else self.generic_visit(function)  # type: ignore[assignment]
        return node

    def _arguments(self, node: Any) -> Any:
        """Should a path turn out to be an example's, its arguments may still be the cells'."""
        if isinstance(node, nodes.Name):
            return node
        if isinstance(node, nodes.BinExpr | nodes.UnaryExpr | nodes.Compare):
            return self.generic_visit(node)
        owner, node.node = node.node, nodes.Const(None)
        self.generic_visit(node)
        node.node = self._arguments(owner)
        return node

    def visit_Const(self, node: nodes.Const) -> nodes.Const:
        if isinstance(node.value, str) and "{{" in node.value:
            self.texts.append((node.lineno, node.value))
        return node

    @contextmanager
    def _binding(self, targets: Iterable[nodes.Node]) -> Iterator[None]:
        outer = self._bound
        self._bound = outer | _names(targets)
        yield
        self._bound = outer

    def _visit_all(self, node: Any, *fields: str) -> None:
        for name in fields:
            value = getattr(node, name)
            new = (
                [*map(self.visit, value)]
                if isinstance(value, list)
                else value and self.visit(value)
            )
            setattr(node, name, new)

    def visit_For(self, node: nodes.For) -> nodes.For:
        self._visit_all(node, "iter", "else_")
        with self._binding([node.target]):
            self._visit_all(node, "test", "body")
        return node

    def visit_With(self, node: nodes.With) -> nodes.With:
        self._visit_all(node, "values")
        with self._binding(node.targets):
            self._visit_all(node, "body")
        return node

    def visit_Macro(self, node: nodes.Macro | nodes.CallBlock) -> nodes.Node:
        if isinstance(node, nodes.Macro):
            self._bound.add(node.name)
        else:
            self._inside(node.call)
        self._visit_all(node, "defaults")
        with self._binding(node.args):
            self._visit_all(node, "body")
        return node

    def visit_Assign(self, node: nodes.Assign | nodes.AssignBlock) -> nodes.Node:
        self.generic_visit(node)
        self._bound |= _names([node.target])
        return node

    visit_CallBlock, visit_AssignBlock = visit_Macro, visit_Assign


def _has_slices(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Tuple) and any(isinstance(e, nodes.Slice) for e in node.items)


def refuse_slices() -> None:
    raise refusal("only a cell's variable can be cut as in [:, 0]", "Cut it in Python.")


def _names(targets: Iterable[nodes.Node]) -> set[str]:
    every = (each for target in targets for each in (target, *target.find_all(nodes.Name)))
    return {each.name for each in every if isinstance(each, nodes.Name)}


def _in_full(node: nodes.Node) -> str:
    match node:
        case (
            nodes.Getattr(node=nodes.Name(name=owner), attr=name)
            | nodes.Getitem(node=nodes.Name(name=owner), arg=nodes.Const(value=str() as name))
        ) if owner == IN_FULL and name.isidentifier():
            return name
    return ""
