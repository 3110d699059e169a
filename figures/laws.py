"""Zipf's law and Heaps' law, measured on the books."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, pairwise
from statistics import linear_regression
from typing import Any

from figures.books import books, cut, read_books
from figures.index import invert
from figures.plots import BLUE, ORANGE
from figures.words import tokens
from site_tools import (
    Figure,
    Prose,
    Real,
    Results,
    Table,
    digits,
    example,
    maximum,
    percent,
    recorded,
)

STEPS = 40
LISTED = 10
FIRST_TOKENS = 1_000  # before that, nearly every word is new and Heaps' law has not set in
COMMON = 1_000  # the ranks searched for a word that comes in bursts

Points = Sequence[Sequence[float]]


def power_law(factor: Real, exponent: Real, x: Real) -> Real:
    result: Real = factor * x**exponent
    return result


def spaced(low: int, high: int) -> list[int]:
    """Whole numbers from low to high, evenly spaced on a logarithmic axis."""
    return sorted({round(low * (high / low) ** (step / STEPS)) for step in range(STEPS + 1)})


def fitted(points: Points) -> dict[str, float]:
    """Fit a power law, as the least-squares line through the logarithms."""
    line = linear_regression(*([math.log(x) for x in axis] for axis in zip(*points, strict=True)))
    return {"factor": math.exp(line.intercept), "exponent": line.slope}


def zipf_points(words: Sequence[str]) -> Points:
    """Rank and collection frequency."""
    counts = sorted(Counter(words).values(), reverse=True)
    return [[rank, counts[rank - 1]] for rank in spaced(1, len(counts))]


def heaps_points(words: Sequence[str]) -> Points:
    """Tokens read and terms seen."""
    stops = spaced(max(1, min(FIRST_TOKENS, len(words) // 10)), len(words))
    seen: set[str] = set()
    points = []
    for start, stop in pairwise([0, *stops]):
        seen.update(words[start:stop])
        points.append([stop, len(seen)])
    return points


def unlike_neighbours(pieces: Sequence[Counter[str]], cf: Counter[str]) -> dict[str, Any]:
    """Of the words that are next to each other in frequency, the two least alike in df."""
    index = invert(pieces)
    places = {word: list(index.get(word, {})) for word, _ in cf.most_common(COMMON)}
    pairs = (sorted(pair, key=lambda word: len(places[word])) for pair in pairwise(places))
    bursty, even = min(pairs, key=lambda pair: len(places[pair[0]]) / (len(places[pair[1]]) or 1))
    return {
        kind: {"word": word, "cf": cf[word], "df": len(places[word]), "pieces": places[word]}
        for kind, word in (("bursty", bursty), ("even", even))
    }


@recorded
def measure() -> dict[str, Any]:
    texts = read_books()
    each = {title: tokens(text) for title, text in texts.items()}
    words = list(chain.from_iterable(each.values()))
    cf = Counter(words)
    pieces = [piece for text in texts.values() for piece in cut(text)]
    zipf, heaps = zipf_points(words), heaps_points(words)
    return {
        "terms": len(cf),
        "once": list(cf.values()).count(1),
        "cf": dict(cf.most_common(LISTED)),
        "zipf": {"points": zipf, **fitted(zipf)},
        "heaps": {"points": heaps, **fitted(heaps)},
        "slopes": {title: fitted(zipf_points(own))["exponent"] for title, own in each.items()},
        "growth": {title: fitted(heaps_points(own)) for title, own in each.items()},
        "pieces": len(pieces),
        # From the pieces, which leave out the end of each book, so that cf and df agree.
        **unlike_neighbours(pieces, Counter(chain.from_iterable(p.elements() for p in pieces))),
    }


def draw_law(
    figure: Any, points: Points, factor: float, exponent: float, across: str, up: str
) -> None:
    linear, logarithmic = figure.subplots(1, 2)
    xs, ys = zip(*points, strict=True)
    linear.plot(xs, ys, "o-", color=BLUE, markersize=3, linewidth=1)
    linear.set(title="Linear scales", xlabel=across, ylabel=up)
    linear.locator_params(nbins=4)
    for axis in (linear.xaxis, linear.yaxis):
        axis.set_major_formatter("{x:,.10g}")
    logarithmic.plot(xs, ys, "o", color=BLUE, markersize=3, label="Counted")
    line = [power_law(factor, exponent, x) for x in xs]
    label = f"Line of slope {digits(exponent, 2).text}"
    logarithmic.plot(xs, line, "--", color=ORANGE, label=label, zorder=1)
    logarithmic.set(title="Logarithmic scales", xlabel=across, xscale="log", yscale="log")
    logarithmic.legend(loc="lower left" if exponent < 0 else "lower right", fontsize="small")


def draw_bursts(figure: Any, places: Mapping[str, Sequence[int]], pieces: int) -> None:
    axes = figure.subplots()
    for row, (found, colour) in enumerate(zip(places.values(), (ORANGE, BLUE), strict=True)):
        axes.vlines(found, row - 0.35, row + 0.35, color=colour, linewidth=0.8)
    axes.set(xlim=(-1, pieces), ylim=(1.6, -0.6), xlabel="Piece")
    axes.set_yticks(range(len(places)), list(places))
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)


@example
def laws() -> Results:
    shelf, found = books(), measure()
    cf, zipf, heaps = found["cf"], found["zipf"], found["heaps"]
    most = next(iter(cf.values()))
    ratios = [rank * count / most for rank, count in enumerate(cf.values(), 1)]
    pair = [found["bursty"], found["even"]]
    return {
        **found,
        "words": list(cf),
        "counts": list(cf.values()),
        "last_predicted": most / len(cf),
        "fiftieth": most / 50,
        "worst_ratio": maximum(*ratios, *(1 / ratio for ratio in ratios)),
        "repeats": {kind: found[kind]["cf"] / found[kind]["df"] for kind in ("bursty", "even")},
        "top_share": sum(cf.values()) / shelf["tokens"],
        "once_share": found["once"] / found["terms"],
        "once_token_share": found["once"] / shelf["tokens"],
        "predicted": power_law(heaps["factor"], heaps["exponent"], shelf["tokens"]),
        "doubling": 2 ** heaps["exponent"],
        "exponents": [each["exponent"] for each in found["growth"].values()],
        "top_table": Table(
            "zipf-top",
            caption="The most frequent words of the books, and what Zipf's law predicts from the "
            "count of the first.",
            header=["Word", Prose("Rank $i$"), Prose(r"$\mathrm{cf}_i$"), "Predicted", "Share"],
            rows={
                word: [rank, count, most / rank, percent(count / shelf["tokens"], 1)]
                for rank, (word, count) in enumerate(cf.items(), 1)
            },
            digits=0,
        ),
        "book_table": Table(
            "book-laws",
            caption="Both laws, fitted to each book by itself.",
            groups=[("", 3), ("Zipf", 1), ("Heaps", 2)],
            header=["Book", "Tokens", "Terms", "Slope", Prose("$k$"), Prose("$b$")],
            rows={
                title: [
                    size["tokens"],
                    size["terms"],
                    found["slopes"][title],
                    found["growth"][title]["factor"],
                    found["growth"][title]["exponent"],
                ]
                for title, size in shelf["sizes"].items()
            },
            digits=[None, 0, 0, 2, 1, 2],
        ),
        "zipf_figure": Figure(
            "zipf-plot",
            caption="How often a word occurs against its rank, in the books together. The dashed "
            "line is fitted to the points shown, which are evenly spaced in the right panel.",
            alt="Two plots of collection frequency against rank, from {{ laws.counts[0] }} at rank "
            "1 down to rank {{ laws.terms }}. On logarithmic scales, the fitted line has the slope "
            "{{ laws.zipf.exponent | digits(2) }}.",
            draw=draw_law,
            data={**zipf, "across": "Rank", "up": "Collection frequency"},
            size=(7.2, 3.2),
            public=True,
        ),
        "heaps_figure": Figure(
            "heaps-plot",
            caption="The vocabulary as the books are read one after another. The dashed line is "
            "fitted to the points shown.",
            alt="Two plots of terms seen against tokens read, rising to {{ laws.terms }} terms in "
            "{{ books.tokens }} tokens. On logarithmic scales, the fitted line has the slope "
            "{{ laws.heaps.exponent | digits(2) }}.",
            draw=draw_law,
            data={**heaps, "across": "Tokens read", "up": "Terms seen"},
            size=(7.2, 3.2),
            public=True,
        ),
        "burst_figure": Figure(
            "word-bursts",
            caption="Where two words occur in the books. A stroke marks a piece that contains the "
            "word.",
            alt="Two rows of strokes along {{ laws.pieces }} pieces: {{ laws.bursty.df }} for "
            "{{ laws.bursty.word }} and {{ laws.even.df }} for {{ laws.even.word }}.",
            draw=draw_bursts,
            data={
                "places": {each["word"]: each["pieces"] for each in pair},
                "pieces": found["pieces"],
            },
            size=(7.2, 1.7),
            public=True,
        ),
    }
