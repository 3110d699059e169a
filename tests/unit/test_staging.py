"""A failed, killed or doubled build leaves a whole site, and nothing foreign is deleted."""

import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from site_tools.core import renaming
from site_tools.core.files import write_whole
from site_tools.workflows import staging
from tests.support import SETTINGS, build, contents, environment, run, workings, write, write_course

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")

# Builds on a disk that cannot exchange folders, and is killed before its nth rename of one.
KILLED_AT_RENAME = """
import os, signal, sys
from pathlib import Path
from site_tools.workflows import staging
from tests.support import build

staging.exchange = lambda a, b: False
left = int(sys.argv[2])

def watch(event, arguments):
    global left
    if event == "os.rename" and os.path.isdir(arguments[0]) and (left := left - 1) == 0:
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(watch)
build(Path(sys.argv[1]))
"""


@pytest.fixture
def folder(tmp_path):
    """A course that is published, and whose page has changed since."""
    assert build(write_course(tmp_path, {"docs/index.md": "# Old {{ 1 + 1 }}"})) == []
    return write(tmp_path, {"docs/index.md": "# New {{ 1 + 2 }}"})


def title(folder):
    return contents(folder / "site")["index.html"].partition(b"<h1")[2].partition(b">")[2][:3]


def test_a_failed_build_changes_nothing(folder):
    old = contents(folder / "site")
    assert build(write(folder, {"docs/other.md": "[a](gone.md)"}))
    assert contents(folder / "site") == old


@posix
@pytest.mark.parametrize(("rename", "survivor"), [(1, b"Old"), (2, b"Old"), (3, b"New")])
def test_a_build_that_is_killed_in_the_swap(folder, rename, survivor):
    files = set(contents(folder / "site"))
    command = [sys.executable, "-c", KILLED_AT_RENAME, folder, str(rename)]
    assert subprocess.run(command, env=environment(), timeout=120).returncode == -signal.SIGKILL
    # The next build repairs the swap, even if it fails itself.
    assert build(write(folder, {"docs/index.md": "{{ nothing }}"}))
    assert (set(contents(folder / "site")), title(folder)) == (files, survivor)


@pytest.mark.skipif(sys.platform not in ("linux", "darwin"), reason="needs an atomic exchange")
def test_there_is_a_whole_site_at_every_step_of_a_build(folder):
    watched = """
import os, sys
from pathlib import Path
from tests.support import build

seen = set()
page = os.path.join(sys.argv[1], "site", "index.html")
sys.addaudithook(lambda event, _: event.startswith("os.") and seen.add(os.path.exists(page)))
print(build(Path(sys.argv[1])), seen)
"""
    command = [sys.executable, "-c", watched, folder]
    assert subprocess.check_output(command, env=environment(), text=True) == "[] {True}\n"
    assert title(folder) == b"New"


@pytest.fixture
def lock(monkeypatch):
    """Give a function that makes renames onto a name fail, as they do on Windows."""
    replace = os.replace
    monkeypatch.setattr(staging, "exchange", lambda a, b: False)
    monkeypatch.setattr(renaming, "WAITS", (0,) * 4)

    def lock(name, times):
        failures = [PermissionError(errno.EACCES, "Access is denied", name)] * times

        def locked(source, target):
            if target.name == name and failures:
                raise failures.pop()
            replace(source, target)

        monkeypatch.setattr(os, "replace", locked)
        return failures

    return lock


@pytest.mark.parametrize("name", ["old", "site"])
def test_a_folder_that_is_locked_for_a_moment_is_waited_for(folder, lock, name):
    failures = lock(name, 3)
    assert build(folder) == [] and title(folder) == b"New" and not failures


def test_so_is_a_file(tmp_path, lock):
    failures = lock("a.txt", 3)
    write_whole(tmp_path / "a.txt", b"new")
    assert contents(tmp_path) == {"a.txt": b"new"} and not failures


@pytest.mark.parametrize("name", ["old", "site"])
def test_one_that_stays_locked_is_a_problem_and_the_old_site_stays(folder, lock, name):
    lock(name, 5)
    [problem] = build(folder)
    assert "close the program" in problem.fix and title(folder) == b"Old"


def test_a_deleted_page_goes_after_git_changed_the_line_endings(folder):
    assert build(write(folder, {"docs/solutions.md": "# Solutions"})) == []
    manifest = folder / "site" / staging.MANIFEST
    manifest.write_bytes(manifest.read_bytes().replace(b"\n", b"\r\n"))
    (folder / "docs/solutions.md").unlink()
    assert build(folder) == [] and not (folder / "site/solutions.html").exists()


@posix
def test_a_full_disk(folder):
    old = contents(folder / "site")
    full = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))"
    result = workings("build", write(folder, {"figures/full.py": full}))
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "could not be written" in result.stderr
    assert contents(folder / "site") == old


def test_two_builds_at_once(folder):
    write(folder, {"figures/slow.py": "import time\ntime.sleep(0.5)"})
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(workings, ["build"] * 2, [folder] * 2))
    assert [each.returncode for each in results] == [0, 0], results
    together = contents(folder / "site")
    assert build(folder) == []
    assert together == contents(folder / "site") and title(folder) == b"New"


@pytest.mark.parametrize(
    "site_dir",
    [".", "..", "docs", "docs/site", "figures", "figures/data", "build", "notes", "a.txt"],
)
def test_a_site_dir_that_is_not_ours_is_refused(tmp_path, site_dir):
    files = {"figures/data/a.csv": "a", "notes/mine.txt": "mine", "a.txt": "mine"}
    files["mkdocs.yml"] = f"{SETTINGS}site_dir: {site_dir}\n"
    before = contents(write_course(tmp_path / "course", files).parent)
    [problem] = build(tmp_path / "course")
    assert problem.file == "mkdocs.yml" and "site_dir" in problem.message
    assert contents(tmp_path) == before


@posix
def test_what_others_put_in_the_site_is_kept(folder):
    site = write(folder / "site", {"CNAME": "example.org", ".git/HEAD": "main"})
    (site / ".git/refs").mkdir()
    (site / "notes").symlink_to(folder / "docs")
    (folder / "docs/index.md").rename(folder / "docs/moved.md")
    for _ in range(2):
        assert build(folder) == []
    assert (site / "CNAME").read_text() == "example.org" and (site / ".git/HEAD").is_file()
    assert (site / ".git/refs").is_dir() and (site / "notes").is_symlink()
    assert (folder / "docs/moved.md").is_file() and not (site / "index.html").exists()


@posix
def test_a_site_that_is_a_link_stays_one(tmp_path):
    (tmp_path / "public").mkdir()
    (tmp_path / "site").symlink_to(tmp_path / "public")
    assert build(write_course(tmp_path, {})) == []
    assert (tmp_path / "site").is_symlink() and (tmp_path / "public/index.html").is_file()


def test_mkdocs_gives_the_same_site(folder):
    assert build(folder) == []
    ours = contents(folder / "site")
    for options in ([], ["--strict"]):
        write(folder, {"site/index.html": "stale"})
        result = run("mkdocs", "build", *options, cwd=folder)
        assert result.returncode == 0, result.stderr
        assert contents(folder / "site") == ours


@pytest.mark.parametrize(
    ("options", "files", "message"),
    [
        ([], {"docs/index.md": "A\n{{ nothing }}"}, "docs/index.md:2: unknown name"),
        (["--strict"], {"mkdocs.yml": SETTINGS + "validation: {absolute_links: warn}"}, "strict"),
    ],
)
def test_mkdocs_keeps_the_site_when_it_stops(folder, options, files, message):
    old = contents(folder / "site")
    result = run("mkdocs", "build", *options, cwd=write(folder, {"docs/a.md": "[a](/a)"} | files))
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert message in result.stdout + result.stderr
    assert contents(folder / "site") == old
