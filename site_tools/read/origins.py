"""Trace a text that other plugins have changed back to the lines of its file."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import chain, groupby

from site_tools.document.segments import Segment

Origins = tuple[int, ...]  # for each line of a text, a line of its file


def origins_of(text: str, source: str, first_line: int) -> Origins:
    """New words count as those that they replace, such as the tag that includes them."""
    (old, old_lines), (new, new_lines) = _words(source), _words(text)
    known = dict(zip(new_lines, old_lines, strict=False))
    if old and old != new:
        changes = SequenceMatcher(None, old, new).get_opcodes()
        # Where a line has both kinds, a word that was kept comes last, and so decides.
        known = {
            new_lines[at]: old_lines[min(start + (at - first) * (kind == "equal"), len(old) - 1)]
            for kind, start, _, first, end in sorted(changes, key=lambda each: each[0] == "equal")
            for at in range(first, end)
        }
    origins = [-1]
    for line in range(text.count("\n") + 1):
        origins.append(known.get(line, origins[-1] + 1))
    return tuple(first_line + each for each in origins[1:])


def _words(text: str) -> tuple[list[str], list[int]]:
    """Return the words, and the line of each."""
    lines = [each.split() for each in text.split("\n")]
    return [*chain(*lines)], [at for at, words in enumerate(lines) for _ in words]


def at_origins(segments: Iterable[Segment], origins: Origins) -> Iterator[Segment]:
    """Move segments whose lines count from 0. Prose is cut wherever its origin jumps."""
    for segment in segments:
        if segment.kind != "prose":
            yield segment._replace(line=origins[segment.line])
            continue
        *whole, last = segment.text.split("\n")
        lines = enumerate(filter(None, [*(f"{each}\n" for each in whole), last]), segment.line)
        for _, run in groupby(lines, lambda each: origins[each[0]] - each[0]):
            numbers, texts = zip(*run, strict=True)
            yield Segment("prose", "".join(texts), origins[numbers[0]])
