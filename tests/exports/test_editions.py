import shutil
from pathlib import Path

import lxml.html
import pytest

from tests.exports.fruit import PUBLISHED, replace
from tests.exports.handouts import command, html_rows
from tests.support import build, contents, write, write_course

FORMAT_1 = Path(__file__).with_name("format_1")
OLD_ROWS = [["apple", "3,000.00", "428.57"], ["pear", "−0.75", "−0.11"]]


@pytest.fixture(scope="module")
def first_edition(built_fruit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("frozen") / "course"
    shutil.copytree(built_fruit, folder, ignore=shutil.ignore_patterns("site"))
    assert command("edition", "spring", folder).exit_code == 0
    assert not (folder / "site").exists()
    return folder / "figures/editions"


@pytest.fixture
def frozen(fruit, first_edition):
    """The fruit course with an edition called spring."""
    shutil.copytree(first_edition, fruit / "figures/editions")
    return fruit


def page(course, name):
    text = (course / f"site/editions/{name}.html").read_text(encoding="utf-8")
    return lxml.html.fromstring(text)


def status(course, name):
    return page(course, name).xpath("string(//@data-status)")


def diff(course, *arguments):
    result = command("diff", course, *arguments)
    assert result.exit_code == 0, result.stderr
    return result.stdout.splitlines()


def bib(course, name="tables/takings"):
    return (course / f"site/{name}.bib").read_text(encoding="utf-8")


def test_an_edition_holds_what_pages_show(first_edition):
    names = {"edition.meta.json", "takings.json", "bars.json", "bars.svg"}
    assert {*contents(first_edition)} == {f"spring/{name}" for name in names}


def test_an_unchanged_exhibit_is_cited_at_its_edition(frozen):
    assert diff(frozen) == ["Nothing has changed since edition spring."]
    assert build(frozen) == []
    assert "editions/spring/takings.html" in bib(frozen) and "http" not in bib(frozen)
    assert status(frozen, "spring/takings") == status(frozen, "spring/bars") == "unchanged"
    assert bib(frozen) == page(frozen, "spring/takings").xpath("string(//pre)")
    write(frozen, {"mkdocs.yml": PUBLISHED})
    assert build(frozen) == []
    assert "{https://example.org/fruit/editions/spring/bars.html}" in bib(frozen, "figures/bars")


def test_a_changed_exhibit_is_a_draft_until_the_next_edition(frozen):
    replace(frozen / "figures/data/prices.csv", "2000", "1000")
    assert build(frozen) == []
    assert "draft" in bib(frozen) and "editions/" not in bib(frozen)
    assert command("edition", "autumn", frozen).exit_code == 0  # sorts first, and is the latest
    assert build(frozen) == []
    assert "editions/autumn/takings.html" in bib(frozen)
    old = page(frozen, "spring/takings")
    assert html_rows(old)[1:] == OLD_ROWS and status(frozen, "spring/takings") == "changed"
    assert "../../sales/fruit.html#takings" in old.xpath("//a/@href")
    assert html_rows(page(frozen, "autumn/takings"))[1] == ["apple", "1,500.00", "214.29"]
    assert diff(frozen, "--edition", "spring")[-1] == "Since edition spring: 2 changed."
    assert "Did you mean 'spring'?" in command("diff", frozen, "--edition", "sprung").stderr


def test_diff_goes_cell_by_cell_even_while_a_claim_is_false(frozen):
    prices = "fruit,price,sold\nfig,1,1\npear,-0.25,3.001\napple,-1,7\n"
    write(frozen, {"figures/data/prices.csv": prices})
    replace(frozen / "docs/sales/fruit.md", "fruit.bars", "fruit.spare")
    pear = -0.25 * 3.001
    assert diff(frozen) == [
        "takings: changed",
        "  row fig: added",
        "  rows: reordered",
        f"  row pear, column Takings: -0.75 → {pear} (displayed as before)",
        f"  row pear, column x/7: {-0.75 / 7} → {pear / 7} (displayed as before)",
        "  row apple, column Takings: 3,000.00 → −7.00",
        "  row apple, column x/7: 428.57 → −1.00",
        "spare: added",
        "bars: removed (no page shows it)",
        "Since edition spring: 1 changed, 1 added, 1 removed.",
    ]


@pytest.mark.parametrize(
    ("old", "new", "reported"),
    [
        ("each / 7", "each / 7 * (1 + 4e-13)", None),
        ("import Citation", "import  Citation", None),
        ("def draw(figure, takings):", "def draw(figure, takings):  # bars", None),
        ("each / 7", "each / 7 * (1 + 4e-12)", "(displayed as before)"),
        ("The same as", "Again as", 'caption: "The same as bars." → "Again as bars."'),
        ("p. 7", "p. 8", "credit:"),
        ('"Takings"', '"Sum"', "column Takings: removed"),
        (".bar(", ".barh(", "drawn differently"),
    ],
)
def test_what_counts_as_a_change(frozen, old, new, reported):
    replace(frozen / "figures/fruit.py", old, new)
    assert (reported or "Nothing has changed") in "\n".join(diff(frozen))


def test_other_bytes_from_the_same_drawing_code_are_no_change(fruit):
    shutil.copytree(FORMAT_1, fruit / "figures/editions")
    replace(fruit / "figures/editions/2027.1/bars.svg", "<defs>", "<defs> ")
    assert diff(fruit) == ["Nothing has changed since edition 2027.1."]


def test_format_1_is_checked_against_what_it_displays(tmp_path):
    shutil.copytree(FORMAT_1, write_course(tmp_path, {}) / "figures/editions")
    replace(tmp_path / "figures/editions/2027.1/takings.json", '"3,000.00"', '"3,000.01"')
    [problem] = build(tmp_path)
    assert "other than its values" in problem.message


def test_an_edition_survives_a_checkout_with_windows_line_endings(frozen):
    for path in (frozen / "figures/editions/spring").iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert diff(frozen) == ["Nothing has changed since edition spring."]


def test_a_figure_is_compared_although_its_data_is_withheld(frozen):
    assert '"data"' not in (frozen / "figures/editions/spring/bars.json").read_text("utf-8")
    replace(frozen / "figures/data/prices.csv", "2000", "1000")
    assert "  the data, which the edition does not hold" in diff(frozen)


def test_a_file_that_a_drawing_opens_by_itself_counts(fruit):
    title = "    figure.suptitle(open(__file__[:-2] + 'txt').read())\n    figure.subplots()"
    replace(fruit / "figures/fruit.py", "    figure.subplots()", title)
    write(fruit, {"figures/fruit.txt": "Old"})
    assert command("edition", "1", fruit).exit_code == 0
    assert diff(fruit) == ["Nothing has changed since edition 1."]
    write(fruit, {"figures/fruit.txt": "New"})
    assert diff(fruit)[0] == "bars: changed"


@pytest.mark.parametrize(
    ("name", "code"),
    [("spring", 1), ("SPRING", 1), ("../up", 2), ("a b", 2), ("", 2), ("index.html", 2)],
)
def test_an_edition_is_never_overwritten_or_misplaced(frozen, name, code):
    replace(frozen / "figures/data/prices.csv", "2000", "1000")
    before = contents(frozen / "figures")
    assert command("edition", name, frozen).exit_code == code
    assert contents(frozen / "figures") == before


def test_a_course_with_a_problem_is_not_frozen(fruit):
    replace(fruit / "figures/data/prices.csv", "1.5", "-9")
    result = command("edition", "1", fruit)
    assert result.exit_code == 1 and "this claim is false" in result.stderr
    assert not (fruit / "figures/editions").exists()
    assert "no edition yet" in diff(fruit)[0]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("takings.json", "3000,", "3001,", "do not give its fingerprint"),
        ("takings.json", '"rows"', '<<<<<<< "rows"', "it is not JSON"),
        ("takings.json", '"totals": 0', '"totals": "x"', "$.totals"),
        ("takings.json", '"3,000.00", ', "", "do not fit its header"),
        ("takings.json", '"428.57"', '"429.57"', "other than its values"),
        ("takings.json", "fruit took", "fruit cost", "altered since it was sealed"),
        ("bars.svg", ">apple<", ">melon<", "its drawing has been altered"),
        ("edition.meta.json", '"Test"', '"Best"', "altered since it was sealed"),
        ("bars.json", '"Figure"', "[]", "not a Table or a Figure"),
        ("edition.meta.json", '"format": 2', '"format": 3', "a later release"),
        ("edition.meta.json", '"spring"', '"summer"', "in a folder called 'spring'"),
        ("edition.meta.json", '"bars"', '"../bars"', "not an id"),
        ("edition.meta.json", '"bars"', '"lost"', "cannot be read"),
    ],
)
def test_a_damaged_edition_is_a_problem(frozen, file, old, new, message):
    replace(frozen / "figures/editions/spring" / file, old, new)
    [problem] = build(frozen)
    assert problem.file.startswith("figures/editions/spring/") and message in problem.message


def test_format_1_still_opens_after_its_exhibits_are_gone(tmp_path):
    """The fixture was written by the first release. Never write it again."""
    shutil.copytree(FORMAT_1, write_course(tmp_path, {}) / "figures/editions")
    assert build(tmp_path) == []
    table = page(tmp_path, "2027.1/takings")
    assert html_rows(table)[1:] == OLD_ROWS and status(tmp_path, "2027.1/takings") == "removed"
    assert table.xpath("//figcaption/em/text()") == ["each"] and table.xpath("//th//math")
    assert "Ng (1999, p. 7), Orchards" in table.text_content()
    assert "Bo Li and Cy O'Day (2027)" in table.text_content()
    assert page(tmp_path, "2027.1/bars").xpath("//img/@alt") == ["A bar for each fruit."]
    assert "2027.1/bars.html" in page(tmp_path, "index").xpath("//a/@href")


def test_a_change_of_published_data_is_named(fruit):
    replace(fruit / "figures/fruit.py", "size=(3, 2)", "size=(3, 2), public=True")
    assert command("edition", "1", fruit).exit_code == 0
    replace(fruit / "figures/data/prices.csv", "2000", "1000")
    assert "  data.takings.apple: 3000.0 → 1500.0" in diff(fruit)


def test_format_1_still_equals_the_course_that_it_was_made_from(fruit):
    shutil.copytree(FORMAT_1, fruit / "figures/editions")
    assert diff(fruit) == ["Nothing has changed since edition 2027.1."]
