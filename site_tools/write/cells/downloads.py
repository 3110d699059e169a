"""A page's cells as one script and as a notebook."""

import re

from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.core.files import relative
from site_tools.document.outputs import Printed
from site_tools.document.site import Page
from site_tools.resolve.passes import Facts
from site_tools.write.cells.excerpts import excerpts
from site_tools.write.cells.hidden import runnable
from site_tools.write.templates import macros

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
FUTURE = re.compile(r"^from __future__ import [\w, ]+$\n?", re.M)
FOR_JUPYTER = re.compile(r"^get_ipython\(\)\.run_line_magic\('(?:matplotlib|config)'.*\n?", re.M)


def cells_file(facts: Facts, page: Page, format: str) -> bytes:
    """Return the cells that a page shows, as a script ("py") or as a notebook."""
    examples, script, write = facts.site.examples, page.script, macros("cells.py.jinja")
    assert script and script.record
    shown = {each.position: each for each in page.executed}
    hidden = {at for at, cell in enumerate(script.cells) if not cell.shows_code}
    parts = runnable(script.python, shown, hidden)
    code = FOR_JUPYTER.sub("", "".join(parts.values()))
    # The definitions that it names travel inside the download, so that it runs in any folder.
    carried = {file: _quoted(text) for file, text in excerpts(examples.modules, code).items()}
    needs_workings = any("site_tools" in text for text in (code, *carried.values()))
    needs_ipython = format == "py" and bool(re.search(r"\b(?:get_ipython|display)\(", code))
    root, record = examples.course.root, script.record
    files = [
        relative(root / each, script.folder) for each in record.files if (root / each).is_file()
    ]
    about = write.about(
        facts.titles[page], needs_workings, needs_ipython, bool(hidden), record.corpora, files
    )
    header = "".join(f"# {line}".rstrip() + "\n" for line in about.splitlines())
    set_up = str(write.set_up(carried)) if carried else ""
    if format == "py":
        pieces = (FUTURE.sub("", FOR_JUPYTER.sub("", each)) for each in parts.values())
        return str(write.script(header + "".join(FUTURE.findall(code)), set_up, [*pieces])).encode()
    cells = []
    for at, python in parts.items():
        if at in shown and python == script.python[at]:
            printed = [each.text for each in shown[at].children if isinstance(each, Printed)]
            cells.append((script.cells[at].listing, "\n".join(printed)))
        else:
            cells.append((python, ""))
    key = fingerprint("notebook", header, set_up, cells)  # stored, as nbformat is slow to load
    file: bytes | None = examples.store.get(key)
    if file is None:
        examples.store.put(key, file := _notebook(header, set_up, cells))
    return file


def _quoted(text: str) -> str:
    """Return a Python string literal that keeps the lines of the text."""
    escaped = text.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    return f"'''\\\n{escaped.rstrip()}\n'''"


def _notebook(header: str, set_up: str, code_cells: list[tuple[str, str]]) -> bytes:
    from nbformat import v4, writes

    cells = [v4.new_code_cell(header.rstrip("\n"))]
    if set_up:
        hidden = {"jupyter": {"source_hidden": True}}
        cells.append(v4.new_code_cell(set_up.rstrip("\n"), metadata=hidden))
    for code, output in code_cells:
        printed = [v4.new_output("stream", text=f"{output}\n")] if output else []
        cells.append(v4.new_code_cell(code.rstrip("\n"), outputs=printed))
    for at, cell in enumerate(cells):
        cell.id = f"cell-{at}"  # in place of a random one
    return f"{writes(v4.new_notebook(cells=cells, metadata={'kernelspec': KERNEL}))}\n".encode()
