"""What a download takes from the cells that a page does not show: what the others need, no data."""

import ast
import textwrap
from collections.abc import Container, Sequence

from site_tools.compute.loading.imports import syntax_tree
from site_tools.compute.loading.scopes import bindings, names_bound, uses
from site_tools.write.cells.pruning import Pruner

FEWEST_IN_DATA = 3  # values in a literal; a pair is a size or a range
LEFT_OUT = "# This cell needs data that the page does not publish.\n"


def needed_before(code: str, needed: set[str]) -> set[str]:
    """Return the names that must be set before some code, given those needed after it."""
    tree = syntax_tree(code)
    defined = {name for node in tree.body for name in names_bound(node)}
    for node in reversed(tree.body):
        bound = names_bound(node).union(alias for alias, _ in bindings(node, ""))
        names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        read = {
            n.id for n in names if isinstance(n.ctx, ast.Load) or isinstance(node, ast.AugAssign)
        }
        used = uses(node, "")
        read &= {name[0] for name in used.own}
        read -= {name[0] for name in used.when_called} & defined
        needed = (needed - bound) | (read - bound if hasattr(node, "body") else read)
    return needed


def runnable(cells: Sequence[str], shown: Container[int], hidden: Container[int]) -> dict[int, str]:
    """Return the shown cells by position, and of the others only what those need."""
    found: dict[int, str] = {}
    needed: set[str] = set()
    for position, code in reversed(list(enumerate(cells))):
        if position not in shown:
            pruner, names, more = Pruner(code), set[str](), needed
            while more - names:
                names |= more
                more = {each[0] for node in pruner.kept(names) for each in uses(node, "").own}
            code = pruner.text(pruner.kept(names)) if names else ""
        if code:
            found[position], needed = code, needed_before(code, needed)
    return _without_data(dict(reversed(found.items())), shown, hidden)


def _without_data(
    cells: dict[int, str], shown: Container[int], hidden: Container[int]
) -> dict[int, str]:
    """Drop the data typed in hidden cells. A shown cell that needs it becomes a comment."""
    lacking: set[str] = set()
    libraries: set[str] = set()
    for position, code in cells.items():
        pruner, body = Pruner(code), syntax_tree(code).body
        libraries |= {alias for node in body for alias, _ in bindings(node, "")}
        if position in shown and lacking & needed_before(code, set()):
            imports = pruner.text([node for node in pruner.statements if [*bindings(node, "")]])
            cells[position] = imports + LEFT_OUT + textwrap.indent(code, "# ")
            lacking = lacking.union(*map(pruner.sets, pruner.statements)) - libraries
        elif position in shown:
            lacking = lacking.difference(*map(names_bound, body))
        elif lacking or position in hidden:
            kept = []
            for node in pruner.statements:
                sets, used = pruner.sets(node) - libraries, {e[0] for e in uses(node, "").own}
                if used & lacking or (sets and position in hidden and _holds_data(node)):
                    lacking |= sets
                else:
                    kept.append(node)
            cells[position] = pruner.text(kept)
    return {position: code for position, code in cells.items() if code}


def _holds_data(statement: ast.stmt) -> bool:
    for node in ast.walk(statement):
        if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict):
            if sum(isinstance(each, ast.Constant) for each in ast.walk(node)) >= FEWEST_IN_DATA:
                return True
        elif isinstance(node, ast.Call | ast.Assign):
            texts = (e.value for e in ast.iter_child_nodes(node) if isinstance(e, ast.Constant))
            if any(isinstance(each, str) and "\n" in each.strip() for each in texts):
                return True
    return False
