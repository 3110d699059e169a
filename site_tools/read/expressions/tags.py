"""Expressions and statements, prepared for Jinja's parser."""

import re

from site_tools.document.segments import Segment
from site_tools.read.scanner import STRING

OPENERS = ("if", "for", "call", "macro", "filter", "with")
OWN = ("true", "false", "none", "loop")  # names that Jinja lets nothing set
NOTHING = "{% set _ = 0\n%}"


def delimiters(segment: Segment) -> tuple[str, str]:
    return ("{{", "}}") if segment.kind == "expression" else ("{%", "%}")


def code_in(segment: Segment) -> str:
    """A backslash in a string is TeX's, unless it escapes a quote."""
    return STRING.sub(
        lambda found: re.sub(r"""(\\["'])|\\\\?""", lambda mark: mark[1] or mark[0] * 2, found[0]),
        segment.body,
    )


def without_statement_lines(segments: list[Segment]) -> list[Segment]:
    """Drop the line of a statement that stands alone, and the space that its hyphens ask for."""
    trimmed = list(segments)
    for at, segment in enumerate(segments):
        if segment.kind != "statement":
            continue
        before, after = (
            segments[near].text if 0 <= near < len(segments) else "\n" for near in (at - 1, at + 1)
        )
        alone = before.rstrip(" \t").endswith("\n") and after.lstrip(" \t").startswith("\n")
        if at and segments[at - 1].kind == "prose":
            text = trimmed[at - 1].text
            text = text.rstrip() if segment.text[2] == "-" else text.rstrip(" \t" * alone)
            trimmed[at - 1] = trimmed[at - 1]._replace(text=text)
        if at + 1 < len(segments) and segments[at + 1].kind == "prose":
            text = after.partition("\n")[2] if alone else after
            trimmed[at + 1] = trimmed[at + 1]._replace(
                text=text.lstrip() if segment.text[-3] == "-" else text
            )
    return trimmed


def _is_open(keyword: str, blocks: list[str]) -> bool:
    return keyword in (blocks[blocks.index("maths") :] if "maths" in blocks else blocks)


def unpaired(steps: list[Segment]) -> dict[int, tuple[str, str, str]]:
    """Return by position each statement with no partner: its stand-in, a message and a fix."""
    found: dict[int, tuple[str, str, str]] = {}
    opened: list[tuple[str, list[int]]] = []  # each block's keyword, and the tags that it has

    def abandon(keyword: str, first: int, *branches: int) -> None:
        body = steps[first].body
        bound = {"for": body.partition(" in ")[0], "if": "", "filter": ""}.get(keyword, body)
        names = re.findall(r"(?<![\w.\"'])[^\W\d]\w*", bound if keyword != "call" else "")[1:]
        tag = "".join(f"{{% set {name} = _broken %}}" for name in names if name.lower() not in OWN)
        fix = f"End it with {{% end{keyword} %}}."
        found[first] = f"{tag}{NOTHING}", "Unexpected end of template: it is never closed", fix
        found.update(dict.fromkeys(branches, (NOTHING, "", "")))

    for at, step in enumerate(steps):
        keyword = re.findall(r"\w+", step.body)[0] if step.kind == "statement" else ""
        if step.kind == "maths":  # it is a step at both its ends, and no block may cross those
            keyword = "endmaths" if any(each == "maths" for each, _ in opened) else "maths"
        closes = keyword.removeprefix("end") if keyword.startswith("end") else ""
        if keyword in (*OPENERS, "maths") or (keyword == "set" and "=" not in step.body):
            opened.append((keyword, [at]))
        elif keyword in ("elif", "else") and opened and opened[-1][0] in ("if", "for"):
            opened[-1][1].append(at)
        elif _is_open(closes, [each for each, _ in opened]):
            while (block := opened.pop())[0] != closes:
                abandon(block[0], *block[1])
        elif closes or keyword in ("elif", "else"):
            found[at] = NOTHING, "no block is open that it could belong to", "Delete it."
    for keyword, tags in opened:
        abandon(keyword, *tags)
    return found
