"""The running example ranked by cosine, on raw counts and on TF-IDF weights."""

from figures.drawing.bars import draw_scores
from figures.examples.tables import cosine_table
from figures.examples.tf_idf.running import running
from figures.examples.tf_idf.textbook_exercise import textbook
from figures.ranking import cosine
from figures.scoring import cosine_steps, transposed, vector_lengths, weighted
from site_tools import Figure, Results, example


@example(name="cosine")
def cosines() -> Results:
    run = running()
    found = on_counts(run) | on_weights(run) | practice(run)
    return found | {"bars": score_bars(run, found)}


def on_counts(run: Results) -> Results:
    steps = cosine_steps(run["query"], run["vectors"])
    caption = "Cosines with *{{ running.query_text }}*, on raw counts."
    return {"raw": steps, "raw_table": cosine_table("running-cosine", caption, steps, 0)}


def on_weights(run: Results) -> Results:
    steps = cosine_steps(weighted(run["query"], run["idf"]), transposed(run["weights"]))
    caption = "Cosines with *{{ running.query_text }}*, with TF-IDF weights on both sides."
    table = cosine_table("running-cosine-tfidf", caption, steps, 4)
    return {"weighted": steps, "weighted_table": table}


def practice(run: Results) -> Results:
    """A document as the query, documents of a single word, and the textbook's vectors."""
    liked = (run["wanted"] or run["documents"])[0]
    return {
        "like_first": cosine_steps(run["vectors"][liked], run["vectors"]),
        "alone": {term: cosine(run["query"], {term: 1}) for term in run["terms"]},
        "textbook_lengths": vector_lengths(textbook()["vectors"]),
    }


def score_bars(run: Results, found: Results) -> Figure:
    panels = {
        "Sum of TF-IDF": run["scores"],
        "Cosine of counts": found["raw"]["scores"],
        "Cosine of TF-IDF": found["weighted"]["scores"],
    }
    return Figure(
        "cosine-bars",
        caption="Idf alone (left), the cosine alone (middle) and both together (right). Solid "
        "bars are the documents that the reader wants.",
        alt="Three bar charts. The sum of TF-IDF weights orders the documents "
        "{{ running.ranking }}; the cosine of counts, {{ cosine.raw.ranking }}; the cosine of "
        "TF-IDF weights, {{ cosine.weighted.ranking }}.",
        draw=draw_scores,
        data={"panels": panels, "wanted": run["wanted"]},
        size=(7.6, 2.7),
        public=True,
    )
