"""What a download takes from the cells that a page does not show: what the others need, no data."""

import ast
import re
import textwrap
from collections.abc import Container, Sequence

from site_tools.compute.loading.imports import syntax_tree
from site_tools.compute.loading.scopes import bindings, dotted_names, names_bound, strings_in, uses
from site_tools.write.cells.pruning import Pruner

FEWEST_IN_DATA = 3  # values in a literal; a pair is a size or a range
WORD = re.compile(r"\w+")
FILE = re.compile(r"[\w./\\ -]+\.[a-z][a-z0-9]{0,7}")
DRAWS = frozenset({
    "beta", "binomial", "choice", "choices", "exponential", "gamma", "gauss", "integers",
    "multivariate_normal", "normal", "permutation", "poisson", "rand", "randint", "randn", "random",
    "randrange", "sample", "standard_normal", "uniform",
})  # fmt: skip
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
        if ("get_ipython",) in used.own:  # a magic has its code in a string
            read |= {word for text in strings_in(node) for word in WORD.findall(text)}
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
                more = more.union(
                    *(names_bound(e) for e in pruner.statements if _draws_from(e, names))
                )
            code = pruner.text(pruner.kept(names)) if names else ""
        if code:
            found[position], needed = code, needed_before(code, needed)
    return _without_data(dict(reversed(found.items())), shown, hidden)


def _without_data(
    cells: dict[int, str], shown: Container[int], hidden: Container[int]
) -> dict[int, str]:
    """Drop the data typed in hidden cells. A shown cell that needs it becomes a comment."""
    words = set(WORD.findall("".join(code for at, code in cells.items() if at in shown)))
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
                if used & lacking or (sets and position in hidden and _holds_data(node, words)):
                    lacking |= sets
                else:
                    kept.append(node)
            cells[position] = pruner.text(kept)
    return {position: code for position, code in cells.items() if code}


def _holds_data(statement: ast.stmt, shown_words: set[str]) -> bool:
    """A text may be someone's name, unless it is shown, or names a file, column or option."""
    nodes = [*ast.walk(statement)]
    comments = {each.value for each in nodes if isinstance(each, ast.Expr)}
    options = {each.value for each in nodes if isinstance(each, ast.keyword)}
    constants = [each for each in nodes if isinstance(each, ast.Constant) and each not in comments]
    has_numbers = any(type(each.value) in (int, float) for each in constants)
    for node in nodes:
        if isinstance(node, ast.List | ast.Tuple | ast.Set | ast.Dict) or _is_dict_call(node):
            if sum(isinstance(each, ast.Constant) for each in ast.walk(node)) >= FEWEST_IN_DATA:
                return True
            if _is_dict_call(node) and not {e.arg for e in node.keywords} <= shown_words:  # type: ignore[attr-defined]
                return True
    for each in constants:
        if isinstance(text := each.value, str) and not {*WORD.findall(text)} <= shown_words:
            is_name = (
                text.isidentifier() and text.islower() and (each in options or not has_numbers)
            )
            if not (is_name or FILE.fullmatch(text)):
                return True
    return False


def _is_dict_call(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "dict"


def _draws_from(node: ast.stmt, names: set[str]) -> bool:
    """Whether a statement takes random numbers from a generator, which then gives others."""
    calls = (each.func for each in ast.walk(node) if isinstance(each, ast.Call))
    dotted = (next(dotted_names(each), ("",)) for each in calls)
    return not hasattr(node, "name") and any(e[0] in names and e[-1] in DRAWS for e in dotted)
