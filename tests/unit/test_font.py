"""The maths font that a site gets."""

from io import BytesIO
from itertools import pairwise

import pytest
from fontTools.ttLib import TTFont

from site_tools.compute.font import font_files


@pytest.mark.parametrize("bar", "|‖")
def test_a_bar_has_whole_glyphs_up_to_the_size_of_two_parts(bar):
    """Below that size, WebKit would leave it as it is."""
    font = TTFont(BytesIO(font_files(bar)["maths.woff2"]))
    variants = font["MATH"].table.MathVariants
    at = variants.VertGlyphCoverage.glyphs.index(font.getBestCmap()[ord(bar)])
    sizes = variants.VertGlyphConstruction[at].MathGlyphVariantRecord
    glyphs = [font["glyf"][each.VariantGlyph] for each in sizes]
    heights = [each.yMax - each.yMin for each in glyphs]
    assert heights == pytest.approx([each.AdvanceMeasurement for each in sizes], abs=3)
    assert heights[-1] > 2 * heights[0] and all(a < b < 1.3 * a for a, b in pairwise(heights))
    assert len({(each.xMin, each.xMax) for each in glyphs}) == 1
