"""What a page's markup means survives in plain text and in LaTeX."""

import shutil
import subprocess

import pytest
from PIL import Image

from site_tools.write.latex_article import LatexArticleWriter
from site_tools.write.text import TextWriter
from tests.support import SETTINGS, facts_of, need, write_course

EXTENSIONS = """
site_url: https://example.org/c/
markdown_extensions:
  - def_list
  - sane_lists
  - pymdownx.tilde
  - pymdownx.tasklist
  - pymdownx.tabbed: {alternate_style: true}
"""
CODE = """
    from site_tools import Table, example

    @example
    def e():
        return {"t": Table(id="t", caption="Fruit", header=["Name"], rows=[["quince"]])}
"""
SPANS = (
    "<table><caption>Marks</caption><tr><th rowspan=2>Who<th colspan=2>Both terms"
    "<tr><td>a<td>b<tr><td>Ann<td>c<br>e<td>d</table>"
)
# The Markdown, its plain text, and the words of its PDF where they differ
CASES = [
    ("10<sup>3</sup> H<sub>2</sub>O x<sup>n+1</sup>", "10³ H₂O x^(n+1)", "H2 O"),
    ("Ten[^n].\n\n[^n]: A note.", "Ten[1].", None),
    ("", "[1] A note.", None),
    ("![A cat & co](cat.png)", "[Image: A cat & co] <https://example.org/c/a/cat.png>", None),
    ("[it](https://example.org/a_b?c=1%20#d)", "it <https://example.org/a_b?c=1%20#d>", None),
    ("[home](../index.md)", "home <https://example.org/c/index.html>", None),
    ("At <https://example.org/x>.", "At https://example.org/x.", None),
    (SPANS, "Marks\n\nWho  Both terms\n     a  b\nAnn  c  d\n     e", "Marks Who"),
    ("<table><tr><td>out<td colspan=2><table><tr><td>in</table></table>", "out  in\n", None),
    ("{{ exhibits() }}", "-   Table 1. Fruit", "Table 1. Fruit"),
    ("It is ~~very *old*~~ new.", "It is [struck out: very old] new.", "very old new."),
    ("<div><del><p>gone</p><ul><li>too</ul></del></div>", "[struck out: too]", "gone"),
    ("- [x] done\n- [ ] open", "-   [x] done\n-   [ ] open", "[x] done"),
    ('=== "One"\n\n    first\n\n=== "Two"\n\n    second', "One\n\nfirst\n\nTwo\n\nsecond", None),
    ("7. seven\n8. eight", "7.  seven\n8.  eight", None),
    ('<ol type="I" reversed start="4"><li>four<li>three</ol>', "IV. four\nIII. three", None),
    ('<ol type="a"><li value="27">late</ol>', "aa. late", None),
    ("roses  \n[violets]", "roses\n[violets]", None),
    ("> said\n>\n> > within", "> said\n>\n> > within", "said within"),
    ("Term\n:   meaning", "Term\n\n> meaning", "Term meaning"),
]  # fmt: skip


@pytest.fixture(scope="module")
def facts(tmp_path_factory):
    files = {
        "mkdocs.yml": SETTINGS + EXTENSIONS,
        "figures/e.py": CODE,
        "docs/index.md": "# Home\n\n{{ show(e.t) }}",
        "docs/a/b.md": "\n\nNext.\n\n".join(case[0] for case in CASES),
    }
    folder = write_course(tmp_path_factory.mktemp("articles"), files)
    Image.new("RGB", (900, 60)).save(folder / "docs/a/cat.png")
    return facts_of(folder)


@pytest.mark.parametrize("expected", [case[1] for case in CASES])
def test_plain_text_keeps_the_meaning(facts, expected):
    assert expected in TextWriter(facts).article(facts.site.pages["a/b.md"])


def test_latex_keeps_the_meaning(facts):
    need(shutil.which("pdflatex") and shutil.which("pdftotext"), "pdflatex and pdftotext")
    folder = facts.site.course.docs
    tex = LatexArticleWriter(facts).article(facts.site.pages["a/b.md"])
    (folder / "a.tex").write_text(tex, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-600:]
    printed = subprocess.check_output(["pdftotext", "-layout", "a.pdf", "-"], cwd=folder, text=True)
    for _, plain, words in CASES:
        assert "".join((words or plain).split()) in "".join(printed.split())
    assert b"/Subtype /Image" in (folder / "a.pdf").read_bytes()
    for command in (r"10\textsuperscript{3}", r"\multicolumn{2}", r"\begin{quote}", r"\rlap"):
        assert command in tex
