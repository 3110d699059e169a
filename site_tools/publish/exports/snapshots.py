"""A Snapshot: what an Exhibit shows, as plain data. Editions store these, so the form is fixed."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from site_tools.content.exhibits import Figure, Table
from site_tools.pages.placeholders import Insert
from site_tools.pages.presented import Presented
from site_tools.pages.site import Site
from site_tools.pages.values import Value, Written
from site_tools.publish.exports.credits import credit
from site_tools.publish.exports.parts import parts_of, text_of

FIELDS = {
    Table.kind: ("groups", "header", "totals", "rows", "displayed"),
    Figure.kind: ("alt", "size", "data"),
}
_JSON = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(eq=False)
class Snapshot:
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


def as_json(record: Mapping[str, Any]) -> bytes:
    """Write a field or a table's row on each line, so that people and diffs can read it."""

    def written(name: str, value: Any) -> str:
        if name in ("rows", "displayed") and value:
            return "[\n    " + ",\n    ".join(map(_JSON, value)) + "\n  ]"
        return _JSON(value)

    lines = (f'  "{name}": {written(name, value)}' for name, value in record.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def snapshot(site: Site, shown: Presented) -> Snapshot:
    taken = site.shared(_taken)
    if shown not in taken:
        taken[shown] = _take(site, shown)
    return taken[shown]


def offers_data(site: Site, shown: Presented) -> bool:
    return not isinstance(shown.exhibit, Figure) or site.publication.offers_data(shown.exhibit)


def published_record(site: Site, shown: Presented) -> dict[str, Any]:
    return snapshot(site, shown).record(offers_data(site, shown))


def _taken(site: Site) -> dict[Presented, Snapshot]:
    return {}


def _take(site: Site, shown: Presented) -> Snapshot:
    exhibit = shown.exhibit
    new = Snapshot(exhibit.id, exhibit.kind, _text(shown.caption), credit(site, shown))
    if isinstance(exhibit, Table):
        new.groups = [(_text(heading), width) for heading, width in shown.groups]
        new.header, new.totals = [*map(_text, shown.header)], exhibit.totals
        new.rows = [[*map(_value, row)] for row in shown.rows]
        new.displayed = [[*map(_text, row)] for row in shown.rows]
    elif isinstance(exhibit, Figure) and shown.alt:
        new.alt, new.size = _text(shown.alt), [*exhibit.size]
        new.data = json.loads(json.dumps(exhibit.data))  # keys become text, as they are stored
    new.fingerprint = new.digest()
    return new


def _text(insert: Insert) -> str:
    return insert.shown.text if isinstance(insert, Value) else text_of(parts_of(insert))


def _value(cell: Insert) -> Any:
    if not isinstance(cell, Value | Written):
        return _text(cell)
    value = (cell.shown if isinstance(cell, Value) else cell.request).node.value
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if whole else value
