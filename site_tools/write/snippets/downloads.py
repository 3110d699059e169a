"""A page's snippets as one script and as a notebook."""

from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.document.site import Page
from site_tools.resolve.passes import Facts
from site_tools.write.snippets.excerpts import excerpts, runnable
from site_tools.write.templates import macros

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def snippet_file(facts: Facts, page: Page, format: str) -> bytes:
    """Return the snippets that a page shows, as a script ("py") or as a notebook."""
    examples, script, write = facts.site.examples, page.script, macros("snippets.py.jinja")
    assert script and script.record
    outputs = {each.position: each.output for each in page.executed}
    parts = runnable([each.code for each in script.snippets], outputs)
    code = "".join(parts.values())
    # The definitions that it names travel inside the download, so that it runs in any folder.
    carried = {file: _quoted(text) for file, text in excerpts(examples.modules, code).items()}
    needs_workings = any("site_tools" in text for text in (code, *carried.values()))
    record = script.record
    about = write.about(facts.titles[page], needs_workings, record.corpora, record.files)
    header = "".join(f"# {line}".rstrip() + "\n" for line in about.splitlines())
    set_up = str(write.set_up(carried)) if carried else ""
    if format == "py":
        return str(write.script(header, set_up, list(parts.values()))).encode()
    cells = [(part, outputs.get(position, "")) for position, part in parts.items()]
    key = fingerprint("notebook", header, set_up, cells)  # stored, as nbformat is slow to load
    file: bytes | None = examples.store.get(key)
    if file is None:
        examples.store.put(key, file := _notebook(header, set_up, cells))
    return file


def _quoted(text: str) -> str:
    """Return a Python string literal that keeps the lines of the text."""
    escaped = text.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    return f"'''\\\n{escaped.rstrip()}\n'''"


def _notebook(header: str, set_up: str, snippets: list[tuple[str, str]]) -> bytes:
    from nbformat import v4, writes

    cells = [v4.new_code_cell(header.rstrip("\n"))]
    if set_up:
        hidden = {"jupyter": {"source_hidden": True}}
        cells.append(v4.new_code_cell(set_up.rstrip("\n"), metadata=hidden))
    for code, output in snippets:
        printed = [v4.new_output("stream", text=f"{output}\n")] if output else []
        cells.append(v4.new_code_cell(code.rstrip("\n"), outputs=printed))
    for at, cell in enumerate(cells):
        cell.id = f"cell-{at}"  # in place of a random one
    return f"{writes(v4.new_notebook(cells=cells, metadata={'kernelspec': KERNEL}))}\n".encode()
