"""The map of the concepts: where each stands, and the lines between them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from site_tools.document.site import Page
from site_tools.resolve.concepts import Concepts

COLUMNS = 3  # as many as fit on a phone
LANES = (0, -1, 1)  # side by side, for the lines that share the gap between two columns


class Spot(NamedTuple):
    row: int
    column: int


class Line(NamedTuple):
    """From a prerequisite down to a concept. It passes the rows between them in a gap."""

    start: Spot
    end: Spot
    gap: int  # the one to the left of this column
    lane: int


def layout(concepts: Concepts) -> dict[Page, Spot]:
    """Put each concept in a row below all its prerequisites, and as nearly under them as fits."""
    layers: dict[int, list[Page]] = defaultdict(list)
    for page, depth in concepts.depth.items():
        layers[depth].append(page)
    spots: dict[Page, Spot] = {}
    row = 0
    for _, layer in sorted(layers.items()):
        for start in range(0, len(layer), COLUMNS):
            pages = layer[start : start + COLUMNS]
            above = [[spots[each].column for each in concepts.requires[page]] for page in pages]
            for page, column in zip(pages, _nearest_columns(above), strict=True):
                spots[page] = Spot(row, column)
            row += 1
    return spots


def _nearest_columns(above: list[list[int]]) -> tuple[int, ...]:
    def distance(columns: tuple[int, ...]) -> int:
        pairs = zip(columns, above, strict=True)
        return sum((at - each) ** 2 for at, wanted in pairs for each in wanted or [COLUMNS // 2])

    return min(permutations(range(COLUMNS), len(above)), key=distance)


def lines(concepts: Concepts, spots: dict[Page, Spot]) -> Iterator[Line]:
    taken: Counter[int] = Counter()
    for page, end in spots.items():
        for start in (spots[each] for each in concepts.requires[page]):
            gap, lane = max(start.column, end.column), 0
            if end.row > start.row + 1:
                lane = LANES[taken[gap] % len(LANES)]
                taken[gap] += 1
            yield Line(start, end, gap, lane)


def drawn(concepts: Concepts) -> dict[str, object]:
    spots = layout(concepts)
    rows = 1 + max(spot.row for spot in spots.values())
    return {"spots": spots, "lines": lines(concepts, spots), "rows": rows, "columns": COLUMNS}
