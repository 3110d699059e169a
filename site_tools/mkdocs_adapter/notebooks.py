"""Have MkDocs take notebooks for pages, and leave out the data that cells use."""

import posixpath

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from site_tools.document.site import Site
from site_tools.read import commonmark
from site_tools.read.notebooks import SUFFIX


class NotebookFile(File):
    def is_documentation_page(self) -> bool:
        return True


def take_notebooks(files: Files, config: MkDocsConfig) -> None:
    for file in [each for each in files if each.src_uri.endswith(SUFFIX) and each.src_dir]:
        places = (file.src_uri, file.src_dir, file.dest_dir, file.use_directory_urls)
        files.remove(file)
        files.append(NotebookFile(*places, inclusion=file.inclusion))
        if commonmark.__name__ not in config.markdown_extensions:
            config.markdown_extensions.append(commonmark.__name__)


def add_attachments(site: Site, files: Files, config: MkDocsConfig) -> None:
    for page in site.pages.values():
        for path, data in page.notebook.attachments.items() if page.notebook else ():
            name = posixpath.join(posixpath.dirname(page.name), path)
            if not files.get_file_from_path(name):
                files.append(File.generated(config, name, content=data))
