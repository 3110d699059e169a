"""LaTeX that math-core lacks, in terms that it has."""

import re
from collections.abc import Callable
from functools import partial
from html import escape

from site_tools.read.maths.commands import Rule, environment, expanded
from site_tools.read.maths.habits import IN_TEXT, TEXTS

# math-core takes few characters in a tag or a label, so those go through it as hexadecimal.
HIDDEN = re.compile(r"WK(tag|label)((?:[0-9a-f]{2})*)KW")
BARE = r"\hspace{0.806193em}"  # marks a reference that has no brackets
REFERENCE = re.compile(r'(<a [^>]*>)\(?([^<]*?)\)?(</a></mtext>)<mspace width="0.806193em"/>')
ROW_SPACE = re.compile(r"(?<=\\\\)\*?\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")
LAST_BREAK = re.compile(r"\\\\\s*(?=\\end\b)")


def bridged(tex: str) -> str:
    tex = expanded(tex, RULES)
    return LAST_BREAK.sub(" ", ROW_SPACE.sub(" ", tex)) if "\\\\" in tex else tex


def restored(mathml: str, words_of: Callable[[str], str]) -> str:
    """Put back what `bridged` hid. `words_of` gives the text that some TeX prints."""

    def shown(found: re.Match[str]) -> str:
        text = bytes.fromhex(found[2]).decode()
        return escape(words_of(_text("text", text)) if found[1] == "tag" else text)

    return HIDDEN.sub(shown, REFERENCE.sub(r"\1\2\3", mathml)) if "WK" in mathml else mathml


def _hidden(kind: str, text: str) -> str:
    return f"{{WK{kind}{text.strip().encode().hex()}KW}}"


def _tag(star: str, text: str) -> str:
    is_maths = "\\" in text and not re.search(r"\$|\\\(|\\text", text)  # as in \tag{\star}
    return rf"\tag{star}" + _hidden("tag", f"${text}$" if is_maths else text)


def _text(name: str, words: str) -> str:
    """Maths and references inside a text come to stand between its pieces."""

    def outside(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        maths = found[1].strip("$").removeprefix(r"\(").removesuffix(r"\)")
        return rf"}}{{{maths}}}\{name}{{"

    pieces = IN_TEXT.sub(outside, words)
    tex = rf"\{name}{{{pieces}}}"
    return tex if pieces == words else "{" + tex.replace(rf"\{name}{{}}", "") + "}"


RULES = {
    **{f"\\{name}": Rule(partial(_text, name), "m") for name in TEXTS},
    r"\tag": Rule(_tag, "sm"),
    r"\label": Rule(lambda label: r"\label" + _hidden("label", label), "m"),
    r"\eqref": Rule(lambda label: r"\eqref" + _hidden("label", label), "m"),
    r"\ref": Rule(lambda label: rf"\eqref{_hidden('label', label)}{BARE}", "m"),
    r"\begin{split}": Rule(partial(environment, "aligned"), "b"),
}
