"""Which of a row's keys goes under which heading. Cells move only on certain evidence."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from site_tools.content.conversion.frames import is_counting
from site_tools.content.conversion.labels import label_text
from site_tools.core.problems import refusal

Evidence = Callable[[str, str], bool]
WORD = re.compile(r"(?<!\w)[-−]?\d+(?:\.\d+)*(?![^\W_])|[^\W_]+")
UNIT = re.compile(r"\s+[(\[].*[)\]]$")


@lru_cache(maxsize=4096)
def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def _is_same(key: str, heading: str) -> bool:
    """As "mass" is to "Mass (kg)", and "d1" to "$d_1$"."""
    joined = "".join(_words(key))
    return bool(joined) and any(
        joined == "".join(_words(each)) for each in (heading, UNIT.sub("", heading))
    )


def _starts(key: str, heading: str) -> bool:
    words = _words(key)
    return bool(words) and _words(heading)[: len(words)] == words


def _mentions(key: str, heading: str) -> bool:
    words = " ".join(_words(key))
    is_within = len(words) > 1 and f" {words} " in f" {' '.join(_words(heading))} "
    return is_within or key == heading or _is_same(key, heading) or _starts(key, heading)


def column_order(labels: Sequence[Any], headings: Sequence[str], table: str) -> list[int]:
    """Return, for each heading, the position of the key that goes under it."""
    keys, given = [*map(label_text, labels)], list(range(len(labels)))
    if len(keys) != len(headings) or keys == list(headings):
        return given
    if is_counting(labels) and set(keys) != set(headings):  # positions, and not names
        return given
    same = _matched(keys, headings, (str.__eq__, _is_same), {})
    matched = _matched(keys, headings, (_starts,), same)
    moved = {key: to for key, to in matched.items() if key != to}
    # "price" starts "Price with tax", but it may as well be meant for "Net price".
    doubtful = [key for key in moved if _mentions(keys[key], headings[key])]
    sure = [key for key in moved if key in same and key not in doubtful]
    is_exchange = set(moved) == set(moved.values()) and len(doubtful) < len(moved)
    order = given
    if len(same) == len(keys) or is_exchange or (sure and len(keys) - len(matched) <= 1):
        others = (key for key in given if key not in matched)
        under = {to: key for key, to in matched.items()}
        order = [under[at] if at in under else next(others) for at in given]
    _check([keys[at] for at in order], headings, table)
    return order


def _matched(
    keys: list[str], headings: Sequence[str], evidence: Sequence[Evidence], known: dict[int, int]
) -> dict[int, int]:
    """Add the heading of each key that fits one alone, which no other key fits."""
    found = dict(known)
    for fits in evidence:
        free = sorted(set(range(len(headings))) - set(found.values()))
        pairs = [
            (at, to)
            for at, key in enumerate(keys)
            for to in (() if at in found else free)
            if fits(key, headings[to])
        ]
        of_key, of_heading = Counter(at for at, _ in pairs), Counter(to for _, to in pairs)
        found |= {at: to for at, to in pairs if of_key[at] == of_heading[to] == 1}
    return found


def _check(keys: list[str], headings: Sequence[str], table: str) -> None:
    """Refuse an order in which a heading speaks of another key rather than of its own."""
    fitting = [_mentions(*pair) for pair in zip(keys, headings, strict=True)]
    unexplained = [heading for heading, fits in zip(headings, fitting, strict=True) if not fits]
    for key, own, fits in zip(keys, headings, fitting, strict=True):
        for heading in unexplained:
            is_exactly = _words(key) == _words(heading) and not _is_same(key, own)
            if _mentions(key, heading) and (is_exactly or not fits):
                raise refusal(
                    f"table '{table}' would put '{key}' under '{own}', though it has "
                    f"the heading '{heading}'",
                    "Name the keys as the headings are named, or give each row as a list.",
                )
