"""IIR's Example 6.4: one document out of a million, scored by nnc.btn."""

from figures.ranking import dot, length, smart
from figures.reuters import IIR
from site_tools import Citation, Prose, Results, Table, example, parameter, read_table, rounded


@example
def million() -> Results:
    source = Citation(IIR, "Example 6.4")
    n = parameter("documents in Example 6.4", 1_000_000, cite=source)
    data = read_table(
        "data/million.csv", columns=["term", "df", "tf", "query"], cite=source, public=True
    )
    df = data.column("df", whole=True, minimum=1, maximum=n)
    tf, asked = (data.column(name, whole=True, minimum=0) for name in ("tf", "query"))
    query, document = smart(asked, df, n, "btn"), smart(tf, df, n, "nnc")

    return {
        "n": n,
        "query": query,
        "query_text": " ".join(term for term in asked if asked[term]),
        "length": length(tf),
        "document": document,
        "score": dot(query, document),
        "rounded_score": dot(query, {term: rounded(document[term], 2) for term in document}),
        "table": Table(
            "million-example",
            caption="One document scored by nnc.btn, where $N = {{ million.n }}$.",
            groups=[("", 2), ("Query: btn", 2), ("Document: nnc", 2), ("", 1)],
            header=["Term", Prose(r"$\mathrm{df}_t$"), "tf", "Weight", "tf", "Unit", "Product"],
            rows={
                t: [df[t], asked[t], query[t], tf[t], document[t], query[t] * document[t]]
                for t in df
            },
            digits=[None, 0, 0, 3, 0, 3, 3],
        ),
    }
