"""A course's pages, for commands that must know what they show but render none of them."""

from pathlib import Path

from mkdocs.structure.files import get_files
from mkdocs.structure.nav import get_navigation
from mkdocs.utils import is_markdown_file

from site_tools.build.course_files import check_docs
from site_tools.mkdocs_adapter.commands import Messages, load
from site_tools.mkdocs_adapter.settings import complete, course_of, excluded_by


def outline(folder: Path) -> list[tuple[str, str, Path]]:
    """Return the name, address and file of each page, in reading order."""
    config, plugin = load(folder)
    course, excluded = course_of(config, plugin.config), excluded_by(config)
    check_docs(course, lambda path: excluded(path) or not is_markdown_file(path))
    complete(config)
    with Messages():  # a fault in the navigation is for a build to report
        files = get_files(config)
        listed = [page.file for page in get_navigation(files, config).pages]
    return [
        (file.src_uri, file.url.removeprefix("./"), Path(config.docs_dir, file.src_uri))
        for file in dict.fromkeys((*listed, *files.documentation_pages()))
    ]
