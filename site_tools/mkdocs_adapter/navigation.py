"""Keep the navigation of a large site short, since every page carries a copy of it."""

from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.nav import Navigation, Section

from site_tools.mkdocs_adapter.settings import MATERIAL

LONGEST_LIST = 40
GROUP = 12
MOST_PAGES_UNPRUNED = 100


def shorten(nav: Navigation, config: MkDocsConfig) -> None:
    """Fold long lists into groups, and leave other groups' entries out of each page."""
    if len(nav.pages) <= MOST_PAGES_UNPRUNED or config.theme.name not in MATERIAL:
        return
    nav.items = _folded(nav.items, None)
    config.theme["features"] = [*(config.theme.get("features") or ()), "navigation.prune"]


def _folded(items: list[Any], parent: Section | None) -> list[Any]:
    for item in items:
        if item.is_section:
            item.children = _folded(item.children, item)
    index = items[:1] if items and getattr(items[0], "is_index", False) else []
    rest = items[len(index) :]
    while len(rest) > LONGEST_LIST:
        rest = [_group(rest[at : at + GROUP]) for at in range(0, len(rest), GROUP)]
    for item in rest:
        item.parent = parent
    return index + rest


class _Group(Section):
    ends: tuple[str, str]


def _group(items: list[Any]) -> _Group:
    first, last = (getattr(each, "ends", (each.title,) * 2) for each in (items[0], items[-1]))
    group = _Group(f"{first[0]} – {last[1]}" if first[0] != last[1] else first[0], items)
    group.ends = first[0], last[1]
    for item in items:
        item.parent = group
    return group
