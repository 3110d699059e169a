"""The manual's examples work. The tutorial has its own test, from the installed wheel."""

import re
import shutil

import pytest

from site_tools import api
from site_tools.cli import IN_ORDER
from site_tools.workflows.settings import OPTIONS
from tests.published.audit import article
from tests.support import ROOT, build, fences, write_course

MANUAL = ROOT / "docs/manual"
WITH_FILES = [
    path.name
    for path in sorted(MANUAL.glob("*.md"))
    if any(title for _, title, _ in fences(path)) and path.name != "tutorial.md"
]


@pytest.mark.parametrize(
    "page",
    [*(MANUAL / name for name in WITH_FILES), ROOT / "README.md"],
    ids=lambda path: path.name,
)
def test_the_files_on_a_page_make_a_course_that_builds(tmp_path, page):
    files = {title: text for _, title, text in fences(page) if title}
    assert files
    assert [each for each in build(write_course(tmp_path, files)) if not each.warning] == []


def test_the_page_syntax_gives_what_it_says(tmp_path):
    page = MANUAL / "pages.md"
    rows = re.findall(r"^\| `(\{\{ .*? \}\})` \| `(.*)` \|$", page.read_text("utf-8"), re.M)
    blocks = [text for language, _, text in fences(page) if language == "markdown"]
    text = "\n\n".join([*(expression for expression, _ in rows), *blocks])
    write_course(tmp_path, {"docs/index.md": f"# Syntax\n\n{text}"})
    shutil.copy(ROOT / "docs/references.bib", tmp_path / "docs")
    for name in ("data", "drawing", "examples/tf_idf"):
        shutil.copytree(ROOT / "figures" / name, tmp_path / "figures" / name)
    for name in ("ranking", "scoring", "inverted_index", "power_laws"):
        shutil.copy(ROOT / f"figures/{name}.py", tmp_path / "figures")
    for name in ("citations", "tables"):
        shutil.copy(ROOT / f"figures/examples/{name}.py", tmp_path / "figures/examples")
    assert build(tmp_path) == []
    paragraphs = article(tmp_path / "site/index.html").xpath("./p")
    found = [each.text_content().replace("\xa0", " ") for each in paragraphs]
    assert len(rows) > 10 and found[: len(rows)] == [result for _, result in rows]


def test_the_reference_is_complete():
    def text(name):
        return (MANUAL / name).read_text(encoding="utf-8")

    assert [name for name in api.__all__ if not re.search(rf"`@?{name}\b", text("python.md"))] == []
    assert [name for name in IN_ORDER if f"`workings {name}" not in text("commands.md")] == []
    assert [name for name in OPTIONS if f"| `{name}`" not in text("configuration.md")] == []
