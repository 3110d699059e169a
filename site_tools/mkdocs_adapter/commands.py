"""What the `workings` commands ask of MkDocs."""

import logging
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, ConfigurationError

from site_tools.build.pipeline import Build, Progress
from site_tools.compute.course import Course
from site_tools.core.files import line_at
from site_tools.core.problems import Problem, ProblemError
from site_tools.mkdocs_adapter.plugin import Stopped, WorkingsPlugin
from site_tools.mkdocs_adapter.preview import Preview
from site_tools.mkdocs_adapter.settings import course_of

NAMES = ("mkdocs.yml", "mkdocs.yaml")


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


def _config_problem(path: Path, message: str, warning: bool = False) -> Problem:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    named = [text.find(f"{key}:") for key in re.findall(r"'(\w+)'", message) if f"{key}:" in text]
    lines = re.findall(r"line (\d+)", message)
    line = int(lines[-1]) if lines else line_at(text, named[-1]) if named else 1
    return Problem(path.name, line, message, "Correct this setting.", warning)


def config_file(folder: Path) -> Path:
    path = next(filter(Path.is_file, (folder.resolve() / name for name in NAMES)), None)
    if path is None:
        fix = "Name a course's folder, or start one with `workings new`."
        raise ProblemError(Problem(NAMES[0], 1, f"there is no such file in {folder}", fix))
    return path


def load(folder: Path, site_dir: Path | None = None) -> tuple[MkDocsConfig, WorkingsPlugin]:
    path = config_file(folder)
    with Messages() as messages:
        try:
            config = load_config(str(path), site_dir=site_dir and str(site_dir))
        except (Abort, ConfigurationError, UnicodeError) as error:
            texts = messages.texts or [str(error)]
            raise ProblemError(*(_config_problem(path, text) for text in texts)) from None
    if messages.texts:  # a misspelt setting would otherwise be ignored
        ours = [text for text in messages.texts if "Plugin 'workings'" in text]
        if ours:
            raise ProblemError(*(_config_problem(path, text) for text in ours))
    plugin = config.plugins.get("workings")
    if not isinstance(plugin, WorkingsPlugin):
        fix = "Add the line `plugins: [search, workings]`."
        raise ProblemError(Problem(path.name, 1, "the workings plugin is not switched on", fix))
    return config, plugin


def load_course(folder: Path, **choices: bool) -> Course:
    """Return a course's settings, for a command that renders no pages."""
    config, plugin = load(folder)
    return course_of(config, plugin.config, **choices)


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
    path = Path(config.config_file_path)
    config.plugins.on_startup(command="build", dirty=False)
    plugin.choices, plugin.progress, plugin.preview = choices, progress, preview
    plugin.logs_problems = False
    with Messages() as messages:
        try:
            build(config)
        except Stopped as stopped:
            raise ProblemError(*stopped.problems) from None
        except Abort as error:
            texts = messages.texts or [str(error)]
            raise ProblemError(*(_config_problem(path, text) for text in texts)) from None
        finally:
            config.plugins.on_shutdown()
    warnings = [_config_problem(path, text, warning=True) for text in messages.texts]
    return Built(plugin.build, [*plugin.problems, *warnings], Path(config.site_dir))
