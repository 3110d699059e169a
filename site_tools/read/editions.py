"""Read the editions in figures/editions/. Every release must read every earlier format."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from site_tools.compute.course import Course
from site_tools.content.exhibits import Figure
from site_tools.core import limits
from site_tools.core.files import read_bytes, relative
from site_tools.core.language import AS_ENGLISH
from site_tools.core.problems import Problem, ProblemError
from site_tools.document.editions import (
    FIELDS,
    FOLDER,
    FORMAT,
    INDEX,
    NAME,
    Edition,
    Frozen,
    Snapshot,
    sealed,
)

RESTORE = "An edition is never edited. Restore this file from version control or a backup."
NUMERAL = re.compile(r"[−\d][\d,]*(?:\.(\d+))?(%?)")
T = TypeVar("T")


@dataclass
class Metadata:
    """What edition.meta.json holds."""

    format: int
    name: str
    sequence: int
    date: str
    title: str
    authors: str
    exhibits: list[str]
    language: str = "en"


def read_editions(course: Course) -> tuple[list[Edition], list[Problem]]:
    """Return the course's editions, the latest last, and the Problems of any that is damaged."""
    found: list[Edition] = []
    problems: list[Problem] = []
    for folder in sorted((course.figures / FOLDER).glob("[!.]*")):
        try:
            found += [] if folder.is_file() else [_read(folder, course.root)]
        except ProblemError as error:
            problems += error.problems
    return sorted(found, key=lambda each: (each.sequence, each.date)), problems


def _read(folder: Path, root: Path) -> Edition:
    path = folder / INDEX
    record = _json(path, root)
    if isinstance(record.get("format"), int) and record["format"] > FORMAT:
        message = f"this edition has format {record['format']}, from a later release of Workings"
        raise ProblemError(Problem(relative(path, root), 1, message, "Upgrade Workings."))
    index = _as(Metadata, record, path, root)
    if index.name != folder.name or not NAME.fullmatch(folder.name):
        message = f"edition '{index.name}' is in a folder called '{folder.name}'"
        fix = "Give the folder its name back: citations link to it."
        raise ProblemError(Problem(relative(path, root), 1, message, fix))
    if not all(re.fullmatch(r"[\w-]+", id) for id in index.exhibits):
        raise _damaged(path, root, "it lists something that is not an id")
    exhibits = {id: _frozen(folder / f"{id}.json", root, index) for id in index.exhibits}
    _check_seal(record, b"", index.format, path, root)
    about = (index.name, index.sequence, index.date, index.title, index.authors)
    return Edition(*about, exhibits, index.language)


def _frozen(path: Path, root: Path, index: Metadata) -> Frozen:
    record, format = _json(path, root), index.format
    if str(record.get("kind")) not in FIELDS or record.get("id") != path.stem:
        raise _damaged(path, root, f"it is not a Table or a Figure with the id '{path.stem}'")
    frozen = _as(Frozen, record | {"snapshot": record}, path, root)
    snapshot, is_figure = frozen.snapshot, record["kind"] == Figure.kind
    is_withheld = is_figure and snapshot.data is None and format > 1
    if not is_withheld and snapshot.digest() != snapshot.fingerprint:
        raise _damaged(path, root, "its values do not give its fingerprint")
    if len(set(_widths(snapshot))) > 1 or len(snapshot.rows) != len(snapshot.displayed):
        raise _damaged(path, root, "its rows do not fit its header")
    rows = zip(snapshot.rows, snapshot.displayed, strict=True)
    if index.language in AS_ENGLISH and not all(all(map(_displays, *row)) for row in rows):
        raise _damaged(path, root, "it displays something other than its values")
    if is_figure:
        frozen.svg = _bytes(path.with_suffix(".svg"), root).replace(b"\r\n", b"\n")
    _check_seal(record, frozen.svg, format, path, root)
    return frozen


def _check_seal(record: dict[str, Any], svg: bytes, format: int, path: Path, root: Path) -> None:
    if (format > 1 or "seal" in record) and sealed(record, svg) != record:
        what = "it or its drawing" if svg else "it"
        raise _damaged(path, root, f"{what} has been altered since it was sealed")


def _displays(value: float | str, text: str) -> bool:
    """Whether a value could be displayed so. Format 1 has no seal, and only this protects it."""
    if isinstance(value, str | bool):
        return isinstance(value, bool) or value.casefold() == text.casefold()
    if not (found := NUMERAL.fullmatch(text)):  # words, a power of ten, or a working
        return True
    scale = 100 if found[2] else 1
    shown = Fraction(text.rstrip("%").replace(",", "").replace("−", "-")) / scale
    half = Fraction(1, 2 * scale * 10 ** len(found[1] or ""))
    return abs(shown - Fraction(value)) <= half + abs(Fraction(value)) / 10**11


def _widths(snapshot: Snapshot) -> Iterator[int]:
    yield len(snapshot.header)
    yield from map(len, snapshot.rows)
    yield from map(len, snapshot.displayed)
    if snapshot.groups:
        yield sum(max(0, width) for _, width in snapshot.groups)


def _as(kind: type[T], record: dict[str, Any], path: Path, root: Path) -> T:
    import msgspec

    try:
        return msgspec.convert(record, kind)
    except msgspec.ValidationError as error:
        why = str(error).replace("$.snapshot", "$")
        raise _damaged(path, root, f"a field is missing or of the wrong kind ({why})") from None


def _json(path: Path, root: Path) -> dict[str, Any]:
    try:
        record = json.loads(_bytes(path, root))
    except (ValueError, RecursionError) as error:
        raise _damaged(path, root, "it is not JSON", getattr(error, "lineno", 1)) from None
    return record if isinstance(record, dict) else {}


def _bytes(path: Path, root: Path) -> bytes:
    try:
        return read_bytes(path, relative(path, root), limits.UNPACKED_BYTES)
    except OSError as error:
        raise _damaged(path, root, f"it cannot be read ({error.strerror})") from None


def _damaged(path: Path, root: Path, why: str, line: int = 1) -> ProblemError:
    message = f"this file of an edition is damaged: {why}"
    return ProblemError(Problem(relative(path, root), line, message, RESTORE))
