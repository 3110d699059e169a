"""Exhibits as plain data, and the editions that store them. The stored form is fixed."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from site_tools.content.exhibits import Figure, Table

FORMAT = 2
FOLDER = "editions"
INDEX = "edition.meta.json"  # no Exhibit has a dot in its id
# It names a folder on every system, and needs no escaping in an address or a BibTeX key.
NAME = re.compile(r"(?!index\.html$)[A-Za-z0-9](?:[A-Za-z0-9._-]{0,38}[A-Za-z0-9])?")
FIELDS = {
    Table.kind: ("groups", "header", "totals", "rows", "displayed"),
    Figure.kind: ("alt", "size", "data"),
}


@dataclass(eq=False)
class Snapshot:
    """What an Exhibit shows."""

    id: str
    kind: str
    caption: str
    credit: str
    groups: list[tuple[str, int]] = field(default_factory=list)  # each a heading and a width
    header: list[str] = field(default_factory=list)
    totals: int = 0
    rows: list[list[bool | int | float | str]] = field(
        default_factory=list
    )  # values at full precision
    displayed: list[list[str]] = field(default_factory=list)
    alt: str = ""
    size: list[float] = field(default_factory=list)
    data: dict[str, Any] | None = None  # an edition has none that is not to be published
    fingerprint: str = ""

    def digest(self) -> str:
        """Eight hex digits of the labels and values, each number to 12 significant digits."""
        data = self.data if self.kind == Figure.kind else [self.header, *self.rows]
        canonical = json.dumps(_ROUNDING(json.dumps(data)))
        return hashlib.sha256(canonical.encode()).hexdigest()[:8]

    @property
    def headings(self) -> list[str]:
        return under_groups(self.groups, self.header)

    def record(self, with_data: bool = True) -> dict[str, Any]:
        names = ("id", "kind", "caption", "credit", "fingerprint", *FIELDS[self.kind])
        left_out = () if with_data and self.data is not None else ("data",)
        return {name: getattr(self, name) for name in names if name not in left_out}


def _significant(number: str) -> float:
    return float(f"{float(number):.12g}") + 0.0  # adding zero turns -0 into 0


_ROUNDING = json.JSONDecoder(parse_float=_significant, parse_int=_significant).decode


def under_groups(groups: Sequence[Sequence[Any]], header: Sequence[str]) -> list[str]:
    """Return one row of headings, each with its group's in front, for formats with no spans."""
    above = [heading for heading, width in groups for _ in range(width)] or [""] * len(header)
    return [": ".join(filter(None, pair)) for pair in zip(above, header, strict=True)]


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
    language: str = "en"  # in which its numbers are displayed

    def address(self, id: str, suffix: str = "html") -> str:
        return f"{FOLDER}/{self.name}/{id}.{suffix}"


def sealed(record: dict[str, Any], svg: bytes = b"") -> dict[str, Any]:
    """Return a record with a digest of all the rest of it, and of its drawing."""
    rest = {name: value for name, value in record.items() if name != "seal"}
    return rest | {"seal": hashlib.sha256(json.dumps(rest).encode() + svg).hexdigest()}


_JSON = json.JSONEncoder(ensure_ascii=False).encode


def as_json(record: dict[str, Any]) -> bytes:
    """Write a field or a table's row on each line, so that people and diffs can read it."""

    def written(name: str, value: Any) -> str:
        if name in ("rows", "displayed") and value:
            return "[\n    " + ",\n    ".join(map(_JSON, value)) + "\n  ]"
        return _JSON(value)

    lines = (f'  "{name}": {written(name, value)}' for name, value in record.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()
