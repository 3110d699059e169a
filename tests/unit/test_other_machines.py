"""The same results whatever the hash seed, locale or code page that a command starts with."""

import subprocess
import sys
from pathlib import Path

import pytest

from site_tools.core.interpreter import parts_of
from tests.support import SETTINGS, contents, environment, run, workings, write_course

ELSEWHERE = {
    "PYTHONHASHSEED": None,
    "PYTHONUTF8": 0,
    "PYTHONCOERCECLOCALE": 0,
    "LC_ALL": "C",
    "PYTHONIOENCODING": "cp1252",
}
WORDS = 'list(set("a b c d e f g h i j k l m n".split()))'
FILES = {
    "figures/title.txt": "Größe",
    "figures/demo.py": f"""
        from site_tools import Figure, example, parameter

        def text():
            print("− ∑")
            return open("figures/title.txt").read() + "".join({WORDS})

        def draw(figure):
            figure.text(0, 0, text())

        @example
        def demo():
            figure = Figure("f", caption="c", alt="a", draw=draw, data={{}})
            return {{"text": text(), "f": figure, "x": parameter("a", 2) - 5}}
    """,
    "docs/index.md": "# Home\n\n{{ demo.text }}\n\n{{ show(demo.f) }}\n",
}


def script(name):
    return str(Path(sys.executable).with_name(name))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"), FILES)


@pytest.mark.parametrize(
    "command",
    [
        [script("workings")],
        [script("mkdocs")],
        [sys.executable, "-Im", "site_tools"],
        [sys.executable, "-X", "utf8=0", "-m", "mkdocs"],
    ],
    ids=["workings", "mkdocs", "isolated", "module"],
)
def test_examples_and_workers_agree_on_hash_order_and_encoding(folder, command):
    ordering = [sys.executable, "-c", f"print(*{WORDS}, sep='', end='')"]
    order = subprocess.check_output(ordering, env=environment(PYTHONHASHSEED=0))
    (folder / "site/index.html").unlink(missing_ok=True)
    subprocess.run([*command, "build"], cwd=folder, env=environment(**ELSEWHERE), check=True)
    site = contents(folder / "site")
    for name in ("index.html", "figures/f.svg"):
        assert "Größe".encode() + order in site[name]


def test_a_code_page_keeps_the_minus_sign(folder):
    result = workings("explain", "demo.x", folder, **ELSEWHERE)
    assert result.returncode == 0, result.stderr
    assert "2 - 5 = -3" in result.stdout and "SUMMATION" in result.stdout


@pytest.mark.parametrize("is_windows", [False, True])
def test_the_exit_status_and_the_arguments_survive_the_restart(tmp_path, is_windows):
    program = tmp_path / "workings"
    program.write_text(
        "import subprocess, sys\n"
        f"sys.platform = 'win32' if {is_windows} else sys.platform\n"
        "import site_tools\n"
        "print(sys.flags.hash_randomization, sys.argv[1:])\n"
        "sys.exit(3)\n"
    )
    command = [sys.executable, program, "-E", "a b", ""]
    result = subprocess.run(command, env=environment(**ELSEWHERE), capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (3, "0 ['-E', 'a b', '']\n")


def test_a_program_that_calls_mkdocs_runs_once(tmp_path):
    program = """
        import sys
        print("started")
        sys.argv = ["mkdocs", "build"]
        from mkdocs.__main__ import cli
        cli()
    """
    write_course(tmp_path, {"publish.py": program})
    command = [sys.executable, "publish.py"]
    output = subprocess.check_output(command, cwd=tmp_path, env=environment(**ELSEWHERE))
    assert output.count(b"started") == 1 and (tmp_path / "site/index.html").is_file()


@pytest.mark.parametrize(
    ("words", "parts"),
    [
        ("-sE bin/workings -m x", (["-s"], "bin/workings", ["-m", "x"])),
        ("-W error -uXdev -mmkdocs -v", (["-Werror", "-u", "-Xdev"], "-mmkdocs", ["-v"])),
        ("-m cProfile -m mkdocs", ([], "-mcProfile", ["-m", "mkdocs"])),
        ("-c mkdocs", ([], "", [])),
        ("- mkdocs", ([], "-", ["mkdocs"])),
    ],
)
def test_pythons_command_line(words, parts):
    assert parts_of(["python", *words.split()]) == parts


@pytest.mark.parametrize(
    ("settings", "options"), [("INHERIT: base.yml\n", []), ("", ["--use-directory-urls"])]
)
def test_directory_urls_can_be_asked_for(tmp_path, settings, options):
    files = {"mkdocs.yml": SETTINGS + settings, "base.yml": "use_directory_urls: true"}
    write_course(tmp_path, files | {"docs/a.md": "# A"})
    assert run("mkdocs", "build", *options, cwd=tmp_path).returncode == 0
    assert (tmp_path / "site/a/index.html").is_file()
