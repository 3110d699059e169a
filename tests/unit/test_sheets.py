"""`workings sheets` on small courses that have nothing to do with search."""

import csv
import re
import time
from fractions import Fraction
from random import Random

import lxml.html
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from site_tools import Draw, Range
from site_tools.cli import main
from tests.support import ROOT, SETTINGS, build, contents, workings, write, write_course

CODE = """\
from site_tools import Figure, Range, Table, example, rank, sheet

@sheet("sheets/area.md")
def area(draw):
    width = draw.number("width", Range(2, 40))
    height = draw.number("height", Range(0.5, 9, 0.1))
    draw.require(width > height, "it is wider than it is tall")
    return {"width": width, "height": height, "area": width * height}
"""
TEXT = r"""# Area

{% call exercise("A field") %}
A field is {{ width }} by {{ height }}. What is $w \times h$?

{{ answer(area, digits=2, label="Area", slips={"those are added": width + height}) }}

{% call solution() %}
Multiply them: ${{ area | working(2) }}$.
{% endcall %}
{% endcall %}
"""


def make(folder, code=CODE, text=TEXT, **more):
    return write_course(folder, {"figures/area.py": code, "figures/sheets/area.md": text} | more)


@pytest.fixture
def field(tmp_path):
    return make(tmp_path / "course")


def sheets(folder, *more, count=3, seed=7, out="sheets"):
    options = ["--count", count, "--seed", seed, "--out", folder / out, *more]
    return CliRunner().invoke(
        main, ["sheets", *map(str, [folder, *options])], catch_exceptions=False
    )


def written(folder, *more, out="sheets", **options):
    result = sheets(folder, *more, out=out, **options)
    assert result.exit_code == 0, result.stderr
    return contents(folder / out)


def refused(folder, *more, **options):
    result = sheets(folder, *more, **options)
    assert result.exit_code == 1 and "Fix: " in result.stderr, result.output
    return result.stderr


def rows(files):
    return list(csv.DictReader(files["answers.csv"].decode("utf-8-sig").splitlines()))


def text_of(html):
    return lxml.html.fromstring(html.decode()).find(".//main").text_content()


def test_each_student_gets_a_sheet_and_a_key_that_agree_with_the_answers(field):
    files = written(field, count=12)
    assert [row["student"] for row in rows(files)] == [str(each) for each in range(1, 13)]
    for row in rows(files):
        name = f"area-{int(row['student']):02}"
        sheet, key = files[f"students/{name}.html"], files[f"keys/{name}-key.html"]
        width, height = map(Fraction, re.search(r"is (\S+) by (\S+)\.", text_of(sheet)).groups())
        assert width > height and Fraction(row["answer"]) == width * height
        assert (row["sheet"], row["exercise"], row["question"]) == ("area", "1", "Area")
        assert row["code"] in text_of(sheet) and row["code"] in text_of(key)
        assert f"If {float(width + height):.2f}: those are added" in text_of(key)
        for secret in (f">{row['answer']}<", "Multiply", "those are added", "seed 7"):
            assert secret.encode() in key and secret.encode() not in sheet


def test_the_same_seed_gives_the_same_bytes_in_any_folder_and_process(field, tmp_path):
    other = make(tmp_path / "un autre dossier é")
    options = ("--count", 3, "--seed", 7, "--out", "sheets")
    result = workings("sheets", *options, cwd=other, PYTHONHASHSEED=5, LC_ALL="C")
    assert result.returncode == 0, result.stderr
    assert contents(other / "sheets") == written(field)
    assert rows(written(field, seed=8, out="other")) != rows(contents(other / "sheets"))


def test_a_late_student_or_a_new_sheet_changes_no_one_elses_variant(field):
    before = rows(written(field))
    write(field, {"figures/a.py": CODE.replace("area.md", "a.md"), "figures/sheets/a.md": TEXT})
    after = rows(written(field, count=4))
    assert [row for row in after if row["sheet"] == "area"][:3] == before
    assert {row["sheet"] for row in rows(written(field, "--sheet", "a", out="a"))} == {"a"}


def test_every_variant_of_a_small_range_is_used_once_and_then_it_runs_out(tmp_path):
    code = CODE.replace("Range(2, 40)", "[10, 10, 11, 13]").replace("0.5, 9, 0.1", "1, 2")
    found = rows(written(make(tmp_path, code), count=6))
    assert sorted(float(row["answer"]) for row in found) == [10, 11, 13, 20, 22, 26]
    message = "figures/area.py:3: sheet 'area' has run out after 6 different variants"
    assert message in refused(tmp_path, count=7)
    assert rows(contents(tmp_path / "sheets")) == found


def test_impossible_conditions_are_a_quick_problem_at_their_line(tmp_path):
    make(tmp_path, CODE.replace("width > height", "width > 40"))
    start = time.process_time()
    message = refused(tmp_path, count=1000)
    assert time.process_time() - start < 3
    assert "figures/area.py:7: none of 1,000 draws" in message
    assert "1,000 failed: it is wider than it is tall" in message
    assert not (tmp_path / "sheets").exists()


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Range(2, 40)", "Range(40, 2)", "area.py:5: 'width' cannot be drawn"),
        ("Range(2, 40)", "Range(2, 40, 0)", "area.py:5: 'width' cannot be drawn"),
        ("Range(2, 40)", "[]", "area.py:5: there is no list"),
        ("Range(2, 40)", "['wide']", "area.py:5: this needs a number"),
        ("width > height", "width", "area.py:7: the condition"),
        ("width * height", "widht * height", "area.py:8: NameError"),
        ("width * height", "width / 0", "area.md:6: this answer is undefined"),
        ('("sheets/area.md")', "", "area.py:3: a sheet needs the path"),
        ("sheets/area.md", "sheets/gone.md", "area.py:3: the text of sheet 'gone' is missing"),
        ("def area(draw):", "def area(draw:", "SyntaxError"),
        ("{{ height }}", "{{ heigth }}", "area.md:4: unknown name 'heigth'"),
        ("{{ height }}", "2.5", "area.md:4: the number 2.5 is typed by hand"),
        (r"\times", r"\timez", "area.md:4: $w"),
        ("Multiply", "{{ claim('Small', area < 0) }}", "area.md:9: this claim is false"),
        ("Multiply", "![A field](field.png)", "area.md:9: "),
        ("Multiply", "[Home](index.md)", "area.md:9: "),
    ],
)
def test_a_mistake_is_a_problem_at_its_line_and_nothing_is_written(tmp_path, old, new, expected):
    make(tmp_path, CODE.replace(old, new), TEXT.replace(old, new))
    assert expected in refused(tmp_path)
    assert not (tmp_path / "sheets").exists()


def test_a_failed_example_stops_only_the_sheets_that_use_it(field):
    broken = "from site_tools import example\n@example\ndef broken():\n    return {'x': 1 / 0}\n"
    written(write(field, {"figures/broken.py": broken}))
    make(field, text=TEXT + "{{ broken.x }}")
    assert "broken.py:4: ZeroDivisionError" in refused(field)
    make(field, "from figures.broken import broken\n" + CODE.replace("width * height", "broken()"))
    assert "broken.py:4: ZeroDivisionError" in refused(field)


def test_unknown_missing_and_doubled_sheets(field, tmp_path):
    assert "Did you mean 'area'?" in refused(field, "--sheet", "aera")
    assert "has no sheets" in refused(write_course(tmp_path / "empty", {}))
    assert "already a sheet 'area'" in refused(write(field, {"figures/b.py": CODE}))
    assert [sheets(field, count=count).exit_code for count in (0, 1001)] == [2, 2]


@pytest.mark.parametrize(
    "out", ["docs", "docs/keys", "site", "site/a/b", "figures/../docs/x", "link/x", "theme/x"]
)
def test_keys_are_never_written_where_they_would_be_published(field, out):
    settings = SETTINGS.replace("material", "{name: material, custom_dir: theme}")
    write(field, {"mkdocs.yml": settings, "theme/extra.css": ""})
    (field / "link").symlink_to(field / "docs")
    before = contents(field)
    assert "which is published" in refused(field, out=out)
    assert contents(field) == before


def test_nor_in_a_folder_that_a_link_or_a_setting_publishes(field, tmp_path):
    (tmp_path / "private").mkdir()
    (field / "docs/shared").symlink_to(tmp_path / "private")
    assert "which is published" in refused(field, out="docs/shared/x")
    write(field, {"mkdocs.yml": SETTINGS + "site_dir: ../out/keys\n"})
    assert "which is published" in refused(field, out="../out")
    assert not (tmp_path / "out").exists()


def test_a_site_holds_nothing_of_the_sheets_and_takes_none(field, tmp_path):
    written(field)
    assert build(field) == []
    assert not any(b"Multiply them" in data for data in contents(field / "site").values())
    assert "which is published" in refused(make(tmp_path / "other"), out=field / "site/x")
    assert (field / "sheets/.gitignore").read_text() == "*\n"


def test_a_second_run_replaces_its_own_files_and_no_others(field):
    written(field, count=5)
    mine = {"keys/notes.txt": b"mine", "keys/area-05-key.html": b"marked"}
    write(field / "sheets", mine)
    files = written(field, "--replace", count=2, seed=1)
    assert mine.items() <= files.items()
    assert [name for name in sorted(files) if name.startswith("students/")] == [
        "students/area-01.html",
        "students/area-02.html",
    ]


@pytest.fixture
def two_weeks(field):
    """A second sheet, whose name looks like one of the first's files."""
    text = TEXT.replace('"Area"', '"=Aire, é"')
    code = CODE.replace("area.md", "area-01.md")
    return write(field, {"figures/next.py": code, "figures/sheets/area-01.md": text})


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_other_sheets_stay_with_their_rows(two_weeks, line_end):
    first = written(two_weeks, "--sheet", "area-01")
    for name, data in first.items():  # as a checkout may leave them
        write(two_weeks / "sheets", {name: re.sub(rb"\r?\n", line_end, data)})
    before = contents(two_weeks / "sheets")
    written(two_weeks, "--sheet", "area", seed=8, count=4)
    both = written(two_weeks, "--sheet", "area", "--replace", seed=9, count=2)
    alone = written(two_weeks, "--sheet", "area", seed=9, count=2, out="alone")
    pages = {name: data for name, data in (before | alone).items() if name.endswith(".html")}
    assert {name: data for name, data in both.items() if name.endswith(".html")} == pages
    assert rows(both) == sorted(rows(first) + rows(alone), key=lambda row: row["student"])
    assert "keys of area-01 in" in refused(two_weeks, seed=9)


@pytest.mark.parametrize("has_answers", [True, False])
@pytest.mark.parametrize(
    ("options", "code"),
    [({"seed": 8}, CODE), ({"count": 2}, CODE), ({}, CODE.replace("* height", "* height / 2"))],
    ids=["seed", "count", "numbers"],
)
def test_losing_a_key_needs_replace(field, options, code, has_answers):
    text = TEXT if has_answers else re.sub(r"{{ answer.*", "", TEXT)
    before = written(make(field, text=text))
    assert "--replace" in refused(make(field, code, text), **options)
    assert contents(field / "sheets") == before
    assert written(field, "--replace", **options) == written(field, out="fresh", **options)


def test_earlier_rows_survive_a_renamed_table(two_weeks):
    first = rows(written(two_weeks, "--sheet", "area-01"))
    (two_weeks / "sheets/answers.csv").rename(two_weeks / "sheets/marks.csv")
    write(two_weeks / "sheets", {"marks.csv": "marks"})
    both = rows(written(two_weeks, "--sheet", "area", seed=8))
    assert [row for row in both if row["sheet"] == "area-01"] == first != both

    for name in ("answers.csv", ".workings-answers"):
        (two_weeks / "sheets" / name).unlink()
    assert "would lack the rows of area-01" in refused(two_weeks, "--sheet", "area", seed=8)


def test_rows_are_protected_when_their_keys_have_been_moved(field):
    written(field)
    (field / "sheets/keys").rename(field / "returned")
    assert "--replace" in refused(field, seed=8)


def test_better_words_and_more_students_need_no_replace(field):
    before = rows(written(field))
    files = written(make(field, text=TEXT.replace("A field is", "A meadow is")), count=100)
    assert rows(files)[:3] == before and b"meadow" in files["keys/area-001-key.html"]
    assert sum(name.startswith("keys/") for name in files) == 100


@pytest.mark.parametrize("first_run", [True, False])
def test_a_file_that_someone_wrote_or_edited_is_never_overwritten(field, first_run):
    if first_run:
        written(field)
    before = contents(write(field / "sheets", {"answers.csv": "marks"}))
    assert "answers.csv, which someone else wrote or edited" in refused(field, "--replace", seed=1)
    assert contents(field / "sheets") == before


def test_a_run_that_fails_half_way_can_be_repeated(field):
    write(field / "sheets", {"students": "a file in the folder's place"})
    assert "could not be written" in refused(field)
    (field / "sheets/students").unlink()
    assert written(field, seed=1).items() <= written(field, seed=1, out="fresh").items()


def test_drawn_words_stay_text_in_the_page_and_inert_in_a_spreadsheet(tmp_path):
    words = ["=1+1", "<b>x</b>", "{{ area }}", "$x$", "café, 保险"]
    code = CODE.split("    width")[0] + f"    return {{'word': draw.choice('word', {words})}}\n"
    text = "# {{ word }}\n\n{{ answer(word, label=word) }}\n\n{{ answer(-12345, digits=0) }}\n"
    files = written(make(tmp_path, code, text), count=5)
    assert {row["answer"] for row in rows(files)} == {"'=1+1", *words[1:], "-12345"}
    assert {row["question"] for row in rows(files)} == {"'=1+1", *words[1:], "Answer"}
    keys = lxml.html.fromstring(files["print/keys-area.html"].decode())
    assert {each.text_content() for each in keys.iter("h1")} == set(words)


def test_tables_figures_and_the_font_are_inside_the_file(tmp_path):
    exhibits = """,
        "table": Table("sides", caption="Sides.", header=["Side", "Size"], rows={"w": width}),
        "plan": Figure("plan", caption="Plan.", alt="A field.", draw=plan, data={"w": width})}

def plan(figure, w):
    figure.subplots().set_title(f"{w} wide")
"""
    text = TEXT + "\n{{ show(table) }}\n\n{{ show(plan) }}\n\nSee {{ ref(table) }}.\n"
    html = written(make(tmp_path, CODE[:-2] + exhibits, text), count=2)["print/keys-area.html"]
    page = lxml.html.fromstring(html.decode())
    sources = page.xpath("//@src")
    assert len(set(sources)) == 2 and all(each.startswith("data:image/svg") for each in sources)
    assert page.xpath("//@href") == ["#v1-sides", "#v2-sides"]
    assert len(page.xpath("//@id")) == len(set(page.xpath("//@id")))
    assert re.findall(rb'url\("(\w+:[\w/]+)', html) == [b"data:font/woff2"]
    assert page.xpath("//math") and not page.xpath("//script|//link")


def test_the_manuals_sheet_works_in_a_new_course(tmp_path):
    manual = (ROOT / "docs/manual/homework.md").read_text(encoding="utf-8")
    files = re.findall(r"```\w+\n(?:#|<!--) (figures/\S+).*?\n(.*?)```", manual, re.S)
    assert CliRunner().invoke(main, ["new", str(tmp_path)]).exit_code == 0
    made = written(write(tmp_path, dict(files)), count=10)
    for row in rows(made):
        sheet = text_of(made[f"students/loan-{int(row['student']):02}.html"]).replace(",", "")
        owed, months, rate = re.search(r"borrow (\d+) for (\d+) months at (\S+)", sheet).groups()
        discounted = sum((1 + float(rate) / 1200) ** -month for month in range(1, int(months) + 1))
        assert row["answer"] == f"{int(owed) / discounted:.2f}" and float(row["answer"]) < 500


@given(st.integers(-500, 500), st.integers(0, 8), st.integers(1, 30), st.integers(0, 29))
def test_a_range_gives_each_of_its_steps_exactly_and_nothing_else(low, steps, step, over):
    draw = Draw(Random(0))
    values = Range(low / 100, (low + steps * step + over % step) / 100, step / 100)
    found = {draw.number("x", values).value for _ in range(100)}
    assert found == {(low + at * step) / 100 for at in range(steps + 1)}
