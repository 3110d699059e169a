"""Put the edges of claims and exercises where they do not disturb the Markdown between them."""

import re

from site_tools.read.placeholders import PLACEHOLDER, Edge, Placed

ITEM = r"[ \t>]*+(?:[-*+]|\d++[.)]) ++"
STARTS_ITEM, HAS_ITEM = re.compile(rf"\s*?{ITEM}"), re.compile(f"^{ITEM}", re.M)
BLOCKS = re.compile(r"\n\s*\n|^\s*(?:(?:[-*+|>]|#+|\d+\.|!!!|\?\?\?\+?)\s|```|~~~)", re.M)
# The end of a fence, a table's row or an attribute list, after which a line can take no more
FULL_LINE = re.compile(r"(?:```|~~~|[|}])\Z")
NEARBY = 2_000  # characters that are looked at to tell whether an edge is in a list


def arranged(text: str, parts: Placed) -> str:
    levels: list[list[str]] = [[]]  # for each open Edge, its placeholder and the text since
    start = 0
    for found in PLACEHOLDER.finditer(text):
        edge = parts[found[0]]
        if not isinstance(edge, Edge):
            continue
        levels[-1].append(text[start : found.start()])
        start = found.end()
        if edge.opens:
            levels.append([found[0]])
        elif len(levels) > 1:
            opening, *inside = levels.pop()
            before, after = "".join(levels[-1][-3:])[-NEARBY:], text[start : start + NEARBY]
            body = "".join(inside)
            in_list = not edge.block and _is_in_list(before, body, after)
            levels[-1].append(_wrapped(opening, body, found[0], edge.block, in_list))
    return "".join(each for level in levels for each in level) + text[start:]


def _is_in_list(before: str, body: str, after: str) -> bool:
    """Whether the body is some of a list's items, or starts inside one."""
    last_paragraph = re.split(r"\n\s*\n", before.rstrip("\n"))[-1]
    continues = STARTS_ITEM.match(body) or before.rpartition("\n")[2]
    return bool(
        (HAS_ITEM.search(last_paragraph) and continues)
        or (HAS_ITEM.search(body) and STARTS_ITEM.match(after))
    )


def _wrapped(opening: str, body: str, closing: str, is_block: bool, in_list: bool) -> str:
    core = body.strip()
    before = body[: len(body) - len(body.lstrip())]
    after = body[len(before) + len(core) :]
    gap = "\n\n" + before.rpartition("\n")[2]
    if in_list:  # a paragraph of their own would end the list
        marker = item[0] if (item := STARTS_ITEM.match(core)) else ""
        end = gap if FULL_LINE.search(core) else ""
        return f"{before}{marker}{opening}{core[len(marker) :]}{end}{closing}{after}"
    apart = is_block or BLOCKS.search(core)
    return before + (gap if apart else "").join((opening, core, closing)) + after
