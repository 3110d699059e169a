"""What cells compute follows a reader's edits, or is marked."""

from playwright.sync_api import expect

from tests.cells.pages import built, cell

PAGE = (
    cell(
        """
        from site_tools import Range, parameter
        years = parameter("years", 20, editable=Range(1, 50))
        balance, small, before = 1000 * 1.045 ** years, parameter("small", 3), [1, 2]
        print("before")
        balance
        """
    )
    + cell(
        """
        import pandas as pd, matplotlib.pyplot as plt
        plain = float(f"{years}") + 1
        picked = balance if plain > 15 else small
        print(plain); plt.plot([0, plain]); plt.show()
        pd.Series([plain])
        """,
        'alt="A line."',
    )
    + """{{ edit(years=years) }}

- {{ balance | digits(2) }} {{ before }}
- {{ plain }}
- {{ picked }}
- {{ claim("doubled", balance > 2000) }}
"""
)


def test_numbers_follow_and_plain_outputs_are_marked(tmp_path, serve, visit):
    page = visit(serve(built(tmp_path, {"docs/index.md": PAGE}) / "site"))
    assert page.locator(".wk-original").count() == 0
    page.locator("input[type=range]").fill("10")
    items = page.locator("article li")
    expect(items.first).to_have_text(f"{1000 * 1.045**10:,.2f} 1, 2")
    first, second = page.locator(".wk-snippet").all()
    expect(first.locator(".wk-displayed")).to_have_text(f"{1000 * 1.045**10:,.3f}")
    assert first.locator(".wk-original").count() == 0
    assert second.locator("> .wk-original").count() == 3
    assert [each.locator(".wk-original").count() for each in items.all()] == [0, 1, 1, 0]
    expect(items.last.locator(".wk-claim")).to_contain_class("wk-false")
    items.first.locator(".wk-n").first.click()
    expect(page.locator(".wk-panel")).to_contain_text("1.045")
