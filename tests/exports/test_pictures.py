"""A credit goes into a picture's metadata, and changes nothing that is seen."""

import io

import pytest
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader

from site_tools.compute.store import Store
from site_tools.write.exhibits.pictures import credited

CREDIT = "Žižek (1999) \\ 東京"


def read_png(data):
    image = Image.open(io.BytesIO(data))
    return image.text.get("Description"), (image.tobytes(), image.info["dpi"])


def read_pdf(data):
    document = PdfReader(io.BytesIO(data), strict=True)
    return document.metadata.subject, document.pages[0].get_contents().get_data()


@pytest.mark.parametrize(("format", "read"), [("png", read_png), ("pdf", read_pdf)])
def test_a_credited_picture(tmp_path, format, read):
    figure, drawn = Figure(figsize=(1, 1)), io.BytesIO()
    figure.text(0.5, 0.5, "x")
    figure.savefig(drawn, format=format, dpi=200)
    picture = drawn.getvalue()
    credited(picture, format, "an earlier credit", Store(tmp_path / "a"))
    [file] = {credited(picture, format, CREDIT, Store(tmp_path / name)) for name in "aab"}
    assert read(file) == (f"Data: {CREDIT}.", read(picture)[1])
