"""How one value is displayed. The browser's formatter mirrors `Format.text`."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from site_tools.core import limits
from site_tools.core.language import ENGLISH, Language, filled, say, say_count, spoken
from site_tools.core.numbers import Condition, Node, Number, is_real, lift
from site_tools.core.precision import SURE_DIGITS
from site_tools.core.problems import refusal
from site_tools.core.rounding import (
    SAFE,
    as_written,
    round_to,
    round_to_figures,
    tied,
    trusted,
)

MINUS = "−"
TIMES_TEN = " × 10"
RAISED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
LEVEL = "-0123456789"
PLAIN_SIZES = (1e-9, 1e21)  # beyond them, a value with no format gets a power of ten
PLAIN_POWERS = (-4, 6)  # likewise for significant digits, as 10 to these
SPACE = "\N{NO-BREAK SPACE}"
UNSPACED = ("%", "°", "′", "″")  # units that touch their number
WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
twelfth""".split()  # noqa: SIM905

# Flags of a Format
BARE_ZERO = "z"  # an exact zero prints as 0
BARE_WHOLE = "w"  # a whole number has no decimals, and an exact figure no zeros to fill it
BRACKETS = "b"  # round a negative number, a power of ten or a unit, as an operand
SIGN_BRACKETS = "n"  # round a negative number only
ALWAYS_BRACKETS = "p"
UNGROUPED = "u"  # no thousands separators
FOR_PROGRAMS = "m"  # ungrouped, and with a point in every language
CAPITAL = "c"
NAMED = "v"  # a p-value starts with its letter
EQUALS = "e"  # and has = where it has no < or >


@dataclass(frozen=True)
class Format:
    """A style, its decimals, flags and a unit.

    The styles are digits, percent, scientific, words, ordinal, pvalue, symbol and significant,
    in which `decimals` counts significant digits.
    """

    style: str = "digits"
    decimals: int | None = None
    flags: str = ""
    unit: str = ""

    def __post_init__(self) -> None:
        if self.style == "significant" and self.decimals not in range(1, SURE_DIGITS + 1):
            raise refusal(
                f"{self.decimals!r} is not a number of significant figures",
                f"Give a whole number from 1 to {SURE_DIGITS}.",
            )
        if self.decimals is not None and self.decimals not in range(limits.DECIMALS + 1):
            raise refusal(
                f"{self.decimals!r} is not a number of decimals",
                f"Give a whole number from 0 to {limits.DECIMALS}.",
            )

    @cached_property
    def code(self) -> str:
        """The format as a page hands it to the browser."""
        code = f"{self.style}:{'' if self.decimals is None else self.decimals}:{self.flags}"
        return f"{code}:{self.suffix}" if self.unit else code

    @property
    def suffix(self) -> str:
        return SPACE + self.unit if self.unit and self.unit not in UNSPACED else self.unit

    @property
    def precision(self) -> str:
        """What an answer is asked to, as in "2 decimals". A whole number has no such words."""
        if not self.decimals:
            return ""
        if self.style == "significant":
            return say_count(self.decimals, "1 significant figure", "{count} significant figures")
        return say_count(self.decimals, "1 decimal", "{count} decimals")

    @property
    def _language(self) -> Language:
        return ENGLISH if FOR_PROGRAMS in self.flags else spoken()

    def text(self, value: Any) -> str:
        if value is None:
            return say("undefined")
        if isinstance(value, bool):
            value = say("yes") if value else say("no")
        if isinstance(value, str):
            text = value
        elif self.style == "pvalue":
            text = self._probability(value)
        else:
            text = self._bracketed(self._number(value))
        return text[:1].upper() + text[1:] if CAPITAL in self.flags else text

    def _bracketed(self, text: str) -> str:
        needed = ALWAYS_BRACKETS in self.flags or (
            (BRACKETS in self.flags and (MINUS in text or TIMES_TEN in text or self.unit))
            or (SIGN_BRACKETS in self.flags and MINUS in text)
        )
        return f"({text}{self.suffix})" if needed else text + self.suffix

    def _probability(self, value: float) -> str:
        """Rounding must not make it 0 or 1."""
        least = float(f"1e-{self.decimals}")
        sign = "= " * (EQUALS in self.flags)
        if value < least and not tied(value, least):
            sign, value = "< ", least
        elif 1 - least < value < 1 and not (tied(value, 1) or tied(value, 1 - least)):
            sign, value = "> ", 1 - least
        return ("p " * (NAMED in self.flags) + sign + self._digits(value)).replace(" ", SPACE)

    def _number(self, value: float) -> str:
        if self.style == "percent":
            _, minus, size = self._digits(value * 100).rpartition(MINUS)
            return minus + size.join(self._language.percent)
        if self.style == "significant":
            return self._significant(value)
        if value and (self.style == "scientific" or (self.decimals is None and _unwieldy(value))):
            return self._scientific(value)
        text = self._digits(value)
        if self.style in ("digits", "scientific"):
            return text
        if not (bare := text.replace(self._language.group, "")).isdigit():
            return text
        whole, names = int(bare), in_words(WORDS if self.style == "words" else ORDINALS)
        if whole < len(names) and names[whole]:
            return names[whole]
        if self.style == "words":
            return text
        if pattern := ordinal_pattern():
            return filled(pattern, {"number": text})
        suffixes = {} if whole % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
        return text + suffixes.get(whole % 10, "th")

    def _scientific(self, value: float) -> str:
        if self.decimals is None:
            rounded = trusted(value) if abs(value) >= SAFE else round_to(value, None).normalize()
        else:
            rounded = round_to_figures(value, self.decimals + 1)
        return self._with_power(rounded)

    def _significant(self, value: float) -> str:
        if not value:
            return "0"
        rounded = round_to_figures(value, self.decimals or 1)
        if BARE_WHOLE in self.flags and rounded == trusted(value):
            rounded = rounded.normalize()
        low, high = PLAIN_POWERS
        is_plain = low <= rounded.adjusted() < max(high, len(rounded.as_tuple().digits))
        return self._plain(rounded) if is_plain else self._with_power(rounded)

    def _digits(self, value: float) -> str:
        bare = (BARE_ZERO in self.flags and value == 0) or (
            BARE_WHOLE in self.flags and int(trusted(value).as_tuple().exponent) >= 0
        )
        return self._plain(round_to(value, 0 if bare else self.decimals))

    def _plain(self, rounded: Decimal) -> str:
        grouped = UNGROUPED not in self.flags and FOR_PROGRAMS not in self.flags
        size = self._language.number(format(rounded.copy_abs(), "f"), grouped)
        return MINUS * rounded.is_signed() + size

    def _with_power(self, rounded: Decimal) -> str:
        mantissa, power = format(rounded, "e").split("e")
        return self._plain(Decimal(mantissa)) + TIMES_TEN + raised(str(int(power)))


def in_words(english: list[str]) -> list[str]:
    """Return these in the language, and "" for each that it has no word for."""
    labels, is_english = spoken().labels, spoken().is_english
    return [labels.get(each, each if is_english else "") for each in english]


def ordinal_pattern() -> str:
    """Return how digits become an ordinal, unless that is by the endings of English."""
    return spoken().labels.get("{number}th", "" if spoken().is_english else "{number}.")


def raised(digits: str) -> str:
    return digits.translate(str.maketrans(LEVEL, RAISED))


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


def _shown(value: Any, form: Format) -> Shown:
    """A unit stays, whether it is given before the digits or after them."""
    if isinstance(value, Shown):
        form = replace(form, unit=value.format.unit)
    return Shown(as_number(value), form)


def digits(value: Any, decimals: int | None = None, *, grouped: bool = True) -> Shown:
    """Display with this many decimals. The value itself stays unrounded."""
    return _shown(value, Format("digits", decimals, "" if grouped else UNGROUPED))


def percent(value: Any, decimals: int = 0) -> Shown:
    """Display a fraction as a percentage."""
    return _shown(value, Format("percent", decimals))


def scientific(value: Any, decimals: int = 2) -> Shown:
    """Display with a power of ten, as in 6.63 × 10⁻³⁴."""
    return _shown(value, Format("scientific", decimals))


def significant(value: Any, figures: int = 3) -> Shown:
    """Display this many significant figures, with a power of ten if it is far from 1."""
    return _shown(value, Format("significant", figures))


def pvalue(value: Any, decimals: int = 3, *, named: bool = True) -> Shown:
    """Display "p = 0.142" or "p < 0.001". Unless it is `named`, "0.142" or "< 0.001"."""
    number, form = as_number(value), Format("pvalue", decimals, (NAMED + EQUALS) * named)
    if not decimals:
        raise refusal("a p-value needs decimals", "Leave the number out, to get three.")
    if ((number < 0) | (number > 1)).value:
        raise refusal(f"{Shown(number).text} is not a p-value", "Give a number from 0 to 1.")
    return Shown(number, form)


def with_exponent(text: str, form: str) -> str:
    """Rewrite a displayed power of ten in a form such as "e{}"."""
    level = str.maketrans(RAISED, LEVEL)
    return re.sub(
        f"{TIMES_TEN}([{RAISED}]+)", lambda found: form.format(found[1].translate(level)), text
    )


def words(value: Any) -> Shown:
    """Display 5 as "five". Past twenty, digits read better."""
    return _shown(value, Format("words"))


def ordinal(value: Any) -> Shown:
    """Display 2 as "second"."""
    return Shown(as_number(value), Format("ordinal"))
