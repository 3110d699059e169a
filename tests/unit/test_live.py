"""The `edit` and `answer` directives, and the tree that a page carries."""

import json

import pytest
from bs4 import BeautifulSoup

from site_tools.write.html.calculations import MOST_EXPLAINED
from tests.support import build, write_course

EXAMPLE = """
    from site_tools import Citation, Range, example, parameter, total

    @example
    def e():
        a = parameter("a", 2, editable=Range(0, 9))
        b = parameter("b", 3, editable=Range(0, 9))
        fixed = parameter("fixed", 1)
        return {
            "a": a,
            "twice": 2 * a,
            "fixed": fixed,
            "nothing": a / 0,
            "stuck": parameter("stuck", 1, editable=Range(0, 9, step=0)),
            "clash": parameter("a", 5, editable=Range(0, 9)),
            "cited": parameter("cited", 5, cite=Citation("nobody")),
            "ragged": {"x": {"p": a}, "y": {"q": b}},
            "crowd": dict.fromkeys(map(str, range(1001)), a),
        }
    """
MISTAKES = {
    "edit()": "edits nothing",
    "edit(e.twice)": "only an input with a Range",
    "edit(e.fixed)": "only an input with a Range",
    "edit(x='text')": "only an input with a Range",
    "edit(e.stuck)": "has no step",
    "edit(e.ragged)": "different columns",
    "edit(e.crowd)": "more than 1,000 fields",
    "edit(e.a, bars=e.twice)": "bars needs",
    "edit(e.a, bars={'x': 'text'})": "needs a number",
    "edit(e.a, bars={'x': e.nothing})": "undefined",
    "answer('text')": "needs a number",
    "answer(e.nothing)": "this answer is undefined",
    "answer(e.a | digits(2))": "only displays",
    "answer(e.a, digits=-1)": "not a number of decimals",
    "answer(e.a, slips=[e.twice])": "slips must pair",
}


def built(folder, example, page):
    return build(write_course(folder, {"figures/e.py": example, "docs/index.md": page}))


def tree_of(folder):
    page = BeautifulSoup((folder / "site/index.html").read_bytes(), "lxml")
    script = page.find(id="wk-tree")
    return script and json.loads(script.string)


def test_each_mistake_is_a_problem_at_its_line(tmp_path):
    problems = built(tmp_path, EXAMPLE, "".join(f"{{{{ {each} }}}}\n" for each in MISTAKES))
    assert [(each.file, each.line) for each in problems] == [
        ("docs/index.md", line) for line in range(1, len(MISTAKES) + 1)
    ]
    for problem, words in zip(problems, MISTAKES.values(), strict=True):
        assert words in problem.message


@pytest.mark.parametrize(
    ("page", "line", "words"),
    [("{{ e.a }} {{ e.clash }}", 14, "one edit would set both"), ("{{ e.cited }}", 15, "nobody")],
)
def test_a_bad_input_is_reported_where_it_is_set(tmp_path, page, line, words):
    [problem] = built(tmp_path, EXAMPLE, page)
    assert (problem.file, problem.line) == ("figures/e.py", line)
    assert words in problem.message


def test_a_page_carries_only_what_it_shows(tmp_path):
    assert built(tmp_path, EXAMPLE, "{{ e.twice }}") == []
    assert tree_of(tmp_path)["rows"] == [["constant", [], 2], ["input", [], 2], ["mul", [0, 1]]]
    assert built(tmp_path, EXAMPLE, "No numbers.") == []
    assert tree_of(tmp_path) is None


def test_huge_trees_are_cut_unless_they_can_be_edited(tmp_path):
    example = """
        from site_tools import Range, example, parameter, total

        @example
        def e():
            one, free = parameter("one", 1), parameter("free", 1, editable=Range(0, 9))
            wide = total([one] * 100_000)
            return {"wide": wide, "deep": sum([one] * 30_000), "free": sum([free] * 30_000)}
        """
    assert built(tmp_path, example, "{{ e.wide }} {{ e.deep }}") == []
    rows = tree_of(tmp_path)["rows"]
    assert rows[0] == ["sum", 100_000, 100_000]
    assert len(rows) <= MOST_EXPLAINED + 2
    assert built(tmp_path, example, "{{ e.free }}") == []
    assert sum(row[0] == "add" for row in tree_of(tmp_path)["rows"]) == 30_000


@pytest.mark.parametrize(
    ("ranked", "rows"), [(True, ["x 2 second", "y 4 first"]), (False, ["x 2", "y 4"])]
)
def test_bars_are_ranked_unless_they_do_not_compete(tmp_path, ranked, rows):
    call = f"edit(e.a, bars={{'x': e.a, 'y': e.twice}}, digits=0, ranked={ranked})"
    assert built(tmp_path, EXAMPLE, f"{{{{ {call} }}}}") == []
    page = BeautifulSoup((tmp_path / "site/index.html").read_bytes(), "lxml")
    assert [row.get_text(" ") for row in page.select(".wk-bars tr")] == rows
    assert len(page.select(".wk-leads")) == ranked
