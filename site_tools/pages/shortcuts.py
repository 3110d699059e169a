"""Most expressions only name a value. Those skip Jinja's compiler, which is slow."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

from site_tools.pages.filters import FILTERS
from site_tools.pages.operators import UnknownNameError, look_up, usable
from site_tools.pages.scanner import Segment, split_maths

_PATH = r"[A-Za-z]\w*+(?:\.[A-Za-z_]\w*+)*+"
SIMPLE = re.compile(
    rf"""\s*+(?:(?P<directive>show|ref)\((?P<argument>{_PATH})\)|(?P<path>{_PATH})
    |(?P<quoting>show|ref|cite|constant)\("(?P<text>[^"\\\n]*+)"\))\s*+
    (?:\|\s*+(?P<filter>digits|percent|words|ordinal|working)(?:\((?P<decimals>\d)\))?\s*+)?""",
    re.X | re.A,
)
BINDS = re.compile(r"\s*(?:set|for|macro|with|call\s*\()")
JINJAS_OWN = {"true", "false", "none", "True", "False", "None", "not", "self", "super", "loop"}
JINJAS_OWN |= {"caller", "varargs", "kwargs"}


class Shortcut(NamedTuple):
    """`a.b.c`, `show(a.b)`, `ref("id")` or `a.b | digits(2)`."""

    step: Segment
    directive: str | None
    path: list[str] | str  # or the text between quotes
    filter: str | None
    arguments: tuple[int, ...]

    def value(self, names: Any) -> Any:
        def named(name: str) -> Any:
            if name not in names:
                raise UnknownNameError(name)
            return usable(names[name])

        path = self.path
        value = path if isinstance(path, str) else reduce(look_up, path[1:], named(path[0]))
        if self.directive:
            value = named(self.directive)(value)
        return FILTERS[self.filter](value, *self.arguments) if self.filter else value


class FormulaShortcut(NamedTuple):
    """A formula whose expressions are all Shortcuts."""

    step: Segment
    pieces: list[str | Shortcut]

    def value(self, scope: Any) -> Any:
        return scope["_formula"](lambda: scope.joined(self.pieces))


Piece = str | Shortcut | FormulaShortcut


def local_names(segments: Iterable[Segment]) -> set[str]:
    """Return every name to which only Jinja may know the value."""
    binding = (each for each in segments if each.kind == "statement" and BINDS.match(each.body))
    return JINJAS_OWN.union(*(re.findall(r"(?<![\w.])\w++(?!\.)", each.body) for each in binding))


def formula_shortcut(step: Segment, local: set[str]) -> FormulaShortcut | None:
    pieces = [
        each.text if each.kind == "prose" else shortcut(each, local) for each in split_maths(step)
    ]
    simple = [each for each in pieces if each is not None]
    return FormulaShortcut(step, simple) if len(simple) == len(pieces) else None


def shortcut(step: Segment, local: set[str]) -> Shortcut | None:
    if step.kind != "expression" or not (found := SIMPLE.fullmatch(step.body)):
        return None
    directive = found["directive"] or found["quoting"]
    path = found["text"] if found["quoting"] else (found["argument"] or found["path"]).split(".")
    if directive in local or (isinstance(path, list) and path[0] in local):
        return None
    arguments = (int(found["decimals"]),) if found["decimals"] else ()
    return Shortcut(step, directive, path, found["filter"], arguments)
