"""Time every command on the TF-IDF course, and builds of courses with unusual shapes."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import timed
from tools import write

ROOT = Path(__file__).resolve().parents[2]
WORKINGS, MKDOCS = (str(Path(sys.executable).with_name(name)) for name in ("workings", "mkdocs"))
SETTINGS = "site_name: Shape\ntheme: material\nplugins: [search, workings]\n"
HEAD = "from site_tools import *\n\n@example\ndef e():\n"
DRAW = "\ndef draw(figure, y):\n    figure.subplots().plot(y)\n"

ON_THE_COURSE = {
    "`python -c 'import click'`": [sys.executable, "-c", "import click"],
    "`--help`": [WORKINGS, "--help"],
    "`build`": [WORKINGS, "build"],
    "`mkdocs build`": [MKDOCS, "build"],
    "`check`": [WORKINGS, "check"],
    "`explain`": [WORKINGS, "explain", "running.scores.d2"],
    "`export`, one table": [WORKINGS, "export", "--id", "running-scores", "--out", "out"],
    "`export`, all, as slides": [WORKINGS, "export", "--style", "slide", "--out", "out"],
    "`diff`": [WORKINGS, "diff"],
    "`sheets`, thirty students": [WORKINGS, "sheets", "--count=30", "--seed=7", "--out=sheets"],
}


def long_page(size):
    paragraph = "## Part\n\nThe weight $w_{t}$ is {{ e.x | digits(2) }}, so "
    paragraph += '{{ claim("it is large", e.x > 1) }}: ${{ (e.x * 2) | working }}$.\n\n'
    parts = (paragraph.replace("Part", f"Part p{at}") for at in range(size))
    return {
        "figures/e.py": HEAD + "    return {'x': parameter('x', 7) / 3}\n",
        "docs/index.md": "# Long\n\n" + "".join(parts),
    }


def large_table(size):
    rows = "".join(f"r{row}," + ",".join([str(row)] * 10) + "\n" for row in range(size // 10))
    return {
        "figures/data/t.csv": "name," + ",".join("abcdefghij") + "\n" + rows,
        "figures/e.py": HEAD + "    cells = read_table('data/t.csv').numbers()\n"
        "    rows = {name: [x / 7 for x in row.values()] for name, row in cells.items()}\n"
        "    return {'t': Table('t', caption='C', header=list('nabcdefghij'), rows=rows)}\n",
        "docs/index.md": "# Table\n\n{{ show(e.t) }}\n",
    }


def concepts(size):
    pages = {
        f"docs/concepts/c{at}.md": f"---\nrequires: [c{at // 2}]\n---\n" * bool(at)
        + f"# c{at}\n\nIt is like [[c{(at + 1) % size}]], and unlike [[c0]].\n"
        for at in range(size)
    }
    return pages | {"docs/index.md": "# Concepts\n\n{{ concepts() }}\n"}


def cells(size):
    page = "# Code\n\n" + "```python run\nprint(sum(range(9)))\n```\n\n" * 10
    return {f"docs/p{at}.md": page.replace("9", str(at)) for at in range(size // 10)}


def figures(size):
    figure = "Figure(f'f{i}', caption='C', alt='A', draw=draw, data={'y': [0, i, 1]})"
    return {
        "figures/e.py": f"{HEAD}    return {{'f': [{figure} for i in range({size})]}}\n{DRAW}",
        "docs/index.md": "# Figures\n\n{% for f in e.f %}\n{{ show(f) }}\n\n{% endfor %}\n",
    }


SHAPES = {
    "One page of {} sections": (long_page, 1000),
    "A table of {} cells": (large_table, 5000),
    "{} concepts": (concepts, 500),
    "{} cells, ten to a page": (cells, 300),
    "{} figures as SVG, PDF and PNG": (figures, 30),
}


def seconds(command, folder):
    with tempfile.TemporaryFile("w+") as log:
        status, timing = timed(command, folder, dict(os.environ), log)
        log.seek(0)
        if status:
            sys.exit(f"{command} failed:\n{log.read()}")
    return timing.wall


def row(name, command, folder):
    first = seconds(command, folder)
    again = statistics.median(seconds(command, folder) for _ in range(3))
    print(f"| {name} | `{first:.2f}` | `{again:.2f}` |", flush=True)


def main(scratch):
    subprocess.run([sys.executable, "-m", "compileall", "-q", ROOT / "site_tools"], check=True)
    print("| What | First time | Again |\n|---|---|---|")
    new = seconds([WORKINGS, "new", "course", "--course", "tf-idf"], scratch)
    print(f"| `new --course tf-idf` | `{new:.2f}` | |")
    shutil.copytree(ROOT / "figures/editions", scratch / "course/figures/editions")
    for name, command in ON_THE_COURSE.items():
        row(name, command, scratch / "course")
    for name, (shape, size) in SHAPES.items():
        folder = scratch / shape.__name__
        for path, text in {"mkdocs.yml": SETTINGS, **shape(size)}.items():
            write(folder / path, text)
        row(name.format(f"`{size}`"), [WORKINGS, "build"], folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
