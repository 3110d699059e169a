"""The preview of a theorem or an equation on another page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import build, write_course

FILES = {
    "docs/index.md": '# Home\n\nBy {{ ref("main") }} and $\\eqref{sum}$, on [that page](more.md).',
    "docs/more.md": r"""
        # More

        {% call theorem("Spectral", id="main") %}The eigenvalues are real.{% endcall %}

        $$\begin{equation} a + b \label{sum} \end{equation}$$
    """,
}


def test_each_reference_shows_its_own_target_and_leads_there(tmp_path, browser, serve):
    assert build(write_course(tmp_path, FILES)) == []
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(serve(tmp_path / "site") + "index.html")
        preview = page.get_by_role("tooltip")
        page.get_by_role("link", name="Theorem 1").hover()
        expect(preview).to_have_text("Theorem 1 (Spectral). The eigenvalues are real.")
        assert Axe().run(page, context=".wk-previews").violations_count == 0
        page.get_by_role("link", name="that page").hover()
        expect(preview).to_have_count(0)
        page.locator("math a").hover()
        expect(preview).to_contain_text("Equation (1)")
        page.locator("math a").click()
        expect(page.locator(":target")).to_have_text("(1)")
