"""A formula, with computed values inside it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

from markupsafe import Markup

from site_tools.content.formats import Shown
from site_tools.content.notation import SYMBOL, Notation, as_tex
from site_tools.core.numbers import Node, lift
from site_tools.core.problems import Problem, ProblemError, refusal, shortened
from site_tools.pages import mathml
from site_tools.pages.placeholders import Insert
from site_tools.pages.templates import macros
from site_tools.pages.values import Series, Text, Value, Written, guard_numbers

if TYPE_CHECKING:
    from site_tools.pages.site import Output, Site

# A value goes through the converter as a braced number that no author would write.
STAND_IN = 806_193  # followed by four digits that count the values
NUMBERED = re.compile(
    r"\\(?:begin\{(?:equation|align|alignat|gather|multline)\}|(?:eq)?ref\b|label\b)"
)
COMMENT = re.compile(r"(?<!\\)%(?:(?<=\d%)|(?<=\d\}%)|(?![^\n]*\n))")
# Inside mtext, \textbf and its like add elements of HTML round the text.
TOKEN = re.compile(
    r"<(mn|mi|mo|mtext)((?: [^>]*)?)>((?:<[^/m][^>]*>)*+)([^<]*\d{10}[^<]*+)((?:</[^m]\w*>)*+)</\1>"
)


class Formula(Insert):
    """Typeset when it is made, so that a mistake is reported at its line."""

    def __init__(self, parts: Iterable[str | Insert], display: bool, site: Site) -> None:
        self.display, self.clings = display, not display
        self.values: list[Value] = []
        self._guards: list[Node] = []
        self._workings: list[Written] = []
        self._pieces: list[str | Value] = []
        for part in parts:
            self._add(part)
        self.tex = "".join(
            piece if isinstance(piece, str) else as_tex(piece.shown) for piece in self._pieces
        ).strip()
        prefix = next(str(each) for each in count(STAND_IN) if str(each) not in self.tex)
        self._stand_ins = _stand_ins(prefix)
        numbers = (f"{prefix}{at:04}" for at in count())
        self._skeleton = skeleton = "".join(
            piece if isinstance(piece, str) else f"{{{next(numbers)}}}" for piece in self._pieces
        )
        try:
            if "%" in skeleton and COMMENT.search(skeleton):
                raise refusal("% starts a comment in TeX, and hides what follows", "Write \\%.")
            self._mathml = mathml.convert(
                skeleton, display, site.examples.store, site.course.maths == "katex"
            )
            if self.values:
                self._check_places()
        except ProblemError as error:
            [problem] = error.problems
            message = f"${shortened(self.tex, 80)}$: {problem.message}"
            raise ProblemError(Problem("", 0, message, problem.fix)) from None
        site.characters.update(self._mathml)

    def _check_places(self) -> None:
        """No stand-in may be published, and no value lost."""
        texts = (_ordinary(token[4]) for token in TOKEN.finditer(self._mathml))
        placed = {number for text in texts for number in self._stand_ins.findall(text)}
        if len(placed) < len(self.values) or self._stand_ins.search(TOKEN.sub("", self._mathml)):
            raise refusal(
                "a computed value cannot stand at this place in a formula",
                "Move it out of the command or comment that it is in.",
            )

    def _add(self, part: str | Insert) -> None:
        if isinstance(part, str):
            self._pieces.append(part)
        elif isinstance(part, Value):
            self._pieces.append(part)
            self.values.append(part)
        elif isinstance(part, Text):
            self._add(Value(Shown(lift(part.text))))
        elif isinstance(part, Written):
            notation = Notation(part.request, part.named, tex=True)
            self._guards += notation.guards
            self._workings.append(part)
            for token in notation.tokens:
                self._add(token if isinstance(token, str) else Value(token))
        elif isinstance(part, Series):
            for each in part.parts:
                self._add(each)
        else:
            raise refusal("only numbers and text can stand inside maths", "Move this outside it.")

    def plain(self) -> str:
        text = mathml.linear(self._mathml)
        if not self.values:
            return text
        return self._stand_ins.sub(
            lambda found: self._plain(self.values[int(found[1])].shown), text
        )

    def readable(self) -> str:
        return mathml.with_scripts(self.plain())

    @staticmethod
    def _plain(shown: Shown) -> str:
        return f" {shown.text} " if shown.format == SYMBOL and shown.text else shown.text

    def html(self, out: Output) -> str:
        inside = self._mathml
        if self.values:
            inside = TOKEN.sub(lambda token: self._filled(token, out), inside)
        guards = guard_numbers(self._guards, out)
        workings = ";".join(each.published_name(out) for each in self._workings)
        return str(macros().formula(Markup(inside), self.tex, self.display, guards, workings))

    def _filled(self, token: re.Match[str], out: Output) -> str:
        tag, attributes, opening, text, closing = token.groups()
        ordinary = _ordinary(text)
        bold = ordinary != text or "<b>" in opening  # \mathbf restyles the digits
        elements = []
        for at, piece in enumerate(self._stand_ins.split(ordinary)):
            if at % 2:
                value = self.values[int(piece)]
                elements.append(Markup(value.html(out, _element(value.shown))))
            elif piece:
                elements.append(
                    macros().token(tag, Markup(attributes), Markup(opening + piece + closing))
                )
        if len(elements) == 1 and not bold:
            return str(elements[0])
        return str(macros().row(elements, bold=bold))


def number_equations(inserts: Iterable[Insert]) -> None:
    """Number a page's equations in order, and resolve the references to them."""
    formulas = [each for each in inserts if isinstance(each, Formula) and NUMBERED.search(each.tex)]
    converted = mathml.convert_together([(each._skeleton, each.display) for each in formulas])
    for formula, new in zip(formulas, converted, strict=True):
        formula._mathml = new or formula._mathml


def _ordinary(text: str) -> str:
    if text.isascii():
        return text
    return re.sub(r"\d", lambda digit: str(unicodedata.digit(digit[0])), text)


@cache
def _stand_ins(prefix: str) -> re.Pattern[str]:
    return re.compile(rf"{prefix}(\d{{4}})")


def _element(shown: Shown) -> str:
    if shown.format == SYMBOL:
        return "mo"
    return "mtext" if isinstance(shown.node.value, str) or shown.text.isalpha() else "mn"
