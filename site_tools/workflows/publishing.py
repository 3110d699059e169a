"""Put a good build in place: its files, its records, and the site as a whole."""

from contextlib import suppress
from pathlib import Path

from site_tools.core.files import write_whole
from site_tools.workflows.building import Build
from site_tools.workflows.staging import Staging
from site_tools.write.files import SiteFiles

FRAGMENT_MARK = b"<!-- Written by Workings. Edit the example, not this file. -->\n"


def publish(build: Build, staging: Staging, files: SiteFiles) -> None:
    """Add `files` to the pages that the host has written, and swap the site in."""
    for parent in {name.rpartition("/")[0] for name in files}:
        (staging.folder / parent).mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (staging.folder / name).write_bytes(data() if callable(data) else data)
    if build.course.writes:
        build.site.examples.records.keep()
        staging.swap()
        with suppress(OSError):  # they are there to be read; the site does not depend on them
            _keep_fragments(build.course.build / "fragments", build.fragments)
        with suppress(OSError):
            build.site.examples.store.prune()


def _keep_fragments(folder: Path, fragments: dict[str, str]) -> None:
    new = {folder / f"{id}.md": FRAGMENT_MARK + text.encode() for id, text in fragments.items()}
    for path in folder.glob("*.md"):
        if (old := path.read_bytes()) == new.get(path):
            del new[path]
        elif not old.startswith(FRAGMENT_MARK):
            new.pop(path, None)
        elif path not in new:
            path.unlink()
    for path, data in new.items():
        write_whole(path, data)
