"""How the course's language spells a typed number, as patterns for `re.X`."""

import re

from site_tools.core.language import say, spoken

GAPS = r"[\ \u00a0\u2009\u202f]|\\,|&nbsp;"  # between thousands, in any language
# These commas are not decimal: those of 1,2,3 and, in maths, of (0,1), a_{1,2} and i=1,2
LISTS = r"(?<![\d.,])\d++(?:,\d++){2,}+"
PAIRS = r"(?:[(\[,]|[_\\]\{)\s?[-+]?\d\d?,\d\d?(?=\s?(?:\\right)?(?:[,)\]]|\\?\}))|\d\d?,\d\d?,"
PAIRS += r"|(?<![A-Za-z_])[ijk]\s?=\s?(?:0,1|1,2)(?![\d,])"


def spelt(words: str) -> str:
    return r"\s?".join(map(re.escape, words.split()))


def number_pattern() -> str:
    """A decimal point counts in every language, since it may be typed from habit."""
    language = spoken()
    marks, fraction = rf"{re.escape(language.group)}|{GAPS}", r"(?:\.\d++)*+"
    marks += "|['’]" * (language.group in "'’")
    if language.reads_decimal_comma:
        fraction += r"(?:(?:,|\{,\})\d++(?!,\d))?"
    else:
        marks += r"|\{,\}"
    lakhs = r"(?:,\d\d(?=,\d))*+" if language.grouping == (3, 2) else ""
    whole = rf"\d{{1,3}}+{lakhs}(?:(?:{marks})\d{{3}}(?!\d))++|\d++|(?<![^\W_])(?<!\.)(?=\.\d)"
    percent = rf"(?:\s|\\,)?\\?%|\s++(?:per\s?cent|{spelt(say('per cent'))})\b"
    before = re.escape(language.percent[0])
    return rf"(?P<number>(?:{before})?(?:{whole}){fraction}(?:e[-+]?\d++)?(?:{percent})?)"


def hint_pattern() -> str:
    """Return what any text with a quantity has, and is quick to look for."""
    language = spoken()
    hint = rf"\d(?:\d\d|(?:\s|\\,)?\\?%|\s++(?:per|{spelt(say('per cent'))}))|\.\d"
    hint += r"|\d(?:,|\{,\})\d" * language.reads_decimal_comma
    return hint + r"|%\s?\d" * bool(language.percent[0])


def size_of(number: str) -> tuple[str, bool]:
    """Return a quantity's digits as Python has them, and whether it is a percentage."""
    language = spoken()
    digits = next(re.finditer(r"[\d.](?:.*\d)?", number, re.S))[0].replace("\\,", "")
    if language.group == ".":
        digits = re.sub(r"^[1-9]\d{0,2}(?:\.\d{3})+\b", lambda e: e[0].replace(".", ""), digits)
    digits = re.sub(r"[^-+\d.e]", "", digits.replace(",", "." * language.reads_decimal_comma))
    return digits, "%" in number or not number[-1].isdigit()
