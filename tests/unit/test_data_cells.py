"""Cells with units, gaps and many digits, and what a spreadsheet displays or hides."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from odf import number, opendocument, style, table, text

from site_tools import ProblemError, digits, read_table
from tests.support import write

ROWS = [["k", "v", "w"], ["a", 1, 10], ["b", 2, 20], ["c", 4, 40]]


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, **options):
        write(tmp_path, {"figures/t.csv": content})
        return read_table("t.csv", **options)

    return read


def values(column):
    return {label: each.value for label, each in column.items()}


def problem(action):
    with pytest.raises(ProblemError) as caught:
        action()
    [found] = caught.value.problems
    return found


def xlsx(change=lambda sheet: None, rows=ROWS, replace=()):
    """Return a workbook whose second sheet has the rows. `replace` is applied to its XML."""
    book = openpyxl.Workbook()
    book.active.row_dimensions[2].hidden = True
    sheet = book.create_sheet("R&D")
    for row in rows:
        sheet.append(row)
    change(sheet)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode().replace("<v></v>", "<v/>").replace("<v />", "<v/>")
            for pair in replace:
                xml = xml.replace(*pair)
            new.writestr(name, xml)
    return file.getvalue()


def formatted(value, format):
    def change(sheet):
        sheet["B2"].number_format = format

    return xlsx(change, [["k", "v"], ["a", value]])


def ods(cells=None, rows=None, columns=({},), styles=(), shown=None):
    """Return ROWS, with other attributes for some cells, rows and columns."""
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="R&D")
    book.spreadsheet.addElement(other := table.Table(name="Empty"))
    other.addElement(table.TableRow(visibility="collapse", numberrowsrepeated=1_000_000))
    for each in styles:
        book.automaticstyles.addElement(each)
    for each in columns:
        sheet.addElement(table.TableColumn(**each))
    for line, row in enumerate(ROWS, 1):
        sheet.addElement(element := table.TableRow(**(rows or {}).get(line, {})))
        for letter, value in zip("ABC", row, strict=True):
            usual = {"valuetype": "float", "value": value}
            usual = {"valuetype": "string"} if isinstance(value, str) else usual
            special = (cells or {}).get(f"{letter}{line}")
            element.addElement(cell := table.TableCell(**(special or usual)))
            if words := shown if special else str(value):
                cell.addElement(text.P(text=words))
    book.spreadsheet.addElement(sheet)
    book.write(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("cell", "unit", "expected"),
    [
        ("7.5%", "%", 7.5),
        ("7,5 %", "%", 7.5),
        ("7.5", "%", 7.5),
        ("$3,078.50", "$", 3078.5),
        ("-$5", "$", -5),
        ("$-5", "$", -5),
        ("1.234,5 €", "€", 1234.5),
        ("12kg", "kg", 12),
        ("3 m/s2", "m/s2", 3),
        ("1,250 kg\nb;2,5 kg", "kg", 1.25),
    ],
)
def test_a_unit_is_read_once_it_is_named(read, cell, unit, expected):
    data = read(f"k;v\na;{cell}")
    assert data.column("v", unit=unit)["a"].value == expected
    if unit in cell:
        with pytest.raises(ProblemError, match=f'unit="[{unit}]+"'):
            data.column("v")


@pytest.mark.parametrize(
    ("cell", "unit"), [("5 mm", "m"), ("5 g", "kg"), ("5%", "$"), ("1$2", "$"), ("%", "%")]
)
def test_another_unit_is_a_problem(read, cell, unit):
    assert problem(lambda: read(f"k,v\na,{cell}").column("v", unit=unit)).line == 2


def test_gaps_are_skipped_only_on_request(read):
    data = read("k,v,w\na,1,NA\nb,,2\nc,0,3\nd,n/a,NaN")
    assert values(data.column("v", missing="skip")) == {"a": 1, "c": 0}
    assert {label: values(row) for label, row in data.numbers(missing="skip").items()} == {
        "a": {"v": 1},
        "b": {"w": 2},
        "c": {"v": 0, "w": 3},
        "d": {},
    }
    with pytest.raises(ProblemError) as caught:
        data.numbers()
    assert ['missing="skip"' in each.fix for each in caught.value.problems] == [True] * 4
    assert "is not known" in problem(lambda: data.column("v", missing="zero")).message
    assert problem(lambda: read("k,v\na,1O").column("v", missing="skip")).line == 2


def test_a_total_is_noticed_among_units_and_gaps(read):
    assert "adds up" in problem(lambda: read("k,v\na,$1\nb,NA\nc,$2\nTotal,$3")).message


@pytest.mark.parametrize(
    ("cell", "whole", "expected"),
    [
        ("9007199254740993", False, 2**53 + 1),
        ("-9 007 199 254 740 993.00", False, -(2**53) - 1),
        ("1e30", True, 10**30),
        ("6.022e23", False, 6.022e23),
        ("12", False, 12.0),
        (f"{12345678901234.56:.18e}", False, 12345678901234.56),
    ],
)
def test_digits_are_kept(read, cell, whole, expected):
    found = read(f"k,v\na,{cell}").column("v", whole=whole)["a"].value
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize("cell", ["12345678901234567.89", "123456789012345.6789", "1e-400"])
def test_digits_that_would_be_lost_are_a_problem(read, cell):
    assert "would become" in problem(lambda: read(f"k,v\na,{cell}").column("v")).message


def test_a_long_decimal_is_displayed_as_it_was_written(read):
    data = read("k,v\npi,3.14159265358979323846\nthird,-3.3333333333333333", public=True)
    pi, third = data.column("v").values()
    assert pi.value == 3.141592653589793 and digits(pi).text == "3.142"
    assert digits(pi, 19).text == "3.1415926535897932385"
    assert digits(third, 16).text == "−3.3333333333333333"


def test_a_spreadsheets_long_whole_number_is_exact(read):
    long = 2**53 + 1
    for file in (
        xlsx(replace=[("<v>1</v>", f"<v>{long}</v>")]),
        ods({"B2": {"valuetype": "float", "value": long}}),
    ):
        assert read(file).column("v")["a"].value == long


def percent_styles():
    return [
        number.PercentageStyle(name="N1"),
        style.Style(name="ce1", family="table-cell", datastylename="N1"),
    ]


@pytest.mark.parametrize(
    "file",
    [
        lambda: formatted(0.07, "0%"),
        lambda: formatted(0.07, '0.0%;[Red]-0.0%;"-"'),
        lambda: ods({"B2": {"valuetype": "percentage", "value": 0.07}}),
        lambda: ods(
            {"B2": {"valuetype": "float", "value": 0.07, "stylename": "ce1"}},
            styles=percent_styles(),
        ),
    ],
)
def test_a_percent_cell_is_read_as_it_is_displayed(read, file):
    data = read(file())
    assert 'unit="%"' in problem(lambda: data.column("v")).fix
    assert data.column("v", unit="%")["a"].value == 7 and data.texts("v")["a"] == "7%"


@pytest.mark.parametrize(
    "format", ['0.0"%"', r"0.0\%", "#,##0.00", '"$"#,##0.00', "[$€-407]0.00", '0.0,"k"', "0_%"]
)
def test_formats_that_change_no_meaning(read, format):
    assert read(formatted(7500, format)).column("v")["a"].value == 7500


@pytest.mark.parametrize(
    ("file", "unit", "words"),
    [
        (lambda: formatted(7500, "#,##0,"), "", "in thousands"),
        (lambda: formatted(7500, "[$€-407]0.00"), "$", "says €"),
        (lambda: formatted(7500, '0" g"'), "kg", "says g"),
        (lambda: formatted(7500, '0.0," kg"'), "kg", "says thousands"),
        (lambda: formatted(7500, "[$EUR] 0"), "$", "says EUR"),
        (lambda: formatted(7500, "$0"), "kg", "says $"),
        (lambda: formatted(0.5, "h:mm"), "", "not a number"),
        (lambda: formatted(datetime.date(2026, 1, 2), "d-mmm"), "", "not a number"),
        (lambda: formatted("=1+1", "0"), "", "no saved value"),
        (
            lambda: xlsx(rows=[["k", "v"], ["a", "=1+1"]], replace=[("<v/>", "<v>0</v>")]),
            "",
            "no saved value",
        ),
        (lambda: formatted("#DIV/0!", "0"), "", "#DIV/0!"),
        (lambda: ods({"B2": {"formula": "of:=1+1"}}), "", "no saved value"),
        (
            lambda: ods(
                {"B2": {"formula": "of:=1/0", "valuetype": "float", "value": 0}}, shown="#DIV/0!"
            ),
            "",
            "#DIV/0!",
        ),
    ],
)
def test_a_misleading_cell_is_neither_read_nor_skipped(read, file, unit, words):
    found = problem(lambda: read(file()).column("v", unit=unit, missing="skip"))
    assert found.line == 2 and words in found.message


@pytest.mark.parametrize(
    ("format", "unit"),
    [
        ('0" kg";-0" kg";"none"', "kg"),
        (r"0\ \k\g", "kg"),
        ('0" m/s"', "m/s"),
        ('0°"C"', "°C"),
        ("[$EUR] 0", "€"),
        ("[$$-409]0", "USD"),
        ('"$"0.0,"k"', "$"),
        ('0.0"%"', "%"),
        (r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)', "$"),
        ("#,##0.00_);(#,##0.00)", "kg"),
    ],
)
def test_a_format_may_show_the_unit_that_is_asked_for(read, format, unit):
    assert read(formatted(7500, format)).column("v", unit=unit)["a"].value == 7500


def test_money_with_three_decimals_is_in_doubt(read):
    found = problem(lambda: read("k,v\na,1.250 €\nb,900 €").column("v", unit="€"))
    assert "could mean 1250 or 1.25" in found.message
    assert read("k,v\na,$3.459\nb,$3.50").column("v", unit="$")["a"].value == 3.459


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("a,1.14 b,2.22 Total,3.4", [4]),
        ("a,33 b,33 c,33 TOTAL:,100", [5]),
        ("Total,30 a,10 b,20", [2]),
        ("a,10 b,21 Max,30 Average,20.3", [5]),
        ("a,10 b,20 c,60 Sum,90 Mean,30 Median,20 Max,60", [5, 6, 7]),
        ("a,1 b,2 total,9", []),
        ("a,1 mean,2 b,3", []),
        ("a,1 b,3 Max,3", []),
        ("a,1999 b,2001 Mean-Girls,2004", []),
        ("Mean,4 SD,2 Median,4", []),
    ],
)
@pytest.mark.parametrize("labelled", [True, False])
def test_a_row_that_sums_up_the_others_is_no_data(read, rows, lines, labelled):
    content = "\n".join(["k,v", *rows.split()])
    if not lines:
        assert len(read(content, labelled=labelled).labels) == 3
        return
    with pytest.raises(ProblemError) as caught:
        read(content, labelled=labelled)
    assert [each.line for each in caught.value.problems] == lines


def test_notes_under_a_table_are_not_rows(read):
    notes = [[], ["Source:", "the registry"], ["Provisional"], [], ["* Marks are out of 40."]]
    assert values(read(xlsx(rows=[*ROWS, *notes])).column("v")) == {"a": 1, "b": 2, "c": 4}
    assert read(xlsx(rows=[*ROWS, [], ["Mary Jane Smith"]])).labels[-1] == "Mary Jane Smith"
    assert read(xlsx(rows=[*ROWS, [], ["Note: late"], ["d", 5, 50]])).labels[-1] == "d"


@pytest.mark.parametrize("second", ["", ",,,Manual Posting,\n"])
@pytest.mark.parametrize("options", [{}, {"labelled": False}, {"columns": ["ID"]}])
def test_a_canvas_gradebook_has_only_its_students(read, second, options):
    gradebook = (
        f"Student,ID,Section,Quiz (71),Current Score\n{second}"
        '    Points Possible,,,20.00,(read only)\n"Ash, Al",5,A,12.00,60\n"Elm, Em",6,A,15.00,75\n'
    )
    assert [*values(read(gradebook, **options).column("Quiz (71)")).values()] == [12, 15]
    found = problem(lambda: read(gradebook + '"Student, Test",7,A,,0', **options))
    assert "test student" in found.message
    reordered = "Quiz,ID,Student\nManual Posting\n20,,Points Possible\n12,5,Al\n15,6,Em"
    assert read(reordered, columns=["Student"]).labels == ["Al", "Em"]


def test_a_row_with_no_height_is_hidden(read):
    flat = style.Style(name="ro9", family="table-row")
    flat.addElement(style.TableRowProperties(rowheight="0cm"))
    files = [
        xlsx(lambda sheet, h=h: setattr(sheet.row_dimensions[3], "height", h)) for h in (0, 0.1)
    ]
    for file in (*files, ods(rows={3: {"stylename": "ro9"}}, styles=[flat])):
        assert problem(lambda: read(file)).message.endswith("out: 3 (b)")  # noqa: B023


def test_an_empty_file_logs_nothing(read, caplog):
    assert "is empty" in problem(lambda: read("")).message and not caplog.records


def test_a_formula_gives_its_saved_value(read):
    saved = [("<v/>", "<v>0</v>"), ('fullCalcOnLoad="1"', "")]
    file = xlsx(rows=[["k", "v"], ["a", "=1-1"]], replace=saved)
    assert values(read(file).column("v")) == {"a": 0}


def test_a_row_of_unsaved_formulas_is_not_taken_for_empty(read):
    assert problem(lambda: read(xlsx(rows=[*ROWS, ["=A2", "=B2", "=C2"]]))).line == 5


def test_a_merged_cell_is_no_gap(read):
    spanning = {"valuetype": "float", "value": 1, "numberrowsspanned": 2}
    for file in (xlsx(lambda sheet: sheet.merge_cells("B2:B3")), ods({"B2": spanning})):
        data = read(file)
        assert values(data.column("w")) == {"a": 10, "b": 20, "c": 40}
        assert "merged" in problem(lambda: data.column("v", missing="skip")).message  # noqa: B023
        assert problem(lambda: data.texts("v")).line == 3  # noqa: B023
    titled = xlsx(lambda sheet: sheet.merge_cells("A1:C1"), [["Title"], *ROWS])
    assert read(titled).columns == ["v", "w"]


def test_hidden_rows_are_named(read):
    def hide(sheet):
        for line in (2, 4, 9):
            sheet.row_dimensions[line].hidden = True

    for file in (
        xlsx(hide),
        ods(rows={2: {"visibility": "filter"}, 4: {"visibility": "collapse"}}),
    ):
        found = problem(lambda: read(file))  # noqa: B023
        assert found.line == 2 and found.message.endswith("filtered out: 2 (a), 4 (c)")


def test_a_hidden_column_is_read_only_by_name(read):
    def hide(sheet):
        sheet.column_dimensions["B"].hidden = True

    for file in (xlsx(hide), ods(columns=[{}, {"visibility": "collapse"}, {}])):
        assert "column v is hidden" in problem(read(file).numbers).message
        assert values(read(file).column("v")) == {"a": 1, "b": 2, "c": 4}
        assert read(file, columns=["k", "v"]).columns == ["v", "w"]
    labels_hidden = ods(columns=[{"visibility": "collapse"}])
    assert "column k is hidden" in problem(lambda: read(labels_hidden)).message
