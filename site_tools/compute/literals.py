"""What the author typed in Python: names for results and columns, and lists of labelled data."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from site_tools.compute.loading.imports import syntax_tree

FEWEST_ROWS = 3  # of a list of data
Sequence = ast.List | ast.Tuple | ast.Set
Listed = Sequence | ast.Name
Values = list[str | float]


@dataclass
class Literals:
    """Those of a top-level statement."""

    names: set[str] = field(default_factory=set)  # given to something that is computed
    arguments: set[str] = field(default_factory=set)  # texts in calls and subscripts
    data: Values = field(default_factory=list)  # labels with numbers, as in {"Ada": 71, …}
    variables: dict[str, ast.AST] = field(default_factory=dict)  # that are set to a list
    calls: list[list[ast.AST]] = field(default_factory=list)  # arguments that may be lists
    drawings: set[str] = field(default_factory=set)  # the functions that it gives to Figures


def literals_in(text: str) -> list[Literals]:
    return [*map(_literals_of, syntax_tree(text).body)]


def typed_data(statements: Iterable[ast.stmt]) -> Values:
    """Return the labels and numbers of the lists of data. A drawing's own lists are its layout."""
    found = {each: _literals_of(each) for each in statements}
    drawings = set[str]().union(*(each.drawings for each in found.values()))
    parts = [each for node, each in found.items() if getattr(node, "name", "") not in drawings]
    variables = {name: node for each in parts for name, node in each.variables.items()}
    data = [value for each in parts for value in each.data]
    for part in parts:
        for call in part.calls:  # as in zip(NAMES, MARKS)
            names = [getattr(each, "id", "") for each in call]
            lists = [part.variables.get(name) or variables.get(name) for name in names]
            if any(lists) or not all(names):
                data += _side_by_side([a or b for a, b in zip(lists, call, strict=True)])
    return data


@lru_cache(maxsize=16_384)
def _literals_of(statement: ast.stmt) -> Literals:
    found = Literals()
    decorators = map(ast.unparse, getattr(statement, "decorator_list", ()))
    is_example = any("example" in each for each in decorators)
    pending: list[ast.AST] = [statement]
    results = None  # an example's own dict holds results, whatever they are
    while pending:
        node = pending.pop()
        if node is not results and (data := _data(node)):
            found.data += data
            continue
        match node:
            case ast.Return(value) if is_example:
                results = value
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                named = (key for key, each in pairs if node is results or _values(each) is None)
                found.names.update(_texts(*named))
            case ast.Subscript(slice=key, ctx=context):
                (found.names if type(context) is ast.Store else found.arguments).update(_texts(key))
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if isinstance(value, Sequence):
                    found.variables[name] = value
                elif isinstance(node, ast.AnnAssign):  # a field of a class
                    found.names.add(name)
            case ast.Call() if _called(node) == "Table":  # what is typed there is for display
                continue
            case ast.Call():
                _add_call(node, found)
        pending += ast.iter_child_nodes(node)
    return found


def _add_call(call: ast.Call, found: Literals) -> None:
    options = {each.arg or "": each.value for each in call.keywords}
    found.names.update(options, _texts(*call.args[:1]) if _called(call) == "parameter" else ())
    found.arguments.update(_texts(*call.args, *options.values()))
    lists = [each for each in (*call.args, *options.values()) if isinstance(each, Listed)]
    if _called(call) == "Figure":
        found.drawings.add(getattr(options.get("draw"), "id", ""))
    elif len(lists) > 1:
        found.calls.append([*lists])


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def _data(node: ast.AST) -> Values:
    """Return the values of a literal that has labelled rows of numbers, or columns of both."""
    rows = _entries(node)
    if isinstance(node, ast.Dict) and (columns := _side_by_side([*node.values])):
        return columns
    typed = [_values(each) or [] for each in rows] if len(rows) >= FEWEST_ROWS else []
    whole = [row for row in typed if len({isinstance(each, str) for each in row}) == 2]
    is_data = len(whole) >= max(FEWEST_ROWS, len(rows) * 0.75)  # someone may have been absent
    return [each for row in typed for each in row] if is_data else []


def _side_by_side(nodes: list[ast.AST]) -> Values:
    """Return the values of a list of labels and of the lists of numbers that are as long."""
    lists = [each for each in nodes if isinstance(each, Sequence) and len(each.elts) >= FEWEST_ROWS]
    for labels in lists:
        if all(isinstance(getattr(each, "value", None), str) for each in labels.elts):
            columns = (_values(each) or [] for each in lists if len(each.elts) == len(labels.elts))
            values = [each for column in columns for each in column]
            if not all(isinstance(each, str) for each in values):
                return values
    return []


def _entries(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Dict):
        pairs = zip(node.keys, node.values, strict=True)
        return [ast.Tuple([key, value]) if key else value for key, value in pairs]
    if isinstance(node, ast.Call) and _called(node) == "dict":
        return [ast.Tuple([ast.Constant(each.arg), each.value]) for each in node.keywords]
    return node.elts if isinstance(node, Sequence) else []


def _values(node: ast.AST) -> Values | None:
    """Return the texts and numbers of something that is typed out in full."""
    parts = _entries(node)
    match node:
        case ast.Constant(str() | int() | float() as value) if not isinstance(value, bool):
            return [value]
        case ast.Constant() | ast.Attribute(attr="nan"):
            return []
        case ast.UnaryOp(operand=operand):
            parts = [operand]
        case ast.Call() if _called(node)[:1].isupper() and _called(node) != "Range":  # Pupil(…)
            parts = [*node.args, *(each.value for each in node.keywords)]
    values: Values = []
    for part in parts:
        if (inside := _values(part)) is None:
            return None
        values += inside
    return values if parts else None


def _texts(*nodes: ast.AST | None) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Sequence):
            yield from _texts(*node.elts)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
