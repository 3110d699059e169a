"""The names that a course imports from `site_tools`."""

from site_tools.compute.examples import Results, example
from site_tools.compute.recording.corpora import Corpus
from site_tools.compute.recording.decorator import recorded
from site_tools.compute.sheets import Draw, sheet
from site_tools.content.data import DataTable, read_table
from site_tools.content.exhibits import Exhibit, Figure, Prose, Table
from site_tools.content.formats import digits, ordinal, percent, scientific, words
from site_tools.content.inputs import parameter
from site_tools.content.notation import working, written_out
from site_tools.core.functions import (
    cos,
    count,
    every,
    exp,
    log,
    maximum,
    minimum,
    only_if,
    phrase,
    rounded,
    sin,
    some,
    sqrt,
    total,
    where,
)
from site_tools.core.numbers import Condition, Label, Number, Real, Truth
from site_tools.core.problems import Problem, ProblemError, refusal
from site_tools.core.ranks import Ranking, rank
from site_tools.core.sources import Citation, Range, Source

__all__ = [
    "Citation", "Condition", "Corpus", "DataTable", "Draw", "Exhibit", "Figure", "Label", "Number",
    "Problem", "ProblemError", "Prose", "Range", "Ranking", "Real", "Results", "Source", "Table",
    "Truth", "cos", "count", "digits", "every", "example", "exp", "log", "maximum", "minimum",
    "only_if", "ordinal", "parameter", "percent", "phrase", "rank", "read_table", "recorded",
    "refusal", "rounded", "scientific", "sheet", "sin", "some", "sqrt", "total", "where", "words",
    "working", "written_out",
]  # fmt: skip
