"""The site's stylesheet, script and maths font."""

import json
import re
from dataclasses import asdict
from itertools import accumulate
from pathlib import Path
from unicodedata import east_asian_width

from site_tools.compute.font import font_files
from site_tools.content.formats import ordinal_pattern
from site_tools.core.language import ENGLISH, say, spoken
from site_tools.document.formulas import Formula
from site_tools.document.site import Site

ASSETS = Path(__file__).parents[1] / "assets"
FOLDER = "assets/workings"
STYLESHEET, SCRIPT = f"{FOLDER}/workings.css", f"{FOLDER}/workings.js"
ACTIONS = ("Link", "Cite", "Download", "Copy")
# In order: a script uses those before it, and a later style overrides an earlier one.
STYLES = ("pages", "cells", "actions", "edits", "panel", "theme", "concepts", "print")
SCRIPTS = (
    "rounding", "language", "copying", "numbers", "operations", "tree", "repaint", "editor",
    "links", "steps", "panel", "stops", "answers", "theme", "previews", "connections", "print",
)  # fmt: skip


def _joined(names: tuple[str, ...], suffix: str) -> bytes:
    return b"\n".join((ASSETS / f"{name}.{suffix}").read_bytes() for name in names)


def _worded(styles: bytes) -> bytes:
    """Put the labels that the styles add to a page into the course's language."""

    def content(found: re.Match[str]) -> str:
        return "content: " + json.dumps(" ".join(say(found[1]).split()), ensure_ascii=False)

    return re.sub(r'content: "([a-z][a-z ]+)"', content, styles.decode()).encode() + _places()


def _places() -> bytes:
    """Move the actions under an Exhibit, whose places are fixed, to fit other words."""
    if (words := tuple(map(say, ACTIONS[:-1]))) == ACTIONS[:-1]:
        return b""
    ems = (sum(1 if east_asian_width(c) == "W" else 0.55 for c in each) + 1.3 for each in words)
    places = zip(ACTIONS[1:], accumulate(ems), strict=True)
    rules = "".join(f"--wk-{name.lower()}-at: {at - 0.4:.1f}em; " for name, at in places)
    return f".wk-actions {{ {rules}}}\n".encode()


def _spoken(script: bytes) -> bytes:
    """Give language.js the course's language, with the labels that the scripts have in them."""
    if (language := spoken()) == ENGLISH:
        return script
    labels = {k: v for k, v in language.labels.items() if json.dumps(k).encode() in script}
    given = asdict(language) | {"labels": labels, "ordinal": ordinal_pattern()}
    return script.replace(b"/* the course's own */", f"...{json.dumps(given)},".encode(), 1)


def characters(site: Site) -> set[str]:
    """Return those that the site's formulas need, in old editions too."""
    formulas = (each for document in site.documents() for each in document.all(Formula))
    texts = {each for formula in formulas for each in formula.mathml if isinstance(each, str)}
    frozen = (each for edition in site.editions for each in edition.exhibits.values())
    texts.update(html for each in frozen for html in each.html.values() if "<math" in html)
    return set("".join(texts))


def assets(site: Site) -> dict[str, bytes]:
    font = font_files(needed) if (needed := characters(site)) else {}
    script = b"%b\nWorkings.start(() => {\n%b});\n" % (
        _joined(("start",), "js"),
        _spoken(_joined(SCRIPTS, "js")),
    )
    own = {STYLESHEET: _worded(_joined(STYLES, "css")), SCRIPT: script}
    return own | {f"{FOLDER}/{name}": data for name, data in font.items()}
