"""The settings `theme.language`, `language` and `labels`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from site_tools.core.language import SLOT, Language, language_of, translations
from site_tools.core.problems import refusal, shortened, suggestion


def chosen_language(theme: Any, code: Any, labels: Any) -> Language:
    """A Problem names the setting that is at fault, and has no place yet."""
    if code is None:
        code = theme.get("language") if isinstance(theme, Mapping) else None
    if (language := language_of("en" if code is None else _text(code))) is None:
        raise refusal(
            f"'language' is {shortened(repr(code), 60)}, whose way to write numbers is not known",
            "Give a code such as de or pt-BR, in the theme or as the plugin's own `language`.",
        )
    if not isinstance(labels, Mapping | None):
        raise refusal("'labels' takes `English text: own text` lines", "Write `Table: Tab.`")
    own = {_text(label): _text(text) for label, text in (labels or {}).items()}
    for label, text in own.items():
        _check(label, text)
    return replace(language, labels={**language.labels, **own})


def _text(value: Any) -> str:
    """YAML reads the words yes and no as truths."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, str | int | float) else ""


def _check(label: str, text: str) -> None:
    if label not in (known := translations()):
        raise refusal(f"'labels' has '{label}', which is no label", suggestion(label, known))
    if not text.strip():
        fix = "Give one, in quotes if it starts with a brace or is the word null."
        raise refusal(f"'labels' has no text for '{label}'", fix)
    if set(SLOT.findall(text)) != set(SLOT.findall(label)):
        slots = " and ".join(each[0] for each in SLOT.finditer(label))
        fix = f"Use {slots}, and no others." if slots else "Leave out the braces."
        raise refusal(f"'labels' has a text for '{label}' with other slots in braces", fix)
