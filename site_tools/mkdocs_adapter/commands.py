"""What the `workings` commands ask of MkDocs."""

import logging
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, ConfigurationError

from site_tools.core.problems import Problem, ProblemError
from site_tools.mkdocs_adapter.plugin import PagesRead, Stopped, WorkingsPlugin
from site_tools.mkdocs_adapter.preview import Preview
from site_tools.read.reader import Reader
from site_tools.workflows.building import Build
from site_tools.workflows.computing import Progress
from site_tools.workflows.settings import setting_problem, settings_file, switched_off


class Built(NamedTuple):
    build: Build
    warnings: list[Problem]
    site_dir: Path


class Messages(logging.Handler):
    """Keeps the warnings and errors that MkDocs logs."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.texts: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.texts.append(record.getMessage())

    def __enter__(self) -> "Messages":
        logging.getLogger("mkdocs").addHandler(self)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("mkdocs").removeHandler(self)


def load(folder: Path, site_dir: Path | None = None) -> tuple[MkDocsConfig, WorkingsPlugin]:
    path = settings_file(folder)
    with Messages() as messages:
        try:
            config = load_config(str(path), site_dir=site_dir and str(site_dir))
        except (Abort, ConfigurationError, UnicodeError) as error:
            texts = messages.texts or [str(error)]
            raise ProblemError(*(setting_problem(path, text) for text in texts)) from None
    plugin = config.plugins.get("workings")
    if not isinstance(plugin, WorkingsPlugin):
        raise switched_off(path)
    return config, plugin


def build_site(
    folder: Path,
    progress: Progress = lambda step: None,
    site_dir: Path | None = None,
    preview: Preview | None = None,
    **choices: bool,
) -> Built:
    """Build a course, or raise its Problems. `choices` set the flags of its Course."""
    if site_dir is None and choices.get("writes") is False:
        with tempfile.TemporaryDirectory() as scratch:
            return build_site(folder, progress, Path(scratch, "site"), None, **choices)
    config, plugin = load(folder, site_dir)
    config.plugins.on_startup(command="build", dirty=False)
    plugin.choices, plugin.progress, plugin.preview = choices, progress, preview
    plugin.logs_problems = False
    warnings = _run(config)
    return Built(plugin.build, [*plugin.build.problems, *warnings], Path(config.site_dir))


def read_pages(reader: Reader) -> None:
    """Give a Reader the pages as a build would, and stop before anything is rendered."""
    with tempfile.TemporaryDirectory() as scratch, suppress(PagesRead):
        config, plugin = load(reader.site.course.root, Path(scratch, "site"))
        config.plugins.on_startup(command="build", dirty=False)
        plugin.reader = reader
        _run(config)


def _run(config: MkDocsConfig) -> list[Problem]:
    """Have MkDocs build, and return its warnings."""
    path = Path(config.config_file_path)
    with Messages() as messages:
        try:
            build(config)
        except Stopped as stopped:
            raise ProblemError(*stopped.problems) from None
        except Abort as error:
            texts = messages.texts or [str(error)]
            raise ProblemError(*(setting_problem(path, text) for text in texts)) from None
        finally:
            config.plugins.on_shutdown()
    return [setting_problem(path, text, warning=True) for text in messages.texts]
