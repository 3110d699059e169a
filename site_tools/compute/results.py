"""What an example returned, as pages use it: every number a Number, and every part with a name."""

import dataclasses
from collections.abc import Container, Mapping
from typing import Any

from site_tools.content.exhibits import Exhibit
from site_tools.core.numbers import Node, is_liftable, is_real, lift
from site_tools.core.ranks import Ranking
from site_tools.core.sources import RETURNED, Access, Input, Source
from site_tools.core.taken import Frozen, Taken


class Naming:
    """Call `named` with an example's results, then read `nodes` and `exhibits`."""

    def __init__(self, file: str, line: int, taken: Taken, own_modules: Container[str]) -> None:
        self._file, self._line, self._taken, self._own = file, line, taken, own_modules
        self._labels = {each for table in taken.tables for each in (*table.labels, *table.columns)}
        self.nodes: list[tuple[str, Node]] = []
        self.exhibits: list[Exhibit] = []

    def named(self, value: Any, name: str) -> Any:
        if is_liftable(value) and not isinstance(value, Node):
            value = self._leaf(value, name)
        if isinstance(value, Node):
            self.nodes.append((name, value))
        elif isinstance(value, Exhibit):
            self.exhibits.append(value)
        elif isinstance(value, Ranking):
            for part in ("first", "last", "order", "place"):
                self.named(getattr(value, part), f"{name}.{part}")
        elif isinstance(value, Mapping):
            return {key: self.named(each, f"{name}.{key}") for key, each in value.items()}
        elif hasattr(value, "_asdict"):
            return type(value)(**self.named(value._asdict(), name))
        elif isinstance(value, list | tuple):
            return [self.named(each, f"{name}.{at}") for at, each in enumerate(value)]
        elif hasattr(value, "to_dict") and hasattr(value, "index"):  # pandas
            return self.named(value.to_dict(), name)
        elif hasattr(value, "tolist") and not is_liftable(value):  # numpy's arrays
            return self.named(value.tolist(), name)
        elif dataclasses.is_dataclass(value) and type(value).__module__ in self._own:
            self.named(vars(value), name)
        return value

    def _leaf(self, value: Any, name: str) -> Any:
        """Return a plain number, truth or text with what is known of where it came from."""
        keys = self._taken.keys
        if isinstance(value, str):
            if keys and (self._taken.decided or value not in self._labels):
                value = Frozen(value)
                value.rests_on = keys
            return value
        if not keys and (isinstance(value, bool) or not is_real(value)):
            return bool(value)
        source = Source(self._file, self._line, note=RETURNED + name)
        access = Access.SHOWN if self._taken.data else Access.PUBLIC
        return lift(value, Input(source, access=access, rests_on=keys))
