"""The site holds only what it shows: markers are planted in data, and looked for in every byte."""

import gzip
import json
import random
import re
import zlib
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

from tests.exports.handouts import command
from tests.support import build, contents, write, write_course

HEAD = """
import csv
from site_tools import *

def draw(figure, marks):
    figure.subplots().hist([*getattr(marks, "values", lambda: marks)()], bins=[0, 5e7, 1e8])

@recorded
def measured():
    with open("figures/class.csv") as file:
        return {row["pupil"]: float(row["mark"]) for row in csv.DictReader(file)}

def marks():
    return {}

@sheet("quiz.md")
def quiz(draw):
    found = marks()
    return {"marks": found, "top": maximum(found.values()), "k": draw.number("k", Range(1, 9))}

@example
def e():
    found, bonus = marks(), parameter("bonus", 2, editable=Range(0, 9))
    mean = total(found.values()) / len(found)
    return {
        "marks": found,
        "list": [*found.values()],
        "bonus": bonus,
        "mean": mean,
        "lowest": min(found.values()),
        "ranking": rank(found),
        "doubled": {name: 2 * mark for name, mark in found.items()},
        "upper": {name.upper(): mark + 1 for name, mark in found.items()},
        "curved": total(mark * bonus for mark in found.values()),
        "fixed": total(mark * parameter("weight", 3) for mark in found.values()),
        "passed": count(mark > 50 * bonus for mark in found.values()),
        "table": Table("t", caption="T.", header=["Of", "Mean"], rows={"all": mean}),
        "by_name": Figure("f", caption="F.", alt="F.", draw=draw, data={"marks": found}),
        "bare": Figure("g", caption="G.", alt="G.", draw=draw, data={"marks": [*found.values()]}),
    }
"""
READERS = [
    'read_table("class.csv").column("mark")',
    '{k: float(v) for k, v in read_table("class.csv").column("mark").items()}',
    '{k: v.value for k, v in read_table("class.csv").column("mark").items()}',
    '{k: float(v) for k, v in read_table("class.csv").texts("mark").items()}',
    '{row[0]: float(row[1]) for row in [*csv.reader(open("figures/class.csv"))][1:]}',
    '__import__("pandas").read_csv("figures/class.csv", index_col=0).mark.to_dict()',
    "measured()",
    '{k: parameter(k, v.value) for k, v in read_table("class.csv").column("mark").items()}',
]
# None of them displays a label, or any mark but the lowest and the highest.
USES = [
    "{{ e.mean }}",
    "{{ e.lowest | digits(0) }}",
    "{{ e.marks | sum }}",
    "{{ e.marks | max }}",
    "{{ e.list | sum }}",
    "{{ e.doubled | sum }}",
    "{{ e.upper | sum }}",
    "{{ e.curved }}",
    "{{ e.fixed }}",
    "{{ e.passed }}",
    "{{ e.mean + e.bonus }}",
    "{{ e.ranking.place | max }}",
    "{{ e.list | sort | first }}",
    "${{ e.marks | min }} < {{ e.doubled | sum }}$",
    "{{ claim('Some passed', e.passed > 0) }}",
    "{{ claim('It varies', e.ranking.first != e.ranking.last) }}",
    "{{ edit(e.bonus, bars={'curved': e.curved, 'mean': e.mean}) }}",
    "{{ answer(e.marks | sum, slips={'too much': e.fixed}) }}",
]


def unpacked(data):
    """Yield a file's bytes, and whatever is compressed inside it."""
    yield data
    with suppress(OSError, EOFError):
        yield gzip.decompress(data)
    for stream in re.findall(rb"(?s)stream\n(.*?)endstream", data):
        with suppress(zlib.error):
            yield zlib.decompress(stream)


@pytest.mark.parametrize("seed", range(len(READERS)))
def test_no_marker_reaches_the_site_the_editions_or_the_sheets(tmp_path, seed):
    chance = random.Random(seed)
    names = ["Zq" + "".join(chance.choices("bcdfghjk", k=7)) for _ in range(chance.randint(5, 9))]
    marks = [chance.randrange(10**7, 10**8 // 2) + 0.25 for _ in names]
    rows = "".join(f"{name},{mark}\n" for name, mark in zip(names, marks, strict=True))
    uses = chance.sample(USES, len(USES) - chance.randrange(4))
    folder = write_course(
        tmp_path / "course",
        {
            "figures/class.csv": f"pupil,mark\n{rows}",
            "figures/e.py": HEAD.replace("return {}", f"return {READERS[seed]}"),
            "figures/quiz.md": "# Quiz\n\n{{ top }} {{ marks | min }} {{ answer(k * top) }}\n",
            "docs/index.md": "\n\n".join(uses[::2]) + "\n\n{{ show(e.table) }}{{ show(e.bare) }}",
            "docs/more.md": "\n\n".join(uses[1::2]) + "\n\n{{ show(e.by_name) }}",
        },
    )
    assert command("edition", "1", folder).exit_code == 0
    assert all(problem.warning for problem in build(folder))
    sheets = ("sheets", folder, "--count", 2, "--seed", seed, "--out", tmp_path / "sheets")
    assert command(*sheets).exit_code == 0
    assert command("export", folder, "--out", tmp_path / "exports").exit_code == 0

    hidden = sorted(marks)[1:-1]
    markers = [*names, *(str(int(each * times)) for each in hidden for times in (1, 2, 3))]
    markers += [str(int(each) + 1) for each in hidden]
    pattern = re.compile("|".join(markers).encode(), re.I)
    places = (
        folder / "site",
        folder / "figures/editions",
        tmp_path / "sheets",
        tmp_path / "exports",
    )
    files = {f"{place.name}/{k}": v for place in places for k, v in contents(place).items()}
    leaks = {
        name: found[0]
        for name, data in files.items()
        for each in unpacked(data)
        if (found := pattern.search(each.replace(b",", b"")) or pattern.search(each))
    }
    assert leaks == {}
    assert f"{sum(marks) / len(marks):,.1f}".encode()[:-2] in files["site/index.html"]


MARKS = "pupil,mark\nAda Quince,91\nBo Sloe,37\nCy Medlar,64\n"
EXAMPLE = """
    from site_tools import *

    def draw(figure, marks):
        figure.subplots().{plot}

    @example
    def e():
        marks = read_table("class.csv"{access}).column("mark"{column})
        bonus = parameter("bonus", 2, editable=Range(0, 9))
        return {{
            "marks": marks,
            "bonus": bonus,
            "mean": total(marks.values()) / len(marks),
            "ranking": rank(marks),
            "table": Table("t", caption="T.", header=["Pupil", "Mark"], rows=marks),
            "f": Figure("f", caption="F.", alt="F.", draw=draw, data={{"marks": marks}}{figure}),
        }}
    """


def built(folder, page, access="", column="", figure="", plot="hist([*marks.values()])", **more):
    code = EXAMPLE.format(access=access, column=column, figure=figure, plot=plot)
    files = {"figures/class.csv": MARKS, "figures/e.py": code, "docs/index.md": page}
    return build(write_course(folder, files | {f"docs/{k}.md": v for k, v in more.items()}))


def tree_of(folder):
    page = BeautifulSoup((folder / "site/index.html").read_bytes(), "lxml")
    return json.loads(page.find(id="wk-tree").string)


def test_a_closed_step_says_where_it_comes_from(tmp_path):
    assert built(tmp_path, "{{ e.mean }}") == []
    tree = tree_of(tmp_path)
    assert tree["rows"] == [["div", 2, 64]]
    assert tree["origins"] == {"0": "3 cells of class.csv, column mark"}


@pytest.mark.parametrize(
    "options",
    [
        {"access": ", public=True"},
        {"column": ", editable=Range(0, 100)"},
        {"t": "{{ show(e.table) }}"},
    ],
)
def test_a_step_opens_once_all_its_cells_are_published(tmp_path, options):
    assert built(tmp_path, "{{ e.mean }} {{ show(e.f) }}", **options) == []
    cells = [(each["row"], each["line"]) for each in tree_of(tmp_path)["inputs"].values()]
    assert cells == [("Ada Quince", 2), ("Bo Sloe", 3), ("Cy Medlar", 4)]
    data = json.loads((tmp_path / "site/figures/f.json").read_bytes())["data"]
    assert data == {"marks": {"Ada Quince": 91, "Bo Sloe": 37, "Cy Medlar": 64}}


def test_displayed_marks_do_not_publish_their_labels(tmp_path):
    assert built(tmp_path, "{{ e.marks | listed }}: {{ e.mean }}. {{ show(e.f) }}") == []
    tree = tree_of(tmp_path)
    assert [*tree["inputs"].values()] == [{"file": "figures/class.csv", "column": "mark"}] * 3
    assert tree["origins"] == {}
    assert not [name for name, data in contents(tmp_path / "site").items() if b"Sloe" in data]


def test_a_figure_offers_data_that_its_author_calls_public(tmp_path):
    for figure, offered in (("", False), (", public=True", True)):
        assert built(tmp_path, "{{ show(e.f) }}", figure=figure) == []
        assert ("data" in json.loads((tmp_path / "site/figures/f.json").read_bytes())) == offered
        assert (b"Data (JSON)" in (tmp_path / "site/index.html").read_bytes()) == offered


def test_an_edit_is_followed_only_with_what_is_published(tmp_path):
    [warning] = built(tmp_path, "{{ e.mean + e.bonus }}")
    assert warning.warning and "public=True" in warning.fix
    tree = tree_of(tmp_path)
    assert (tree["rows"], tree["behind"], tree["groups"]) == (
        [["add", 2, 66]],
        {"0": 0},
        [["bonus"]],
    )
    assert built(tmp_path, "{{ e.mean + e.bonus }} from {{ e.mean }}") == []
    assert ["add", [0, 1]] in tree_of(tmp_path)["rows"]
    assert built(tmp_path, "{{ 3 * e.mean + e.bonus }} from {{ e.mean }}") == []
    assert tree_of(tmp_path)["rows"][:3] == [["mul", 2, 192], ["input", [], 2], ["add", [0, 1]]]


@pytest.mark.parametrize(
    ("page", "options", "place"),
    [
        ("\nIt is {{ e.ranking.first }}.", {}, "docs/index.md:2"),
        ("{% for name in e.marks %}\n{{ name | upper }}{% endfor %}", {}, "docs/index.md:2"),
        ("\n${{ e.mean | working }}$", {}, "docs/index.md:2"),
        ("{{ show(e.table) }}", {}, "figures/e.py:15"),
        ("{{ show(e.f) }}", {"plot": "bar([*marks], marks.values())"}, "figures/e.py:16"),
        ("{{ show(e.f) }}", {"figure": ", public=True"}, "figures/e.py:16"),
        ("{{ e.mean }}", {"column": ", editable=Range(0, 100)"}, "figures/e.py:8"),
    ],
)
def test_a_private_file_is_never_given_away(tmp_path, page, options, place):
    problems = built(tmp_path, page.replace("\n", "x\n", 1), ", private=True", **options)
    assert problems and not (tmp_path / "site").exists()
    for problem in problems:
        assert f"{problem.file}:{problem.line}" == place and "private" in problem.message


def test_a_private_file_may_be_summed_up_and_drawn(tmp_path):
    assert (
        built(tmp_path, "{{ e.mean }} {{ e.marks | max }} {{ show(e.f) }}", ", private=True") == []
    )


def test_search_does_not_give_a_solution_away(tmp_path):
    page = (
        "# Home\n\n{% call exercise() %}\nQuestion\n\n{% call solution() %}\n## Working\n\n"
        "Greengage\n{% endcall %}\n{% endcall %}\n\nAfterwards\n"
    )
    assert build(write_course(tmp_path, {"docs/index.md": page})) == []
    index = (tmp_path / "site/search/search_index.json").read_text("utf-8")
    assert "Question" in index and "Afterwards" in index and "Greengage" not in index


def test_a_page_carries_a_limited_number_of_editable_inputs(tmp_path):
    code = """
        from site_tools import Range, example, read_table, total

        @example
        def e():
            return {"sum": total(read_table("x.csv").column("x", editable=Range(0, 9)).values())}
        """
    write_course(tmp_path, {"figures/e.py": code, "docs/index.md": "{{ e.sum }}"})
    for count, problems in ((5_000, 0), (5_001, 1)):
        write(tmp_path, {"figures/x.csv": "k,x\n" + "".join(f"r{at},1\n" for at in range(count))})
        found = build(tmp_path)
        assert len(found) == problems and all("the limit is 5,000" in p.message for p in found)
