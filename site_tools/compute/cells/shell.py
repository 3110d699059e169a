"""IPython, for magics and for each library's rich display. Only a cell's process imports this."""

import re
import sys
import tempfile
from collections.abc import Callable
from types import ModuleType
from typing import Any, Protocol

from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

# A build installs nothing, and a missing library is a Problem that names it.
INSTALLS = re.compile(r"\b(?:pip3?|conda|mamba|micromamba|uv|apt|apt-get)\b.*\b(?:install|add)\b")
IDLE_MAGICS = ("matplotlib", "pip", "conda", "mamba", "micromamba", "uv", "gui")


TEXTS = ("text/html", "text/markdown", "text/latex")


class Screen(Protocol):
    def takes(self, value: object) -> bool: ...
    def publish(self, bundle: dict[str, Any], about: dict[str, Any], slot: str = "") -> None: ...
    def clear(self) -> None: ...


def _bundle(help: Any) -> dict[str, Any]:
    return {"text/plain": help["text/plain"] if isinstance(help, dict) else help}


def start(main: ModuleType, screen: Screen) -> Callable[[object], None]:
    """Start the shell on a page's variables, and return its `display`."""

    class Formatter(DisplayFormatter):
        def format(self, obj: object, include: Any = None, exclude: Any = None) -> Any:
            if screen.takes(obj) or self.ipython_display_formatter(obj):
                return {}, {}
            formatted: Any = super().format
            # Images only if need be: sympy would run LaTeX for each formula.
            rich = formatted(obj, include=TEXTS)
            return rich if rich[0] else formatted(obj, include, exclude)

    class Publisher(DisplayPublisher):
        def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
            slot = (options.get("transient") or {}).get("display_id", "")
            screen.publish(data, metadata or {}, slot)

        def clear_output(self, wait: bool = False) -> None:
            screen.clear()

    class Shell(InteractiveShell):
        def init_display_formatter(self) -> None:
            self.display_formatter = Formatter(parent=self)

        def init_virtualenv(self) -> None:
            pass

        def enable_gui(self, gui: object = None) -> None:
            pass

        def showtraceback(self, *_: Any, **__: Any) -> None:
            """`%%time` and the like would print a failure and go on."""
            raise sys.exception() or RuntimeError("a magic failed")

        def system(self, cmd: str) -> None:
            if not INSTALLS.search(cmd):
                self.system_piped(cmd)  # type: ignore[no-untyped-call]

    names = dict(vars(main))  # it would overwrite an author's `open` or `Out`
    config = Config({"HistoryManager": {"enabled": False}})
    with tempfile.TemporaryDirectory() as folder:
        shell = Shell.instance(
            user_module=main, config=config, ipython_dir=folder, display_pub_class=Publisher
        )
    vars(main).pop("_", None)  # the last result is among the built-in names
    vars(main).update(names)
    for name in IDLE_MAGICS:
        shell.register_magic_function(lambda line: None, "line", name)
    shell.builtin_trap.activate()
    shell.set_hook("show_in_pager", lambda _, data, **options: screen.publish(_bundle(data), {}))  # type: ignore[no-untyped-call]
    from IPython.display import display

    return display
