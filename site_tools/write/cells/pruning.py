"""Cut a Python text down to the statements that give some names their values."""

import ast
import re
from collections.abc import Iterator, Set
from copy import copy

from site_tools.compute.loading.imports import BLOCKS, first_line, statements, syntax_tree
from site_tools.compute.loading.scopes import bindings, dotted_names, names_bound

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# Of a library's functions, those that change its own state, and those that change their argument.
SETS_UP = re.compile(r"seed|^set|^use$|^update$|filter|register")
REORDERS = frozenset({"shuffle", "heapify", "heappush", "insort", "setattr"})


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return {node.id} if isinstance(node, ast.Name) else set()


class Pruner:
    """One module, or one cell."""

    def __init__(self, text: str, package: str = "") -> None:
        self._lines, self._package, self.statements = (
            text.split("\n"),
            package,
            syntax_tree(text).body,
        )
        self._functions = {
            each.name: each for each in self.statements if isinstance(each, DEFINITIONS)
        }
        self._modules = {
            alias
            for node in self.statements
            if isinstance(node, ast.Import)
            for alias, _ in bindings(node, package)
        }

        self._set_by = {node: self.sets(node) for node in self.statements}

    def kept(self, names: Set[str]) -> list[ast.stmt]:
        wanted = {*names, "*"}
        return [self._cut(node, names) for node, sets in self._set_by.items() if sets & wanted]

    def text(self, kept: list[ast.stmt]) -> str:
        text, apart = "", False
        for node in kept:
            gap = "\n\n" * bool(text and (apart or isinstance(node, DEFINITIONS)))
            text, apart = f"{text}{gap}{self._source(node)}\n", isinstance(node, DEFINITIONS)
        return text

    def _source(self, node: ast.stmt) -> str:
        if node not in self.statements or (
            hasattr(node, "body") and not isinstance(node, DEFINITIONS)
        ):
            return ast.unparse(node)  # without the comments, which may be about what was cut
        lines = [line.encode() for line in self._lines[first_line(node) - 1 : node.end_lineno]]
        lines[-1] = lines[-1][: node.end_col_offset]
        return b"\n".join(lines)[node.col_offset :].decode()

    def sets(self, node: ast.AST) -> set[str]:
        """Return the module-level names that a statement binds or changes. "*" is any of them."""
        if isinstance(node, ast.Import | ast.ImportFrom):
            future = getattr(node, "module", "") == "__future__"
            return {"*"} if future else {alias for alias, _ in bindings(node, self._package)}
        if isinstance(node, DEFINITIONS):
            decorators = (name for each in node.decorator_list for name in _root(each))
            return {node.name}.union(*(self._effects(name)[0] for name in decorators))
        if isinstance(node, ast.If) and ("__name__",) in dotted_names(node.test):
            return set()
        inside = (self.sets(each) for block in BLOCKS for each in getattr(node, block, ()))
        return self._changes(node).union(names_bound(node), *inside)

    def _changes(self, node: ast.AST) -> set[str]:
        """Return the names whose objects a simple statement changes."""
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Delete):
            parts = (p for p in ast.walk(node) if isinstance(p, ast.Attribute | ast.Subscript))
            return set().union(*(_root(p) for p in parts if not isinstance(p.ctx, ast.Load)))
        if not (isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call)):
            return set()
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        given = set[str]().union(*map(_root, call.args))
        if name in REORDERS:
            return given
        if isinstance(call.func, ast.Name):
            changed, changes_arguments = self._effects(name)
            return changed | (given if changes_arguments else set())
        return _root(call.func) - (set() if SETS_UP.search(name) else self._modules)

    def _effects(self, name: str) -> tuple[set[str], bool]:
        """Return the names that a function of this text changes, and whether its arguments too."""
        if (function := self._functions.pop(name, None)) is None:  # which also ends a recursion
            return set(), False
        changed: set[str] = set()
        for node in statements(function):
            changed.update(node.names if isinstance(node, ast.Global) else self._changes(node))
        self._functions[name] = function
        parameters = {each.arg for each in ast.walk(function) if isinstance(each, ast.arg)}
        return changed - parameters, bool(changed & parameters)

    def _cut(self, node: ast.stmt, names: Set[str]) -> ast.stmt:
        """Return a statement without its parts that set other names only."""
        cut = copy(node)
        if isinstance(cut, ast.Import | ast.ImportFrom) and "*" not in self.sets(node):
            aliases = zip(cut.names, bindings(node, self._package), strict=True)
            cut.names = [each for each, (alias, _) in aliases if alias in names]
        elif isinstance(cut, ast.Assign) and (pairs := list(_paired(cut))):
            pairs = [pair for pair in pairs if _root(pair[0]) & names]
            cut.targets = [ast.Tuple([target for target, _ in pairs], ast.Store())]
            cut.value = ast.Tuple([value for _, value in pairs], ast.Load())
        elif isinstance(node, DEFINITIONS) or not any(hasattr(node, each) for each in BLOCKS):
            return node
        for block in (each for each in BLOCKS if getattr(node, each, None)):
            parts = [
                self._cut(each, names)
                for each in getattr(node, block)
                if block in ("handlers", "cases") or self.sets(each) & {*names, "*"} or _jumps(each)
            ]
            setattr(cut, block, parts or [ast.Pass()] * (block != "orelse"))
        return cut


def _paired(node: ast.Assign) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yield each name of `a, b = 1, 2` with its value."""
    target, value = node.targets[0], node.value
    if len(node.targets) == 1 and isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        is_plain = all(isinstance(each, ast.Name) for each in target.elts)
        if is_plain and not any(isinstance(each, ast.Starred) for each in value.elts):
            yield from zip(target.elts, value.elts, strict=False)


def _jumps(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Break | ast.Continue) for each in (node, *statements(node)))
