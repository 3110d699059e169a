"""Adding up postings, where the commonest word of the query decides the result."""

from figures.letters import LECTURES
from figures.running import transposed
from site_tools import Results, Table, example, rank, read_table, total


@example
def freiburg() -> Results:
    data = read_table("data/freiburg.csv", columns=["term"], cite=LECTURES, public=True)
    counts = data.numbers(whole=True, minimum=0)
    sums = {name: total(vector.values()) for name, vector in transposed(counts).items()}

    return {
        "query_text": " ".join(counts),
        "counts": counts,  # by term, then by document
        "sums": sums,
        "ranking": rank(sums),
        "table": Table(
            "postings-sum",
            caption="Term frequencies for the query *{{ freiburg.query_text }}*, and their sums.",
            header=["Term", *(f"Doc {name}" for name in sums)],
            rows=[
                *([term, *row.values()] for term, row in counts.items()),
                ["Sum", *sums.values()],
            ],
            totals=1,
        ),
    }
