"""What tests share: running the command, and writing small courses."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SETTINGS = (
    "site_name: Test\ntheme: material\nplugins: [search, workings: {figure_formats: [svg]}]\n"
)


def need(present, what):
    """Skip for want of something, except in CI, which must install it."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return present


def corpora():
    folder = os.environ.get("WORKINGS_DATA", "")
    need(folder and Path(folder, "pg11.txt").is_file(), "the corpora: set WORKINGS_DATA")
    return Path(folder)


def environment(**changes):
    """Return the environment for a command that runs this checkout. None removes a variable."""
    merged = os.environ | {"PYTHONPATH": str(ROOT)} | changes
    return {name: str(value) for name, value in merged.items() if value is not None}


def run(module, *arguments, cwd=None, **changes):
    return subprocess.run(
        [sys.executable, "-P", "-m", module, *map(str, arguments)],
        cwd=cwd,
        env=environment(**changes),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def workings(*arguments, **options):
    return run("site_tools", *arguments, **options)


def write(folder, files):
    """Write files, given by path as text (which is dedented) or bytes."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)
    return folder


def write_course(folder, files):
    return write(folder, {"mkdocs.yml": SETTINGS, "docs/index.md": "# Home\n"} | files)


def build(folder, **choices):
    """Build in this process, which is quicker than the command, and return the Problems."""
    from site_tools import ProblemError
    from site_tools.mkdocs_adapter.commands import build_site

    try:
        return build_site(folder, **choices).warnings
    except ProblemError as error:
        return list(error.problems)


def facts_of(folder):
    """Read and resolve a course, without drawing or rendering."""
    from site_tools.mkdocs_adapter.commands import read_pages
    from site_tools.resolve.passes import resolve
    from site_tools.workflows.computing import reader_of
    from site_tools.workflows.settings import read_course

    reader = reader_of(read_course(folder, writes=False))
    read_pages(reader)
    return resolve(reader.site)


def copy_course(folder, cache=None):
    """Copy the TF-IDF course. Giving a built course's folder as `cache` saves drawing again."""
    for name in ("docs", "figures"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "mkdocs.yml", folder)
    if cache:
        shutil.copytree(cache / "build", folder / "build")
    return folder


def contents(folder):
    """Return every file's bytes by path, to compare two sites."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def fences(path):
    """Return the language, title and text of each fenced block of a Markdown file."""
    pattern = r'^(`{3,})(\w*)(?: title="(.*?)")?\n(.*?)^\1$'
    found = re.findall(pattern, path.read_text(encoding="utf-8"), re.M | re.S)
    return [each[1:] for each in found]
