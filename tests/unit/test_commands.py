import subprocess
import sys

import pytest
from click.testing import CliRunner

from site_tools.cli import IN_ORDER, main
from tests.support import contents, environment, workings, write, write_course


def invoke(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def starter(tmp_path):
    assert invoke("new", tmp_path / "loan").exit_code == 0
    return tmp_path / "loan"


def test_the_starter_publishes_the_annuity_payment(starter):
    result = invoke("build", starter)
    assert result.exit_code == 0 and result.output.startswith("Built 1 page, 1 table, 1 figure")
    # Found by running the loan month by month, not by the page's formula.
    low, high = 0, 12_000
    for _ in range(60):
        owed, payment = 12_000, (low + high) / 2
        for _ in range(36):
            owed += owed * 0.075 / 12 - payment
        low, high = (payment, high) if owed > 0 else (low, payment)
    assert f">{payment:.2f}<" in (starter / "site/index.html").read_text(encoding="utf-8")
    assert f">{payment:.2f}<" in (starter / "build/fragments/loan-offers.md").read_text("utf-8")


def test_check_writes_nothing_but_the_cache(starter):
    before = contents(starter)
    assert invoke("check", starter).output.startswith("No Problems")
    assert {
        k: v for k, v in contents(starter).items() if not k.startswith("build/cache/")
    } == before


def test_new_refuses_a_folder_that_is_not_empty(tmp_path):
    write(tmp_path, {"notes.txt": "mine"})
    result = invoke("new", tmp_path)
    assert result.exit_code == 1 and "not an empty folder" in result.output
    assert contents(tmp_path) == {"notes.txt": b"mine"}


def test_explain_goes_down_to_the_cells(course):
    lines = invoke("explain", "running.scores.d2", course).output.splitlines()
    assert lines[0] == "running.scores.d2: 0.2499 + 0.6247 + 0 = 0.8746"
    assert any("5 from figures/data/running.csv:4, row car, column d2" in line for line in lines)


def test_explain_suggests_the_nearest_name(starter):
    result = invoke("explain", "paymnts.short", starter)
    assert result.exit_code == 1 and "Did you mean 'index.md:payments.short'?" in result.output


@pytest.mark.parametrize("name", IN_ORDER)
def test_every_command_has_help(name):
    assert name in invoke("--help").output
    assert f"{name} [OPTIONS]" in invoke(name, "--help").output


def test_wrong_usage_exits_with_2(tmp_path):
    assert invoke("build", tmp_path / "missing").exit_code == 2
    assert invoke("biuld").exit_code == 2


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (None, "mkdocs.yml:1: there is no such file"),
        ("site_name: x\n", "the workings plugin is not switched on"),
        ("site_name: x\nplugins:\n  - workings:\n      maths: mathjax\n", "mkdocs.yml:4:"),
        ("site_name: x\nplugins:\n  - workings:\n      math: katex\n", "mkdocs.yml:4:"),
        ("site_name: x\nplugins: [workings]\nnav:\n  - indx.md\n", "Did you mean 'index.md'?"),
        ("site_name: x\nplugins: [workings\n", "mkdocs.yml:"),
    ],
)
def test_mistakes_in_the_settings_are_problems(tmp_path, settings, expected):
    write(tmp_path, {"docs/index.md": "# x"} | ({"mkdocs.yml": settings} if settings else {}))
    result = invoke("build", tmp_path)
    assert result.exit_code == 1 and expected in result.output


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "site_tools", *map(str, arguments)]
    result = subprocess.run(command, env=environment(), capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}


def test_help_loads_only_its_library():
    assert not imported_by("--help") & {"mkdocs", "jinja2", "rich", "matplotlib", "yaml"}


def test_nothing_loads_matplotlib_unless_it_draws(starter):
    assert workings("build", starter).returncode == 0
    for command in (["build"], ["check"], ["explain", "amount"]):
        loaded = imported_by(*command, starter)
        assert "jinja2" in loaded and not loaded & {"matplotlib", "numpy"}


def test_a_large_site_keeps_its_navigation_short_and_every_page_reachable(tmp_path):
    names = [f"p{number:03}" for number in range(130)]
    write_course(tmp_path, {f"docs/{name}.md": f"# Title {name}\n" for name in names})
    assert invoke("build", tmp_path).exit_code == 0
    links = {}
    for name in ["index", *names]:
        html = (tmp_path / f"site/{name}.html").read_text(encoding="utf-8")
        links[name] = {
            other for other in names if f'href="{other}.html" class="md-nav__link' in html
        }
        assert len(links[name]) < 30
    assert set().union(*(links[name] for name in links["index"])) == set(names)
