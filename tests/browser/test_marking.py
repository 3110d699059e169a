"""Whatever cannot follow an edit is marked, and nothing else is."""

import pytest

from tests.support import build, write_course

FILES = {
    "figures/e.py": """
        from statistics import NormalDist
        from site_tools import *

        SCALE = 100

        def draw(figure, y):
            figure.subplots().plot(y)

        def figure(id, y):
            return Figure(id, caption="F.", alt="F.", draw=draw, data={"y": y})

        @example
        def e():
            z = parameter("z", 1, editable=Range(0, 3))
            other = parameter("other", 1, editable=Range(0, 3))
            before = figure("before", [1, 2])
            p = NormalDist().cdf(z.value)
            same = z.value
            return {
                "z": z,
                "other": other,
                "twice": 2 * z * SCALE + sum([z, z]),
                "p": p,
                "mixed": other * same,
                "again": parameter("again", p),
                "text": f"p is {p:.1f}",
                "big": p > 0.5,
                "before": before,
                "after": figure("after", [0, p]),
                "follows": Table("follows", caption="T.", header="ab", rows={"z": z}),
                "plain": Table("plain", caption="T.", header="ab", rows={"p": p}),
                "words": Table("words", caption="T.", header="ab", rows={"p": f"{p:.2f}"}),
            }

        @example
        def later():
            return {"p": 1 - e()["p"]}

        @example
        def sorting():
            sizes = {name: parameter(name, 2, editable=Range(0, 9)) for name in "uv"}
            order = sorted(sizes, key=lambda name: -sizes[name].value)
            rows = {name: sizes[name] for name in order}
            return {"u": sizes["u"], "t": Table("sorted", caption="T.", header="ab", rows=rows)}
        """,
    "docs/index.md": """
        {{ edit(e.z, e.other, sorting.u) }}

        {% for id in ["before", "after", "follows", "plain", "words", "sorted"] %}
        {{ show(id) }}
        {% endfor %}

        - z {{ e.z }}
        - twice {{ e.twice }}
        - p $P = {{ e.p }}$
        - mixed {{ e.mixed }}
        - again {{ e.again }}
        - later {{ later.p }}
        - text {{ e.text }}
        - claim {{ claim("large", e.big) }}
        - upper {{ e.text | upper }}
        - choice {{ "high" if e.p > 0.5 else "low" }}
        - branch {% if e.big %}yes{% endif %}
        - steady {% if 1 < 2 %}yes{% endif %}
        """,
}


@pytest.fixture(scope="module")
def normal(tmp_path_factory, serve):
    folder = write_course(tmp_path_factory.mktemp("normal"), FILES)
    assert build(folder) == []
    return serve(folder / "site")


def marked(page):
    return page.locator(".wk-original").evaluate_all(
        "(all) => all.map((each) => each.id || each.closest('li').textContent.split(' ')[0])"
    )


@pytest.mark.parametrize(
    ("edit", "wanted"),
    [
        ("set.z=3", "after plain words p mixed again later text claim upper choice branch"),
        ("set.other=3", ""),
        ("set.u=1", "sorted"),
    ],
)
def test_what_was_made_from_a_plain_value_is_marked(visit, normal, edit, wanted):
    assert marked(visit(f"{normal}?{edit}")) == wanted.split()


def test_our_course_marks_what_shows_the_old_counts(visit, address):
    edit = "?set.running.car.d2=9"
    assert marked(visit(f"{address}bm25.html{edit}")) == ["bm25-bars", "bm25-sweeps"]
    assert "postings-accumulators" in marked(visit(f"{address}inverted-index.html{edit}"))
