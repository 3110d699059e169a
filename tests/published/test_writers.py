"""Whole articles as plain text and as LaTeX, against what the site's pages show."""

import re
import shutil
import subprocess

import pytest

from site_tools.write.latex_article import LatexArticleWriter
from site_tools.write.text import TextWriter
from tests.published.audit import article
from tests.support import copy_course, facts_of, need


@pytest.fixture(scope="module")
def facts(course, tmp_path_factory):
    return facts_of(copy_course(tmp_path_factory.mktemp("writers"), cache=course))


def articles(facts):
    return [page for name, page in facts.site.pages.items() if "/" not in name]


def is_within(words, text):
    """Whether all the words are in the text, in order."""
    at = 0
    return all((at := text.find(word, at)) >= 0 for word in words)


def shown_words(site, page):
    """Return the words and numbers of a page's own paragraphs, lists and headings."""
    body = article(site / page.url)
    for each in body.xpath(".//math|.//a[@class='headerlink']"):
        each.tail = f" {each.tail or ''}"
        each.drop_tree()
    blocks = body.xpath("p[not(@class)]|ul|ol|h1|h2|section[@class='wk-exercise']")
    return re.findall(r"[A-Za-z]{4,}|\d+\.\d+", " ".join(" ".join(b.itertext()) for b in blocks))


def test_plain_text_has_every_word_and_number_in_order(facts, site):
    for page in articles(facts):
        assert is_within(shown_words(site, page), TextWriter(facts).article(page)), page.name
    text = TextWriter(facts).article(facts.site.pages["tf-idf.md"])
    assert re.search(r"^d2 +0\.250 \+ 0\.625 \+ 0 +0\.875 +first$", text, re.M)


def test_every_article_compiles_as_latex(facts, site, tmp_path):
    need(shutil.which("pdflatex") and shutil.which("pdftotext"), "pdflatex and pdftotext")
    shutil.copytree(site / "figures", tmp_path / "figures")
    for page in articles(facts):
        (tmp_path / "a.tex").write_text(LatexArticleWriter(facts).article(page), encoding="utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, (page.name, done.stdout[-600:])
        printed = subprocess.check_output(["pdftotext", "a.pdf", "-"], cwd=tmp_path, text=True)
        numbers = {each for each in shown_words(site, page) if each[0].isdigit()}
        assert {each for each in numbers if each not in printed} == set(), page.name
