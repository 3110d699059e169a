"""LaTeX that math-core lacks, in terms that it has."""

import re
from collections.abc import Callable
from functools import partial
from html import escape

from site_tools.core.problems import refusal
from site_tools.read.maths.commands import Rule, environment, expanded
from site_tools.read.maths.habits import IN_TEXT, TEXTS

# math-core takes few characters in a tag or a label, and only words as an operator's name, so
# those go through it as hexadecimal.
HIDDEN = re.compile(r"WK(tag|label)((?:[0-9a-f]{2})*)KW")
OPERATOR = re.compile(r"<mi>WKoperator((?:[0-9a-f]{2})*)KW</mi>")
BARE = r"\hspace{0.806193em}"  # marks a reference that has no brackets
REFERENCE = re.compile(r'(<a [^>]*>)\(?([^<]*?)\)?(</a></mtext>)<mspace width="0.806193em"/>')
ROW_SPACE = re.compile(r"(?<=\\\\)\*?\[\s*-?[\d.]+\s*[a-z]{2}\s*\]")
ANGLE = re.compile(r"(\\(?:left|right|middle|[Bb]igg?[lr]?))\s*([<>])")
ANGLES = {"<": r"\langle ", ">": r"\rangle "}
SIGN_AND_SPACE = re.compile(r"\\[%$&#_{}] ")
LAST_BREAK = re.compile(r"\\\\\s*(?=\\end\b)")


def bridged(tex: str) -> str:
    tex = ANGLE.sub(lambda found: found[1] + ANGLES[found[2]], expanded(tex, RULES))
    return LAST_BREAK.sub(" ", ROW_SPACE.sub(" ", tex)) if "\\\\" in tex else tex


def restored(mathml: str, words_of: Callable[[str], str]) -> str:
    """Put back what `bridged` hid. `words_of` gives the text that some TeX prints."""

    def shown(found: re.Match[str]) -> str:
        text = bytes.fromhex(found[2]).decode()
        return escape(words_of(_text("text", text)) if found[1] == "tag" else text)

    return HIDDEN.sub(shown, REFERENCE.sub(r"\1\2\3", mathml)) if "WK" in mathml else mathml


def with_operators(mathml: str, converted: Callable[[str], str]) -> str:
    """Put back the operators that `bridged` hid. `converted` gives the MathML of some TeX."""
    return OPERATOR.sub(lambda e: f"<mrow>{converted(bytes.fromhex(e[1]).decode())}</mrow>", mathml)


def _hidden(kind: str, text: str) -> str:
    if HIDDEN.search(text):
        raise refusal(f"this {kind} holds a reference or a label", r"Spell it out: \tag{1a}.")
    return f"{{WK{kind}{text.strip().encode().hex()}KW}}"


def _text(name: str, words: str) -> str:
    """Maths and references inside a text come to stand between its pieces."""

    def outside(found: re.Match[str]) -> str:
        if not found[1]:  # math-core would drop a space after \% and its kin
            return found[0] + "{}" * bool(SIGN_AND_SPACE.match(words, found.start()))
        maths = found[1].strip("$").removeprefix(r"\(").removesuffix(r"\)")
        return rf"}}{{{maths}}}\{name}{{"

    pieces = IN_TEXT.sub(outside, words)
    tex = rf"\{name}{{{pieces}}}"
    is_whole = not any(each[1] for each in IN_TEXT.finditer(words))
    return tex if is_whole else "{" + tex.replace(rf"\{name}{{}}", "") + "}"


def _array(_position: str, columns: str, body: str) -> str:
    columns = re.sub(r"\*\{(\d\d?)\}\{([^{}]*)\}", lambda each: each[2] * int(each[1]), columns)
    return environment("array", "{" + re.sub(r"@\{[^A-Za-z{}]*\}|\s", "", columns) + "}" + body)


def _operator(star: str, name: str) -> str:
    """A name with a style of its own, such as \\mathbf{div}, is more than \\operatorname takes."""
    if re.match(r"\s*\\(?:math|text)", name) and not star:
        return rf"\mathop{{{name}}}"
    if re.search(r"\\(?:math|text)|(?<!\\)[_^]", name):
        return _any_operator(star, rf"\mathrm{{{name}}}")
    return rf"\operatorname{star}{{{name}}}"


def _mathop(tex: str, limits: str) -> str:
    return _any_operator("*", tex) if limits else rf"\mathop{{{tex}}}"


def _any_operator(star: str, tex: str) -> str:
    if "WKoperator" in tex:  # each level would double the length
        return rf"\mathop{{{tex}}}"
    return rf"\operatorname{star}{_hidden('operator', tex)}"


def _aligned(position: str, body: str) -> str:
    is_place = position.strip() in ("\0", "t", "b", "c")  # anything else starts the first row
    return environment("aligned", body if is_place else f"[{position}]{body}")


SAME = {
    "dotsb": r"\cdots", "dotsm": r"\cdots", "dotsi": r"\cdots", "dotsc": r"\ldots",
    "dotso": r"\ldots", "mbox": r"\text", "hbox": r"\text", "textnormal": r"\text",
    "textup": r"\text", "pmb": r"\boldsymbol", "mathds": r"\mathbb", "mathbbm": r"\mathbb",
    "TeX": r"\text{TeX}", "LaTeX": r"\text{LaTeX}", "KaTeX": r"\text{KaTeX}",
    "strut": r"\mathstrut", "allowbreak": "", "nobreak": "",
}  # fmt: skip
LIMITS = {
    r"\varlimsup": r"\overline", r"\varliminf": r"\underline",
    r"\varinjlim": r"\underrightarrow", r"\varprojlim": r"\underleftarrow",
}  # fmt: skip
RULES = {
    **{f"\\{name}": Rule(partial(_text, name), "m") for name in TEXTS},
    r"\tag": Rule(lambda star, text: rf"\tag{star}" + _hidden("tag", text), "sm"),
    r"\label": Rule(lambda label: r"\label" + _hidden("label", label), "m"),
    r"\eqref": Rule(lambda label: r"\eqref" + _hidden("label", label), "m"),
    r"\ref": Rule(lambda label: rf"\eqref{_hidden('label', label)}{BARE}", "m"),
    r"\begin{split}": Rule(partial(environment, "aligned"), "b"),
    r"\begin{aligned}": Rule(_aligned, "ob", "\0"),
    r"\begin{alignedat}": Rule(r"\begin{aligned}[c]#2\end{aligned}", "mb"),
    r"\begin{alignat}": Rule(r"\begin{align}#2\end{align}", "mb"),
    r"\begin{alignat*}": Rule(r"\begin{align*}#2\end{align*}", "mb"),
    r"\begin{array}": Rule(_array, "omb"),
    r"\begin{smallmatrix}": Rule(r"\begin{subarray}{c}#1\end{subarray}", "b"),
    r"\substack": Rule(r"\begin{subarray}{c}#1\end{subarray}", "m"),
    r"\smash": Rule("{#2}", "om"),  # WebKit would not draw KaTeX's
    r"\operatorname": Rule(_operator, "sm"),
    r"\mathop": Rule(_mathop, "ml"),
    **{name: Rule(_any_operator("*", line + r"{\mathrm{lim}}")) for name, line in LIMITS.items()},
    **{f"\\{name}": Rule(same) for name, same in SAME.items()},
}
