"""The live preview: what it watches, and what its server has to show."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from site_tools.compute.course import Course
from site_tools.compute.dependencies import unseen_reads
from site_tools.compute.examples import Examples
from site_tools.compute.loading.installed import package_folders
from site_tools.compute.loading.reads import Reads, digest
from site_tools.core.memory import collect_garbage_soon
from site_tools.core.problems import Problem
from site_tools.workflows.watching import Watcher
from site_tools.write.files import SiteFiles


class Preview:
    """What lasts from one build of a preview to the next."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []  # that stopped the last build
        self._watcher: Watcher | None = None
        self._folders: list[Path] = []
        self._reads: Reads = {}
        self._attached = False
        self.deferred: dict[str, Callable[[], bytes]] = {}

    def starting(self, course: Course, config: MkDocsConfig) -> None:
        custom = [config.theme.custom_dir] if config.theme.custom_dir else []
        self._folders = [course.docs, course.figures, *map(Path, custom)]
        self._reads = {config.config_file_path: digest(Path(config.config_file_path))}
        self._watcher = self._watcher or Watcher(self._folders)

    def finished(self, examples: Examples) -> None:
        assert self._watcher
        modules, course = examples.modules, examples.course
        # A helper module may live beside figures/, and installing a package changes its folder.
        code = [*map(Path, (*modules.texts, *package_folders())), *course.root.glob("*.py")]
        reads = unseen_reads(modules, course) | {str(path): digest(path) for path in code}
        reads |= self._reads | examples.store.reads | examples.opened()
        self._watcher.follow(self._folders, course.root, reads)
        collect_garbage_soon()  # the build before this one

    def defer(self, files: SiteFiles) -> SiteFiles:
        """Keep the downloads to make when someone asks for one, and return the other files."""
        if not self._attached:  # only our own responses can make them
            return files
        self.deferred = {name: make for name, make in files.items() if callable(make)}
        return {name: data for name, data in files.items() if not callable(data)}

    def drive(self, rebuild: Callable[[], None]) -> list[Path]:
        """Have a server rebuild at each change, and return the folders that it need not watch."""
        assert self._watcher
        self._attached, self._watcher.on_change = True, rebuild
        if self._watcher.changed.is_set():
            rebuild()
        return self._folders

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
