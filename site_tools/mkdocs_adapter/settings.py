"""The plugin's settings, and the MkDocs settings that a course needs."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from mkdocs.config import config_options as options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from site_tools.compute.course import FIGURE_FORMATS, Course
from site_tools.core import limits
from site_tools.publish.assets import SCRIPT, STYLESHEET
from site_tools.publish.checks.typed_numbers import MODES

EXTENSIONS = ("admonition", "attr_list", "footnotes", "pymdownx.details", "pymdownx.superfences")
UNLOGGED = 0
# Material splits only at spaces and hyphens, and so would not find a word in brackets or quotes.
SEARCH_SEPARATOR = r"""[\s\-–—:!?=\[\]()"“”/]+|[.,](?!\d)|&(?:lt|gt|quot);"""


class Settings(Config):
    figure_formats = options.ListOfItems(
        options.Choice(FIGURE_FORMATS), default=list(FIGURE_FORMATS)
    )
    maths = options.Choice(("auto", "katex"), default="auto")
    typed_numbers = options.Choice(MODES, default="error")
    time_limit = options.Type((int, float), default=limits.SECONDS)


def _as_written(config: MkDocsConfig) -> dict[str, Any]:
    """Return the settings in the file, without MkDocs' defaults and replacements."""
    if not os.path.isfile(config.config_file_path):
        return {}
    with open(config.config_file_path, "rb") as file:
        return yaml_load(file, get_yaml_loader(config=config))


def excluded_by(config: MkDocsConfig) -> Callable[[str], bool]:
    """Return a test for the paths in docs/ that MkDocs leaves out. A folder's ends in a slash."""

    def excluded(path: str) -> bool:
        chosen = config.exclude_docs.check_file(path).include if config.exclude_docs else None
        by_default = path.startswith((".", "templates/")) or "/." in path
        return by_default if chosen is None else chosen

    return excluded


def course_of(config: MkDocsConfig, settings: Settings, **choices: bool) -> Course:
    url = config.site_url or ""
    if url.startswith(f"http://{config.dev_addr}/"):  # `mkdocs serve` put its own address there
        url = _as_written(config).get("site_url") or ""
    return Course(
        root=Path(config.config_file_path).resolve().parent,
        docs=Path(config.docs_dir).resolve(),
        title=config.site_name,
        authors=config.site_author or "",
        url=url and url.rstrip("/") + "/",
        figure_formats=tuple(settings.figure_formats),
        maths=settings.maths,
        typed_numbers=settings.typed_numbers,
        time_limit=settings["time_limit"],
        **choices,
    )


def complete(config: MkDocsConfig) -> None:
    """Add what every course needs, so that mkdocs.yml can stay short."""
    command = click.get_current_context(silent=True)
    asked = command and command.params.get("use_directory_urls")  # an option of `mkdocs build`
    if config.use_directory_urls and not asked and "use_directory_urls" not in _as_written(config):
        config.use_directory_urls = False  # x.html also works from a zip file
    if config.theme.name == "material":
        config.theme["font"] = False  # its fonts come from another host
    if (search := config.plugins.get("material/search")) and not search.config["separator"]:
        search.config["separator"] = SEARCH_SEPARATOR
    config.markdown_extensions += [
        each for each in EXTENSIONS if each not in config.markdown_extensions
    ]
    if STYLESHEET not in config.extra_css:
        config.extra_css.insert(0, STYLESHEET)
        config.extra_javascript.insert(0, SCRIPT)
    # Workings reports these itself, with the line.
    links = config.validation.links
    links.not_found = links.unrecognized_links = links.anchors = UNLOGGED
    config.validation.nav.not_found = UNLOGGED
