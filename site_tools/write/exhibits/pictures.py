"""Credit for outside data, put into a picture's metadata after it is drawn."""

import io
from hashlib import sha256
from html import escape

from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.store import Store
from site_tools.core.language import say


def credited(picture: bytes, format: str, credit: str, store: Store) -> bytes:
    """Return an SVG, PDF or PNG file of matplotlib's that says where its data comes from."""
    if not credit:
        return picture
    text = say("Data: {credit}.", credit=credit)
    if format == "svg":
        return picture.replace(b">", f">\n <desc>{escape(text)}</desc>".encode(), 1)
    from importlib.metadata import version

    library, write = {"pdf": ("pypdf", _pdf), "png": ("pillow", _png)}[format]
    key = fingerprint(library, version(library), sha256(picture).hexdigest(), text)
    file: bytes | None = store.get(key)
    if file is None:
        output = io.BytesIO()
        write(io.BytesIO(picture), text, output)
        store.put(key, file := output.getvalue())
    return file


def _png(picture: io.BytesIO, text: str, output: io.BytesIO) -> None:
    from PIL.PngImagePlugin import PngImageFile, PngInfo

    image, texts = PngImageFile(picture), PngInfo()
    for name, value in {**image.text, "Description": text}.items():
        texts.add_itxt(name, value)
    image.save(output, "png", pnginfo=texts, dpi=image.info["dpi"])


def _pdf(picture: io.BytesIO, text: str, output: io.BytesIO) -> None:
    from pypdf import PdfWriter

    document = PdfWriter(clone_from=picture)
    document.add_metadata({"/Subject": text})
    document.write(output)
