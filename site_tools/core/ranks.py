"""Rankings as nodes of the tree, so that "first" follows the data."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from site_tools.core.numbers import Condition, Label, Node, Number, Real, lift
from site_tools.core.problems import refusal


class Ranking:
    """Labels from the highest score down. Ties share a place and keep their input order."""

    def __init__(self, scores: Mapping[str, Real]) -> None:
        self.scores: dict[str, Real] = {}
        for label, score in scores.items():
            if (text := str(label)) in self.scores:
                raise refusal(
                    f"the label '{text}' is repeated, so a ranking could not tell them apart",
                    "Give each score a label that reads differently, or combine them first.",
                )
            self.scores[text] = score
        self.node = Node.of("ranking", *self.scores, *self.scores.values())

    @cached_property
    def first(self) -> Label:
        """The leader. A tie reads "d1 and d2", which equals neither label."""
        return Label.of("first", self.node)

    @cached_property
    def last(self) -> Label:
        return Label.of("last", self.node)

    @cached_property
    def order(self) -> Label:
        """All the labels, as in "d2, d3 = d4, d1"."""
        return Label.of("order", self.node)

    @cached_property
    def place(self) -> dict[str, Number]:
        """Each label's rank, counted from 1."""
        found: dict[str, int] = {}
        for group in self.node.value or ():  # one pass, where evaluating each would be quadratic
            found |= dict.fromkeys(group, len(found) + 1)
        return {
            label: Number(found.get(label), None, "place", (self.node, lift(label)))
            for label in self.scores
        }

    def at(self, position: int) -> Label:
        """The one label at a position, counted from 1."""
        return Label.of("at", self.node, position)

    def top(self, count: int) -> Label:
        """The best labels, with a remark if the cut falls inside a tie."""
        return Label.of("top", self.node, count)

    def __iter__(self) -> Iterator[str]:
        order = self.node.fixed("Use the ranking's first, last, order, place, at or top.")
        return (label for group in order for label in group)

    def __len__(self) -> int:
        return len(self.scores)

    def __eq__(self, other: Any) -> Condition:  # type: ignore[override]
        """Compare with another Ranking, or with a list of labels that has no ties."""
        if isinstance(other, list | tuple):
            other = ", ".join(other)
        return Condition.of("eq", self.order, other.order if isinstance(other, Ranking) else other)

    def __ne__(self, other: Any) -> Condition:  # type: ignore[override]
        return Condition.of("not", self == other)


def rank(scores: Mapping[str, Real]) -> Ranking:
    """Rank labels by score, highest first."""
    return Ranking(scores)
