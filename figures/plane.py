"""Documents of two terms, whose vectors can be drawn: distance, dot product and cosine."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from figures.plots import BLUE, GREY, ORANGE
from figures.ranking import cosine, dot, length, normalised
from figures.running import transposed
from site_tools import Figure, Results, Table, example, rank, read_table

Arrows = Mapping[str, Sequence[float]]


def draw_arrows(axes: Any, arrows: Arrows) -> None:
    for name, end in arrows.items():
        colour = ORANGE if name == "query" else BLUE
        style = {"arrowstyle": "-|>", "color": colour, "lw": 1.6, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", end, (0, 0), arrowprops=style, annotation_clip=False)


def label_ends(axes: Any, arrows: Arrows, offset: tuple[int, int], side: str) -> None:
    """Arrows that end at one point share a label."""
    ends: dict[tuple[float, float], list[str]] = {}
    for name, (x, y) in arrows.items():
        ends.setdefault((round(x, 9), round(y, 9)), []).append("q" if name == "query" else name)
    for end, names in ends.items():
        label = ", ".join(names)
        axes.annotate(label, end, offset, textcoords="offset points", ha=side, weight="bold")


def draw_plane(figure: Any, terms: Sequence[str], counts: Arrows, units: Arrows) -> None:
    left, right = figure.subplots(1, 2, width_ratios=(1.35, 1))
    width, height = (1.12 * max(1, *each) for each in zip(*counts.values(), strict=True))
    draw_arrows(left, counts)
    # The query's arrow is too short for a label, so its direction is drawn on and labelled.
    far = [1.25 * min(width, height) * each for each in units["query"]]
    left.plot([0, far[0]], [0, far[1]], ":", color=ORANGE, linewidth=1.2)
    ends = {name: end for name, end in counts.items() if name != "query"} | {"direction of q": far}
    # Steep arrows are labelled on their left, so that no label lies on a longer arrow.
    label_ends(left, {name: (x, y) for name, (x, y) in ends.items() if y > x}, (-4, 3), "right")
    label_ends(left, {name: (x, y) for name, (x, y) in ends.items() if y <= x}, (4, 2), "left")
    left.set(title="Counts", xlim=(0, width), ylim=(0, height))
    quarter = [math.radians(degrees) for degrees in range(91)]
    right.plot([*map(math.cos, quarter)], [*map(math.sin, quarter)], color=GREY, linewidth=0.7)
    draw_arrows(right, units)
    label_ends(right, units, (4, 3), "left")
    right.set(title="Scaled to length 1", xlim=(0, 1.15), ylim=(0, 1.05))
    right.set(xticks=(0, 0.5, 1), yticks=(0, 0.5, 1))
    for axes in (left, right):
        axes.set(xlabel=terms[0], ylabel=terms[1], aspect="equal")


@example
def plane() -> Results:
    data = read_table("data/plane.csv", columns=["term", "query"], public=True)
    vectors = transposed(data.numbers(whole=True, minimum=0))
    units = {name: normalised(vector) for name, vector in vectors.items()}
    query = vectors["query"]
    documents = {name: vector for name, vector in vectors.items() if name != "query"}
    lengths = {name: length(vector) for name, vector in vectors.items()}
    distances = {
        name: length({term: vector[term] - query[term] for term in query})
        for name, vector in documents.items()
    }
    dots = {name: dot(query, vector) for name, vector in documents.items()}
    cosines = {name: cosine(query, vector) for name, vector in documents.items()}

    return {
        "terms": data.labels,
        "vectors": vectors,
        "lengths": lengths,
        "units": units,
        "distances": distances,
        "dots": dots,
        "cosines": cosines,
        "nearest": rank({name: -distance for name, distance in distances.items()}).first,
        "by_dot": rank(dots),
        "by_cosine": rank(cosines),
        "table": Table(
            "plane-measures",
            caption="Three ways to compare each document with the query. A good match has a small "
            "distance, a large dot product or a large cosine.",
            header=["Document", *data.labels, "Distance", "Dot product", "Cosine"],
            rows={
                name: [*vector.values(), distances[name], dots[name], cosines[name]]
                for name, vector in documents.items()
            },
            digits=[None, *[0] * len(query), 3, 0, 3],
        ),
        "figure": Figure(
            "plane-vectors",
            caption="The documents and the query q as arrows (left), and the same arrows scaled "
            "to length 1 (right). The dotted line continues the query's short arrow.",
            alt="Arrows from the origin of a plane whose axes are {{ plane.terms | listed }}. "
            "Scaled to length 1, they all end on a quarter circle. From the nearest in direction "
            "to the query to the furthest, they are {{ plane.by_cosine }}.",
            draw=draw_plane,
            data={
                "terms": data.labels,
                "counts": {name: vector.values() for name, vector in vectors.items()},
                "units": {name: vector.values() for name, vector in units.items()},
            },
            size=(7.2, 3.3),
            public=True,
        ),
    }
