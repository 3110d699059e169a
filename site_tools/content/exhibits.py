"""Tables and Figures, as an example returns them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from site_tools.content.formats import BARE_ZERO, Format, Shown
from site_tools.content.notation import Working
from site_tools.core import limits
from site_tools.core.files import caller
from site_tools.core.numbers import Node, Number, is_liftable, lift, undefined
from site_tools.core.problems import refusal
from site_tools.core.ranks import Ranking
from site_tools.core.sources import Citation
from site_tools.core.taken import so_far


@dataclass(frozen=True)
class Prose:
    """A cell that is written like page text, with Markdown and maths. A plain str is literal."""

    text: str


Cell = str | Prose | Shown | Working
NO_VALUE = "–"


class Exhibit:
    """Something with an id and a caption that a page can show and a colleague can cite."""

    kind: str  # as captions number it
    folder: str  # of the site, for its downloads

    def __init__(self, id: str, caption: str, cite: Citation | None) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,99}", id):
            raise refusal(
                f"'{id}' cannot be an Exhibit's id, which also names its files",
                "Use lower-case letters, digits and hyphens, as in 'loan-schedule'.",
            )
        if not caption.strip():
            raise refusal(f"'{id}' has no caption", "Say in a sentence what it shows.")
        self.id, self.caption, self.cite = id, caption, cite
        self.file, self.line = caller(2)
        self.taken = replace(so_far())  # as it stands now: later steps cannot have shaped it

    def nodes(self) -> Iterator[Node]:
        """Yield the computed values that it shows."""
        raise NotImplementedError


class Table(Exhibit):
    """Rows under a header. The first cell of a row is its label.

    `rows` is a list of rows, or a mapping from label to a cell, a list or a mapping of cells.
    `digits` is one number of decimals, or one for each column. `groups` spans headings over
    columns, as (heading, width) pairs. The last `totals` rows are set apart.
    """

    kind, folder = "Table", "tables"

    def __init__(
        self,
        id: str,
        *,
        caption: str,
        header: Sequence[Any],
        rows: Mapping[Any, Any] | Iterable[Iterable[Any]],
        digits: int | Sequence[int | None] | None = None,
        groups: Sequence[tuple[str | Prose, int]] = (),
        totals: int = 0,
        cite: Citation | None = None,
    ) -> None:
        super().__init__(id, caption, cite)
        if hasattr(rows, "to_dict"):  # pandas
            rows = rows.to_dict("index") if hasattr(rows, "columns") else rows.to_dict()
        self.header = [_cell(_label(each), None) for each in header]
        self.groups, self.totals = list(groups), totals
        width = len(self.header)
        decimals = list(digits) if isinstance(digits, Sequence) else [None, *[digits] * (width - 1)]
        self._check_width("digits", len(decimals))
        if groups:
            self._check_width("groups", sum(span for _, span in groups))
        self.rows: list[list[Cell]] = []
        for row in map(list, self._labelled(rows) if isinstance(rows, Mapping) else rows):
            self._check_width(f"row {len(self.rows) + 1}", len(row))
            row[0] = _label(row[0])
            self.rows.append([_cell(*each) for each in zip(row, decimals, strict=True)])
            if len(self.rows) * width > limits.TABLE_CELLS:
                raise refusal(
                    f"table '{id}' has more than {limits.TABLE_CELLS:,} cells, which is the limit",
                    "Show a part of it, or split it.",
                )

    def _labelled(self, rows: Mapping[Any, Any]) -> Iterator[Iterable[Any]]:
        order: list[Any] = []
        for label, cells in rows.items():
            if isinstance(cells, Mapping):
                order = order or self._by_heading(list(cells))
                if set(cells) != set(order):
                    raise refusal(
                        f"row {label} of table '{self.id}' has other keys than the first row",
                        "Give every row the same keys, with None for an empty cell.",
                    )
                cells = [cells[key] for key in order]
            many = isinstance(cells, Iterable) and not isinstance(cells, str | Ranking)
            yield [label, *cells] if many else [label, cells]

    def _by_heading(self, keys: list[Any]) -> list[Any]:
        """Put keys in the order of the headings that they start, as "mass" does "Mass (kg)"."""
        headings = [getattr(each, "text", "") or str(each) for each in self.header[1:]]
        words = {tuple(re.findall(r"[^\W_]+", str(key).casefold())): key for key in keys}
        found = []
        for heading in headings:
            start = tuple(re.findall(r"[^\W_]+", heading.casefold()))
            fitting = (start[:size] for size in range(len(start), 0, -1) if start[:size] in words)
            found.append(heading if heading in keys else words.get(next(fitting, ())))
        named = [key for key in found if key is not None]
        if len(set(named)) < len(named):
            return keys
        others = (key for key in keys if key not in named)
        ordered = [next(others, None) if key is None else key for key in found]
        return ordered if len(ordered) == len(keys) else keys

    def _check_width(self, what: str, width: int) -> None:
        if width != len(self.header):
            raise refusal(
                f"table '{self.id}' has {len(self.header)} columns, but {what} covers {width}",
                "Give one entry for each column of the header, the labels' column included.",
            )

    def nodes(self) -> Iterator[Node]:
        for row in (self.header, *self.rows):
            yield from (cell.node for cell in row if isinstance(cell, Shown | Working))


def _label(value: Any) -> Any:
    """A label such as 1969 is a name, and has no thousands separator."""
    return str(value) if isinstance(value, Integral) and 1000 <= int(value) < 10_000 else value


def _cell(value: Any, decimals: int | None) -> Cell:
    if value is None:
        return NO_VALUE
    if isinstance(value, str | Prose):
        return value
    if isinstance(value, Working):
        return value if value.decimals is not None else replace(value, decimals=decimals)
    if isinstance(value, Shown):
        return value.flagged(BARE_ZERO)
    node = value.order if isinstance(value, Ranking) else lift(value)
    return Shown(
        node, Format("digits", decimals, BARE_ZERO) if isinstance(node, Number) else Format()
    )


class Figure(Exhibit):
    """A drawing: `draw(figure, **data)` fills a matplotlib Figure of `size` inches.

    `draw` is a top-level function, and receives the data as plain numbers, text, lists and dicts.
    The data can be downloaded only if it is all published cells and parameters, or is `public`.
    `reads` lists the files that `draw` opens, where that cannot be seen.
    """

    kind, folder = "Figure", "figures"

    def __init__(
        self,
        id: str,
        *,
        caption: str,
        alt: str,
        draw: Callable[..., object],
        data: Mapping[str, Any],
        size: tuple[float, float] = (7.5, 3.2),
        cite: Citation | None = None,
        public: bool = False,
        reads: Sequence[str] | None = None,
    ) -> None:
        super().__init__(id, caption, cite)
        if not alt.strip():
            raise refusal(f"figure '{id}' has no alt text", "Say what a sighted reader sees in it.")
        if not getattr(draw, "__qualname__", "").isidentifier():
            raise refusal(
                f"figure '{id}' is drawn by a lambda, a method or a nested function",
                "Define the function at the top level of a module, and pass its values in `data`.",
            )
        self.alt, self.draw, self.size = alt, draw, size
        self.public, self.reads = public, None if reads is None else tuple(map(str, reads))
        self.traced = True  # all that it draws, apart from text, was given as Numbers
        self._nodes: list[Node] = []
        self.data: dict[str, Any] = self._plain(data, "data")

    def _plain(self, value: Any, name: str) -> Any:
        if isinstance(value, Ranking):
            value = value.place
        if value is None or isinstance(value, str):
            return value and str(value)
        if is_liftable(value):
            node = lift(value)
            if node.value is None:
                raise undefined(node, f"{name} of figure '{self.id}'")
            if node is value:
                self._nodes.append(node)
            else:
                self.traced = False
            return node.value
        if isinstance(value, Mapping):
            return {
                self._plain(key, name): self._plain(each, f"{name}.{key}")
                for key, each in value.items()
            }
        if isinstance(value, set | frozenset):
            value = sorted(value)
        if isinstance(value, Iterable):
            return [self._plain(each, name) for each in value]
        raise refusal(
            f"{name} of figure '{self.id}' is a {type(value).__name__}",
            "Pass numbers, text, lists and dicts only.",
        )

    def nodes(self) -> Iterator[Node]:
        return iter(self._nodes)
