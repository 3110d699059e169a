"""Workings beside other plugins, and under MkDocs' and Material's successors."""

import gzip
import json
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support import contents, environment, write, write_course
from tests.wiki import article, text

# Each with whatever it needs that Workings does not install
PROPERDOCS = ("properdocs>=1.6.7,<2",)
MATERIALX = ("mkdocs-materialx>=10.2,<11", "pagefind>=1.5.2,<2", "pagefind-bin>=1.5.2,<2")
PLUGINS = (
    "mkdocs-macros-plugin>=1.5,<2", "hjson", "super-collections", "termcolor",
    "mkdocs-include-markdown-plugin>=7.3,<8", "wcmatch", "bracex",
)  # fmt: skip
PAGE = """
    # Home

    It is {{ 6 * 7 }} and $\\alpha$.

    {% call exercise() %}
    Ask.
    {% call solution() %}
    Quince.
    {% endcall %}
    {% endcall %}
"""


def environment_with(folder, packages, without=None):
    """Return a function that runs a module in a new environment, which links to this one's."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", paths["purelib"], *packages], check=True)
    for each in Path(sysconfig.get_path("purelib")).iterdir():
        link = Path(paths["purelib"], each.name)
        if not link.exists() and not (without and re.fullmatch(without, each.name)):
            link.symlink_to(each)

    def run(course, *command, status=0):
        result = subprocess.run(
            [Path(paths["scripts"], "python"), "-P", "-m", *command],
            cwd=course,
            env=environment(),
            capture_output=True,
            text=True,
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout + result.stderr

    return run


@pytest.fixture(scope="module")
def material(tmp_path_factory):
    return environment_with(tmp_path_factory.mktemp("material"), (*PROPERDOCS, *PLUGINS))


@pytest.fixture(scope="module")
def materialx(tmp_path_factory):
    """It has the same folder as Material, so the two cannot be installed together."""
    folder = tmp_path_factory.mktemp("materialx")
    return environment_with(folder, (*PROPERDOCS, *MATERIALX), r"mkdocs_material-.*")


def test_properdocs_builds_the_same_site_from_its_own_settings_file(tmp_path, material):
    cell = "\n    ```python run\n    print(hash('the same in every build'))\n    ```\n"
    write_course(tmp_path, {"docs/index.md": PAGE + cell})
    (tmp_path / "mkdocs.yml").rename(tmp_path / "properdocs.yml")
    material(tmp_path, "properdocs", "build", "--strict", "--site-dir", "theirs")
    material(tmp_path, "site_tools", "build")
    theirs, ours = contents(tmp_path / "theirs"), contents(tmp_path / "site")
    generator = rb'<meta name="generator".*'
    assert re.sub(generator, b"", theirs["index.html"]) == re.sub(
        generator, b"", ours["index.html"]
    )
    assert theirs.keys() == ours.keys()
    assert "It is 42" in text(article(tmp_path / "theirs/index.html"))


def test_a_strict_build_by_properdocs_publishes_nothing_after_a_warning(tmp_path, material):
    settings = "site_name: T\ntheme: material\nplugins: [workings]\nnav: [index.md]\n"
    files = {"mkdocs.yml": settings + "validation: {omitted_files: warn}", "docs/a.md": "# A"}
    material(write_course(tmp_path, files), "properdocs", "build", "--strict", status=1)
    assert not (tmp_path / "site/index.html").exists()


@pytest.mark.parametrize(("host", "engine"), [("site_tools", "pagefind"), ("properdocs", "lunr")])
def test_materialx_loads_no_fonts_and_searches_no_solutions(tmp_path, materialx, host, engine):
    plugins = f"[search: {{provider: {engine}}}, workings]"
    settings = f"site_name: T\ntheme: materialx\nplugins: {plugins}"
    write_course(tmp_path, {"mkdocs.yml": settings, "docs/index.md": PAGE})
    materialx(tmp_path, host, "build")
    site = contents(tmp_path / "site")
    assert b"fonts.g" not in site["index.html"]
    if engine == "lunr":
        words = str(json.loads(site["search/search_index.json"])["docs"])
    else:
        fragments = (data for name, data in site.items() if name.endswith(".pf_fragment"))
        words = b"".join(map(gzip.decompress, fragments)).decode()
    assert "42" in words and "Ask" in words and "Quince" not in words and "alpha" not in words


@pytest.mark.parametrize(
    "plugins", ["include-markdown, macros, {}", "{}, macros, include-markdown"]
)
def test_what_macros_and_includes_write_is_typeset_and_checked(tmp_path, material, plugins):
    plugins = plugins.format("workings: {expressions: false}")
    page = '# Home\n\n{% include-markdown "../part.md" %}\n\n{{ who }} has $x^{{ power }}$.\n'
    files = {
        "mkdocs.yml": f"site_name: T\ntheme: material\nplugins: [{plugins}]\n"
        "extra: {who: Ada, power: 3}",
        "part.md": "## Part $k$\n\nOne.\n\nTwo.\n",
        "docs/index.md": page,
        "docs/ours.md": "---\nexpressions: true\n---\n# It is {{ 6 * 7 }}",
    }
    material(write_course(tmp_path, files), "site_tools", "build")
    home = article(tmp_path / "site/index.html")
    assert home.xpath("h2[@id='part-k']//mi/text()") == ["k"]
    assert "Ada has" in text(home) and home.xpath(".//msup/mn/text()") == ["3"]
    assert text(article(tmp_path / "site/ours.html").find("h1")) == "It is 42"

    write(tmp_path, {"part.md": "One.\n\nTwo.\n\nIt is 0.25.\n", "docs/index.md": page + "\n0.75"})
    report = material(tmp_path, "site_tools", "build", status=1)
    assert re.findall(r"index.md:(\d+): the number (\S+)", report) == [("3", "0.25"), ("7", "0.75")]
