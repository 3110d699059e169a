"""The running example ranked by cosine, on raw counts and on TF-IDF weights."""

from collections.abc import Mapping

from figures.plots import score_panels
from figures.ranking import Vector, cosine, dot, length
from figures.reuters import textbook
from figures.running import running, transposed
from site_tools import Figure, Prose, Results, Table, example, ordinal, rank


def compared(query: Vector, vectors: Mapping[str, Vector]) -> Results:
    scores = {name: cosine(query, vector) for name, vector in vectors.items()}
    return {
        "query": query,
        "query_length": length(query),
        "dots": {name: dot(query, vector) for name, vector in vectors.items()},
        "lengths": {name: length(vector) for name, vector in vectors.items()},
        "scores": scores,
        "ranking": rank(scores),
    }


def cosine_table(id: str, caption: str, found: Results, dot_digits: int) -> Table:
    symbols = (
        r"\mathbf{q} \cdot \mathbf{d}",
        r"\lVert \mathbf{q} \rVert",
        r"\lVert \mathbf{d} \rVert",
    )
    return Table(
        id,
        caption=caption,
        header=["Document", *(Prose(f"${each}$") for each in symbols), "Cosine", "Rank"],
        rows={
            name: [
                found["dots"][name],
                found["query_length"],
                found["lengths"][name],
                score,
                ordinal(found["ranking"].place[name]),
            ]
            for name, score in found["scores"].items()
        },
        digits=[None, dot_digits, 3, 3, 3, None],
    )


@example(name="cosine")
def cosines() -> Results:
    run = running()
    raw = compared(run["query"], run["vectors"])
    query_weights = {term: tf * run["idf"][term] for term, tf in run["query"].items()}
    weighted = compared(query_weights, transposed(run["weights"]))
    liked = (run["wanted"] or run["documents"])[0]

    return {
        "raw": raw,
        "weighted": weighted,
        "like_first": compared(run["vectors"][liked], run["vectors"]),
        "alone": {term: cosine(run["query"], {term: 1}) for term in run["terms"]},
        "textbook_lengths": {name: length(each) for name, each in textbook()["vectors"].items()},
        "raw_table": cosine_table(
            "running-cosine", "Cosines with *{{ running.query_text }}*, on raw counts.", raw, 0
        ),
        "weighted_table": cosine_table(
            "running-cosine-tfidf",
            "Cosines with *{{ running.query_text }}*, with TF-IDF weights on both sides.",
            weighted,
            4,
        ),
        "bars": Figure(
            "cosine-bars",
            caption="Idf alone (left), the cosine alone (middle) and both together (right). Solid "
            "bars are the documents that the reader wants.",
            alt="Three bar charts. The sum of TF-IDF weights orders the documents "
            "{{ running.ranking }}; the cosine of counts, {{ cosine.raw.ranking }}; the cosine of "
            "TF-IDF weights, {{ cosine.weighted.ranking }}.",
            draw=score_panels,
            data={
                "panels": {
                    "Sum of TF-IDF": run["scores"],
                    "Cosine of counts": raw["scores"],
                    "Cosine of TF-IDF": weighted["scores"],
                },
                "wanted": run["wanted"],
            },
            size=(7.6, 2.7),
            public=True,
        ),
    }
