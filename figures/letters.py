"""Four documents of one-letter words, small enough to index by hand."""

from collections.abc import Mapping, Sequence
from itertools import islice

from figures.indexing import build_index, phrase_starts, positions
from site_tools import Citation, Results, Table, example, parameter, read_table, total

LECTURES = Citation("dbis-lectures")
PRACTICE_QUERY, PRACTICE_PHRASE = ("a", "b"), ("c", "a")


def growth_table(documents: Mapping[str, Sequence[str]]) -> Table:
    terms = list(build_index(documents))
    rows = {}
    for read, name in enumerate(documents, 1):
        so_far = build_index(dict(islice(documents.items(), read)))
        rows[f"Doc {name}"] = [
            ", ".join(f"{each}:{tf}" for each, tf in so_far.get(term, {}).items()) or None
            for term in terms
        ]
    return Table(
        "letters-growth",
        caption="The lists after each document is read. A posting is written document:count.",
        header=["After", *terms],
        rows=rows,
    )


@example
def letters() -> Results:
    texts = read_table("data/letters.csv", columns=["document", "text"], public=True).texts("text")
    documents = {name: text.split() for name, text in texts.items()}
    index = build_index(documents)
    places = {t: {name: positions(t, documents[name]) for name in texts} for t in PRACTICE_PHRASE}

    return {
        "texts": texts,
        "index": index,  # by term, then by document, without the zeros
        "df": {term: len(postings) for term, postings in index.items()},
        "cf": {term: sum(postings.values()) for term, postings in index.items()},
        # The other way to store tf: a document's number, once for each occurrence.
        "repeated": {
            term: [name for name, tf in postings.items() for _ in range(tf)]
            for term, postings in index.items()
        },
        "practice": {
            name: total(parameter(f"{t} in Doc {name}", words.count(t)) for t in PRACTICE_QUERY)
            for name, words in documents.items()
        },
        "positions": places,
        "with_phrase": [
            name for name in texts if phrase_starts(*(row[name] for row in places.values()))
        ],
        "growth_table": growth_table(documents),
        "table": Table(
            "letters-postings",
            caption="Postings of the letter documents: each term's count in the documents that "
            "contain it. Where there is a dash, nothing is stored.",
            header=["Term", *(f"Doc {name}" for name in texts)],
            rows={term: [postings.get(name) for name in texts] for term, postings in index.items()},
            cite=LECTURES,
        ),
    }
