"""The author's own commands: those of the settings, and those that a page defines as it goes."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from site_tools.core.problems import ProblemError, refusal, shortened
from site_tools.document.segments import Segment
from site_tools.read.maths.commands import PIECE, Rule, Rules, arguments, expanded, joined

DEFINER = re.compile(
    r"""\\\\|\\%|%[^\n]*|(?:\\global\s*)?\\(
      (?:new|renew|provide)command | (?:re)?newenvironment | DeclareMathOperator | g?def | let
    )(?![A-Za-z])""",
    re.X,
)
NAME = re.compile(r"\\(?:[A-Za-z]+|.)")
DEF = re.compile(rf"\s*({NAME.pattern})\s*((?:#\d)*)(?=\s*\{{)")
LET = re.compile(rf"\s*({NAME.pattern})\s*=?\s*({NAME.pattern}|\S)")
EXAMPLE = r"\newcommand{\norm}[1]{\lVert #1 \rVert}"


class Macros:
    """Which are in force at each line of each file."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._site = site_macros(settings)
        self._after: dict[str, dict[Segment, Rules]] = {}

    def read(self, file: str, segments: Iterable[Segment]) -> None:
        known = self._after.get(file, {})
        if new := [e for e in segments if e.kind == "maths" and defines(e.body) and e not in known]:
            rules, self._after[file] = self._site, {}
            for segment in sorted([*known, *new], key=lambda each: each.line):
                with suppress(ProblemError):  # which is reported when the formula is typeset
                    rules = applied(segment.body, rules)[1]
                self._after[file][segment] = rules

    def at(self, file: str, line: int, formula: Segment | None = None) -> Rules:
        """A formula's own definitions are left for it to make."""
        rules = self._site
        for segment, after in self._after.get(file, {}).items():
            if segment.line > line or segment == formula:
                break
            rules = after
        return rules


def site_macros(settings: Any) -> Rules:
    """Each is TeX or, as MathJax has it, a list of TeX, a count of arguments and a default."""
    fix = r"Write macros: {RR: '\mathbb{R}', norm: '\lVert #1 \rVert'}, with single quotes."
    if not isinstance(settings, Mapping):
        raise refusal("'macros' takes names, each with its TeX", fix)
    rules = {}
    for key, value in settings.items():
        name = "\\" + str(key).removeprefix("\\")
        match [value] if isinstance(value, str) else value:
            case [str(body)]:
                rule = _rule(body, max(re.findall(r"(?<!\\)#([1-9])", body), default=""))
            case [str(body), int(count), *default] if 0 <= count <= 9 and len(default) < 2:
                rule = _rule(body, str(count), *map(str, default))
            case _:
                body = "\0"
        # In double quotes, YAML takes the start of \beta or \text for a control character.
        if not NAME.fullmatch(name) or re.search(r"[\0-\x08\x0b-\x1f]|\t[a-z]", body):
            raise refusal(f"'macros' cannot define '{key}' as {shortened(repr(value), 60)}", fix)
        rules[name] = rule
    return rules


def defines(tex: str) -> bool:
    return any(each[1] for each in DEFINER.finditer(tex))


def applied(tex: str, rules: Rules) -> tuple[str, Rules]:
    """Return TeX with no macro or definition left in it, and the macros in force after it."""
    done = ""
    while found := next((each for each in DEFINER.finditer(tex) if each[1]), None):
        done = joined(done, expanded(tex[: found.start()], rules))
        new, end = _definition(tex, found, rules)
        if PIECE.search(tex, found.start(), end):
            raise refusal("a macro cannot hold a computed value", "Give it as an argument.")
        rules, tex = {**rules, **new}, tex[end:]
    return joined(done, expanded(tex, rules) if rules else tex), rules


def _definition(tex: str, found: re.Match[str], rules: Rules) -> tuple[Rules, int]:
    kind = found[1]
    if kind == "let" and (head := LET.match(tex, found.end())):
        old = head[2]
        return {head[1]: rules.get(old, Rule(lambda: old))}, head.end()
    if kind.endswith("def") and (head := DEF.match(tex, found.end())):
        [body], end = arguments(tex, head, "m")
        return {head[1]: _rule(body, head[2][-1:])}, end
    if kind == "DeclareMathOperator":
        (star, name, words), end = arguments(tex, found, "smm")
        if NAME.fullmatch(name := name.strip()):
            return {name: Rule(rf"\operatorname{star}{{{words}}}")}, end
    elif kind.endswith(("command", "environment")):
        takes = "smoom" if kind.endswith("command") else "smoomm"
        (_, name, count, default, body, *ending), end = arguments(tex, found, takes, "\0")
        name, count = name.strip(), count.strip("\0 ")
        if re.fullmatch(r"[0-9]?", count) and (ending or NAME.fullmatch(name)):
            rule = _rule(body, count, None if default == "\0" else default)
            if ending:
                return {rf"\begin{{{name}}}": rule, rf"\end{{{name}}}": Rule(ending[0])}, end
            return {name: rules.get(name, rule) if kind == "providecommand" else rule}, end
    raise refusal(f"this \\{kind} cannot be read", f"Write it like {EXAMPLE}.")


def _rule(body: str, count: str, default: str | None = None) -> Rule:
    takes = "m" * int(count or 0)
    return Rule(body, takes) if default is None else Rule(body, f"o{takes[1:]}", default)
