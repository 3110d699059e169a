"""An expression means the same in plain Python, in an example, in a page and in the browser."""

import ast
import random
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from tests.support import build, write_course

PUBLISHED = {"a": "0.3", "b": "-2", "c": "7", "d": "0.1"}
EDITED = {"a": "-1.2", "b": "3", "c": "-4", "d": "2.5"}
EXPRESSIONS = 200
TEXTS = "(all) => all.map((each) => each.textContent)"


def arithmetic(chance, depth=0):
    """Few brackets, so that precedence decides."""

    def operand():
        signs = chance.choice(["", "", "", "-", "-", "+", "- -"])
        base = chance.choice([*PUBLISHED, *PUBLISHED, "2", "3", "(1/2)", "(7/10)"])
        if depth < 2 and chance.random() < 0.2:
            base = f"{chance.choice(['', 'abs'])}({arithmetic(chance, depth + 1)})"
        return signs + base + chance.choice(["", "", "", "**2", "**-1", "**b", "**2**3", "**-b**2"])

    signs = chance.choices(["+", "-", "*", "/", "//", "%"], k=chance.randrange(3))
    return operand() + "".join(f" {sign} {operand()}" for sign in signs)


def expression(chance):
    a, b, c, d = (arithmetic(chance) for _ in range(4))
    first, second = chance.choices(["<", "<=", ">", ">=", "==", "!="], k=2)
    others = [
        f"{a} {first} {b} {second} {c}",
        f"not {a} {first} {b} or {c} {second} {d}",
        f"{a} if {b} {first} {c} else {d}",
        f"{a} {first} {b} and {c} or {d}",
    ]
    return chance.choice([a] * 6 + others)


def in_python(text, values):
    """In fractions, which have no noise. None if it is undefined, or too long for a float."""
    exact = re.sub(r"[\d.]+", r"F('\g<0>')", text)
    names = {"F": Fraction} | {name: Fraction(value) for name, value in values.items()}
    try:
        parts = [each for each in ast.walk(ast.parse(exact)) if isinstance(each, ast.BinOp)]
        steps = [Fraction(eval(ast.unparse(each), names)) for each in parts]
    except ZeroDivisionError:
        return None
    if any(max(abs(each.numerator), each.denominator) > 10**7 for each in steps):
        return None
    return eval(exact, names)


def agrees(text, value):
    if isinstance(value, bool):
        return text == ("yes" if value else "no")
    shown = float(text.replace(",", "").replace("−", "-"))
    return shown == pytest.approx(float(value), abs=5.01e-4)


def test_a_random_expression_has_one_value(visit, serve, tmp_path):
    chance, texts = random.Random(5), []
    while len(texts) < EXPRESSIONS:
        text = expression(chance)
        has_name = re.search(r"\b[abcd]\b", text)
        if has_name and None not in (in_python(text, PUBLISHED), in_python(text, EDITED)):
            texts.append(text)
    # In an example typed numbers are Python's own, so there they are Numbers too.
    typed = [re.sub(r"[\d.]+", r"lift(\g<0>)", text) for text in texts]
    example = f"""
        from site_tools import Range, example, parameter
        from site_tools.core.numbers import lift

        @example
        def m():
            given = {{name: eval(value) for name, value in {PUBLISHED}.items()}}
            a, b, c, d = (parameter("fixed " + name, value) for name, value in given.items())
            span = Range(-9, 9, step=0.1)
            live = {{name: parameter(name, value, editable=span) for name, value in given.items()}}
            return live | {{"results": [{", ".join(typed)}]}}
        """
    named = [re.sub(r"\b(?=[abcd]\b)", "m.", text) for text in texts]
    lines = [f"- {{{{ m.results[{at}] }}}}\n- {{{{ {text} }}}}" for at, text in enumerate(named)]
    files = {"figures/m.py": example, "docs/index.md": "\n".join(lines)}
    assert build(write_course(tmp_path, files)) == []
    page = visit(serve(tmp_path / "site"))
    items = page.locator("article li")
    built = items.evaluate_all(TEXTS)
    for text, in_example, in_page in zip(texts, built[::2], built[1::2], strict=True):
        assert in_example == in_page and agrees(in_page, in_python(text, PUBLISHED)), text
    for values in (EDITED, PUBLISHED):
        edit(page, **values)
        for text, in_browser in zip(texts, items.evaluate_all(TEXTS)[1::2], strict=True):
            assert agrees(in_browser, in_python(text, values)), text


LIVE = """
    from site_tools import Range, example, log, maximum, parameter, sqrt

    @example
    def m():
        x, y = (parameter(*each, editable=Range(-40, 40)) for each in (("x", 3), ("y", 5)))
        forms = [x**2, x**y, (x - y) ** 2, x**-1, -(x + y), x * (y - 1), x / (y * 2), x // y, x % y]
        forms += [abs(x - y), sqrt(x), log(x), log(x, 10), log(x, 1.5), maximum(x, y), x + y + 1]
        serial = parameter("serial", 2**53 + 3)
        long = {"serial": serial, "odd": 2**53 + x * 0 + 1, "tower": y**x}
        return {"x": x, "y": y, "forms": forms} | long
    """


@pytest.fixture(scope="module")
def live(tmp_path_factory, serve):
    text = r"""
        {% for each in m.forms %}
        - {{ each | working }}
        {% endfor %}

        {{ m.odd }} {{ m.tower }} {{ m.serial }}

        ${{ m.x }}^2 - {{ m.x }} = {{ m.x }}$
        """
    files = {"figures/m.py": LIVE, "docs/index.md": text}
    folder = write_course(tmp_path_factory.mktemp("live"), files)
    assert build(folder) == []
    return serve(folder / "site")


def edit(page, **values):
    for name, value in values.items():
        assert page.evaluate(f"Workings.tree.set('{name}', {value})")
    page.evaluate("Workings.tree.update()")


def test_the_panel_writes_each_form_as_the_page_does(visit, live):
    page = visit(live)
    items = page.locator("article li").all()
    assert items[0].inner_text() == "3² = 9" and len(items) == 16
    for item in items:
        item.locator(".wk-n").last.click()
        assert page.locator(".wk-steps").inner_text() == item.inner_text()
        page.keyboard.press("Escape")


def test_long_whole_numbers_stay_exact_in_the_browser(visit, live):
    page = visit(live)
    values = page.locator("article p").first.locator(".wk-n")
    edit(page, x=39, y=7)
    assert values.all_inner_texts() == [f"{each:,}" for each in (2**53 + 1, 7**39, 2**53 + 3)]
    values.last.click()
    assert page.locator(".wk-steps").inner_text() == f"{2**53 + 3:,}"


def test_brackets_come_and_go_with_a_value_s_sign(visit, live):
    page = visit(live)
    values = page.locator("math .wk-n")
    for x, wanted in ((-3, ["(−3)", "(−3)", "−3"]), (4, ["4", "4", "4"])):
        edit(page, x=x)
        assert values.all_text_contents() == wanted


def test_p_values_units_and_functions_follow_an_edit(visit, serve, tmp_path):
    module = """
        from site_tools import Range, erf, example, parameter, sqrt

        @example
        def m():
            z = parameter("z", 2, editable=Range(0, 9))
            return {"z": z, "p": 1 - erf(z / sqrt(2))}
        """
    text = """
        {{ m.p | pvalue }}; ${{ m.p | pvalue }}$; {{ factorial(3 * m.z) | significant(2) }};
        {{ (pi * m.z**2) | working(significant=3) | unit("m^2") }}

        {{ edit(z=m.z) }}
        """
    assert build(write_course(tmp_path, {"figures/m.py": module, "docs/index.md": text})) == []
    page = visit(serve(tmp_path / "site"))
    values = page.locator("article p .wk-n")
    expect(values).to_have_text(["p = 0.046", "= 0.046", "720", "2", "=", "12.6 m²"])
    page.get_by_role("slider").fill("8")
    expect(values).to_have_text(["p < 0.001", "< 0.001", "6.2 × 10²³", "8", "=", "201 m²"])
    values.last.click()
    expect(page.locator(".wk-steps")).to_have_text("π × 8² = 201 m²")
