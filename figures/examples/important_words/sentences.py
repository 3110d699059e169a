"""Four invented sentences: a collection small enough to find keywords in by hand."""

import math
from collections import Counter

from figures.examples.tables import DF, IDF
from figures.ranking import Vector, idf, relative_tf
from figures.scoring import weighted
from figures.search_engine import document_frequencies
from figures.words import tokens
from site_tools import Real, Results, Table, example, parameter, rank, total

SENTENCES = [
    "The bees fill the hive, and the hive hums.",
    "The keeper lifts the lid of the hive and teh keeper smiles.",  # the typing error is meant
    "The bees find the clover and the thyme.",
    "The rain soaks the clover.",
]


@example
def sentences() -> Results:
    counted = count_first()
    return {"first": SENTENCES[0]} | counted | weigh(**counted)


def count_first() -> Results:
    bags = [Counter(tokens(sentence)) for sentence in SENTENCES]
    frequencies = document_frequencies(bags)
    n = parameter("number of sentences", len(bags))
    counts = {word: parameter(f"count of {word}", tf) for word, tf in bags[0].items()}
    df = {word: parameter(f"sentences with {word}", frequencies[word]) for word in counts}
    return {"n": n, "size": total(counts.values()), "counts": counts, "df": df}


def weigh(n: Real, size: Real, counts: Vector, df: Vector) -> Results:
    tf = {word: relative_tf(counts[word], size) for word in counts}
    idfs = {word: idf(df[word], n, math.e) for word in counts}
    weights = weighted(tf, idfs)
    ranking = rank(weights)
    table = Table(
        "sentence-keywords",
        caption="The words of the first sentence, weighed by hand. It has "
        "{{ sentences.size | words }} tokens, and $N = {{ sentences.n }}$.",
        header=["Word", "Count", "Count / length", DF, IDF, "Weight"],
        rows={word: [each[word] for each in (counts, tf, df, idfs, weights)] for word in ranking},
        digits=[None, 0, 3, 0, 3, 3],
    )
    return {"weights": weights, "ranking": ranking, "table": table}
