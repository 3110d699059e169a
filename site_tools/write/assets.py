"""The site's stylesheet, script and maths font."""

from pathlib import Path

from site_tools.compute.font import font_files
from site_tools.document.formulas import Formula
from site_tools.document.site import Site

ASSETS = Path(__file__).parents[1] / "assets"
FOLDER = "assets/workings"
STYLESHEET, SCRIPT = f"{FOLDER}/workings.css", f"{FOLDER}/workings.js"


def joined(suffix: str) -> bytes:
    """Return the assets of one kind as one file, in the order of their names."""
    return b"\n".join(path.read_bytes() for path in sorted(ASSETS.glob(f"*{suffix}")))


def characters(site: Site) -> set[str]:
    """Return those that the site's formulas need, in old editions too."""
    formulas = (each for document in site.documents() for each in document.all(Formula))
    texts = {each for formula in formulas for each in formula.mathml if isinstance(each, str)}
    frozen = (each for edition in site.editions for each in edition.exhibits.values())
    texts.update(html for each in frozen for html in each.html.values() if "<math" in html)
    return set("".join(texts))


def assets(site: Site) -> dict[str, bytes]:
    font = font_files(needed) if (needed := characters(site)) else {}
    own = {STYLESHEET: joined(".css"), SCRIPT: joined(".js")}
    return own | {f"{FOLDER}/{name}": data for name, data in font.items()}
