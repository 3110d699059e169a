"""attr_list for a site that did not ask for it, where the set in `S = {1, 2}` must stay text."""

import re

from markdown import Markdown
from markdown.extensions.attr_list import AttrListExtension

OPENER = r"\{(?=:| *(?:#\S|\.[^\d\s.]|[\w-]+=|(?:download|hidden|open|controls)\b))"


class _Extension(AttrListExtension):
    def extendMarkdown(self, md: Markdown) -> None:
        if "attr_list" in md.treeprocessors:  # the site's own comes first, and stands
            return
        super().extendMarkdown(md)
        processor = md.treeprocessors["attr_list"]
        for name in ("HEADER_RE", "BLOCK_RE", "INLINE_RE"):
            pattern = getattr(processor, name).pattern
            setattr(processor, name, re.compile(pattern.replace(r"\{", OPENER, 1)))


def makeExtension() -> AttrListExtension:
    return _Extension()
