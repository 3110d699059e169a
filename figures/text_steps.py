"""From a sentence to its terms: tokens, case, stop words and plurals, one step at a time."""

import re
from collections.abc import Container

STEPS = {
    "split": "Split at spaces",
    "tokens": "Letters only",
    "lower": "Lower case",
    "stopped": "Stop words out",
    "folded": "Plurals folded",
}


def tokenise(text: str) -> list[str]:
    """A token is a run of letters."""
    return re.findall(r"[^\W\d_]+", text)


def fold_plural(word: str) -> str:
    plural = len(word) > 3 and word.endswith("s") and not word.endswith("ss")
    return word[:-1] if plural else word


def stages(text: str, stop_words: Container[str]) -> dict[str, list[str]]:
    """What is left of a text after each step."""
    tokens = tokenise(text)
    lower = [token.lower() for token in tokens]
    stopped = [word for word in lower if word not in stop_words]
    folded = [fold_plural(word) for word in stopped]
    return dict(zip(STEPS, (text.split(), tokens, lower, stopped, folded), strict=True))
