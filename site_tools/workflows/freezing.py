"""Freeze what a site publishes as a new edition."""

import json
import os
import shutil
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from site_tools.compute.course import Course
from site_tools.content.exhibits import Figure
from site_tools.core.files import advice, relative, write_whole
from site_tools.core.language import AS_ENGLISH
from site_tools.core.problems import Problem, ProblemError, refusal
from site_tools.core.renaming import rename
from site_tools.document.editions import FOLDER, FORMAT, INDEX, as_json, sealed
from site_tools.resolve.passes import Facts
from site_tools.write.html.frozen import frozen_markup
from site_tools.write.latex import LatexWriter


def check_unused(course: Course, name: str) -> None:
    """Capitals do not count, since on most laptops both names would be one folder."""
    for taken in (course.figures / FOLDER).glob("*"):
        if taken.name.lower() == name.lower():
            message = f"there is already an edition '{taken.name}', and none is ever overwritten"
            file = relative(taken / INDEX, course.root)
            raise ProblemError(Problem(file, 1, message, "Choose a new name."))


def freeze(facts: Facts, name: str) -> Path:
    """Write a site that has no Problems as an edition, whole or not at all."""
    if not facts.numbering.homes:
        raise refusal("no page shows a Table or a Figure to freeze", "Place one with show(…).")
    course = facts.site.course
    folder = course.figures / FOLDER / name
    draft = folder.with_name(f".{name}.{os.urandom(4).hex()}.partial")
    try:
        for file, data in _files(facts, name):
            write_whole(draft / file, data)
        check_unused(course, name)
        rename(draft, folder)  # which fails if another command has just made it
    except OSError as error:
        message = f"{relative(folder, course.root)} could not be written: {error.strerror}"
        raise refusal(message, advice(error)) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def _files(facts: Facts, name: str) -> Iterator[tuple[str, bytes]]:
    site = facts.site
    index = {
        "format": FORMAT,
        "name": name,
        "sequence": max((each.sequence for each in site.editions), default=0) + 1,
        "date": date.today().isoformat(),
        "title": site.course.title,
        "authors": site.course.authors,
        "exhibits": list(facts.numbering.homes),
    }
    if (language := site.course.language.code) not in AS_ENGLISH:
        index["language"] = language
    yield INDEX, f"{json.dumps(sealed(index), ensure_ascii=False, indent=2)}\n".encode()
    for id in facts.numbering.homes:
        shown = site.exhibits[id]
        record = facts.snapshots.published(shown)
        record |= {
            "html": dict(frozen_markup(facts, shown)),
            "latex": LatexWriter().write([shown.caption]),
        }
        svg = b""
        if isinstance(shown.exhibit, Figure):
            drawn = site.drawings.as_on_page(shown.exhibit)
            record["drawing"] = "" if drawn.reads_files else site.drawings.code(shown.exhibit)
            yield f"{id}.svg", (svg := drawn.file)
        yield f"{id}.json", as_json(sealed(record, svg))
