"""Work of MkDocs' that need not be done twice: compiling the theme, and converting a page."""

import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any

from jinja2 import Environment, FileSystemLoader
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, get_toc
from mkdocs.theme import Theme

from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.store import Store
from site_tools.read.placeholders import PLACEHOLDER
from site_tools.write.templates import COMPILED

# Extensions whose output depends on the page's text alone
PURE = re.compile(
    r"(markdown\.extensions\.)?(abbr|admonition|attr_list|def_list|fenced_code|footnotes|md_in_html"
    r"|sane_lists|smarty|tables|toc)|site_tools\..+|pymdownx\.(?!snippets|b64|pathconverter)[\w.]+"
)
CONVERTERS = ("markdown", "mkdocs", "pygments", "pymdownx")


class _ThemeLoader(FileSystemLoader):
    def list_templates(self) -> list[str]:
        """Leave out hidden folders: MkDocs would drop Material's 14,000 icons one by one."""
        names = set()
        for folder in self.searchpath:
            for parent, inside, files in os.walk(folder):
                inside[:] = [name for name in inside if not name.startswith(".")]
                names |= {os.path.relpath(f"{parent}/{name}", folder) for name in files}
        return sorted(name.replace(os.sep, "/") for name in names)


class _QuickTheme(Theme):
    def get_env(self) -> Environment:
        environment = super().get_env()
        environment.loader, environment.bytecode_cache = _ThemeLoader(self.dirs), COMPILED
        return environment


def keep_compiled_templates(config: MkDocsConfig) -> None:
    given = config.theme
    theme = _QuickTheme(custom_dir=given.custom_dir)  # with no name, it reads no settings again
    theme.name, theme.dirs, theme.static_templates = given.name, given.dirs, given.static_templates
    theme.update(given)
    config.theme = theme


class Conversions:
    """Converted pages, stored. Values are placeholders, so a data edit changes none of them."""

    def __init__(self, config: MkDocsConfig, files: Files, store: Store) -> None:
        self._store, self._setting = store, ""
        extensions, links = config.markdown_extensions, config.validation.links
        pure = all(isinstance(each, str) and PURE.fullmatch(each) for each in extensions)
        if pure and links.absolute_links < logging.WARNING:  # or a conversion may have to warn
            versions = [import_module(name).__version__ for name in CONVERTERS]
            addresses = [(each.src_uri, each.url) for each in files]
            with suppress(TypeError):  # a setting is a function, which could do anything
                self._setting = fingerprint(
                    versions, extensions, config.mdx_configs, links.absolute_links, addresses
                )

    def render(self, page: Page, convert: Callable[[], None], typed: Mapping[str, str]) -> None:
        """Give a page what `convert` gives it, from the store if it can."""
        # A plugin's own kind of page, such as a blog post, may need more than is stored.
        if not self._setting or type(page) is not Page:
            return convert()
        text = page.markdown or ""
        formulas = [typed.get(each, "") for each in PLACEHOLDER.findall(text)]  # anchors use them
        key = fingerprint(
            self._setting, page.file.src_uri, text, "\0".join(formulas), str(page.title)
        )
        if stored := self._store.get(key):
            page.content, contents, page.title = stored
            page.toc = get_toc(contents)
        else:
            convert()
            self._store.put(key, (page.content, _plain(page.toc), page.title and str(page.title)))


def _plain(entries: Iterable[AnchorLink]) -> list[Any]:
    return [
        {"name": each.title, "id": each.id, "level": each.level, "children": _plain(each.children)}
        for each in entries
    ]
