"""Citations and lists of references, from files as reference managers write them."""

import subprocess

import pytest
from bs4 import BeautifulSoup

from tests.support import SETTINGS, build, facts_of, write, write_course

WORKS = r"""
% kept by ann@example.org
@string{fruit = "Fruit"}
@article{a, author={Doe, Jane}, title={Apples in Kent}, journal=fruit, year={2019}, % checked
  volume=3, number=4, pages={5--9}, doi={10.1000/182}}
@article{b, author={Doe, Jane}, title={Pears}, journal=fruit, year={2019}}
@article{c, author={Ana Garc{\'{\i}}a}, title={On $\alpha$ and $\sqrt{s}$}, journal={\pom},
  year=2020}
@incollection{d, author={Roe, Sam}, title={Figs}, crossref={whole}}
@collection{whole, editor={Poe, Kim}, title={Orchards}, year={2001}}
@online{e#1, author={van Loe, Max}, title={Limes}, date={2018-03-02}, eprint={1803.00001},
  eprinttype={arxiv}}
@phdthesis(f, author="Moe, Ida", title="Dates", school="Palm College", year="in press")
@book{same, author={Ng, Ada}, title={Nuts}, year={2001}}
@book{same, title = "Nuts", author = "Ada Ng", year = 2001}
@book{differs, title={One}}
@book{differs, title={Two}}
@book{broken, title={One} year=2001}
@book{open, title={One {x}, year=2001}
"""
NUMERIC = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
<info><title>N</title><id>n</id></info>
<citation><layout prefix="[" suffix="]"><text variable="citation-number"/></layout></citation>
<bibliography><layout><text variable="citation-number" suffix=". "/><text variable="title"/>
</layout></bibliography></style>"""


def citing(folder, text, **files):
    return write_course(folder, {"docs/references.bib": WORKS, "docs/index.md": text} | files)


def texts(folder, selector):
    assert build(folder) == []
    page = BeautifulSoup((folder / "site/index.html").read_bytes(), "lxml")
    return [each.get_text() for each in page.select(selector)]


def test_each_work_has_its_own_citation_and_a_whole_entry(tmp_path):
    keys = ["b", "a", "c", "d", "e#1", "f", "same"]
    citing(tmp_path, " ".join(f'{{{{ cite("{key}") }}}}' for key in keys))
    assert texts(tmp_path, ".wk-cite") == [
        "Doe (2019b)", "Doe (2019a)", "García (2020)", "Roe (2001)", "van Loe (2018)",
        "Moe (in press)", "Ng (2001)",
    ]  # fmt: skip
    assert texts(tmp_path, ".wk-references li") == [
        "Jane Doe (2019a). “Apples in Kent”. Fruit 3(4), 5–9. https://doi.org/10.1000/182",
        "Jane Doe (2019b). “Pears”. Fruit.",
        "Ana García (2020). “On α and √s”. pom.",
        "Ida Moe (in press). Dates, PhD thesis, Palm College.",
        "Ada Ng (2001). Nuts.",
        "Sam Roe (2001). “Figs”. Orchards, edited by Kim Poe.",
        "Max van Loe (2018). Limes. https://arxiv.org/abs/1803.00001",
    ]


def test_an_entry_keeps_its_book_its_edition_and_its_other_authors(tmp_path):
    works = """
        @InCollection{part, author={Ng, Ada and others}, title={Figs}, crossref={Bk}, pages={1-10}}
        @Book{Bk, editor={Kim Poe}, title={Orchards}, year={2001}, publisher={AMS}, edition={2}}
        @book{own, author={Roe, Sam}, title={Nuts}, year=2002, edition={Revised edition}}
        @misc{bare, title={Zest}}
        """
    text = '{{ cite("part") }} {{ cite("Bk") }} {{ cite("own") }} {{ cite("bare", "Lemma 2") }}'
    citing(tmp_path, text, **{"docs/references.bib": works})
    assert texts(tmp_path, ".wk-cite, .wk-references li") == [
        "Ng et al. (2001)", "Poe (2001)", "Roe (2002)", "Zest (Lemma 2)",
        "Ada Ng et al. (2001). “Figs”. Orchards, edited by Kim Poe, 2nd edition, 1–10, AMS.",
        "Kim Poe (2001). Orchards, 2nd edition, AMS.",
        "Sam Roe (2002). Nuts, Revised edition.",
        "Zest.",
    ]  # fmt: skip


def test_a_work_that_is_not_cited_gives_no_other_a_letter(tmp_path):
    citing(tmp_path, '{{ cite("a", "p. 3", brackets=true) }}')
    assert texts(tmp_path, ".wk-cite") == ["(Doe 2019, p. 3)"]


def test_a_computed_key_is_told_apart_from_a_typed_one(tmp_path):
    citing(tmp_path, '{{ cite("a") }} {{ cite("B" | lower) }}')
    assert texts(tmp_path, ".wk-cite") == ["Doe (2019a)", "Doe (2019b)"]


@pytest.mark.parametrize(("key", "line"), [("differs", 16), ("broken", 17), ("open", 18)])
def test_a_faulty_entry_is_a_problem_once_it_is_cited(tmp_path, key, line):
    [problem] = build(citing(tmp_path, f'{{{{ cite("{key}") }}}} {{{{ cite("a") }}}}'))
    assert (problem.file, problem.line) == ("docs/references.bib", line) and key in problem.message


def styled(folder, style):
    settings = SETTINGS.replace("{figure", "{csl: own.csl, figure")
    text = '{{ cite("b", brackets=true) }} {{ cite("a", "p. 3", brackets=true) }}'
    return write(citing(folder, text), {"mkdocs.yml": settings, "own.csl": style})


def test_another_style(tmp_path):
    assert texts(styled(tmp_path, NUMERIC), ".wk-cite, .wk-references li") == [
        "[1]", "[2, p. 3]", "1. Pears", "2. Apples in kent",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("nav", "numbers"),
    [("", ["[1]", "[2]"]), ("nav: [Part: [Last: z.md], index.md, a.md]", ["[2]", "[3]"])],
)
def test_works_are_numbered_in_reading_order(tmp_path, nav, numbers):
    settings = (styled(tmp_path, NUMERIC) / "mkdocs.yml").read_text()
    files = {"docs/a.md": '{{ cite("c") }}', "docs/z.md": '{{ cite("d") }}'}
    write(tmp_path, files | {"mkdocs.yml": f"{settings}\n{nav}"})
    assert [each.replace(", p. 3", "") for each in texts(tmp_path, ".wk-cite")] == numbers


@pytest.mark.parametrize(
    ("style", "file"), [(NUMERIC.replace("in-text", "note"), "mkdocs.yml"), ("<html>", "own.csl")]
)
def test_a_style_that_cannot_be_used(tmp_path, style, file):
    assert [each.file for each in build(styled(tmp_path, style))] == [file]


def test_pandoc_runs_once_and_only_for_citations(tmp_path, monkeypatch):
    runs = []

    class Counted(subprocess.Popen):
        def __init__(self, command, *arguments, **options):
            runs.extend(each for each in command[:1] if "pandoc" in str(each))
            super().__init__(command, *arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", Counted)
    assert facts_of(citing(tmp_path, 'The letter "a".')).problems == [] and not runs
    for text in (
        '{{ cite("a") }} {{ cite("b") }}',
        'Edited: {{ cite("a", "p. 2") }} {{ cite("b") }}',
    ):
        assert facts_of(citing(tmp_path, text)).problems == [] and len(runs) == 1


@pytest.mark.parametrize(("language", "word"), [("de", "und"), ("es", "y"), ("sa", "and")])
def test_citations_follow_the_language(tmp_path, language, word):
    files = {
        "mkdocs.yml": SETTINGS.replace("material", f"{{name: material, language: {language}}}"),
        "docs/references.bib": "@book{a, author={Ng, Ada and Li, Bo}, title={Nuts}, year=2001}",
        "docs/index.md": '{{ cite("a") }}',
    }
    assert texts(write(tmp_path, files), ".wk-cite") == [f"Ng {word} Li (2001)"]
