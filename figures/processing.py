"""From sentences to counts: tokens, case, stop words and plurals, one step at a time."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from typing import Any

from figures.plots import BLUE
from figures.running import running
from site_tools import Figure, Real, Results, Table, Truth, every, example, rank, read_table

STEPS = {
    "split": "Split at spaces",
    "tokens": "Letters only",
    "lower": "Lower case",
    "stopped": "Stop words out",
    "folded": "Plurals folded",
}
TRACED = "d3"  # the row of sentences.csv that is followed word by word
WATCHED = "car"  # the term whose counts are followed step by step
PRACTICE = "Cars, CARS and a car's rates: which Car is best for the business?"


def tokenise(text: str) -> list[str]:
    """A token is a run of letters."""
    return re.findall(r"[^\W\d_]+", text)


def fold_plural(word: str) -> str:
    plural = len(word) > 3 and word.endswith("s") and not word.endswith("ss")
    return word[:-1] if plural else word


def stages(text: str, stop_words: Container[str]) -> dict[str, list[str]]:
    """What is left of a text after each step."""
    tokens = tokenise(text)
    lower = [token.lower() for token in tokens]
    stopped = [word for word in lower if word not in stop_words]
    folded = [fold_plural(word) for word in stopped]
    return dict(zip(STEPS, (text.split(), tokens, lower, stopped, folded), strict=True))


def same_counts(*matrices: Mapping[str, Mapping[str, Real]]) -> Truth:
    ours, theirs = ({(t, d): row[d] for t, row in each.items() for d in row} for each in matrices)
    return every(ours.get(cell, 0) == theirs.get(cell, 0) for cell in ours | theirs)


def draw_sizes(figure: Any, panels: Mapping[str, Mapping[str, int]]) -> None:
    row = figure.subplots(1, len(panels), sharey=True)
    for axes, (title, sizes) in zip(row, panels.items(), strict=True):
        axes.bar_label(axes.barh(list(sizes), list(sizes.values()), 0.6, color=BLUE), padding=3)
        axes.set(title=title, xticks=[], xmargin=0.12)
        axes.spines["bottom"].set_visible(False)
    row[0].invert_yaxis()


def word_forms() -> Results:
    import snowballstemmer

    porter = snowballstemmer.stemmer("porter")
    lemmas = read_table("data/word-forms.csv", columns=["word", "lemma"], public=True).texts(
        "lemma"
    )
    folded = {word: fold_plural(word) for word in lemmas}
    stems = {word: porter.stemWord(word) for word in lemmas}
    return {
        "plural_rule": folded,
        "stems": stems,
        "forms_table": Table(
            "word-forms",
            caption="Three ways to bring the forms of a word together.",
            header=["Word", "Our plural rule", "Porter stem", "Lemma"],
            rows={word: [folded[word], stems[word], lemmas[word]] for word in lemmas},
        ),
    }


@example
def processing() -> Results:
    texts = read_table("data/sentences.csv", columns=["document", "text"], public=True).texts(
        "text"
    )
    stop_words = read_table("data/stop-words.csv", columns=["word"], public=True).labels
    query_text = texts.pop("query", "")
    query = stages(query_text, stop_words)
    practice = stages(PRACTICE, stop_words)
    staged = {name: stages(text, stop_words) for name, text in texts.items()}

    bags = {step: {name: Counter(staged[name][step]) for name in texts} for step in STEPS}
    pooled = {step: sum(bags[step].values(), Counter[str]()) for step in STEPS}
    tokens = {step: pooled[step].total() for step in STEPS}
    distinct = {step: len(pooled[step]) for step in STEPS}
    watched = {step: {name: bag[WATCHED] for name, bag in bags[step].items()} for step in STEPS}
    overlap = {
        step: {name: sum(bag[t] for t in set(query[step])) for name, bag in bags[step].items()}
        for step in STEPS
    }
    counts = {
        term: {name: bag[term] for name, bag in bags["folded"].items()}
        for term in sorted(pooled["folded"])
    }

    return {
        "texts": texts,
        "query_text": query_text,
        "query": query,  # its words after each step
        "words": staged,  # by document, then by step
        "stop_words": sorted(stop_words),
        "tokens": tokens,
        "distinct": distinct,
        "watched": watched,
        "overlap": overlap,
        "ranking": rank(overlap["folded"]),
        "escapes": {w: fold_plural(w) for w in stop_words if fold_plural(w) not in stop_words},
        "practice": {
            "text": PRACTICE,
            "words": practice,
            "counts": {step: words.count(WATCHED) for step, words in practice.items()},
        },
        "counts": counts,
        "same_as_running": same_counts(counts, running()["counts"]),
        "trace_table": Table(
            "processing-trace",
            caption=f"The words of {TRACED}, step by step. A dash marks a word that is dropped.",
            header=list(STEPS.values()),
            rows=[
                [" ".join(left) or None for left in stages(piece, stop_words).values()]
                for piece in texts.get(TRACED, "").split()
            ],
        ),
        "count_table": Table(
            "processing-counts",
            caption="The terms that are left, counted in each document.",
            header=["Term", *texts],
            rows=counts,
        ),
        "step_table": Table(
            "processing-steps",
            caption=f"How each step moves the count of *{WATCHED}*, and the number of matches "
            "with the query *{{ processing.query_text }}*, which goes through the same steps.",
            groups=[("", 1), (f"Count of “{WATCHED}”", len(texts)), ("Matches", len(texts))],
            header=["After", *texts, *texts],
            rows={STEPS[s]: [*watched[s].values(), *overlap[s].values()] for s in STEPS},
        ),
        **word_forms(),
        "sizes": Figure(
            "processing-sizes",
            caption="The size of the collection after each step, from top to bottom.",
            alt="Two bar charts. Over the steps, the number of words goes "
            "{{ processing.tokens | join(', ') }}, and the number of different words goes "
            "{{ processing.distinct | join(', ') }}.",
            draw=draw_sizes,
            data={
                "panels": {
                    title: {STEPS[step]: size for step, size in sizes.items()}
                    for title, sizes in (("Words in all", tokens), ("Different words", distinct))
                }
            },
            size=(6.6, 2.4),
            public=True,
        ),
    }
