"""Three novels compared with each other by three of their words, as in IIR §6.3.1."""

from figures.ranking import dot, length, normalised
from figures.reuters import IIR
from figures.running import transposed
from site_tools import Citation, Results, Table, digits, example, read_table


@example
def novels() -> Results:
    data = read_table(
        "data/novels.csv", columns=["term"], cite=Citation(IIR, "§6.3.1"), public=True
    )
    counts = data.numbers(whole=True, minimum=0)
    vectors = transposed(counts)
    lengths = {name: length(vector) for name, vector in vectors.items()}
    unit_vectors = {name: normalised(vector) for name, vector in vectors.items()}
    units = transposed(unit_vectors)

    return {
        "counts": counts,
        "lengths": lengths,
        "units": units,
        "cosines": {
            name: {other: dot(unit, unit_vectors[other]) for other in vectors if other != name}
            for name, unit in unit_vectors.items()
        },
        "table": Table(
            "novels-vectors",
            caption="Counts of {{ novels.counts | length | words }} words in "
            "{{ novels.lengths | length | words }} novels, and the same vectors at length 1.",
            groups=[("", 1), ("Counts", len(vectors)), ("Unit vectors", len(vectors))],
            header=["Term", *vectors, *vectors],
            rows={t: [*map(digits, row.values()), *units[t].values()] for t, row in counts.items()},
            digits=3,
        ),
    }
