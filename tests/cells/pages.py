"""Write cells and notebooks, and look at what they publish."""

import json
import textwrap

from tests.corpora.courses import page
from tests.support import build, contents, write_course


def cell(code, options=""):
    return f"```python run {options}\n{textwrap.dedent(code).strip()}\n```\n\n"


def notebook(*cells, language="python"):
    """Each cell is its type, its source, and optionally more of its fields."""
    made = []
    for kind, source, *more in cells:
        own = {"outputs": [], "execution_count": None} if kind == "code" else {}
        fields = {"cell_type": kind, "metadata": {}, "source": textwrap.dedent(source).strip()}
        made.append(fields | own | (more[0] if more else {}))
    about = {"kernelspec": {"name": language, "display_name": language, "language": language}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": about, "cells": made})


def tagged(*tags):
    return {"metadata": {"tags": list(tags)}}


def built(folder, files):
    course = write_course(folder / "course", files)
    assert (problems := build(course)) == [], problems
    return course


def shown(course, name="index"):
    """Return each cell's outputs: a picture as its alt text, a table as rows, the rest as text."""

    def output(element):
        if element.img:
            return f"<{element.img['alt']}>"
        if element.table:
            return rows(element.table)
        for annotation in element.select("annotation"):
            annotation.extract()
        return (element.samp or element).get_text().strip()

    kinds = ".wk-output, .wk-displayed, .wk-figure, .wk-table"
    cells = page(course, name).select(".wk-snippet")
    return [[output(e) for e in each.select(kinds) if not e.select(kinds)] for each in cells]


def rows(table):
    return [[each.get_text() for each in row.select("th, td")] for row in table.select("tr")]


def everything(course):
    return b"\n".join(contents(course / "site").values())
