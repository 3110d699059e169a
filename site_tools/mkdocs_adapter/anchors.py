"""Give a heading the anchor that it would have without placeholders."""

import re
from collections.abc import Callable
from functools import cache, partial
from html import unescape

from markdown.extensions import toc
from mkdocs.config.defaults import MkDocsConfig

from site_tools.mkdocs_adapter.settings import converter
from site_tools.read.placeholders import OPENING, PLACEHOLDER

SIGN = re.compile(r"[!-/:-@\[-`{-~]")


def keep_anchors(config: MkDocsConfig, typed: Callable[[str], str | None]) -> None:
    """`typed` gives the text of a placeholder's formula. A value has no part in an anchor."""
    convert = cache(partial(converter, config))

    def as_typed(name: str) -> str:
        pieces = PLACEHOLDER.split(name)
        pieces[1::2] = (typed(each) or OPENING for each in pieces[1::2])
        if all(each == OPENING for each in pieces[1::2]):
            return "".join(pieces)
        # The words have been through Markdown already, and the formulas have yet to go.
        pieces[::2] = (SIGN.sub(lambda sign: f"&#{ord(sign[0])};", each) for each in pieces[::2])
        return unescape(toc.strip_tags(convert()(f"# {''.join(pieces)}")))

    def slugify(own: Callable[[str, str], str], name: str, separator: str) -> str:
        return own(as_typed(name), separator).replace(OPENING, "")

    for extension in {"toc", toc.__name__}.intersection(config.markdown_extensions):
        given = config.mdx_configs.get(extension, {})
        own = given.get("slugify", toc.slugify)
        config.mdx_configs[extension] = given | {"slugify": partial(slugify, own)}
