"""The course's language: how it writes numbers, and its words for the labels in labels.yml."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

SLOT = re.compile(r"\{(\w+)\}")
AS_ENGLISH = ("en", "en-US", "en-GB")  # known without Babel
ALIASES = {"sh": "sr-Latn"}  # Material's codes that Babel lacks


@dataclass(frozen=True)
class Language:
    code: str = "en"
    decimal: str = "."
    group: str = ","
    grouping: tuple[int, int] = (3, 3)  # digits in the last group, and in each before it
    percent: tuple[str, str] = ("", "%")  # before and after the digits
    labels: Mapping[str, str] = field(default_factory=dict, hash=False)  # by their English text

    @property
    def is_english(self) -> bool:
        return self.code.partition("-")[0] == "en"

    @property
    def reads_decimal_comma(self) -> bool:
        """It does wherever a comma marks no thousands, as in Switzerland, which prints a point."""
        return self.group != ","

    @property
    def comma(self) -> str:
        """What stands between numbers in a list."""
        return "; " if self.decimal == "," else ", "

    def number(self, digits: str, grouped: bool = True) -> str:
        """Return digits such as 1234.5, which have no sign, with this language's marks."""
        whole, point, fraction = digits.partition(".")
        last, others = self.grouping
        if grouped and len(whole) > last:
            ends = range(len(whole) - last, 0, -others)
            groups = [whole[max(0, end - others) : end] for end in reversed(ends)]
            whole = self.group.join((*groups, whole[-last:]))
        return whole + self.decimal + fraction if point else whole

    def for_values(self) -> "Language | None":
        """Return what can shape a drawing or a cell's results, or None if that is as in English."""
        labels = {k: v for k, v in self.labels.items() if k in catalogue()["values"]}
        part = replace(self, code=self.code.partition("-")[0], labels=labels)
        return None if part == ENGLISH else part


ENGLISH = Language()
_of_course = [ENGLISH]  # not a context variable, since a preview's threads need it too
_for_now: ContextVar[Language | None] = ContextVar("language", default=None)


def spoken() -> Language:
    return _for_now.get() or _of_course[0]


def speak(language: Language | None) -> None:
    _of_course[0] = language or ENGLISH


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _for_now.set(language)
    try:
        yield
    finally:
        _for_now.reset(token)


def say(label: str, /, **values: object) -> str:
    """Return a label in the course's language, with values in its slots: "Cite {label}"."""
    text = spoken().labels.get(label, label)
    return filled(text, values) if values else text


def filled(text: str, values: Mapping[str, object]) -> str:
    return SLOT.sub(lambda slot: str(values[slot[1]]), text)


def say_count(count: int, one: str, several: str, /, **values: object) -> str:
    return say(one if count == 1 else several, count=spoken().number(str(count)), **values)


@cache
def catalogue() -> dict[str, dict[str, dict[str, str]]]:
    """Return the translations by section, English text and language."""
    import yaml

    text = Path(__file__).with_name("labels.yml").read_bytes()
    return dict(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))


def translations() -> dict[str, dict[str, str]]:
    return {label: each for section in catalogue().values() for label, each in section.items()}


@cache
def language_of(code: str) -> Language | None:
    """Return None for a language that Babel does not know."""
    if (code := code.replace("_", "-")) in AS_ENGLISH:
        return Language(code)
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(ALIASES.get(code, code), sep="-")
    except (UnknownLocaleError, ValueError):
        return language_of(code.rpartition("-")[0]) if "-" in code else None
    marks, percent = locale.number_symbols["latn"], locale.percent_formats[None]
    name = locale.language
    labels = {label: each[name] for label, each in translations().items() if name in each}
    if not labels and name != "en":
        labels = {"and": SLOT.sub("", locale.list_patterns["standard"]["2"]).strip(" ,") or "&"}
    return Language(
        code,
        marks["decimal"],
        marks["group"],
        locale.decimal_formats[None].grouping,
        (percent.prefix[0], percent.suffix[0]),
        labels,
    )
