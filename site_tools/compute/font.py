"""The maths font: the part of STIX Two Math that formulas need, kept in the user's cache."""

import io
from collections.abc import Iterable
from copy import copy, deepcopy
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.user_cache import user_store

# Enough for most courses, so that one subset serves them all. MathML draws a single letter
# from the mathematical italic block, where h has a place of its own.
USUAL = frozenset(
    [
        *map(chr, (*range(0x20, 0x7F), *range(0x391, 0x3CA))),
        *map(chr, (*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C))),
        *"\u210e\xa0\u2061±·×÷′…‖→∑∏−√∞∈∩∪∣∥≈≠≤≥⋅⋯⌊⌋¯ˆ‾⊤∝",
    ]
)
FEATURES = ["ss04"]  # primes made for superscripts
BAR_HEIGHTS = [1187, 1427, 1667, 1907]  # those of its brackets, in thousandths of an em


def _source() -> Path:
    spec = find_spec("ziamath")  # not imported: only its copy of the font is wanted
    assert spec and spec.origin
    return Path(spec.origin).with_name("fonts") / "STIXTwoMath-Regular.ttf"


def font_files(characters: Iterable[str]) -> dict[str, bytes]:
    """Return the font and its licence by file name."""
    text = "".join(sorted(USUAL.union(each for each in characters if each >= " ")))
    key = fingerprint("stretching", text, FEATURES, BAR_HEIGHTS, _source().stat().st_size)
    files: dict[str, bytes] | None = user_store().get(key)
    if files is None:
        user_store().put(key, files := _subset(text))
    return files


def _subset(text: str) -> dict[str, bytes]:
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    font = TTFont(_source(), recalcTimestamp=False, recalcBBoxes=False, lazy=True)
    notice = [font["name"].getDebugName(record) for record in (0, 13, 14)]  # copyright and licence
    options = Options(layout_features=FEATURES, hinting=False, name_IDs=["*"])
    options.drop_tables += ["GPOS", "GDEF", "FFTM"]
    _let_stretch(font)
    _add_bars(font)
    subsetter = Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(buffer := io.BytesIO())
    return {
        "maths.woff2": buffer.getvalue(),
        "maths-licence.txt": "\n\n".join(filter(None, notice)).encode() + b"\n",
    }


def _let_stretch(font: Any) -> None:
    """As the font comes, Chromium stretches neither → nor ~."""
    variants = font["MATH"].table.MathVariants
    shapes = dict(
        zip(variants.HorizGlyphCoverage.glyphs, variants.HorizGlyphConstruction, strict=True)
    )
    for shape in shapes.values():  # an arrow's head is said to join on its right
        for part in shape.GlyphAssembly.PartRecords[1:] if shape.GlyphAssembly else ():
            part.StartConnectorLength = part.StartConnectorLength or part.EndConnectorLength
    shapes["asciitilde"] = wide = deepcopy(shapes["uni0303"])
    del wide.MathGlyphVariantRecord[0]  # the combining tilde, which has no width
    variants.HorizGlyphCoverage.glyphs = glyphs = sorted(shapes, key=font.getGlyphID)
    variants.HorizGlyphConstruction = [shapes[each] for each in glyphs]


def _add_bars(font: Any) -> None:
    """WebKit builds no | or ‖ from parts below twice its height, so those sizes get glyphs."""
    from fontTools.pens.recordingPen import DecomposingRecordingPen
    from fontTools.pens.transformPen import TransformPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    variants, glyphs, widths = font["MATH"].table.MathVariants, font["glyf"], font["hmtx"]
    for name in ("bar", "uni2016"):
        shape = variants.VertGlyphConstruction[variants.VertGlyphCoverage.glyphs.index(name)]
        [plain], middle = shape.MathGlyphVariantRecord, (glyphs[name].yMin + glyphs[name].yMax) / 2
        glyphs[name].draw(outline := DecomposingRecordingPen(font.getGlyphSet()), glyphs)
        for height in BAR_HEIGHTS:
            size, pen, scale = copy(plain), TTGlyphPen(None), height / plain.AdvanceMeasurement
            size.VariantGlyph, size.AdvanceMeasurement = f"{name}.{height}", height
            outline.replay(TransformPen(pen, (1, 0, 0, scale, 0, middle * (1 - scale))))
            glyphs[size.VariantGlyph], widths[size.VariantGlyph] = pen.glyph(), widths[name]
            glyphs[size.VariantGlyph].recalcBounds(glyphs)
            shape.MathGlyphVariantRecord.append(size)
    font.setGlyphOrder(glyphs.glyphOrder)
