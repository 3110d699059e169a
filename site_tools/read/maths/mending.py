"""Change the converters' MathML where a browser would draw it wrongly."""

import re
import unicodedata

from lxml.etree import _Element, tostring

from site_tools.document.maths.symbols import APPLIED, OPENING, TOKENS, parsed

VECTOR = "\u20d7"
ARROWS = "→←↔"
# Most of math-core's formulas have none of these, and so need no parsing.
MENDABLE = re.compile(
    rf"{VECTOR}|\u0332</mo></m(?:over|under)>|<mo>[{ARROWS}]</mo></m(?:over|under)>|border-top"
)
STRETCHING = {"∣": "|", "∥": "‖"}  # the forms that the font can stretch
THIN = "0.1667em"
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


def mended(mathml: str, from_katex: bool = False) -> str:
    root = parsed(mathml)
    if from_katex:
        root = root.findall(".//semantics")[0]
        for token in reversed([each for each in root.iter(*TOKENS) if len(each)]):
            _unnest(token)
        for padded in root.iter("mpadded"):
            _pad(padded)
        for sign in root.findall(f".//mo[.='{APPLIED}']"):
            _space_function(sign)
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
        elif each.tag in ("mover", "munder") and each[-1].text in ("\u0332", "‾"):
            each[-1].text = "_"  # which Chromium centres
        elif each.tag == "mo" and "true" in (each.get("stretchy"), each.get("fence")):
            each.text = STRETCHING.get(each.text or "", each.text)
        elif each.text and (style := VARIANTS.get(each.get("mathvariant", ""))):
            del each.attrib["mathvariant"]
            each.text = "".join(_letter(character, style) for character in each.text)
    shown = (each for each in root if each.tag != "annotation")
    return "".join(tostring(each, method="html", encoding="unicode") for each in shown)


def _unnest(token: _Element) -> None:
    """KaTeX nests elements in a token, where a page's parser no longer takes them for MathML."""
    inner = [each for each in token.iterdescendants() if each.tag != "mrow"]
    is_word = all(each.tag == "mi" and each.get("mathvariant") == "normal" for each in inner)
    if is_word or [each.tag for each in inner] == ["mo"]:
        token[:], token.text = [], "".join(each.text or "" for each in inner)
        if not is_word:
            token.attrib.update(dict(inner[0].attrib.items()))
        return
    left, right = token.get("lspace", THIN), token.get("rspace", THIN)
    is_spaced, token.tag = token.tag == "mo", "mrow"
    token.attrib.clear()
    if is_spaced:
        _add_style(token, f"padding: 0 {right} 0 {left}")


def _pad(padded: _Element) -> None:
    """Chromium takes a size of +6pt for 6pt, and knows no multiples of a width."""
    for size, offset, sides in (("width", "lspace", "inline"), ("height", "voffset", "block")):
        if padded.get(size, "").startswith("+") and offset in padded.attrib:
            del padded.attrib[size]
            _add_style(padded, f"padding-{sides}: {padded.attrib.pop(offset, '')!s}")
    if (shift := re.fullmatch(r"(-[\d.]+)width", padded.get("lspace", ""))) and len(padded):
        del padded.attrib["lspace"]
        _add_style(padded[0], f"transform: translateX({float(shift[1]):.0%})")


def _space_function(sign: _Element) -> None:
    name, following = sign.getprevious(), sign.getnext()
    if following is None or following.text not in tuple(OPENING):
        sign.set("lspace", THIN)
    if name is not None and name.xpath("preceding-sibling::*[1][self::mi or self::mn or .=')']"):
        _add_style(name, f"margin-left: {THIN}")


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
    element.set("style", f"{element.get('style', '').rstrip(';')};{style};".lstrip(";"))


def _letter(character: str, style: str) -> str:
    name = re.sub(r"^(LATIN|GREEK) | ?LETTER", "", unicodedata.name(character, ""))
    # A few letters, such as the double-struck R, were in Unicode before the others.
    for prefix in (f"MATHEMATICAL {style}", style.replace("FRAKTUR", "BLACK-LETTER")):
        try:
            return unicodedata.lookup(f"{prefix} {name}")
        except KeyError:
            continue
    return character
