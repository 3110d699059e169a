"""Adding up postings, where the commonest word of the query decides the result."""

from figures.examples.citations import LECTURES
from figures.ranking import Vector
from figures.scoring import Matrix, totals, transposed
from site_tools import Citation, Results, Table, example, rank, read_table


@example
def freiburg() -> Results:
    data = read_table("data/freiburg.csv", columns=["term"], cite=Citation(LECTURES), public=True)
    counts = data.numbers(whole=True, minimum=0)
    sums = totals(transposed(counts))
    found = {"query_text": " ".join(counts), "counts": counts, "sums": sums, "ranking": rank(sums)}
    return found | {"table": sum_table(counts, sums)}


def sum_table(counts: Matrix, sums: Vector) -> Table:
    return Table(
        "postings-sum",
        caption="Term frequencies for the query *{{ freiburg.query_text }}*, and their sums.",
        header=["Term", *(f"Doc {name}" for name in sums)],
        rows=[*([term, *row.values()] for term, row in counts.items()), ["Sum", *sums.values()]],
        totals=1,
    )
