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
from tests.support import build, contents, workings, write, write_course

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
        "names": sorted(found),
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
    "TYPED",
    "dict(zip(NAMES, NUMBERS))",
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


def class_list(chance, reader):
    """Return names and marks, and the files from which a reader gets them."""
    names = ["Zq" + "".join(chance.choices("bcdfghjk", k=7)) for _ in range(chance.randint(5, 9))]
    marks = [chance.randrange(10**7, 10**8 // 2) + 0.25 for _ in names]
    pairs = dict(zip(names, marks, strict=True))
    typed = {"TYPED": pairs, "NAMES": names, "NUMBERS": marks}
    code = HEAD.replace("return {}", f"return {reader}")
    code += "".join(f"{name} = {value}\n" for name, value in typed.items() if name in reader)
    rows = "".join(f"{name},{mark}\n" for name, mark in pairs.items())
    quiz = "# Quiz\n\n{{ top }} {{ marks | min }} {{ answer(k * top) }}\n"
    files = {"figures/class.csv": f"pupil,mark\n{rows}", "figures/e.py": code}
    return names, marks, files | {"figures/quiz.md": quiz}


@pytest.mark.parametrize("seed", range(len(READERS)))
def test_no_marker_reaches_the_site_the_editions_or_the_sheets(tmp_path, seed):
    chance = random.Random(seed)
    names, marks, given = class_list(chance, READERS[seed])
    uses = chance.sample(USES, len(USES) - chance.randrange(4))
    folder = write_course(
        tmp_path / "course",
        {
            **given,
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


# Each displays every name, and no mark.
ROSTERS = [
    "| Group | Members |\n|---|---|\n| A | {{ e.names | listed }} |",
    "| Pupil | Lowest |\n|-|-|\n{% for n in e.names %}| {{ n }} | {{ e.lowest }} |\n{% endfor %}",
    "Thanks to NAMES.",
]
NAMELESS = ["{{ e.list | sort | listed }}", "{{ e.doubled.values() | sort | first }}"]


@pytest.mark.parametrize("seed", range(len(READERS)))
def test_names_and_marks_that_are_shown_apart_stay_apart(tmp_path, seed):
    chance = random.Random(seed)
    names, marks, files = class_list(chance, READERS[seed])
    roster = "\n\n".join(chance.sample(ROSTERS, 2)).replace("NAMES", ", ".join(names))
    uses = [*USES, *NAMELESS[seed % 3 // 2 :], "{{ e.ranking.place | min }}"]
    uses = [*uses[::-1], "{{ show(e.by_name) }}", "{{ show(e.bare) }}"]
    files |= {"docs/groups.md": roster, "docs/index.md": "\n\n".join(uses)}
    assert all(problem.warning for problem in build(write_course(tmp_path, files)))
    site = contents(tmp_path / "site")
    groups = BeautifulSoup(site.pop("groups/index.html", None) or site.pop("groups.html"), "lxml")
    assert all(name in groups.article.text for name in names)
    site["groups"] = str(groups.select("#wk-tree, .wk-n")).encode()
    naming = [k for k, data in site.items() if any(name.encode() in data for name in names)]
    assert [each for each in naming if not each.startswith("search/")] == []
    tree = tree_of(tmp_path)
    assert [row for row in tree["rows"] if row[0] == "sum" and isinstance(row[1], list)] == []
    assert "data" not in json.loads(site["figures/g.json"]) and marks != sorted(marks)
    cells = tree["inputs"].values()
    assert not any("line" in each for each in cells if each["file"].endswith(".csv"))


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


@pytest.mark.parametrize(
    ("page", "rows"),
    [
        ("{{ e.marks['Bo Sloe'] }}", ["Bo Sloe"]),
        ("| A | B |\n|-|-|\n| Bo Sloe | {{ e.marks.values() | sort | first }} |", ["Bo Sloe"]),
        ("| A | Bo Sloe |\n|-|-|\n| B | {{ e.marks.values() | sort | first }} |", ["Bo Sloe"]),
        (
            "| A | B |\n|-|-|\n| Bo Sloe, Cy Medlar | {{ e.marks.values() | sort | first }} |",
            [None],
        ),
        ("Bo Sloe. {{ e.marks.values() | sort | first }}", [None]),
    ],
)
def test_a_label_joins_a_value_that_it_is_shown_with(tmp_path, page, rows):
    assert built(tmp_path, page) == []
    assert [each.get("row") for each in tree_of(tmp_path)["inputs"].values()] == rows


def test_a_column_that_is_named_after_a_pupil_is_a_label_too(tmp_path):
    code = """
        from site_tools import *

        @example
        def e():
            marks = read_table("class.csv").numbers()["exam"]
            return {"names": [*marks], "lowest": min(marks.values())}
        """
    page = "{{ e.names | listed }}. The lowest was {{ e.lowest }}."
    files = {"figures/class.csv": "paper,Will,Grace\nexam,23,80\n", "figures/e.py": code}
    assert build(write_course(tmp_path, files | {"docs/index.md": page})) == []
    assert "Will" not in json.dumps(tree_of(tmp_path))


@pytest.mark.parametrize(
    ("imports", "other"),
    [("import pandas", ""), ("", "import pandas\nMARKS = pandas.read_csv('figures/class.csv')")],
)
def test_data_that_an_example_cannot_reach_does_not_stop_it_following(tmp_path, imports, other):
    code = f"""
        {imports}
        from site_tools import *

        @example
        def e():
            rates = read_table("rates.csv", public=True).column("rate")
            mean = sum(map(float, rates.values())) / len(rates)
            return {{"cost": mean * parameter("amount", 4, editable=Range(0, 9))}}
        """
    files = {"figures/e.py": code, "figures/other.py": other, "docs/index.md": "{{ e.cost }}"}
    files |= {"figures/class.csv": MARKS, "figures/rates.csv": "k,rate\na,3\nb,8\n"}
    built = workings("build", write_course(tmp_path, files))  # pandas is imported afresh
    assert built.returncode == 0 and "warning" not in built.stdout + built.stderr
    assert tree_of(tmp_path)["rows"] == [["constant", [], 5.5], ["input", [], 4], ["mul", [0, 1]]]


@pytest.mark.parametrize(
    "typed",
    [
        "{'Ada': 71, 'Bo': 58, 'Cy': 66}",
        "dict(Ada=71, Bo=58, Cy=66)",
        "dict([('Ada', 71), ('Bo', 58), ('Cy', 66)])",
        "dict(zip(*{'pupil': ['Ada', 'Bo', 'Cy'], 'mark': [71, 58, 66]}.values()))",
    ],
)
def test_a_class_list_that_is_typed_in_python_is_data(tmp_path, typed):
    code = f"""
        from site_tools import *

        MARKS = {typed}

        @example
        def e():
            table = Table("t", caption="T.", header=["Pupil", "Mark"], rows=MARKS)
            top = maximum([*MARKS.values(), parameter("floor", 40)])
            return {{"marks": MARKS, "top": top, "table": table}}
        """
    page = "{{ e.top }} and {{ e.marks | sum }}"
    assert build(write_course(tmp_path, {"figures/e.py": code, "docs/index.md": page})) == []
    assert tree_of(tmp_path)["rows"] == [["max", 4, 71], ["sum", 3, 195]]
    assert build(write(tmp_path, {"docs/index.md": "{{ e.top }} {{ show(e.table) }}"})) == []
    assert tree_of(tmp_path)["origins"] == {}


@pytest.mark.parametrize("access", ["", ", private=True"])
def test_a_value_that_cannot_follow_is_named_with_the_safe_fix_first(tmp_path, access):
    [problem] = built(tmp_path, "{{ e.mean + e.bonus }}", access)
    assert problem.message.startswith("e.mean + e.bonus cannot follow")
    assert "needs e.mean" in problem.message and "figures/class.csv" in problem.message
    assert "show it on the page: {{ e.mean }}" in problem.fix.partition(". ")[0]
    assert problem.warning == ("public=True" in problem.fix) == (not access)
    [problem] = built(tmp_path, "{{ e.marks['Bo Sloe'] + e.bonus }}", access)
    assert problem.fix.startswith("Compute a result for the whole group")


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
