"""`edit` lets the reader change an example's inputs, with live bars beside them."""

from collections.abc import Mapping
from typing import Any

from site_tools.content import formats
from site_tools.core.functions import maximum, minimum, where
from site_tools.core.language import say
from site_tools.core.numbers import Condition, Number, lift
from site_tools.core.problems import refusal
from site_tools.core.ranks import Ranking, rank
from site_tools.document.forms import Bar, Editor, Field, Matrix
from site_tools.read.expressions.scope import Scope

MOST_FIELDS = 1_000
MOST_BARS = 100


def _add(editor: Editor, matrix: Matrix) -> None:
    """Columns with the same rows stand side by side, unless their headings would clash."""
    for other in editor.matrices:
        if other.keys() == matrix.keys() and not _columns(other) & _columns(matrix):
            for row, cells in matrix.items():
                other[row] |= cells
            return
    editor.matrices.append(matrix)


def _columns(matrix: Matrix) -> set[str]:
    return set(next(iter(matrix.values())))


def edit(
    scope: Scope,
    /,
    *unnamed: Any,
    bars: Any = None,
    digits: int = 3,
    ranked: bool = True,
    **named: Any,
) -> Editor:
    if scope.page is None:
        raise refusal("a caption cannot hold an editor", "Write edit(…) in the page.")
    editor = Editor(ranked)
    given = [("", each) for each in unnamed] + [(k.replace("_", " "), v) for k, v in named.items()]
    if not given:
        raise refusal("this edits nothing", "Name the inputs, as in edit(loan.amount).")
    for name, value in given:
        if isinstance(value, Mapping) and value:
            _add(editor, _matrix(name, value))
        else:
            slider = _field(value)
            editor.sliders.append((name or slider.key, slider, scope.part_for(value)))
    if sum(len(row) for matrix in editor.matrices for row in matrix.values()) > MOST_FIELDS:
        raise refusal(
            f"this editor has more than {MOST_FIELDS:,} fields, which is the limit",
            "Offer a part of the data.",
        )
    several = isinstance(bars, Mapping) and all(
        isinstance(each, Mapping | Ranking) for each in bars.values()
    )
    charts = {} if bars is None else bars if several else {"": bars}
    editor.charts = {str(title): _bars(scope, each, digits) for title, each in charts.items()}
    return editor


def _field(value: Any) -> Field:
    if not (isinstance(value, Number) and value.input and value.input.range):
        raise refusal(
            "only an input with a Range can be edited, not a result or a fixed input",
            "Pass editable=Range(low, high) where the example reads or sets it, and name it here.",
        )
    if not value.input.range.step > 0:
        raise refusal(f"the Range of '{value.input.key}' has no step", "Give a step above 0.")
    return Field(value, value.input.key, value.input.range)


def _matrix(name: str, rows: Mapping[Any, Any]) -> Matrix:
    matrix: Matrix = {}
    for row, cells in rows.items():
        if not (isinstance(cells, Mapping) and cells):
            source = _field(cells).node.input
            cells = {name or (source and source.source.column) or say("value"): cells}
        matrix[str(row)] = {str(column): _field(each) for column, each in cells.items()}
    if len({tuple(cells) for cells in matrix.values()}) > 1:
        raise refusal(
            "the rows of this matrix have different columns",
            "Give every row the same columns, in the same order.",
        )
    return matrix


def _bars(scope: Scope, scores: Any, digits: int) -> list[Bar]:
    scores = scores.scores if isinstance(scores, Ranking) else scores
    if not (isinstance(scores, Mapping) and 0 < len(scores) <= MOST_BARS):
        raise refusal(
            f"bars needs from 1 to {MOST_BARS} numbers by label",
            "Name a dict of results, as in bars=loan.interest.",
        )
    numbers = {str(label): formats.as_number(each) for label, each in scores.items()}
    values = {k: scope.part_for(formats.digits(each, digits)) for k, each in numbers.items()}
    drawn = {k: where(Condition.of("holds", each), each, 0) for k, each in numbers.items()}
    # The axis never shrinks below the published one, so that a falling value gets a shorter bar.
    ends = [0, *(each.value for each in numbers.values()), *drawn.values()]
    low = minimum(ends)
    span = maximum(ends) - low
    span = where(span > 0, span, 1)
    places = rank(numbers).place
    return [
        Bar(
            label,
            values[label],
            scope.part_for(formats.ordinal(places[label])),
            places[label] == 1,
            lift((minimum(each, 0) - low) / span),
            lift(maximum(each, -each) / span),
        )
        for label, each in drawn.items()
    ]
