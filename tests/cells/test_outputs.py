"""A cell shows what Jupyter would."""

import csv
import random
import shutil

import pytest
from PIL import Image

from tests.cells.pages import built, cell, everything, rows, shown
from tests.corpora.courses import edit, page, text
from tests.support import SETTINGS, build, contents, workings, write_course

PLOT = "import matplotlib.pyplot as plt\n"


def test_outputs_come_in_order_and_what_plotting_returns_is_left_out(tmp_path):
    cells = [
        cell(PLOT + "print('one')\nplt.plot([1, 2])\nplt.show()\nprint('two')\n6 * 7", 'alt="A"'),
        cell("plt.hist([1, 2, 2])", 'alt="B"'),
        cell("plt.plot([1])\nplt.xlim(0, 1)", 'alt="C"'),
        cell("figure, axes = plt.subplots()\nfigure", 'alt="D"'),
        cell("axes.plot([3, 1])\nfigure", 'alt="E"'),
        cell("plt.plot([1])\nplt.close()\nplt.figure()\n'é'; # nothing"),
        cell("for _ in 'ab':\n    plt.figure().gca()\ndisplay('x')\nmap(str, [])", 'alt="F"'),
        cell(r"print('\x1b[1mbold\x1b[0m\n10%\r100%')"),
    ]
    assert shown(built(tmp_path, {"docs/index.md": "".join(cells)})) == [
        ["one", "<A>", "two", "42"],
        ["<B>"],
        ["<C>"],
        ["<D>"],
        ["<E>"],
        [],
        ["'x'", "<F>", "<F>", "<map>"],
        ["bold\n100%"],
    ]


def test_rich_display_is_shown_and_data_in_it_stays_text(tmp_path):
    code = """
        from IPython.display import HTML, Latex, Markdown, clear_output
        import pandas as pd, sympy
        print("gone"); clear_output()
        display(HTML("<b>bold</b><div>"), Markdown("*a* {{ 1 + 1 }} $x^2$"), Latex(r"$\\alpha$"))
        display(pd.DataFrame({"<i>": ["<script>{{ x }}"]}))
        sympy.sqrt(sympy.Symbol("t")) / 2
    """
    course = built(tmp_path, {"docs/index.md": cell(code) + "After."})
    assert shown(course) == [
        ["bold", "a {{ 1 + 1 }} x2", "α", [["<i>"], ["<script>{{ x }}"]], "t2"]
    ]
    article = page(course)
    assert article.select_one(".wk-displayed em") and article.select_one("mfrac msqrt")
    assert article.find("p", string="After.").parent is article


def test_a_long_frame_is_cut_to_its_ends(tmp_path):
    code = """
        import numpy as np, pandas as pd, polars as pl
        frame = pd.DataFrame({"n": np.arange(10**6) * 3, "half": np.arange(10**6) / 2})
        display(frame, pl.from_pandas(frame), pd.DataFrame([range(25)], index=["r"]))
        pd.options.display.max_rows = 100
        frame.head(70)
    """
    course = built(tmp_path, {"docs/index.md": cell(code) + "It has {{ frame | length }} rows."})
    [[long, polars, wide, whole]] = shown(course)
    ends = [*range(5), *range(999_995, 10**6)]
    assert long == polars and long.pop(6) == ["…", "…"]
    assert [[float(e.replace(",", "")) for e in row] for row in long[1:]] == [
        [3 * n, n / 2] for n in ends
    ]
    assert wide[1] == ["r", *map(str, range(10)), "…", *map(str, range(15, 25))]
    assert len(whole) == 71
    assert "1,000,000 rows × 2 columns" in text(course) and "It has 1,000,000 rows" in text(course)


NUMBERED = (
    cell(
        "import pandas as pd\nn = 3\npd.DataFrame({'k': [n, 2], 'x': [1 / 3, 0.5]}, [*'ab'])",
        'hide id=t digits=2 caption="With $n = {{ n }}$."',
    )
    + cell(PLOT + "n = 4\nplt.plot([1, n], 'r')", 'id=f caption="Up to {{ n }}." alt="A line."')
    + '{{ ref("t") }} and {{ ref("f") }}.'
)


def test_a_cell_with_a_caption_is_a_whole_exhibit(tmp_path):
    files = {"docs/index.md": NUMBERED, "docs/other.md": '{{ show("t") }}'}
    course = built(tmp_path, files | {"mkdocs.yml": SETTINGS.replace("[svg]", "[svg, pdf, png]")})
    assert "Up to 4." in text(course) and "Table 1 and Figure 1." in text(course)
    assert rows(page(course, "other").table)[1] == ["a", "3", "0.33"]
    assert page(course, "other").figcaption.mn.text == "3"
    with (course / "site/tables/t.csv").open(encoding="utf-8-sig") as file:
        assert [*csv.reader(file)][2][:2] == ["b", "2"]
    assert (course / "site/figures/f.pdf").read_bytes().startswith(b"%PDF")

    assert workings("edition", "first", course).returncode == 0
    assert "Nothing has changed" in workings("diff", course).stdout
    out = tmp_path / "out"
    options = ("--format", "png", "--style", "print", "--dpi", 50, "--out", out)
    assert workings("export", course, *options).returncode == 0
    grey, coloured = (Image.open(each / "f.png") for each in (out, course / "site/figures"))
    assert 3.9 < coloured.width / grey.width < 4.1
    assert all(r == g == b for _, (r, g, b) in grey.convert("RGB").getcolors())
    assert any(r != g for _, (r, g, _) in coloured.convert("RGB").getcolors(10**6))
    edit(course / "docs/index.md", "[1, n]", "[2, n]")
    edit(course / "docs/index.md", "1 / 3", "2 / 3")
    report = workings("diff", course).stdout
    assert "row a, column x: 0.33 → 0.67" in report and "the data, which the edition" in report


def test_two_clean_builds_give_the_same_bytes(tmp_path):
    code = """
        import numpy as np, pandas as pd, statsmodels.formula.api as smf
        frame = pd.DataFrame(np.random.default_rng().normal(size=(30, 2)), columns=["x", "y"])
        frame.plot.scatter("x", "y")
        fit = smf.ols("y ~ x", frame).fit()
        print(fit.summary(), fit.summary2())
        display(fit, fit.summary(), frame.head().style.highlight_max())
    """
    course = built(tmp_path, {"docs/index.md": cell(code, 'alt="Dots."')})
    first = contents(course / "site")
    shutil.rmtree(course / "build")
    assert build(course) == [] and contents(course / "site") == first
    assert text(course).count("R-squared") >= 3


def test_a_hidden_cell_publishes_neither_code_nor_data(tmp_path):
    hidden = """
        import statistics  # QUINCE
        marks = {"DAMSON": 7181, "MEDLAR": 8392, "SLOE": 6073}
        unused, scale = "MULBERRY", 2
        mean = statistics.mean(marks.values()) * scale
        open("docs/class.csv").read(), open("docs/open.csv").read();
    """
    files = {
        "docs/index.md": cell(hidden, "hide")
        + cell("print(scale)")
        + cell("print(len(marks))")
        + "The mean is {{ mean | digits(0) }}. [Data](open.csv)",
        "docs/class.csv": "name\nGREENGAGE\n",
        "docs/open.csv": "a\n",
    }
    course = built(tmp_path, files)
    assert "The mean is 14,431." in text(course) and shown(course) == [["2"], ["3"]]
    planted = (b"QUINCE", b"DAMSON", b"7181", b"MULBERRY", b"GREENGAGE")
    assert [each for each in planted if each in everything(course)] == []
    assert (course / "site/open.csv").is_file()
    printed = []
    exec((course / "site/snippets/index-snippets.py").read_text(), {"print": printed.append})
    assert printed == [2]


TYPED_DATA = [
    "marks = dict(Lorcan=61, Mabel=62)",
    "marks = {}\nmarks['Lorcan'] = 61",
    "marks = 'Lorcan 61,Mabel 62'.split(',')",
    "marks = set(open('mkdocs.yml'))\nmarks.discard('Lorcan')",
]


def test_a_download_has_no_name_from_a_hidden_cell_and_the_same_random_numbers(tmp_path):
    pages = {
        f"docs/p{at}.md": cell(e, "hide") + cell("len(marks)") for at, e in enumerate(TYPED_DATA)
    }
    hidden = cell("import random\nrng = random.Random(3)\nskipped = rng.random()", "hide")
    course = built(
        tmp_path,
        pages | {"docs/index.md": hidden + "{{ rng.random() }}\n\n" + cell("print(rng.random())")},
    )
    assert b"Lorcan" not in everything(course)
    generator, printed = random.Random(3), []
    second = [generator.random() for _ in range(2)][1]
    exec((course / "site/snippets/index-snippets.py").read_text(), {"print": printed.append})
    assert printed == [second] and shown(course) == [[str(second)]]


def test_a_table_keeps_the_digits_that_matter(tmp_path):
    code = """
        import pandas as pd
        frame = pd.DataFrame({"a": [1.00001, 2.5], "b": [1 / 3, 2 / 3], "c": [1 / 3, 1 / 3 + 1e-5]})
        display(frame)
        pd.options.display.precision = 8
        frame[["b"]]
    """
    [[first, second]] = shown(built(tmp_path, {"docs/index.md": cell(code)}))
    assert first[1:] == [["1.00001", "0.333", "0.333333"], ["2.50000", "0.667", "0.333343"]]
    assert second[1:] == [["0.33333333"], ["0.66666667"]]


def test_a_shell_command_runs_again_when_its_file_changes_and_a_warning_reads_nothing(tmp_path):
    code = "import warnings\nwarnings.warn('x')\nopen('out.bin', 'w+b').close()\n!cat a.txt"
    course = built(tmp_path, {"docs/index.md": cell(code), "a.txt": "one"})
    assert "index.md" not in text(course) and not page(course).select(".wk-provenance code")
    edit(course / "a.txt", "one", "two")
    assert build(course) == [] and shown(course) == [["two"]]


def test_a_private_label_in_any_output_is_a_problem(tmp_path):
    start = cell(
        """
        from site_tools import read_table
        import matplotlib.pyplot as plt, pandas as pd
        names = read_table("data/m.csv", private=True).labels
        """,
        "hide",
    )
    ways = (
        "print(names)",
        "pd.Series(1, names)",
        "plt.bar(names, 1)",
        "pd.Series(1, names).to_frame().style",
    )
    files = {"docs/index.md": start + "".join(cell(each, 'alt="A."') for each in ways)}
    problems = build(
        write_course(tmp_path, files | {"figures/data/m.csv": "name,mark\nTomasz,1\n"})
    )
    assert [each.line for each in problems if "'Tomasz'" in each.message] == [7, 11, 15, 19]


FAULTS = [
    ("1", "echo=false", "no option echo=false", "hide"),
    ("1", "hidden", "no option hidden", "Did you mean 'hide'?"),
    ("1", "id=a", "both an id and a caption", "Write both"),
    ("1", "digits=x", "digits cannot be x", "digits=2"),
    ("#| a: b: c\n1", "", "are not options", "quote"),
    ("1", 'id=a caption="A."', "shows no data frame", "End it with one"),
    (PLOT + "for _ in 'ab': plt.figure().gca()", 'id=a caption="A." alt=A', "2 tables or", "Split"),
    (PLOT + "plt.plot([1])", "", "no alt text", "alt="),
    ("class A:\n    _repr_html_ = lambda self: 'x' * 11**7\nA()", "", "10,000,000 bytes", "less"),
    ("import absent_library", "", "absent_library", "install the library absent_library"),
    ("import also_absent", "", "also_absent", "pip install -r requirements.txt"),
]


@pytest.mark.parametrize(("code", "options", "message", "fix"), FAULTS)
def test_mistakes_are_problems_at_the_cell(tmp_path, code, options, message, fix):
    files = {
        "docs/index.md": "Text.\n\n" + cell(code, options),
        "requirements.txt": "also_absent>=1",
    }
    [problem] = build(write_course(tmp_path, files))
    assert (problem.file, problem.line) == ("docs/index.md", 3 + code.startswith("import a"))
    assert message in problem.message and fix in problem.fix
    assert problem.warning == ("alt text" in message)


def test_plain_python_does_not_load_ipython(tmp_path):
    code = "import sys\nprint([name for name in ('IPython', 'matplotlib') if name in sys.modules])"
    assert shown(built(tmp_path, {"docs/index.md": cell(code)})) == [["[]"]]
