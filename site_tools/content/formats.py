"""How one value is displayed. The browser's formatter mirrors `Format.text`."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from site_tools.core import limits
from site_tools.core.numbers import Condition, Node, Number, is_real, lift
from site_tools.core.problems import refusal
from site_tools.core.rounding import SAFE, as_decimal, as_written, round_to, trusted

MINUS = "−"
TIMES_TEN = " × 10"
RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
LEVEL = "-0123456789"
PLAIN_SIZES = (1e-9, 1e21)  # beyond them, a value with no format gets a power of ten
WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
twelfth""".split()  # noqa: SIM905

# Flags of a Format
BARE_ZERO = "z"  # an exact zero prints as 0
BARE_WHOLE = "w"  # a whole number prints without decimals
BRACKETS = "b"  # round a negative number or a power of ten, as an operand
SIGN_BRACKETS = "n"  # round a negative number only
ALWAYS_BRACKETS = "p"
UNGROUPED = "u"  # no thousands separators
CAPITAL = "c"


@dataclass(frozen=True)
class Format:
    """A style (digits, percent, scientific, words, ordinal or symbol), decimals and flags."""

    style: str = "digits"
    decimals: int | None = None
    flags: str = ""

    def __post_init__(self) -> None:
        if self.decimals is not None and self.decimals not in range(limits.DECIMALS + 1):
            raise refusal(
                f"{self.decimals!r} is not a number of decimals",
                f"Give a whole number from 0 to {limits.DECIMALS}.",
            )

    @cached_property
    def code(self) -> str:
        """The format as a page hands it to the browser."""
        return f"{self.style}:{'' if self.decimals is None else self.decimals}:{self.flags}"

    def text(self, value: Any) -> str:
        if value is None:
            return "undefined"
        if isinstance(value, bool):
            value = "yes" if value else "no"
        text = value if isinstance(value, str) else self._bracketed(self._number(value))
        return text[:1].upper() + text[1:] if CAPITAL in self.flags else text

    def _bracketed(self, text: str) -> str:
        needed = ALWAYS_BRACKETS in self.flags or (
            (BRACKETS in self.flags and (MINUS in text or TIMES_TEN in text))
            or (SIGN_BRACKETS in self.flags and MINUS in text)
        )
        return f"({text})" if needed else text

    def _number(self, value: float) -> str:
        if self.style == "percent":
            return f"{self._digits(value * 100)}%"
        if value and (self.style == "scientific" or (self.decimals is None and _unwieldy(value))):
            return self._scientific(value)
        text = self._digits(value)
        if self.style in ("digits", "scientific") or not text.replace(",", "").isdigit():
            return text
        whole = int(text.replace(",", ""))
        if self.style == "words":
            return WORDS[whole] if whole < len(WORDS) else text
        if whole < len(ORDINALS):
            return ORDINALS[whole]
        suffixes = {} if whole % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
        return text + suffixes.get(whole % 10, "th")

    def _scientific(self, value: float) -> str:
        if self.decimals is None:
            rounded = trusted(value) if abs(value) >= SAFE else round_to(value, None).normalize()
        else:
            rounded = round_to(value, self.decimals - as_decimal(value).adjusted())
        mantissa, power = format(
            rounded, "e" if self.decimals is None else f".{self.decimals}e"
        ).split("e")
        raised = str(int(power)).translate(str.maketrans(LEVEL, RAISED))
        return mantissa.replace("-", MINUS) + TIMES_TEN + raised

    def _digits(self, value: float) -> str:
        bare = (BARE_ZERO in self.flags and value == 0) or (
            BARE_WHOLE in self.flags and int(trusted(value).as_tuple().exponent) >= 0
        )
        rounded = round_to(value, 0 if bare else self.decimals)
        return format(rounded, "f" if UNGROUPED in self.flags else ",f").replace("-", MINUS)


def _unwieldy(value: float) -> bool:
    """Whether it is very small or large, or has more whole digits than are known."""
    if isinstance(value, int):
        return False
    size = abs(value)
    return not PLAIN_SIZES[0] <= size < PLAIN_SIZES[1] or (size >= SAFE and not as_written(size))


@dataclass(frozen=True, eq=False)
class Shown:
    """A node with its Format. While `when` is false it prints nothing."""

    node: Node
    format: Format = Format()
    when: Condition | None = None

    @cached_property
    def text(self) -> str:
        hidden = self.when is not None and not self.when.value
        return "" if hidden else self.format.text(self.node.value)

    def flagged(self, flag: str) -> "Shown":
        return replace(self, format=replace(self.format, flags=self.format.flags + flag))

    def __str__(self) -> str:
        self.node.fixed("Write it as an expression of its own: {{ its.name | digits(3) }}.")
        return self.text


def as_number(value: Any) -> Number:
    node = value.node if isinstance(value, Shown) else value
    if not is_real(node):
        shown = node.value if isinstance(node, Node) else node
        raise refusal(
            f"this needs a number, but it was given {type(node).__name__} {shown!r:.60}",
            "Name one computed number.",
        )
    return node if isinstance(node, Number) else Number(lift(node).value)


def digits(value: Any, decimals: int | None = None, *, grouped: bool = True) -> Shown:
    """Display with this many decimals. The value itself stays unrounded."""
    return Shown(as_number(value), Format("digits", decimals, "" if grouped else UNGROUPED))


def percent(value: Any, decimals: int = 0) -> Shown:
    """Display a fraction as a percentage."""
    return Shown(as_number(value), Format("percent", decimals))


def scientific(value: Any, decimals: int = 2) -> Shown:
    """Display with a power of ten, as in 6.63 × 10⁻³⁴."""
    return Shown(as_number(value), Format("scientific", decimals))


def with_exponent(text: str, form: str) -> str:
    """Rewrite a displayed power of ten in a form such as "e{}"."""
    level = str.maketrans(RAISED, LEVEL)
    return re.sub(
        f"{TIMES_TEN}([{RAISED}]+)", lambda found: form.format(found[1].translate(level)), text
    )


def words(value: Any) -> Shown:
    """Display 5 as "five". Past twenty, digits read better."""
    return Shown(as_number(value), Format("words"))


def ordinal(value: Any) -> Shown:
    """Display 2 as "second"."""
    return Shown(as_number(value), Format("ordinal"))
