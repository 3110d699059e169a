"""With navigation.instant, Material swaps pages without loading our script again."""

import pytest
from playwright.sync_api import expect

from tests.support import build, write_course

FILES = {
    "figures/rent.py": """
        from site_tools import Range, example, parameter

        @example
        def rent():
            week = parameter("week", 10, editable=Range(0, 100))
            return {"week": week, "month": week * 4, "year": week * 52}
        """,
    "docs/index.md": "# Home\n\n[To the month](month.md)",
    "docs/month.md": "# Month\n\n{{ edit(rent.week) }}\n\n{{ rent.month }} [On](far/year.md)",
    "docs/far/year.md": "# Year\n\n{{ rent.year }} [To the start](../index.md)",
}


@pytest.fixture(scope="module")
def instant(tmp_path_factory, serve):
    folder = tmp_path_factory.mktemp("instant")
    address = serve(folder / "site")
    theme = "{name: material, features: [navigation.instant]}"
    settings = f"site_name: T\nsite_url: {address}\ntheme: {theme}\nplugins: [search, workings]"
    assert build(write_course(folder, FILES | {"mkdocs.yml": settings})) == []
    return address


def follow(page, words, title):
    page.locator("article").get_by_role("link", name=words).click()
    expect(page.locator("h1")).to_have_text(title)


def listeners(page):
    session = page.context.new_cdp_session(page)
    counted = "[window, document].flatMap((e) => Object.values(getEventListeners(e)).flat())"
    request = {"expression": f"{counted}.length", "includeCommandLineAPI": True}
    return session.send("Runtime.evaluate", request)["result"]["value"]


def test_the_editor_and_the_panel_work_on_each_page_and_leave_with_it(visit, instant):
    page = visit(instant)
    page.wait_for_load_state("networkidle")  # Material has read the sitemap
    page.evaluate("window.loadedOnce = true")
    counts = []
    for week in (20, 30):
        follow(page, "To the month", "Month")
        page.locator("[data-edits]").fill(str(week))
        expect(page.locator("article p .wk-n").last).to_have_text(str(week * 4))
        follow(page, "On", "Year")
        page.locator("article .wk-n").click()
        expect(page.locator(".wk-panel .wk-steps")).to_contain_text(f"{week} × 52")
        expect(page.locator(".wk-banner")).to_be_visible()
        page.keyboard.press("Escape")
        follow(page, "To the start", "Home")
        expect(page.locator(".wk-panel, .wk-banner, [data-edited]")).to_have_count(0)
        counts.append(listeners(page))
    assert counts[0] == counts[1]
    page.go_back()
    expect(page.locator("article .wk-n")).to_have_text("1,560")
    assert page.evaluate("window.loadedOnce")
