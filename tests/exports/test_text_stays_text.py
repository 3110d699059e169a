"""Whatever a data file calls a term, every format shows just that."""

import csv
import io
import json
import re

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pybtex.database import parse_string

from site_tools.write.latex import literal
from site_tools.write.markdown import MarkdownWriter
from tests.exports.handouts import command, csv_rows, handout, html_rows, markdown_page
from tests.support import build, write_course

FORMULAS = ["=1+1", "+x", "-x", "@sum"]
TERMS = [
    *FORMULAS, "c++", "a|b", "<b>", "{{ x }}", "$x$", "50%_&#", "[a]", "*b*", "a}b", "a--b", "~^",
    "\\input", "`q`", '"hi"', "&amp;", "null", "007", "café", "ząb", "α≤β", "保险", "a;=2",
]  # fmt: skip
EXAMPLE = r"""
    from site_tools import Prose, Table, example, read_table, working

    @example
    def odd():
        counts = read_table("data/terms.csv").column("count")
        return {
            "terms": list(counts),
            "table": Table(
                "odd", caption="**All** of {{ terms }}, `a_b`, $x \\lt \\{ {{ terms[5] }}$.",
                header=["Term", Prose("$|d|$"), Prose(r"$\|d\|$")],
                groups=[("", 1), ("R&D", 2)],
                rows={term: [-each, working(each**2 * 1000)] for term, each in counts.items()},
                totals=1,
            ),
            "long": Table("long", caption="Long.", header=["N", "Square"],
                          rows={f"row{n}": n * n for n in range(120)}),
            "wide": Table("wide", caption="Wide.", header=["N", *map(str, range(20))],
                          rows={"only": [1000.5 + n for n in range(20)]}),
            "wordy": Table("wordy", caption="Wordy.", header=["N", "Text"],
                           rows={"one": "many words " * 30}),
        }
    """


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    data = io.StringIO()
    csv.writer(data, quoting=csv.QUOTE_ALL).writerows([("term", "count"), *((t, 3) for t in TERMS)])
    files = {
        "mkdocs.yml": "site_name: 'R&D {100%'\nsite_author: 'A_B}'\ntheme: material\n"
        "site_url: 'https://example.org/a_b/{c}~d'\nplugins: [workings]\n",
        "figures/data/terms.csv": data.getvalue().encode(),
        "figures/odd.py": EXAMPLE,
        "docs/index.md": "# Odd\n\n"
        + "\n\n".join(f"{{{{ show(odd.{each}) }}}}" for each in ("table", "long", "wide", "wordy")),
    }
    folder = write_course(tmp_path_factory.mktemp("odd"), files)
    assert command("edition", "1", folder).exit_code == 0
    assert build(folder) == []
    return folder / "site"


def test_a_spreadsheet_gets_no_formula_and_negative_numbers_stay_numbers(odd):
    header, *rows = csv_rows(odd / "tables/odd.csv")
    assert header[:2] == ["Term", "R&D: |d|"]
    guarded = {term: f"'{term}" for term in FORMULAS} | {"a;=2": "a;'=2"}
    assert rows == [[guarded.get(term, term), "-3", "3² × 1000 = 9000"] for term in TERMS]
    assert (odd / "tables/odd.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_json_and_the_frozen_page_have_the_terms_as_they_are(odd):
    assert [row[0] for row in json.loads((odd / "tables/odd.json").read_bytes())["rows"]] == TERMS
    frozen = lxml.html.fromstring((odd / "editions/1/odd.html").read_text(encoding="utf-8"))
    assert [row[0] for row in html_rows(frozen)[2:]] == TERMS
    assert ", ".join(TERMS[:-1]) in frozen.xpath("//figcaption")[0].text_content()


def test_markdown_shows_the_terms_and_keeps_maths_in_one_cell(odd):
    page = markdown_page((odd / "tables/odd.md").read_text(encoding="utf-8"))
    header, *rows = html_rows(page)
    assert header == ["Term", r"R&D: $\vert d\vert$", r"R&D: $\Vert d\Vert$"]
    assert [row[0] for row in rows] == TERMS
    assert [each.text for each in page.xpath("//strong|//code|//em|//b|//a")] == ["All", "a_b"]


def test_latex_and_bibtex_print_the_terms_and_every_table_fits_its_page(odd, tmp_path):
    tables, citations = (sorted(odd.glob(f"tables/*.{each}")) for each in ("tex", "bib"))
    text, log = handout(
        tmp_path, tables, citations, r"\usepackage[T1]{fontenc}\usepackage{lmodern}"
    )
    printed = {line.split("  ")[0] for line in map(str.strip, text.splitlines())}
    changed = {"保险": "[U+4FDD][U+9669]"}
    assert [term for term in TERMS if changed.get(term, term) not in printed] == []
    assert "保险" in (odd / "tables/odd.tex").read_text(encoding="utf-8")
    assert re.search(r"row119 +14,161", text) and "1,019.5" in text
    references = " ".join(text.partition("References")[2].split())
    assert "A_B}" in references and "R&D {100%" in references and "50%_&#" in references
    assert "Overfull" not in log and "too large" not in log


def test_latex_also_compiles_in_the_default_font_encoding(odd, tmp_path):
    text, _ = handout(tmp_path, [odd / "tables/odd.tex"])
    assert "a|b" in text and "<b>" in text


def test_every_latin_letter_and_common_sign_compiles(tmp_path):
    codes = (*range(0x250), *range(0x370, 0x400), *range(0x2000, 0x20B0), *range(0x2190, 0x2310))
    lines = (rf"{literal(chr(code))}\par" for code in codes)
    (tmp_path / "all.tex").write_text("% Needs {booktabs}\n" + "\n".join(lines), encoding="utf-8")
    assert "[U+0126]" in handout(tmp_path, [tmp_path / "all.tex"])[0]


awkward = st.text(st.sampled_from([*"\\`*_{}[]()<>|$%&#~^@!\"'-=:;aé险"]), min_size=1, max_size=12)


@given(awkward)
def test_any_text_is_one_literal_cell_in_two_dialects_of_markdown(text):
    table = f"| a | b |\n|---|---|\n| {MarkdownWriter().write([text])} | end |\n"
    common = lxml.html.fromstring(MarkdownIt().enable("table").render(table))
    assert html_rows(markdown_page(table))[1] == html_rows(common)[1] == [text, "end"]


@given(awkward)
def test_no_text_escapes_from_its_bibtex_field(text):
    entry = parse_string(f"@misc{{k, title = {{{literal(text)}}}, year = {{1}}}}", "bibtex")
    assert dict(entry.entries["k"].fields) == {"title": literal(text), "year": "1"}
