"""Put the edges of claims and exercises where they do not disturb the Markdown between them."""

import re

from site_tools.read.placeholders import PLACEHOLDER, Edge, Placed

ITEM = r"[ \t>]*+(?:[-*+]|\d++[.)]) ++"
STARTS_ITEM, HAS_ITEM = re.compile(rf"\s*?{ITEM}"), re.compile(f"^{ITEM}", re.M)
BLOCKS = re.compile(r"\n\s*\n|^\s*(?:(?:[-*+|>]|#+|\d+\.|!!!|\?\?\?\+?)\s|```|~~~)", re.M)
FENCE_END = re.compile(r"^([ \t>]*+)(?:`{3,}+|~{3,}+)\Z", re.M)
ATTRIBUTES = re.compile(r"\n[ \t>]*+\{:?[ \t]*+(?:[.#]|[\w-]++=).*\}\Z")  # of the block above
RULE = re.compile(r"\n(?=.*\|)[ \t>|:]*+-[-|: \t]*+$", re.M)  # under a table's header
ROW_END = re.compile(rf"(?:(?<!\\)\|[ \t]*+)?(?:{RULE.pattern})?\Z")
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
            core = body.strip()
            head, _, tail = body.partition(core) if core else (body, "", "")
            around = before + head, tail + after
            if not edge.block and _is_among_bars(core, *around) and _has_rule(text, start, body):
                core = _in_cells(opening, core, found[0], *around)
            elif not edge.block and _is_in_list(before, body, after):
                core = _in_items(opening, core, found[0])
            else:
                apart = edge.block or BLOCKS.search(core)
                gap = "\n\n" + head.rpartition("\n")[2] if apart else ""
                core = gap.join((opening, core, found[0]))
            levels[-1].append(head + core + tail)
    return "".join(each for level in levels for each in level) + text[start:]


def _is_in_list(before: str, body: str, after: str) -> bool:
    """Whether the body is some of a list's items, or starts inside one."""
    last_paragraph = re.split(r"\n\s*\n", before.rstrip("\n"))[-1]
    continues = STARTS_ITEM.match(body) or before.rpartition("\n")[2]
    return bool(
        (HAS_ITEM.search(last_paragraph) and continues)
        or (HAS_ITEM.search(body) and STARTS_ITEM.match(after))
    )


def _in_items(opening: str, core: str, closing: str) -> str:
    """A paragraph of their own would end the list."""
    start = item.end() if (item := STARTS_ITEM.match(core)) else 0
    if fence := FENCE_END.search(core):  # whose line can take no more
        closing = f"\n{fence[1].rstrip()}\n{fence[1]}{closing}"
    end = attributes.start() if (attributes := ATTRIBUTES.search(core)) else len(core)
    return f"{core[:start]}{opening}{core[start:end]}{closing}{core[end:]}"


def _is_among_bars(core: str, before: str, after: str) -> bool:
    """Whether it starts or ends with what may be rows of a table that goes on outside it."""
    first, last = core.partition("\n")[0], core.rpartition("\n")[2]
    above, _, left = before.rpartition("\n")
    right, _, below = after.partition("\n")
    return ("|" in first and "|" in above.rpartition("\n")[2] + left) or (
        "|" in last and "|" in right + below.partition("\n")[0]
    )


def _has_rule(text: str, end: int, body: str) -> bool:
    """Whether there is a table in the paragraphs that a body touches."""
    start = max(0, text.rfind("\n\n", 0, max(0, end - len(body))))
    stop = text.find("\n\n", end)
    return bool(RULE.search(text, start, len(text) if stop < 0 else stop))


def _in_cells(opening: str, core: str, closing: str, before: str, after: str) -> str:
    """Outside a row's outer bars, an edge would be another cell."""
    start = int(core.startswith("|") and not before.rpartition("\n")[2].strip(" \t>"))
    row_end = None if after.partition("\n")[0].strip() else ROW_END.search(core, start)
    end = row_end.start() if row_end else len(core)
    return f"{core[:start]}{opening}{core[start:end]}{closing}{core[end:]}"
