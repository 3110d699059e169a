"""The course in one picture: the documents' ranks under each score, in the order taught."""

from collections.abc import Mapping, Sequence

from figures.drawing.ranks import draw_ranks
from figures.examples.bm25 import bm25
from figures.examples.tf_idf.running import running
from figures.examples.vector_space.cosine import cosines
from site_tools import Figure, Ranking, Results, example


@example
def journey() -> Results:
    run = running()
    places = {
        "Overlap": run["overlap_ranking"],
        "TF-IDF": run["ranking"],
        "Cosine": cosines()["weighted"]["ranking"],
        "BM25": bm25()["ranking"],
    }
    return {"figure": rank_chart(places, run["wanted"])}


def rank_chart(places: Mapping[str, Ranking], wanted: Sequence[str]) -> Figure:
    return Figure(
        "rank-journey",
        caption="How the course's main scores rank the documents, in the order that it teaches "
        "them. Solid lines are the documents that the reader wants.",
        alt="Lines that follow the documents' ranks. From best to worst, overlap gives "
        "{{ running.overlap_ranking }}; TF-IDF gives {{ running.ranking }}; the cosine of "
        "TF-IDF vectors gives {{ cosine.weighted.ranking }}; BM25 gives {{ bm25.ranking }}.",
        draw=draw_ranks,
        data={"places": places, "wanted": wanted},
        size=(4.8, 2.0),
        public=True,
    )
