"""Workings: course websites in which no number is typed by hand.

The public names are listed in `site_tools.api`. They load on first use, to keep `--help` quick.
"""

from typing import TYPE_CHECKING

from site_tools.core.interpreter import settle

__version__ = "0.1.0"

settle()  # first, since a command that starts again imports everything twice

if TYPE_CHECKING:
    from site_tools.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        api = import_module("site_tools.api")
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
        raise AttributeError(f"module 'site_tools' has no attribute {name!r}")
