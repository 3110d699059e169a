"""The headings and tables that several articles share, with each other and with the homework."""

from collections.abc import Mapping

from site_tools import Prose, Real, Results, Table, ordinal, rank, written_out

DF, IDF = Prose(r"$\mathrm{df}_t$"), Prose(r"$\mathrm{idf}_t$")
TF, LOG_TF = Prose(r"$\mathrm{tf}$"), Prose(r"$1 + \log_{10} \mathrm{tf}$")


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
