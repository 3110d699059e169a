"""A page's snippets to take away, as one script and as a notebook."""

import json
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote

from site_tools.compute.recording.snippets import Script
from site_tools.pages.site import Output, Page, Site
from site_tools.pages.templates import macros
from site_tools.publish.code.excerpts import excerpts, runnable

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def _path(page: Page, suffix: str) -> str:
    # With a hyphen, so that the script of random.md does not hide Python's own `random`.
    return f"snippets/{PurePosixPath(page.name).with_suffix('')}-snippets.{suffix}"


def download_links(out: Output) -> dict[str, str]:
    return {suffix: out.link(quote(_path(out.page, suffix))) for suffix in ("py", "ipynb")}


def add_files(site: Site, page: Page, script: Script) -> None:
    if script.record is None or not script.shown:
        return
    write = macros("snippets.py.jinja")
    parts = runnable([each.code for each in script.snippets], script.shown)
    code = "".join(parts.values())
    # The definitions that it names travel inside the download, so that it runs in any folder.
    carried = {file: _quoted(text) for file, text in excerpts(site.examples.modules, code).items()}
    needs_workings = any("site_tools" in text for text in (code, *carried.values()))
    about = write.about(
        page.plain_title, needs_workings, script.record.corpora, script.record.files
    )
    header = "".join(f"# {line}".rstrip() + "\n" for line in about.splitlines())
    set_up = write.set_up(carried) if carried else ""
    text = write.script(header, set_up, list(parts.values()))
    site.files[_path(page, "py")] = text.encode()

    cells = [_cell(header), _cell(set_up, hidden=True)] if carried else [_cell(header)]
    for position, part in parts.items():
        output = script.record.results["snippets"][position]["output"] * (position in script.shown)
        cells.append(_cell(part, [f"{line}\n" for line in output]))
    notebook = {
        "cells": [cell | {"id": f"cell-{at}"} for at, cell in enumerate(cells)],
        "metadata": {"kernelspec": KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    site.files[_path(page, "ipynb")] = f"{json.dumps(notebook, indent=1)}\n".encode()


def _quoted(text: str) -> str:
    """Return a Python string literal that keeps the lines of the text."""
    escaped = text.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    return f"'''\\\n{escaped.rstrip()}\n'''"


def _cell(code: str, output: list[str] | None = None, hidden: bool = False) -> dict[str, Any]:
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {"jupyter": {"source_hidden": True}} if hidden else {},
        "outputs": [{"name": "stdout", "output_type": "stream", "text": output}] if output else [],
        "source": code.rstrip("\n").splitlines(keepends=True),
    }
