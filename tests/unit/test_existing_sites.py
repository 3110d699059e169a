"""What plain MkDocs does with a site, it still does with Workings."""

import lxml.html
import pytest
from mkdocs.commands.build import build as build_plainly
from mkdocs.config import load_config

from tests.support import SETTINGS, build, write, write_course
from tests.wiki import article, text

HEADINGS = r"""
    # Sorting in $O(n)$

    ## Sorting in $O(n^2)$

    ## Sorting in $O(n)$

    ## $\Theta(n \log n)$ 建树

    ## `__init__` and *the* $k$-th [link](index.md) & $x_{i}$ note[^1]

    ## Sets $\{a\}_{n}$ and $\{b\}_ c$, $a<b$ or $c>d$

    ## Brackets \(x_1 + y\), café

    ## Its own $x$ {#own}

    Underlined $z^*$ and $w^*$
    ---

    [^1]: A note.
"""
SLUGS = [
    "toc",
    "toc: {slugify: !!python/name:markdown.extensions.toc.slugify_unicode , separator: _}",
    "toc: {slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {percent_encode: true}}}",
    "toc: {slugify: !!python/name:operator.add }",  # keeps every character
]


def anchors(path):
    return lxml.html.parse(path).xpath("//article//*[self::h1 or self::h2]/@id")


@pytest.mark.parametrize("slugs", SLUGS)
@pytest.mark.parametrize(
    "maths", ["", "pymdownx.arithmatex", "pymdownx.arithmatex: {generic: true}"]
)
def test_headings_have_the_anchors_of_plain_mkdocs(tmp_path, slugs, maths):
    extensions = f"markdown_extensions: [attr_list, footnotes, {slugs}, {maths}]"
    files = {
        "mkdocs.yml": SETTINGS + extensions,
        "plain.yml": f"site_name: T\ntheme: material\nsite_dir: plain\nplugins: []\n{extensions}",
        "docs/index.md": HEADINGS,
    }
    build_plainly(load_config(str(write_course(tmp_path, files) / "plain.yml")))
    assert build(tmp_path) == []
    expected = anchors(tmp_path / "plain/index.html")
    assert len(expected) == 9 and anchors(tmp_path / "site/index.html") == expected


def test_an_anchor_follows_its_formula_and_never_a_value(tmp_path):
    page = "# Of {{{{ {0} }}}}\n\n## At ${1} = {{{{ {0} }}}}$\n\n## With ${1}$".format
    for value, name in ((1, "k"), (2, "k"), (2, "m")):
        assert build(write_course(tmp_path, {"docs/index.md": page(value, name)})) == []
        assert anchors(tmp_path / "site/index.html") == ["of", f"at-{name}", f"with-{name}"]


def test_comments_are_not_read(tmp_path):
    page = """
        [//]: # (draft: $\\fracc$ {{ gone }} 0.25)
        [comment]: <> "0.25"

        <!-- an old answer

            0.25 {{ gone }}

        ```
        -->

        It is {{ 6 * 7 }}.
    """
    assert build(write_course(tmp_path, {"docs/index.md": page})) == []
    assert text(article(tmp_path / "site/index.html").find("p")) == "It is 42."


def test_a_link_may_name_a_folder_a_phrase_or_the_sitemap(tmp_path):
    links = "[a](week#days) [b](week.md#:~:text=Days) [c](sitemap.xml)\n[d](week#hours) [e](wee)"
    files = {"docs/index.md": links, "docs/week.md": "# Days"}
    write_course(tmp_path, files | {"mkdocs.yml": SETTINGS + "use_directory_urls: true"})
    assert sorted(each.message for each in build(tmp_path)) == [
        "the link to 'wee' leads nowhere",
        "week.md has no anchor '#hours'",
    ]


def test_first_lines_are_metadata_only_if_they_start_with_a_usual_key(tmp_path):
    files = {"docs/a.md": "Title: Sums\nDate: 0.25\n\nText.", "docs/b.md": "Note: it stays.\n"}
    assert build(write_course(tmp_path, files)) == []
    assert text(article(tmp_path / "site/a.html")) == "Sums Text."
    assert text(article(tmp_path / "site/b.html")) == "B Note: it stays."


def test_without_expressions_braces_are_text_and_the_rest_is_read(tmp_path):
    settings = "site_name: T\ntheme: material\nplugins: [workings: {expressions: false}]"
    page = "{{ a }} {{b.c}} {% if %} $\\frac{{ x }}{2}$\n\n```python run\nprint(6 * 7)\n```\n"
    files = {"docs/index.md": page, "docs/a.md": "---\nexpressions: true\n---\n# {{ 2 + 3 }}"}
    assert build(write_course(tmp_path, files | {"mkdocs.yml": settings})) == []
    home = article(tmp_path / "site/index.html")
    assert text(home.find("p")).startswith("{{ a }} {{b.c}} {% if %}") and "42" in text(home)
    assert home.xpath(".//mfrac//mi/text()") == ["x"]
    assert text(article(tmp_path / "site/a.html").find("h1")) == "5"


def test_expressions_is_true_or_false(tmp_path):
    [problem] = build(write_course(tmp_path, {"docs/a.md": "---\nx: 1\nexpressions: nah\n---\n"}))
    assert (problem.file, problem.line) == ("docs/a.md", 3)
    write(tmp_path, {"mkdocs.yml": "site_name: T\nplugins:\n- workings:\n    expressions: 0"})
    [problem] = build(tmp_path)
    assert (problem.file, problem.line, problem.fix) == ("mkdocs.yml", 4, "Give true or false.")


@pytest.mark.parametrize(
    ("own", "expected"), [("", ["Set {a, b}", "S = {1, 2}"]), ("attr_list", ["Set", "S ="])]
)
def test_a_set_is_no_list_of_attributes_unless_the_site_says_so(tmp_path, own, expected):
    page = "# Set {a, b}\n\n| x |\n|---|\n| S = {1, 2} |\n\n*a*{.b} *c*{ title=d } *e*{: lang=f }"
    files = {"mkdocs.yml": f"{SETTINGS}markdown_extensions: [{own}]", "docs/index.md": page}
    assert build(write_course(tmp_path, files)) == []
    home = article(tmp_path / "site/index.html")
    assert list(map(text, home.xpath(".//h1 | .//td"))) == expected
    assert home.xpath(".//em/@*") == ["b", "d", "f"]


def test_code_may_follow_an_underlined_heading_or_a_rule(tmp_path):
    page = "Home\n====\n    {{ a }}\n\n---\n    \\b{c}\n"
    assert build(write_course(tmp_path, {"docs/index.md": page})) == []
    code = article(tmp_path / "site/index.html").iter("code")
    assert list(map(text, code)) == ["{{ a }}", "\\b{c}"]


@pytest.mark.parametrize("generic", ["true", "false"])
def test_maths_that_only_arithmatex_sees_is_a_problem(tmp_path, generic):
    settings = f"{SETTINGS}markdown_extensions: [pymdownx.arithmatex: {{generic: {generic}}}]"
    files = {
        "mkdocs.yml": settings,
        "docs/index.md": '# Home <b class="arithmatex">$x$</b>\n\nIt is $A$5.',
    }
    [problem] = build(write_course(tmp_path, files))
    assert problem.line == 3 and "not typeset" in problem.message


def test_double_brackets_are_text_on_a_site_with_no_concepts(tmp_path):
    typed = "See [[Page name]], x[[i]], [[a|b]] and [[TOC]]."
    files = {"docs/index.md": f"{typed} [[Sum {{{{ 1 + 1 }}}}]]", "docs/concepts/index.md": "# C"}
    assert build(write_course(tmp_path, files)) == []
    page = lxml.html.parse(tmp_path / "site/index.html")
    assert page.find(".//article/p").text_content() == f"{typed} [[Sum 2]]"
    write(tmp_path, {"docs/concepts/page.md": "# Page name\n\nA name."})
    assert "no concept is called 'i'" in [each.message for each in build(tmp_path)]
