"""The facts that a committed record keeps about its run, and whether they still hold."""

import os
import sys
from collections.abc import Container
from pathlib import Path, PurePosixPath

from site_tools.compute.dependencies import Dependencies
from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.loading.libraries import versions_of
from site_tools.compute.loading.looks import variable_digest
from site_tools.compute.loading.reads import A_FOLDER, digest, is_litter
from site_tools.compute.recording.corpora import Shelf
from site_tools.compute.recording.observation import Observation
from site_tools.compute.recording.record_format import Circumstances, Record, portable_digest

# Libraries consult these for their own settings.
SETTINGS = (
    *(
        os.path.join(folder, "")
        for folder in (sys.prefix, "/etc", "/usr/lib", "/usr/share/zoneinfo")
    ),
    *(os.path.expanduser(f"~/{name}/") for name in (".cache", ".config", ".matplotlib")),
)
NARROW = ", and the code may read it (reads=[…] on @recorded says which files it does)"


def _short(text: str) -> str:
    return fingerprint(text)[:16]


class Evidence:
    """One piece of code's Dependencies as a record states them: the same on every machine."""

    def __init__(self, needs: Dependencies, shelf: Shelf, installed: dict[str, str]) -> None:
        self._needs, self._shelf, self._installed, self._root = needs, shelf, installed, shelf.root

    def _is_corpus(self, path: str, record: Record) -> bool:
        names = [each.name for each in record.corpora] + [
            each.name for each in self._shelf.declared
        ]
        return any(f"/{path}".endswith(f"/{name}") for name in names)

    def _named(self, record: Record, outside: bool) -> list[str]:
        paths = (path for path in self._needs.named if os.path.isabs(path) == outside)
        return sorted(p for p in paths if p not in record.files and not self._is_corpus(p, record))

    def _outside(self, record: Record) -> str:
        digests = sorted(portable_digest(Path(path)) for path in self._named(record, outside=True))
        return fingerprint(digests) if digests else ""

    def _is_as(self, path: str, known: str) -> bool:
        file = self._root / path
        return (
            file.is_dir() if known == A_FOLDER else known in (digest(file), portable_digest(file))
        )

    def files(self, observed: Observation) -> dict[str, str]:
        """Return the files of the course that a run read, apart from litter that it came across."""
        own = (PurePosixPath(path) for path in observed.reads if not os.path.isabs(path))
        return {
            str(path): portable_digest(self._root / path)
            for path in sorted(own, key=str)
            if not (is_litter(path.name) and str(path.parent) in observed.reads)
        }

    def facts(self, record: Record, observed: Observation) -> Circumstances:
        needs, looked = self._needs, observed.looks.files
        tested = (p for p in looked if not os.path.isabs(p) and not is_litter(Path(p).name))
        named = {
            path: A_FOLDER if looked.get(path) == A_FOLDER else portable_digest(self._root / path)
            for path in sorted({*self._named(record, outside=False), *tested} - record.files.keys())
        }
        strays = {_short(p): _short(portable_digest(self._root / p)) for p in needs.strays}
        return Circumstances(
            needs.values.digest,
            needs.values.objects,
            needs.values.caches,
            versions_of(needs.libraries, self._installed),
            needs.variables(observed.looks, salt=needs.code.digest),
            named,
            self._outside(record),
            dict(sorted(strays.items())),
            any(
                os.path.isabs(p) and not p.startswith(SETTINGS) for p in (*looked, *observed.reads)
            ),
        )

    def without_opened(self, record: Record, opened: Container[str]) -> Record:
        """Return a record whose strays are only the files that nothing in the build has claimed."""
        if not record.facts:
            return record
        claimed = {
            _short(p) for p in self._needs.strays if p in opened or self._is_corpus(p, record)
        }
        strays = {key: known for key, known in record.facts.strays.items() if key not in claimed}
        return record._replace(facts=record.facts._replace(strays=strays))

    def change(self, record: Record) -> str:
        """Return what has changed since a run, so that its results cannot be used."""
        needs, facts = self._needs, record.facts
        if record.code != (needs.code.digest if facts else needs.code.digest_in_course):
            return "its code has changed"
        for path, known in record.files.items():
            if not self._is_as(path, known):
                return f"{path} has changed"
        if not facts:
            return ""
        objects_differ = facts.objects != needs.values.objects and not self._upgraded(facts)
        caches_differ = not facts.caches.items() <= needs.values.caches.items()
        if facts.values != needs.values.digest or objects_differ or caches_differ:
            return "the value of a module-level name that it uses has changed"
        for name, known in facts.environment.items():
            if variable_digest(needs.setting.environment.get(name), record.code) != known:
                return f"the environment variable {name} has changed"
        for path in {**dict.fromkeys(self._named(record, outside=False)), **facts.named}:
            if not self._is_as(path, facts.named.get(path, "")):
                return f"{path} has changed"
        if self._outside(record) not in ("", facts.outside):  # a clone need not have them
            return "a file outside the course, which its code names, has changed"
        for path in sorted(needs.strays):
            if (stray := facts.strays.get(_short(path))) is None:
                continue
            if stray != _short(portable_digest(self._root / path)):
                return f"{path} has changed{NARROW}"
        return ""

    def _upgraded(self, facts: Circumstances) -> bool:
        return any(self._installed.get(name) != each for name, each in facts.libraries.items())

    def in_doubt(self, record: Record) -> bool:
        """Whether a run should be repeated if it can be, though nothing is known against it."""
        if not record.facts:
            return True
        gone = record.facts.strays.keys() - set(map(_short, self._needs.strays))
        return bool(gone) or record.facts.looked_outside or self._upgraded(record.facts)
