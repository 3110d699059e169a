"""The frames that pandas and polars give make tables that need no formatting."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

from site_tools import Table
from site_tools.document.editions import under_groups

FIRMS = pd.DataFrame(
    {
        "firm": pd.Categorical(["Ash", "Ash", "Elm"]),
        "founded": [1935, None, 1890],
        "staff": [2500, 1900, 1200],
        "listed": [True, False, True],
        "day": pd.to_datetime(["2026-03-01", "2026-03-20", "2026-04-02"]),
    }
)
CASES = {
    "gaps, dates and years": (
        FIRMS,
        "firm|founded|staff|listed|day; Ash|1935|2,500.0|yes|2026-03-01; "
        "Ash|–|1,900.0|no|2026-03-20; Elm|1890|1,200.0|yes|2026-04-02",
    ),
    "sorted": (
        FIRMS.sort_values("staff")[["founded", "firm"]],
        "founded|firm; 1890|Elm; –|Ash; 1935|Ash",
    ),
    "filtered": (FIRMS.loc[[2], ["firm"]], "|firm; 2|Elm"),
    "identifiers": (
        pd.DataFrame(
            {"paid": [20_001.5], "StudentID": [20260001.0], "zip": [90210], "lines of code": [4000]}
        ),
        "paid|StudentID|zip|lines of code; 20,001.5|20260001|90210|4,000.0",
    ),
    "described": (
        pd.DataFrame({"birthYear": [1935, 1936]}).describe().loc[["count", "mean", "max"]],
        "|birthYear; count|2.0; mean|1935.5; max|1936",
    ),
    "aggregated": (
        FIRMS.groupby(["firm", "founded"], observed=True).agg({"staff": ["min", "size"]}),
        "firm|founded|staff: min|staff: size; Ash|1935|2,500.0|1.0; Elm|1890|1,200.0|1.0",
    ),
    "pivoted": (
        FIRMS.pivot_table(index="firm", columns="listed", values="staff", observed=True),
        "firm|listed: no|listed: yes; Ash|1,900.0|2,500.0; Elm|–|1,200.0",
    ),
    "crossed": (
        pd.crosstab(FIRMS.listed, [FIRMS.founded, FIRMS.firm.astype(str)]),
        "listed|founded: 1890: Elm|founded: 1935: Ash; yes|1.0|1.0",
    ),
    "counted": (pd.Series([1, 1, 0]).value_counts(), "|count; 1|2.0; 0|1.0"),
    "resampled": (
        FIRMS.resample("MS", on="day").staff.sum(),
        "day|staff; 2026-03-01|4,400.0; 2026-04-01|1,200.0",
    ),
    "correlated": (pd.DataFrame([[1, 2], [2, 1]]).corr(), "|0|1; 0|1.0|−1.0; 1|−1.0|1.0"),
    "types": (FIRMS[["firm", "staff"]].dtypes, "|; firm|category; staff|int64"),
    "objects": (pd.DataFrame({"terms": [["a", "b"]], "odds": [np.inf]}), "terms|odds; a, b|∞"),
    "polars": (pl.DataFrame({"a": ["x", "y"], "year": [1066.0, None]}), "a|year; x|1066; y|–"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_frame_reads_as_it_should(name):
    frame, wanted = CASES[name]
    table = Table("t", caption="T", rows=frame, digits=1)
    header, *rows = ([getattr(e, "text", e) for e in row] for row in (table.header, *table.rows))
    assert "; ".join(map("|".join, (under_groups(table.groups, header), *rows))) == wanted
