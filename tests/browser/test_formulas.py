"""Awkward formulas as Chromium draws them. Look at their page in Firefox and WebKit too."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageChops

BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module")
def awkward(published):
    text = Path(__file__).with_name("awkward-formulas.md").read_text("utf-8")
    return published({"docs/index.md": text})


@pytest.fixture
def boxes(visit, awkward):
    page = visit(awkward)
    page.evaluate("document.fonts.ready")
    return lambda path: page.locator(f"xpath={path}").evaluate_all(BOXES)


def named(tag):
    return f"*[local-name()='{tag}']"


@pytest.mark.parametrize("mark", "→←↔~\u0302_")
def test_a_wide_accent_spans_its_letters(visit, awkward, mark):
    page = visit(awkward)
    page.evaluate("document.fonts.ready")
    base, accent = page.locator(f"xpath=(//{named('mover')}[*[2]='{mark}'])[1]/*").all()
    accent.evaluate("each => each.style.color = 'rgb(255, 0, 0)'")  # its box is not its ink
    page.set_viewport_size({"width": 1000, "height": 700})  # repaints what is outside that box
    red, green, _ = Image.open(BytesIO(page.screenshot())).convert("RGB").split()
    left, _, right, _ = ImageChops.subtract(red, green, offset=-60).getbbox()
    assert 0.8 < (right - left) / base.bounding_box()["width"] < 1.4
    assert abs(left - base.bounding_box()["x"]) < 5


def test_a_coloured_box_holds_its_text(boxes):
    box, text = boxes("//*[@mathbackground]/descendant-or-self::*")
    assert box["left"] < text["left"] < text["right"] < box["right"]


def test_bars_are_as_tall_as_their_matrix(boxes):
    found = boxes(f"//{named('mrow')}[*[1]='|'][{named('mtable')}]/*")
    heights = [each["height"] for each in found]
    assert len(heights) == 6 and min(heights) > 0.8 * max(heights)


def test_cases_start_at_one_place_from_either_converter(boxes):
    for table in (1, 2):
        rows = f"(//{named('mtable')}[contains(., 'else')])[{table}]/*"
        first, second = boxes(f"{rows}/*[2]/descendant::{named('mtext')}[1]")
        assert first["x"] == pytest.approx(second["x"], abs=1)


def test_a_closing_rule_belongs_to_the_whole_array(boxes):
    arrays = f"//{named('mtable')}[contains(., 'right')][contains(@style, 'border-bottom')]"
    assert len(boxes(f"{arrays}[count(*) = 2]")) == 2
