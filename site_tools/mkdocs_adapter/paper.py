"""What a text that is rendered outside the site needs from MkDocs' settings."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from site_tools.compute.course import Course
from site_tools.mkdocs_adapter.commands import load
from site_tools.mkdocs_adapter.settings import complete, converter, course_in


class Paper(NamedTuple):
    course: Course
    convert: Callable[[str], str]  # Markdown to HTML, with the course's extensions
    published: list[Path]  # the site, and the folders that are copied into it


def load_paper(folder: Path) -> Paper:
    config, plugin = load(folder)
    complete(config)
    return Paper(
        course_in(config, plugin.options, writes=False),
        converter(config),
        [Path(each) for each in (config.site_dir, config.docs_dir, *config.theme.dirs)],
    )
