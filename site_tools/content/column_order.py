"""Which of a row's keys goes under which heading. Cells move only on certain evidence."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from site_tools.content.conversion.frames import is_counting
from site_tools.content.conversion.labels import label_text
from site_tools.core.problems import refusal

Evidence = Callable[[str, str], bool]
WORD = re.compile(r"(?<!\w)[-−]?\d+(?:\.\d+)*(?![^\W_])|[^\W_]+")
UNIT = re.compile(r"\s+[(\[].*[)\]]$")
SYNONYMS = {
    word: words.split()[0]
    for words in (
        "mean average avg",
        "std sd stdev stddev deviation",
        "sem se stderr",
        "min minimum lowest smallest least low lower",
        "max maximum highest largest greatest high upper",
        "count n size number",
        "sum total",
    )
    for word in words.split()
}


@lru_cache(maxsize=4096)
def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def _spellings(heading: str) -> set[str]:
    return {"".join(_words(each)) for each in (heading, UNIT.sub("", heading))} - {""}


def _is_same(key: str, heading: str) -> bool:
    """As "mass" is to "Mass (kg)", and "d1" to "$d_1$"."""
    return "".join(_words(key)) in _spellings(heading)


def _starts(key: str, heading: str) -> bool:
    words = _words(key)
    return bool(words) and _words(heading)[: len(words)] == words


def _mentions(key: str, heading: str) -> bool:
    words = " ".join(_words(key))
    is_within = len(words) > 1 and f" {words} " in f" {' '.join(_words(heading))} "
    return is_within or key == heading or _is_same(key, heading) or _starts(key, heading)


def _mentioning(keys: list[str], headings: Sequence[str]) -> list[list[int]]:
    """Return the headings that mention each key, without trying every pair."""
    having: dict[str, set[int]] = defaultdict(set)
    for at, heading in enumerate(headings):
        for text in (heading, *_words(heading), *_spellings(heading)):
            having[text].add(at)

    def likely(key: str) -> list[int]:
        rarest = min((having[word] for word in _words(key)), key=len, default=set())
        return sorted(rarest | having[key] | having["".join(_words(key))])

    return [[at for at in likely(key) if _mentions(key, headings[at])] for key in keys]


def _resembling(keys: list[str], headings: Sequence[str]) -> list[set[int]]:
    """Return the headings that may mean each key, as "Temperature" does temp, and "SD" std."""
    having: dict[str, set[int]] = defaultdict(set)
    starting: dict[str, set[int]] = defaultdict(set)
    for at, heading in enumerate(headings):
        words = _words(UNIT.sub("", heading))
        for word in (*words, "".join(each[0] for each in words if len(words) > 1)):
            having[SYNONYMS.get(word, word)].add(at)
            for start in _starts_of(word):
                starting[start].add(at)

    def meaning(word: str) -> set[int]:
        if word not in SYNONYMS and (len(word) < 2 or not word.isalpha()):
            return set()
        return starting[word].union(
            having[SYNONYMS.get(word, word)], *(having[each] for each in _starts_of(word))
        )

    shared = set(_words(keys[0])).intersection(*map(_words, keys))
    telling = ([meaning(word) for word in _words(key) if word not in shared] for key in keys)
    return [set.intersection(*each) if each else set() for each in telling]


def _starts_of(word: str) -> list[str]:
    return [word[:end] for end in range(3, min(len(word), 20))] if word.isalpha() else []


def column_order(labels: Sequence[Any], headings: Sequence[str], table: str) -> list[int]:
    """Return, for each heading, the position of the key that goes under it."""
    keys, given = [*map(label_text, labels)], list(range(len(labels)))
    if len(keys) != len(headings) or keys == list(headings):
        return given
    if is_counting(labels) and set(keys) != set(headings):  # positions, and not names
        return given
    mentioning = _mentioning(keys, headings)

    def matching(fits: Evidence, known: dict[int, int]) -> dict[int, int]:
        taken = set(known.values())
        free = ((key, to) for key in given if key not in known for to in mentioning[key])
        return known | _one_to_one(
            [(key, to) for key, to in free if to not in taken and fits(keys[key], headings[to])]
        )

    same = matching(_is_same, matching(str.__eq__, {}))
    matched = matching(_starts, same)
    moved = {key: to for key, to in matched.items() if key != to}
    # "price" starts "Price with tax", but it may as well be meant for "Net price".
    doubtful = [key for key in moved if key in mentioning[key]]
    sure = [key for key in moved if key in same and key not in doubtful]
    is_exchange = set(moved) == set(moved.values()) and len(doubtful) < len(moved)
    order = given
    if len(same) == len(keys) or is_exchange or (sure and len(keys) - len(matched) <= 1):
        others = (key for key in given if key not in matched)
        under = {to: key for key, to in matched.items()}
        order = [under[at] if at in under else next(others) for at in given]
    _check([keys[at] for at in order], [mentioning[at] for at in order], headings, table)
    # A resemblance moves no cell, but it can put the order in doubt.
    like = _resembling(keys, headings)
    _check(
        [keys[at] for at in order],
        [sorted(like[at].union(mentioning[at])) for at in order],
        headings,
        table,
    )
    return order


def _one_to_one(pairs: list[tuple[int, int]]) -> dict[int, int]:
    of_key, of_heading = Counter(key for key, _ in pairs), Counter(to for _, to in pairs)
    return {key: to for key, to in pairs if of_key[key] == of_heading[to] == 1}


def _check(
    keys: list[str], mentioning: list[list[int]], headings: Sequence[str], table: str
) -> None:
    """Refuse an order in which a heading speaks of another key rather than of its own."""
    fits = [at in each for at, each in enumerate(mentioning)]
    for at, key in enumerate(keys):
        for heading in (headings[to] for to in mentioning[at] if not fits[to]):
            is_exactly = _words(key) == _words(heading) and not _is_same(key, headings[at])
            if is_exactly or not fits[at]:
                raise refusal(
                    f"table '{table}' would put '{key}' under '{headings[at]}', though it has "
                    f"the heading '{heading}'",
                    "Name the keys as the headings are named, or give each row as a list.",
                )
