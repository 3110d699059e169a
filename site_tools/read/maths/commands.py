"""Replace TeX's commands by what a table says, as TeX expands its macros."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from site_tools.core import limits
from site_tools.core.problems import refusal

# What stands for a computed piece of a formula. No decoded text has a lone surrogate.
PIECE = re.compile("\ud800(\\d+)\ud801")
COMMAND = re.compile(r"\\(?:(?:begin|end) *\{[^{}]*\}|[A-Za-z]+|.)|%[^\n]*", re.S)
TOKEN = re.compile(rf"{COMMAND.pattern}|{PIECE.pattern}|\S", re.S)
MOST_EXPANSIONS = 2000


class Rule(NamedTuple):
    """A text has #1 for an argument, and is expanded in its turn. A function's result is final.

    `takes` has a letter for each argument: m for {…}, o for […], s for a star, b for the body of
    an environment, and l for the start of limits, which is only looked at.
    """

    gives: str | Callable[..., str]
    takes: str = ""
    default: str = ""  # of an optional argument


Rules = Mapping[str, Rule]


def marker(position: int) -> str:
    return f"\ud800{position}\ud801"


def expanded(tex: str, rules: Rules) -> str:
    at = expansions = 0
    while found := COMMAND.search(tex, at):
        at = found.end()
        if (rule := rules.get(found[0].replace(" {", "{"))) is None:
            continue
        given, end = arguments(tex, found, rule.takes, rule.default)
        before = tex[: found.start()]
        if isinstance(rule.gives, str):
            tex, at = joined(before, _filled(rule.gives, given), tex[end:]), len(before)
            expansions += 1
        else:
            before = joined(before, rule.gives(*(expanded(each, rules) for each in given)))
            tex, at = joined(before, tex[end:]), len(before)
        if expansions > MOST_EXPANSIONS or (
            expansions and len(tex) > limits.FORMULA_CHARACTERS * 2
        ):
            raise refusal(f"{found[0]} expands without end", "Define it without using itself.")
    return tex


def _filled(body: str, given: list[str]) -> str:
    parts = re.split(r"(?<!\\)#([1-9#])", body)
    known = {"#": "#", **{str(at): each for at, each in enumerate(given, 1)}}
    return joined(*(known.get(p, f"#{p}") if at % 2 else p for at, p in enumerate(parts)))


def joined(*texts: str) -> str:
    """Keep a command's name apart from a letter that follows it."""
    tex = ""
    for text in texts:
        tex += " " * bool(text[:1].isalpha() and re.search(r"\\[A-Za-z]+\Z", tex[-40:])) + text
    return tex


def arguments(
    tex: str, command: re.Match[str], takes: str, default: str = ""
) -> tuple[list[str], int]:
    """Return the arguments that follow a command, and where they end."""
    given, at = [], command.end()
    for kind in takes:
        first = next((each for each in TOKEN.finditer(tex, at) if each[0][0] != "%"), None)
        mark = first[0] if first else ""
        if kind == "b":
            text, at = _until(tex, at, r"\end", command[0])
        elif first and kind + mark in ("m{", "o["):
            text, at = _until(tex, first.end(), "}" if kind == "m" else "]", command[0])
        elif first and (kind + mark == "s*" or (kind == "m" and mark not in "}&")):
            text, at = mark, first.end()
        elif kind == "l" and mark in ("_", "^", r"\limits", r"\nolimits"):
            text = mark
        elif kind == "m":
            raise refusal(f"{command[0]} lacks an argument", "Give it one, in braces.")
        else:
            text = default
        given.append(text)
    return given, at


def _until(tex: str, start: int, closer: str, command: str) -> tuple[str, int]:
    for token in outermost(tex, start, braces_only=closer != r"\end"):
        if token[0].partition("{")[0].strip() == closer:
            return tex[start : token.start()], token.end()
    raise refusal(f"{command} is never closed", f"Add its {closer}.")


def outermost(tex: str, start: int = 0, braces_only: bool = False) -> Iterator[re.Match[str]]:
    """Yield the tokens that are in no group or environment."""
    depth = 0
    for token in TOKEN.finditer(tex, start):
        mark = token[0]
        if depth == 0:
            yield token
        depth += (mark == "{") - (mark == "}")
        if not braces_only and mark[-1] == "}":
            depth += mark.startswith(r"\begin") - mark.startswith(r"\end")


def split(tex: str, separator: str) -> list[str]:
    """Return the rows or the cells of an environment's body."""
    cuts = [each for each in outermost(tex) if each[0] == separator]
    starts, ends = [0, *(each.end() for each in cuts)], [*(each.start() for each in cuts), len(tex)]
    return [tex[start:end] for start, end in zip(starts, ends, strict=True)]


def environment(name: str, body: str) -> str:
    return rf"\begin{{{name}}}{body}\end{{{name}}}"
