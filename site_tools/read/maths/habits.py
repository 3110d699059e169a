"""TeX as MathJax and KaTeX take it, rewritten as LaTeX with amsmath, which every output can use."""

import re
from functools import partial

from site_tools.core.problems import refusal
from site_tools.read.maths.commands import Rule, environment, expanded, split

TEXTS = (
    "text",
    "textrm",
    "textnormal",
    "textup",
    "hbox",
    "textbf",
    "textit",
    "texttt",
    "textsf",
    "mbox",
)
IN_TEXT = re.compile(
    r"(\$[^$]+\$|\\\(.+?\\\)|\\(?:eq)?ref\{[^{}]*\}(?:\\hspace\{.*?\})?)|\\.|[_^#&]", re.S
)
ROWS = re.compile(r"\\begin\{(?:align|alignat|gather|multline)\*?\}")
DISPLAYED = re.compile(rf"{ROWS.pattern}|\\begin\{{equation\*?\}}")
WHOLE = re.compile(r"\s*\\begin\{(\w+\*?)\}((?:(?!\\end\{\1\}).)*)\\end\{\1\}\s*", re.S)
MARKS = re.compile(r"\\(?:tag|label)\b")
ROOT = re.compile(r"\\root(?![A-Za-z])((?:(?!\\root).)*?)\\of(?![A-Za-z])", re.S)


def standard(tex: str, display: bool) -> str:
    tex = expanded(ROOT.sub(r"\\sqrt[{\1}]", tex), RULES)
    has_rows = display and "\\\\" in tex
    return _arranged(tex, display) if has_rows or MARKS.search(tex) else tex


def _arranged(tex: str, display: bool) -> str:
    """Give lines, tags and labels the environment that LaTeX wants round them."""
    if ROWS.search(tex):
        return tex
    name, body = _unwrapped(tex, "equation", "equation*")
    if not name and DISPLAYED.search(tex):
        return tex
    bare, marks = without_marks(body)
    tags = [each for each in marks if each.startswith(r"\tag")]
    if len(tags) > 1:
        inner, rows = _unwrapped(body, "aligned", "split", "gathered")
        return environment("align*" if inner in ("aligned", "split") else "gather*", rows)
    if display and any(row.strip() for row in split(bare, r"\\")[1:]):
        bare = environment("gathered", bare)
    name = name or ("equation*" if tags else "equation" if marks else "")
    return environment(name, "".join([bare, *marks])) if name else bare


def without_marks(tex: str) -> tuple[str, list[str]]:
    """Return TeX without its tags and labels, and those."""
    marks: list[str] = []

    def take(command: str, *given: str) -> str:
        marks.append(f"{command}{''.join(given[:-1])}{{{given[-1]}}}")
        return ""

    takes = {r"\tag": "sm", r"\label": "m"}
    return expanded(tex, {each: Rule(partial(take, each), takes[each]) for each in takes}), marks


def _unwrapped(tex: str, *names: str) -> tuple[str, str]:
    whole = WHOLE.fullmatch(tex)
    return (whole[1], whole[2]) if whole and whole[1] in names else ("", tex)


def _text(name: str, words: str) -> str:
    escapes = {"_": r"\_", "#": r"\#", "&": r"\&", "^": r"\textasciicircum{}"}
    return rf"\{name}{{{IN_TEXT.sub(lambda found: escapes.get(found[0], found[0]), words)}}}"


def _tag(star: str, text: str) -> str:
    is_maths = "\\" in text and not re.search(r"\$|\\\(|\\text", text)  # as in \tag{\star}
    return rf"\tag{star}{{${text}$}}" if is_maths else rf"\tag{star}{{{text}}}"


def _eqnarray(name: str, body: str) -> str:
    """A sign has a column of its own there, and here it joins what follows it."""

    def row(cells: list[str]) -> str:
        pairs = (" ".join(cells[at : at + 2]) for at in range(1, len(cells), 2))
        return cells[0] + "&" * (len(cells) > 1) + "&&".join(pairs)

    return environment(name, r"\\".join(row(split(each, "&")) for each in split(body, r"\\")))


def _bbox(options: str, tex: str) -> str:
    """A frame stands for a border or a colour. Padding alone marks nothing."""
    return f"{{{tex}}}" if re.fullmatch(r"\s*(?:[\d.]+\w+\s*)?", options) else rf"\boxed{{{tex}}}"


def _unicode(_size: str, _font: str, code: str) -> str:
    found = re.fullmatch(r"0?x([\dA-Fa-f]{1,5})|(\d{1,6})", code.strip())
    character = chr(int(found[1], 16) if found[1] else int(found[2])) if found else ""
    if character.isascii() or not character.isprintable():
        raise refusal(r"this \unicode names no symbol beyond ASCII", "Type the symbol itself.")
    return character


def _lacking(name: str, instead: str) -> Rule:
    def refuse() -> str:
        raise refusal(f"{name} comes from a package that is not here", f"Write, say, {instead}.")

    return Rule(refuse)


RULES = {
    **{f"\\{name}": Rule(partial(_text, name), "m") for name in TEXTS},
    r"\begin{eqnarray}": Rule(partial(_eqnarray, "align"), "b"),
    r"\begin{eqnarray*}": Rule(partial(_eqnarray, "align*"), "b"),
    r"\begin{displaymath}": Rule("#1", "b"),
    r"\begin{flalign}": Rule(partial(environment, "align"), "b"),
    r"\begin{flalign*}": Rule(partial(environment, "align*"), "b"),
    r"\matrix": Rule(partial(environment, "matrix"), "m"),
    r"\pmatrix": Rule(partial(environment, "pmatrix"), "m"),
    r"\eqalign": Rule(partial(environment, "aligned"), "m"),
    r"\cancelto": Rule(r"{\cancel{#2}^{\nearrow #1}}", "mm"),
    r"\bbox": Rule(_bbox, "om"),
    r"\unicode": Rule(_unicode, "oom"),
    r"\hfill": Rule(r"\quad"),
    r"\tag": Rule(_tag, "sm"),
    r"\cr": Rule(r"\\ "),
    r"\newline": Rule(r"\\ "),
    "\\\n": Rule(r"\ "),
    r"\*": Rule(""),
    r"\ensuremath": Rule("{#1}", "m"),
    r"\displaylines": Rule(r"\begin{gathered}#1\end{gathered}", "m"),
    **{f"\\{letter}": Rule(rf"\mathbb{{{letter}}}") for letter in "NRZ"},
    r"\require": Rule("", "m"),
    r"\ce": _lacking(r"\ce", r"\mathrm{2\,H_2 + O_2 \rightarrow 2\,H_2O}"),
    **{name: _lacking(name, r"3\,\mathrm{m/s^2}") for name in (r"\SI", r"\si", r"\qty", r"\pu")},
}
