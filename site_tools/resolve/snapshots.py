"""What each Exhibit shows as plain data, and how that stands to the editions."""

import json
from collections.abc import Iterator
from typing import Any

from site_tools.content.exhibits import Figure, Table
from site_tools.document.editions import Edition, Frozen, Snapshot
from site_tools.document.parts import Part, Steps, Value
from site_tools.document.site import ExhibitText, Site
from site_tools.document.text import text_of
from site_tools.resolve.changes import changes
from site_tools.resolve.credits import credit
from site_tools.resolve.provenance import Provenance
from site_tools.resolve.publication.values import Publication


class Snapshots:
    """Each is taken when it is first wanted, since an export may want only one."""

    def __init__(self, site: Site, provenance: Provenance, publication: Publication) -> None:
        self._site, self._provenance, self._publication = site, provenance, publication
        self._taken: dict[str, Snapshot] = {}

    def of(self, shown: ExhibitText) -> Snapshot:
        if shown.id not in self._taken:
            self._taken[shown.id] = _take(shown, credit(self._site, self._provenance, shown))
        return self._taken[shown.id]

    def offers_data(self, shown: ExhibitText) -> bool:
        return not isinstance(shown.exhibit, Figure) or self._publication.offers_data(shown.exhibit)

    def published(self, shown: ExhibitText) -> dict[str, Any]:
        return self.of(shown).record(self.offers_data(shown))

    def changes(self, frozen: Frozen, shown: ExhibitText) -> Iterator[str]:
        return changes(frozen, self.of(shown), shown.exhibit, self._site.drawings)

    def is_unchanged(self, frozen: Frozen, shown: ExhibitText) -> bool:
        return not any(self.changes(frozen, shown))

    def citable_edition(self, shown: ExhibitText) -> Edition | None:
        """Return the latest edition, if the Exhibit is just as that has it."""
        for latest in self._site.editions[-1:]:
            if (frozen := latest.exhibits.get(shown.id)) and self.is_unchanged(frozen, shown):
                return latest
        return None


def _take(shown: ExhibitText, credit: str) -> Snapshot:
    exhibit = shown.exhibit
    new = Snapshot(exhibit.id, exhibit.kind, _text(shown.caption), credit)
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


def _text(part: Part) -> str:
    return text_of([part])


def _value(cell: Part) -> Any:
    if not isinstance(cell, Value | Steps):
        return _text(cell)
    value = (cell.shown if isinstance(cell, Value) else cell.request).node.value
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if whole else value
