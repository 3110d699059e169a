"""A formula, with computed values inside it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from typing import TYPE_CHECKING

from markupsafe import Markup

from site_tools.content.formats import Shown
from site_tools.content.notation import EQUATION, PRODUCT, SYMBOL, Notation, as_tex
from site_tools.core.numbers import Node, Number, lift
from site_tools.core.problems import Problem, ProblemError, refusal, shortened
from site_tools.pages import math_text, mathml
from site_tools.pages.math_brackets import Place, places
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
Piece = str | Value | Notation


class Formula(Insert):
    """Typeset when it is made, so that a mistake is reported at its line."""

    copied = False  # it is in a table, so the page carries its text for Copy

    def __init__(self, parts: Iterable[str | Insert], display: bool, site: Site) -> None:
        self.display, self.clings = display, not display
        self._guards: list[Node] = []
        self._workings: list[Written] = []
        pieces = [piece for part in parts for piece in self._flattened(part)]
        self.tex = _tex(_spelt_out(pieces))
        prefix = next(str(each) for each in count(STAND_IN) if str(each) not in self.tex)
        self._stand_ins = _stand_ins(prefix)

        def convert(skeleton: str) -> str:
            if "%" in skeleton and COMMENT.search(skeleton):
                raise refusal("% starts a comment in TeX, and hides what follows", "Write \\%.")
            katex_only = site.course.maths == "katex"
            return mathml.convert(skeleton, display, site.examples.store, katex_only)

        try:
            if endings := tuple(_ending(each) for each in pieces if not isinstance(each, str)):
                found = places(convert(_skeleton(pieces, prefix)), self._stand_ins, endings)
                pieces = list(_bracketed(pieces, found))
            spelt = _spelt_out(pieces)
            self.tex, self._skeleton = _tex(spelt), _skeleton(spelt, prefix)
            self.values = [each for each in spelt if isinstance(each, Value)]
            self._mathml = convert(self._skeleton)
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

    def _flattened(self, part: str | Insert) -> Iterator[Piece]:
        if isinstance(part, str | Value):
            yield part
        elif isinstance(part, Text):
            yield Value(Shown(lift(part.text)))
        elif isinstance(part, Written):
            notation = Notation(part.request, part.named, tex=True)
            self._guards += notation.guards
            self._workings.append(part)
            yield from [notation] if len(notation.tokens) > 1 else _spelt_out([notation])
        elif isinstance(part, Series):
            for each in part.parts:
                yield from self._flattened(each)
        else:
            raise refusal("only numbers and text can stand inside maths", "Move this outside it.")

    def _slotted(self) -> tuple[str, list[Shown]]:
        """Return the MathML with a slot for each value, and the values in the same order."""
        values: list[Shown] = []

        def slot(found: re.Match[str]) -> str:
            shown = self.values[int(found[1])].shown
            values.append(shown)
            kind = math_text.SIGN if shown.format == SYMBOL else math_text.VALUE
            return f"{kind}{len(values) - 1};"

        if not self.values:
            return self._mathml, values
        return self._stand_ins.sub(slot, _ordinary(self._mathml)), values

    def plain(self, flags: str = "") -> str:
        slotted, values = self._slotted()
        texts = [(each.flagged(flags) if flags else each).text for each in values]
        return math_text.filled(math_text.linear(slotted), texts)

    def readable(self) -> str:
        return math_text.with_scripts(self.plain())

    def html(self, out: Output) -> str:
        inside, text, rich = self._mathml, "", ""
        if self.values:
            inside = TOKEN.sub(lambda token: self._filled(token, out), inside)
        if self.copied:
            slotted, _ = self._slotted()
            text, rich = math_text.linear(slotted), math_text.linear(slotted, html=True)
        guards = guard_numbers(self._guards, out)
        workings = ";".join(each.published_name(out) for each in self._workings)
        return str(
            macros().formula(Markup(inside), self.tex, self.display, guards, workings, text, rich)
        )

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


def _spelt_out(pieces: Iterable[Piece]) -> list[str | Value]:
    """Replace each working by its TeX and its values."""
    return [
        Value(token) if isinstance(token, Shown) else token
        for piece in pieces
        for token in (piece.tokens if isinstance(piece, Notation) else [piece])
    ]


def _tex(pieces: Iterable[str | Value]) -> str:
    return "".join(each if isinstance(each, str) else as_tex(each.shown) for each in pieces).strip()


def _skeleton(pieces: Iterable[Piece], prefix: str) -> str:
    numbers = (f"{{{prefix}{at:04}}}" for at in count())
    return "".join(each if isinstance(each, str) else next(numbers) for each in pieces)


def _in_digits(value: Value) -> bool:
    return isinstance(value.shown.node, Number) and not value.shown.text.isalpha()


def _ending(piece: Value | Notation) -> str:
    """Return what the next value comes after: a digit, a sign that joins a list, or nothing."""
    if isinstance(piece, Notation) or _in_digits(piece):
        return "0"
    last = piece.shown.text.rstrip()[-1:]
    return "" if last.isalnum() else last


def _bracketed(pieces: Iterable[Piece], found: dict[int, Place]) -> Iterator[Piece]:
    """A value's brackets are part of its Format, so that they come and go with a reader's edits."""
    positions = count()
    for piece in pieces:
        if isinstance(piece, str):
            yield piece
            continue
        need, multiplied = found.get(next(positions), Place())
        if isinstance(piece, Value):
            flagged = need.flag and _in_digits(piece)
            yield Value(piece.shown.flagged(need.flag), piece.name) if flagged else piece
        elif piece.binds < need.binds or (multiplied and EQUATION < piece.binds < PRODUCT):
            yield from (r"{\left(", piece, r"\right)}")
        else:
            yield piece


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
