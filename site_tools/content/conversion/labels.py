"""Values under labels, of which none is lost when a label repeats."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from site_tools.content.formats import UNGROUPED, Format, Shown
from site_tools.core.numbers import Number, is_real, lift
from site_tools.core.problems import refusal

YEAR = re.compile(r"(?<![a-z])(?<!per.)year(?![a-z_])", re.I)


class Labelled(Mapping[Any, Any]):
    """Like a dict in which a label may repeat. Only looking that label up is a Problem."""

    def __init__(self, pairs: Iterable[tuple[Any, Any]]) -> None:
        self._pairs = list(pairs)
        self._found: dict[Any, list[Any]] = {}
        for label, value in self._pairs:
            self._found.setdefault(label, []).append(value)

    def __getitem__(self, label: Any) -> Any:
        if len(found := self._found[label]) > 1:
            raise refusal(
                f"the label '{label_text(label)}' is repeated: {len(found):,} values have it",
                "Go through them with items(), or make the labels differ, as groupby does.",
            )
        return found[0]

    def __contains__(self, label: object) -> bool:
        return label in self._found

    def __iter__(self) -> Iterator[Any]:
        return (label for label, _ in self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Mapping) and self._pairs == list(other.items())

    def __repr__(self) -> str:
        return f"Labelled({self._pairs!r})"

    def items(self) -> Any:
        return list(self._pairs)

    def values(self) -> Any:
        return [value for _, value in self._pairs]


def labelled(pairs: Iterable[tuple[Any, Any]]) -> Mapping[Any, Any]:
    """Return a dict, unless that would lose a pair."""
    pairs = list(pairs)
    return found if len(found := dict(pairs)) == len(pairs) else Labelled(pairs)


def label_text(label: Any) -> str:
    return " ".join(map(label_text, label)).strip() if isinstance(label, tuple) else str(label)


def distinct_texts(labels: Iterable[Any]) -> Iterator[str]:
    """Yield each label as text. One that reads like an earlier one is numbered: "fig (2)"."""
    seen: Counter[str] = Counter()
    for text in map(label_text, labels):
        seen[text] += 1
        yield text if seen[text] == 1 else f"{text} ({seen[text]})"


def told_apart(labels: list[Any]) -> list[Any]:
    """Return labels as they are, or with more decimals if rounding would make two floats alike."""
    floats = {each for each in labels if type(each) is float and math.isfinite(each)}
    formats = (Format("digits", each) for each in (None, *range(3, 16)))
    apart = next((f for f in formats if len(set(map(f.text, floats))) == len(floats)), None)
    if apart == Format():
        return labels
    shown = {each: Shown(lift(each), apart) if apart else repr(each) for each in floats}
    return [shown.get(each, each) if type(each) is float else each for each in labels]


def as_year(value: Any, name: str) -> Shown | None:
    """Return 2019 without a thousands separator, if its name says that it is a year."""
    if YEAR.search(name) and is_real(value):
        number = lift(value)
        if (
            isinstance(number, Number)
            and 1000 <= (number.value or 0) < 3000
            and not number.value % 1
        ):
            return Shown(number, Format(flags=UNGROUPED))
    return None
