"""Give search a page's words, and everything else the page itself."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page


def show_search(config: MkDocsConfig, searchable: Callable[[Page], str]) -> None:
    """Swap a page's content for just as long as a search plugin looks at it."""
    plugins = [each for name, each in config.plugins.items() if name.split("/")[-1] == "search"]

    def swapping(index: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(index)
        def on_page_context(context: Any, /, *, page: Page, **others: Any) -> Any:
            content, page.content = page.content, searchable(page)
            try:
                return index(context, page=page, **others)
            finally:
                page.content = content

        return on_page_context

    events = config.plugins.events["page_context"]
    events[:] = (swapping(e) if getattr(e, "__self__", None) in plugins else e for e in events)
