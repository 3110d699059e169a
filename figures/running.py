"""The running example: its counts, and their overlap and TF-IDF scores."""

from collections.abc import Mapping

from figures.plots import score_panels
from figures.ranking import document_frequency, idf, score
from site_tools import (
    Figure,
    Prose,
    Range,
    Real,
    Results,
    Table,
    example,
    ordinal,
    parameter,
    phrase,
    rank,
    read_table,
    total,
    where,
    written_out,
)

WANTED = ("d1", "d3")  # the documents that the reader is looking for


def transposed(matrix: Mapping[str, Mapping[str, Real]]) -> dict[str, dict[str, Real]]:
    """Turn term → document → value into document → term → value, or back."""
    columns = next(iter(matrix.values()))
    return {column: {row: matrix[row][column] for row in matrix} for column in columns}


def score_table(id: str, caption: str, scores: Mapping[str, Real], digits: int) -> Table:
    places = rank(scores).place
    return Table(
        id,
        caption=caption,
        header=["Document", "Sum", "Score", "Rank"],
        rows={
            name: [written_out(each), each, ordinal(places[name])] for name, each in scores.items()
        },
        digits=digits,
    )


@example
def running() -> Results:
    data = read_table("data/running.csv", columns=["term", "query"], public=True)
    documents = [column for column in data.columns if column != "query"]
    counts = data.numbers(documents, whole=True, minimum=0, editable=Range(0, 20))
    query = data.column("query", whole=True, minimum=0, editable=Range(0, 1))
    n = parameter("number of documents", len(documents))
    wanted = [document for document in WANTED if document in documents]
    asked = phrase(where(query[term] > 0, term, "") for term in query)

    vectors = transposed(counts)
    df = {term: document_frequency(row.values()) for term, row in counts.items()}
    idfs = {term: idf(df[term], n) for term in counts}
    weights = {term: {d: tf * idfs[term] for d, tf in row.items()} for term, row in counts.items()}
    overlap = {document: score(query, vector) for document, vector in vectors.items()}
    scores = {document: score(query, vector) for document, vector in transposed(weights).items()}

    return {
        "documents": documents,
        "terms": data.labels,
        "wanted": wanted,
        "n": n,
        "counts": counts,  # by term, then by document
        "vectors": vectors,  # the same, by document first
        "query": query,
        "query_text": where(total(query.values()) > 0, asked, "an empty query"),
        "lengths": {document: total(vector.values()) for document, vector in vectors.items()},
        "df": df,
        "cf": {term: total(row.values()) for term, row in counts.items()},
        "idf": idfs,
        "weights": weights,
        "overlap": overlap,
        "overlap_ranking": rank(overlap),
        "scores": scores,
        "ranking": rank(scores),
        "count_table": Table(
            "running-counts",
            caption="The term-document matrix of the running example, with the query beside it.",
            header=["Term", *documents, "Query"],
            rows={term: [*row.values(), query[term]] for term, row in counts.items()},
        ),
        "overlap_table": score_table(
            "running-overlap",
            "Overlap scores for *{{ running.query_text }}*: the counts of its terms, added up.",
            overlap,
            digits=0,
        ),
        "idf_table": Table(
            "running-idf",
            caption="Document frequency and idf of each term, where $N = {{ running.n }}$.",
            header=[
                "Term",
                Prose(r"$\mathrm{df}_t$"),
                Prose(r"$N/\mathrm{df}_t$"),
                Prose(r"$\mathrm{idf}_t$"),
            ],
            rows={
                term: [df[term], where(df[term] > 0, n / df[term], "undefined"), idfs[term]]
                for term in counts
            },
            digits=[None, 0, 3, 3],
        ),
        "weight_table": Table(
            "running-tfidf",
            caption="TF-IDF weights: each count times its term's unrounded idf.",
            header=["Term", *documents],
            rows=weights,
            digits=3,
        ),
        "score_table": score_table(
            "running-scores",
            "TF-IDF scores for *{{ running.query_text }}*: the weights of its terms, added up.",
            scores,
            digits=3,
        ),
        "score_bars": Figure(
            "score-bars",
            caption="The documents scored by overlap (left) and by TF-IDF (right). Solid bars are "
            "the ones that the reader wants; hatched bars are the others.",
            alt="Two bar charts. From best to worst, overlap orders the documents "
            "{{ running.overlap_ranking }}, and TF-IDF orders them {{ running.ranking }}.",
            draw=score_panels,
            data={"panels": {"Overlap": overlap, "TF-IDF": scores}, "wanted": wanted},
            size=(7.2, 2.9),
            public=True,
        ),
    }
