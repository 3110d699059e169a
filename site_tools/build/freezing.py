"""Freeze what a site publishes as a new edition."""

import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

from markupsafe import escape

from site_tools.compute.course import Course
from site_tools.content.exhibits import Figure
from site_tools.core.files import advice, relative, write_whole
from site_tools.core.problems import Problem, ProblemError, refusal
from site_tools.core.renaming import rename
from site_tools.pages.maths import Formula
from site_tools.pages.placeholders import Insert
from site_tools.pages.presented import Presented
from site_tools.pages.site import Output, Page, Site
from site_tools.publish.exports.editions import FOLDER, FORMAT, INDEX, editions, sealed
from site_tools.publish.exports.latex import latex
from site_tools.publish.exports.parts import Part, Styled, parts_of, text_of
from site_tools.publish.exports.snapshots import as_json, published_record

LIVE_ATTRIBUTE = re.compile(r' data-[a-z]+="[^"<>]*"(?=[^<>]*>)')


def check_unused(course: Course, name: str) -> None:
    """Capitals do not count, since on most laptops both names would be one folder."""
    for taken in (course.figures / FOLDER).glob("*"):
        if taken.name.lower() == name.lower():
            message = f"there is already an edition '{taken.name}', and none is ever overwritten"
            file = relative(taken / INDEX, course.root)
            raise ProblemError(Problem(file, 1, message, "Choose a new name."))


def freeze(site: Site, name: str) -> Path:
    """Write a site that has no Problems as an edition, whole or not at all."""
    if not site.shown:
        raise refusal("no page shows a Table or a Figure to freeze", "Place one with show(…).")
    course = site.course
    folder = course.figures / FOLDER / name
    draft = folder.with_name(f".{name}.{os.urandom(4).hex()}.partial")
    try:
        for file, data in _files(site, name):
            write_whole(draft / file, data)
        check_unused(course, name)
        rename(draft, folder)  # which fails if another command has just made it
    except OSError as error:
        message = f"{relative(folder, course.root)} could not be written: {error.strerror}"
        raise refusal(message, advice(error)) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def _files(site: Site, name: str) -> Iterator[tuple[str, bytes]]:
    index = {
        "format": FORMAT,
        "name": name,
        "sequence": max((each.sequence for each in site.shared(editions)), default=0) + 1,
        "date": date.today().isoformat(),
        "title": site.course.title,
        "authors": site.course.authors,
        "exhibits": list(site.shown),
    }
    yield INDEX, f"{json.dumps(sealed(index), ensure_ascii=False, indent=2)}\n".encode()
    for id, shown in site.shown.items():
        record = published_record(site, shown)
        record |= {"html": dict(_markup(site, shown)), "latex": latex(parts_of(shown.caption))}
        svg = b""
        if isinstance(shown.exhibit, Figure):
            drawn = site.drawings.as_on_page(shown.exhibit)
            record["drawing"] = "" if drawn.reads_files else site.drawings.code(shown.exhibit)
            yield f"{id}.svg", (svg := drawn.file)
        yield f"{id}.json", as_json(sealed(record, svg))


def _markup(site: Site, shown: Presented) -> Iterator[tuple[str, str]]:
    """Yield the place and the HTML of each caption or cell that has emphasis or maths."""
    places: dict[str, Insert] = {"caption": shown.caption}
    places |= {f"groups.{at}": heading for at, (heading, _) in enumerate(shown.groups)}
    places |= {f"header.{at}": heading for at, heading in enumerate(shown.header)}
    for row, cells in enumerate(shown.rows):
        places |= {f"rows.{row}.{at}": cell for at, cell in enumerate(cells)}
    nowhere = Output(site, Page("", ""))
    for place, insert in places.items():
        if "<" in (html := _html(parts_of(insert), nowhere)):
            yield place, html


def _html(parts: Iterable[Part], out: Output) -> str:
    return "".join(
        f"<{part.tag}>{_html(part.parts, out)}</{part.tag}>"
        if isinstance(part, Styled)
        else LIVE_ATTRIBUTE.sub("", part.html(out))
        if isinstance(part, Formula)
        else escape(text_of([part]))
        for part in parts
    )
