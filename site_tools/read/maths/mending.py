"""Change the converters' MathML where a browser would draw it wrongly."""

import re
import unicodedata

from lxml.etree import _Element, tostring

from site_tools.document.maths.symbols import parsed

VECTOR = "\u20d7"
ARROWS = "→←↔"
# Most of math-core's formulas have none of these, and so need no parsing.
MENDABLE = re.compile(
    rf"{VECTOR}|\u0332</mo></munder>|<mo>[{ARROWS}]</mo></m(?:over|under)>|border-top"
)
STRETCHING = {"∣": "|", "∥": "‖"}  # the forms that the font can stretch
LINE = "0.05em {} currentcolor"
# Chromium ignores mathvariant, so these become Unicode's mathematical letters.
VARIANTS = {
    "bold": "BOLD",
    "bold-italic": "BOLD ITALIC",
    "double-struck": "DOUBLE-STRUCK",
    "script": "SCRIPT",
    "fraktur": "FRAKTUR",
    "sans-serif": "SANS-SERIF",
    "monospace": "MONOSPACE",
}


def mended(mathml: str, path: str) -> str:
    """Return what is inside the element at a path."""
    root = parsed(mathml).findall(path)[0]
    for table in list(root.iter("mtable")):
        _close_with_rule(table)
        _style_cells(table)
    for enclosure in root.findall(".//menclose[mtable]"):
        _frame(enclosure)
    for each in root.iter():
        is_accented = each.tag in ("mover", "munder") and "true" in each.attrib.values()
        if is_accented and each[-1].text in tuple(ARROWS):
            _set_arrow(each[-1], stretches=each[-1].get("stretchy") != "false")
        elif is_accented and each[-1].text == VECTOR:
            # Chromium sets the combining arrow of \vec off to one side.
            each[-1].text = "→"
            _set_arrow(each[-1], stretches=False)
        elif each.tag == "munder" and each[-1].text in ("\u0332", "‾"):
            each[-1].text = "_"  # which Chromium centres
        elif each.tag == "mo" and "true" in (each.get("stretchy"), each.get("fence")):
            each.text = STRETCHING.get(each.text or "", each.text)
        elif each.text and (style := VARIANTS.get(each.get("mathvariant", ""))):
            del each.attrib["mathvariant"]
            each.text = "".join(_letter(character, style) for character in each.text)
    shown = (each for each in root if each.tag != "annotation")
    return "".join(tostring(each, method="html", encoding="unicode") for each in shown)


def _set_arrow(arrow: _Element, stretches: bool) -> None:
    arrow.attrib.clear()
    arrow.attrib.update({"stretchy": str(stretches).lower(), "mathsize": "70%"})


def _close_with_rule(table: _Element) -> None:
    """math-core draws a closing \\hline above a last row, which has one empty cell."""
    cells = table.findall("mtr[last()]/mtd")
    rule = len(cells) == 1 and re.search("border-top(:[^;]*)", cells[0].get("style", ""))
    if rule and len(table) > 1 and not len(cells[0]):
        table.remove(table[-1])
        _add_style(table, f"border-bottom{rule[1]}")


def _frame(enclosure: _Element) -> None:
    """KaTeX names the rules round an array for the wrong sides."""
    sides = {"top": "left", "bottom": "right", "left": "top", "right": "bottom"}
    if (notation := enclosure.get("notation", "").split()) and set(notation) <= set(sides):
        enclosure.tag = "mrow"
        del enclosure.attrib["notation"]
        for each in notation:
            _add_style(enclosure[0], f"border-{sides[each]}: {LINE.format('solid')}")


def _style_cells(table: _Element) -> None:
    """KaTeX aligns and rules a table by attributes, which Chromium ignores."""
    sides, across, down = (
        str(table.attrib.pop(name, "")).split()
        for name in ("columnalign", "rowlines", "columnlines")
    )
    is_aligned = table.get("columnspacing", "").startswith("0em") and sides[:1] == ["right"]
    for at, row in enumerate(table if sides else ()):
        for column, cell in enumerate(row):
            if (side := sides[min(column, len(sides) - 1)]) != "center":
                _add_style(cell, f"text-align: {side};justify-items: {side}")
                if is_aligned:
                    _add_style(cell, f"padding-{side}: 0")
            for edge, lines, place in (("top", across, at), ("left", down, column)):
                if 0 < place <= len(lines) and lines[place - 1] != "none":
                    _add_style(cell, f"border-{edge}: {LINE.format(lines[place - 1])}")


def _add_style(element: _Element, style: str) -> None:
    element.set("style", f"{element.get('style', '')}{style};")


def _letter(character: str, style: str) -> str:
    name = re.sub(r"^(LATIN|GREEK) | ?LETTER", "", unicodedata.name(character, ""))
    # A few letters, such as the double-struck R, were in Unicode before the others.
    for prefix in (f"MATHEMATICAL {style}", style.replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(f"{prefix} {name}")
        except KeyError:
            continue
    return character
