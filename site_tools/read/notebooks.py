"""A Jupyter notebook as the text of a page. Its stored outputs are never looked at."""

import re
from base64 import b64decode
from collections.abc import Iterator
from hashlib import sha256
from mimetypes import guess_extension
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from site_tools.compute.cells.code import FLAGS
from site_tools.core import limits
from site_tools.core.files import decode, read_bytes
from site_tools.core.problems import Problem, ProblemError, refusal, shortened
from site_tools.document.site import Notebook
from site_tools.read.commonmark import with_plain_maths

SUFFIX = ".ipynb"
ATTACHED = re.compile(r"""attachment:([^)"'>\n]*[^)"'>\s])""")
FRONT_MATTER = re.compile(r"---[ \t]*\n\w[\w-]*:.*?\n---[ \t]*(?:\n|\Z)", re.S)


def read_notebook(path: Path, file: str) -> tuple[str, Notebook]:
    """Return Markdown in which each code cell is a fence."""
    notebook, line = Notebook(), 1
    pieces: list[str] = []
    for number, cell in enumerate(_cells(path, file), 1):
        source, options = cell.source.replace("\r\n", "\n").rstrip(), dict(_options(cell.metadata))
        first = line
        if cell.cell_type == "code" and source:
            marks = "`" * max(3, *(len(each) + 1 for each in re.findall("`*", source)))
            text, first = f"{marks}python run\n{source}\n{marks}", line + 1
            notebook.options[line] = options
        elif cell.cell_type == "markdown" and "remove-cell" not in options:
            text = with_plain_maths(_attached(source, cell.get("attachments") or {}, notebook))
        elif not pieces and FRONT_MATTER.match(source):
            text = source
        else:
            continue
        notebook.cells.append((line, first, number))
        pieces.append(f"{text}\n\n")
        line += text.count("\n") + 2
    if len(text := "".join(pieces)) > limits.PAGE_BYTES:
        message = f"its cells have {len(text):,} characters, and the limit is {limits.PAGE_BYTES:,}"
        raise refusal(message, "Split it into smaller notebooks.")
    return text, notebook


def _cells(path: Path, file: str) -> list[Any]:
    from nbformat import convert, reader

    text = decode(read_bytes(path, file, limits.NOTEBOOK_BYTES))
    try:
        notebook = convert(reader.reads(text), 4)
        about = notebook.metadata
        language = about.get("kernelspec", {}).get("language") or "python"
        cells = [each for each in notebook.cells if each.cell_type and each.source.strip()]
    except Exception as error:  # nbformat raises whatever a damaged file makes it
        line = getattr(error.__cause__, "lineno", 1)
        message = f"this is not a notebook: {shortened(str(error.__cause__ or error), 100)}"
        fix = "Open it in Jupyter and save it again, or correct the JSON."
        raise ProblemError(Problem(file, line, message, fix)) from None
    if not language.lower().startswith("python"):
        message = f"this notebook is in {language}, and a build runs only Python"
        raise refusal(message, "Move it out of docs/, or list it under exclude_docs.")
    return list(notebook.cells) if cells else []


def _options(metadata: Any) -> Iterator[tuple[str, Any]]:
    """Yield a cell's options, from the places where Jupyter and Jupyter Book keep them."""
    tags = (str(each).lower().replace("_", "-") for each in metadata.get("tags") or ())
    yield from ((each, True) for each in tags if each in FLAGS)
    jupyter, myst = metadata.get("jupyter") or {}, metadata.get("mystnb") or {}
    if jupyter.get("source_hidden") or metadata.get("hide_input"):
        yield "hide-input", True
    figure = myst.get("figure") or {}
    if figure.get("name") and figure.get("caption"):
        yield from (("id", figure["name"]), ("caption", figure["caption"]))
    if alt := (myst.get("image") or {}).get("alt"):
        yield "alt", alt


def _attached(source: str, attachments: Any, notebook: Notebook) -> str:
    """Give each picture that was pasted into a cell a file beside the notebook."""

    def address(found: re.Match[str]) -> str:
        for kind, data in (attachments.get(unquote(found[1])) or {}).items():
            is_text = data.lstrip().startswith("<")
            file = data.encode() if is_text else b64decode(data + "==")
            name = f"attachments/{sha256(file).hexdigest()[:16]}{guess_extension(kind) or ''}"
            notebook.attachments[name] = file
            return name
        return found[1]  # which the check of links reports

    return ATTACHED.sub(address, source)
