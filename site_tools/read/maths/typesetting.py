"""Typeset a formula, with computed values inside it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count

from site_tools.compute.examples import Examples
from site_tools.content.conversion.symbols import TeX
from site_tools.content.formats import NAMED, Shown
from site_tools.content.notation import EQUATION, PRODUCT, Notation
from site_tools.content.tex_values import SYMBOL, as_tex
from site_tools.core.numbers import Number, lift
from site_tools.core.problems import Problem, ProblemError, refusal, shortened
from site_tools.document.formulas import Formula
from site_tools.document.maths import lines
from site_tools.document.parts import Element, Original, Part, Series, Steps, Text, Value, walk
from site_tools.read.maths import mathml
from site_tools.read.maths.brackets import Place, places
from site_tools.read.maths.commands import PIECE, Rules, marker
from site_tools.read.maths.habits import DISPLAYED, standard
from site_tools.read.maths.inserts import Inserted, Term, term_of
from site_tools.read.maths.macros import applied
from site_tools.read.placeholders import Edge
from site_tools.read.tree import tree_of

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
Piece = str | Value | Notation | Term


class Typeset(Formula):
    """Typeset when it is made, so that a mistake is reported at its line."""

    def __init__(
        self, parts: Iterable[str | Part], display: bool, examples: Examples, macros: Rules
    ) -> None:
        super().__init__("", display)
        self._macros = macros
        self.store, self.katex_only = examples.store, examples.course.maths == "katex"
        pieces = [piece for part in parts for piece in self._flattened(part)]
        self.tex = _tex(_spelt_out(pieces))
        prefix = next(str(each) for each in count(STAND_IN) if str(each) not in self.tex)
        self._stand_ins = _stand_ins(prefix)
        try:
            pieces = self._standard(pieces)
            if endings := tuple(_ending(each) for each in pieces if not isinstance(each, str)):
                found = places(self._converted(_skeleton(pieces, prefix)), self._stand_ins, endings)
                pieces = list(_bracketed(pieces, found))
            spelt = _spelt_out(pieces)
            self.tex, self.skeleton = _tex(spelt), _skeleton(spelt, prefix)
            self._given = [each for each in spelt if isinstance(each, Value)]
            self.take(self._converted(self.skeleton))
        except ProblemError as error:
            [problem] = error.problems
            message = f"${shortened(self.tex, 80)}$: {problem.message}"
            raise ProblemError(Problem("", 0, message, problem.fix)) from None

    def _standard(self, pieces: list[Piece]) -> list[Piece]:
        """Rewrite what the author typed. The computed pieces go where it takes them."""
        tex = "".join(p if isinstance(p, str) else marker(at) for at, p in enumerate(pieces))
        own, macros = applied(tex, self._macros)
        self.only_defines = macros is not self._macros and not own.strip()
        tex = standard(own, self.display)
        self.display |= bool(DISPLAYED.match(tex.lstrip()))
        return [pieces[int(each)] if at % 2 else each for at, each in enumerate(PIECE.split(tex))]

    def _converted(self, tex: str) -> str:
        if "%" in tex and COMMENT.search(tex):
            raise refusal("% starts a comment in TeX, and hides what follows", "Write \\%.")
        return mathml.convert(tex, self.display, self.store, self.katex_only)

    def _term(self, tex: str) -> Term | str:
        """What is no operand by itself, such as a matrix's row, goes in as if it were typed."""
        try:
            tex = standard(applied(tex, self._macros)[0], False)
            return term_of(tex, self._converted(tex)) or f" {tex} "
        except ProblemError:
            return f" {tex} "

    def take(self, converted: str) -> None:
        """Put the values into the MathML. No stand-in may be published, and no value lost."""
        self.mathml, self.slotted, self.values = [converted], converted, []
        if not self._given:
            return
        self.mathml, start = [], 0
        for token in TOKEN.finditer(converted):
            self.mathml += [converted[start : token.start()], *self._filled(*token.groups())]
            start = token.end()
        self.mathml.append(converted[start:])
        self.slotted = self._stand_ins.sub(self._slot, _ordinary(converted))
        placed = [each for each in self.mathml if isinstance(each, Value)]
        if placed != self.values or not set(placed).issuperset(self._given):
            raise refusal(
                "a computed value cannot stand at this place in a formula",
                "Move it out of the command or comment that it is in.",
            )

    def _slot(self, found: re.Match[str]) -> str:
        self.values.append(value := self._given[int(found[1])])
        kind = lines.SIGN if value.shown.format == SYMBOL else lines.VALUE
        return f"{kind}{len(self.values) - 1};"

    def _filled(
        self, tag: str, attributes: str, opening: str, text: str, closing: str
    ) -> list[str | Value]:
        ordinary = _ordinary(text)
        bold = ordinary != text or "<b>" in opening  # \mathbf restyles the digits
        elements: list[str | Value] = [
            self._given[int(piece)]
            if at % 2
            else f"<{tag}{attributes}>{opening}{piece}{closing}</{tag}>"
            for at, piece in enumerate(self._stand_ins.split(ordinary))
            if piece
        ]
        if len(elements) == 1 and not bold:
            return elements
        return ['<mrow class="wk-bold">' if bold else "<mrow>", *elements, "</mrow>"]

    def _flattened(self, part: str | Part) -> Iterator[Piece]:
        if isinstance(part, Value) and NAMED in (form := part.shown.format).flags:
            rest = replace(form, flags=form.flags.replace(NAMED, ""))
            yield from (r"p\;", Value(replace(part.shown, format=rest), part.name))  # in italics
        elif isinstance(part, str | Value):
            yield part
        elif isinstance(part, Text):
            yield Value(Shown(lift(part.text)))
        elif isinstance(part, Inserted):
            self.inserted.append(part.tex)
            yield self._term(part.tex.text)
        elif isinstance(part, Edge) and isinstance(part.container, Original):
            self.inserted.append(TeX("", part.container.keys))  # a branch that cannot follow edits
        elif isinstance(part, Steps):
            notation = Notation(part.request, part.named, tex=True)
            self.guards += notation.guards
            self.workings.append(part)
            yield from [notation] if len(notation.tokens) > 1 else _spelt_out([notation])
        elif isinstance(part, Series):
            for each in part.children:
                yield from self._flattened(each)
        else:
            raise refusal("only numbers and text can stand inside maths", "Move this outside it.")


def number_equations(parts: Iterable[Part]) -> None:
    """Number a page's equations in order, and resolve the references to them."""
    formulas = [each for each in parts if isinstance(each, Typeset) and NUMBERED.search(each.tex)]
    formulas.sort(key=lambda each: each.line)
    if not formulas:
        return
    given = [(each.skeleton, each.display) for each in formulas]
    converted = mathml.convert_together(given, formulas[0].store, formulas[0].katex_only)
    for formula, new in zip(formulas, converted, strict=True):
        if new:
            formula.take(new)
        elements = [e.attributes for e in walk(tree_of(formula.slotted)) if isinstance(e, Element)]
        formula.anchors = [each["id"] for each in elements if "id" in each]
        formula.links = [each["href"] for each in elements if "href" in each]


def _spelt_out(pieces: Iterable[Piece]) -> list[str | Value]:
    """Replace each working by its TeX and its values."""
    return [
        Value(token) if isinstance(token, Shown) else token
        for piece in pieces
        for token in (piece.tokens if isinstance(piece, Notation | Term) else [piece])
    ]


def _tex(pieces: Iterable[str | Value]) -> str:
    return "".join(each if isinstance(each, str) else as_tex(each.shown) for each in pieces).strip()


def _skeleton(pieces: Iterable[Piece], prefix: str) -> str:
    numbers = (f"{{{prefix}{at:04}}}" for at in count())
    return "".join(each if isinstance(each, str) else next(numbers) for each in pieces)


def _in_digits(value: Value) -> bool:
    return isinstance(value.shown.node, Number) and not value.shown.text.isalpha()


def _ending(piece: Value | Notation | Term) -> str:
    """Return what the next value comes after: a digit, a sign that joins a list, or nothing."""
    if not isinstance(piece, Value) or _in_digits(piece):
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
            yield replace(piece, shown=piece.shown.flagged(need.flag)) if flagged else piece
            continue
        binds = piece.binding(need) if isinstance(piece, Term) else piece.binds
        if binds < need.binds or (multiplied and EQUATION < binds < PRODUCT):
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
