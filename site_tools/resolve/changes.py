"""How an Exhibit differs from its frozen self. Another machine's rounding is no change."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from site_tools.compute.drawing.drawings import Drawings
from site_tools.content.exhibits import Exhibit, Figure
from site_tools.content.notation import ABOUT
from site_tools.core.problems import ProblemError, shortened
from site_tools.core.rounding import reproduces
from site_tools.document.editions import Frozen, Snapshot

Label = tuple[str, int]  # a row's or a column's text, and which of those with that text it is


def changes(frozen: Frozen, new: Snapshot, exhibit: Exhibit, drawings: Drawings) -> Iterator[str]:
    """Describe each difference in a line."""
    old = frozen.snapshot
    if old.kind != new.kind:
        yield f"kind: {old.kind} → {new.kind}"
        return
    for name in ("caption", "alt", "credit", "totals", "size"):
        if (before := getattr(old, name)) != (after := getattr(new, name)):
            yield f"{name}: {_quoted(before)} → {_quoted(after)}"
    if not isinstance(exhibit, Figure):
        yield from _table(old, new)
    elif old.data is None and old.fingerprint != new.fingerprint:
        yield "the data, which the edition does not hold"
    elif in_data := list(_data(old.data or new.data, new.data, "data")):
        yield from in_data
    elif _is_redrawn(drawings, frozen, exhibit):
        yield "the data is the same, and " * bool(exhibit.data) + "it is drawn differently"


def _is_redrawn(drawings: Drawings, frozen: Frozen, figure: Figure) -> bool:
    """Another matplotlib gives other bytes from the same code, and that is no change."""
    if frozen.drawing and frozen.drawing == drawings.code(figure):
        return False
    try:
        return drawings.as_on_page(figure).file != frozen.svg
    except ProblemError:
        return True


def _same(old: Any, new: Any) -> bool:
    numbers = type(old) in (int, float) and type(new) in (int, float)
    return reproduces(old, new) if numbers else type(old) is type(new) and old == new


def _terms(cell: str) -> str:
    """Whether a working needs its ≈ follows from its terms and value, which are compared."""
    return cell.removeprefix(ABOUT)


def _quoted(value: Any) -> str:
    return shortened(json.dumps(value, ensure_ascii=False), 300)


def _labels(texts: Iterable[str]) -> dict[Label, int]:
    seen: Counter[str] = Counter()
    positions = {}
    for position, text in enumerate(texts):
        seen[text] += 1
        positions[text, seen[text]] = position
    return positions


def _named(label: Any) -> str:
    text, occurrence = label if isinstance(label, tuple) else (label, 1)
    return f"{text} ({occurrence})" if occurrence > 1 else text or '""'


def _members(old: dict[Any, Any], new: dict[Any, Any], noun: str) -> Iterator[str]:
    yield from (f"{noun} {_named(label)}: removed" for label in old if label not in new)
    yield from (f"{noun} {_named(label)}: added" for label in new if label not in old)
    if [label for label in old if label in new] != [label for label in new if label in old]:
        yield f"{noun}s: reordered"


def _table(old: Snapshot, new: Snapshot) -> Iterator[str]:
    """Match cells by their labels, so that one new row does not change all those below it."""
    if (old.headings, old.displayed, old.rows) == (new.headings, new.displayed, new.rows):
        return
    old_columns, new_columns = _labels(old.headings), _labels(new.headings)
    old_rows, new_rows = (_labels(row[0] for row in each.displayed) for each in (old, new))
    yield from _members(old_columns, new_columns, "column")
    yield from _members(old_rows, new_rows, "row")
    for row in filter(old_rows.__contains__, new_rows):
        for column in filter(old_columns.__contains__, new_columns):
            i, j, k, m = old_rows[row], old_columns[column], new_rows[row], new_columns[column]
            place = f"row {_named(row)}, column {_named(column)}"
            if _terms(old.displayed[i][j]) != _terms(new.displayed[k][m]):
                yield f"{place}: {old.displayed[i][j]} → {new.displayed[k][m]}"
            elif not _same(old.rows[i][j], new.rows[k][m]):
                yield f"{place}: {old.rows[i][j]} → {new.rows[k][m]} (displayed as before)"


def _data(old: Any, new: Any, name: str) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _members(old, new, f"{name} key")
        for key in filter(old.__contains__, new):
            yield from _data(old[key], new[key], f"{name}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from _data(*pair, f"{name}.{at}")
    elif not _same(old, new):
        yield f"{name}: {_quoted(old)} → {_quoted(new)}"
