"""Read the editions in figures/editions/. Every release must read every earlier format."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from site_tools.content.exhibits import Figure
from site_tools.core import limits
from site_tools.core.files import read_bytes, relative
from site_tools.core.problems import Problem, ProblemError
from site_tools.pages.site import Site
from site_tools.publish.exports.snapshots import FIELDS, Snapshot

FORMAT = 2
FOLDER = "editions"
INDEX = "edition.meta.json"  # no Exhibit has a dot in its id
# It names a folder on every system, and needs no escaping in an address or a BibTeX key.
NAME = re.compile(r"(?!index\.html$)[A-Za-z0-9](?:[A-Za-z0-9._-]{0,38}[A-Za-z0-9])?")
RESTORE = "An edition is never edited. Restore this file from version control or a backup."
NUMERAL = re.compile(r"[−\d][\d,]*(?:\.(\d+))?(%?)")
T = TypeVar("T")


@dataclass
class Index:
    """What edition.meta.json holds."""

    format: int
    name: str
    sequence: int
    date: str
    title: str
    authors: str
    exhibits: list[str]


@dataclass(eq=False)
class Frozen:
    """One Exhibit of an edition."""

    snapshot: Snapshot
    html: dict[str, str]  # by place, such as "header.2", wherever there is more than text
    latex: str  # the caption, for BibTeX
    svg: bytes = b""
    drawing: str = ""  # a fingerprint of the code that drew it


@dataclass(eq=False)
class Edition:
    name: str
    sequence: int  # names such as "spring" do not say which is the latest
    date: str
    title: str
    authors: str
    exhibits: dict[str, Frozen]

    def address(self, id: str, suffix: str = "html") -> str:
        return f"{FOLDER}/{self.name}/{id}.{suffix}"


def editions(site: Site) -> list[Edition]:
    """Return the course's editions, the latest last. Call it through `site.shared`."""
    found = []
    for folder in sorted((site.course.figures / FOLDER).glob("[!.]*")):
        try:
            found += [_read(folder, site.course.root)] if folder.is_dir() else []
        except ProblemError as error:
            site.problems += error.problems
    return sorted(found, key=lambda each: (each.sequence, each.date))


def sealed(record: dict[str, Any], svg: bytes = b"") -> dict[str, Any]:
    """Return a record with a digest of all the rest of it, and of its drawing."""
    rest = {name: value for name, value in record.items() if name != "seal"}
    return rest | {"seal": hashlib.sha256(json.dumps(rest).encode() + svg).hexdigest()}


def _read(folder: Path, root: Path) -> Edition:
    path = folder / INDEX
    record = _json(path, root)
    if isinstance(record.get("format"), int) and record["format"] > FORMAT:
        message = f"this edition has format {record['format']}, from a later release of Workings"
        raise ProblemError(Problem(relative(path, root), 1, message, "Upgrade Workings."))
    index = _as(Index, record, path, root)
    if index.name != folder.name or not NAME.fullmatch(folder.name):
        message = f"edition '{index.name}' is in a folder called '{folder.name}'"
        fix = "Give the folder its name back: citations link to it."
        raise ProblemError(Problem(relative(path, root), 1, message, fix))
    if not all(re.fullmatch(r"[\w-]+", id) for id in index.exhibits):
        raise _damaged(path, root, "it lists something that is not an id")
    exhibits = {id: _frozen(folder / f"{id}.json", root, index.format) for id in index.exhibits}
    _check_seal(record, b"", index.format, path, root)
    return Edition(index.name, index.sequence, index.date, index.title, index.authors, exhibits)


def _frozen(path: Path, root: Path, format: int) -> Frozen:
    record = _json(path, root)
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
    if not all(all(map(_displays, *row)) for row in rows):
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
