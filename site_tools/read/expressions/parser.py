"""Jinja's parser, with signs and powers that bind as they do in Python."""

from jinja2 import nodes
from jinja2.parser import Parser

# These make a number of a collection, so in `2 ** words | length` they belong to `words`.
OF_COLLECTIONS = frozenset(
    """attr batch count d default dictsort first groupby items last length list map max min reject
    rejectattr reverse select selectattr slice sort sum unique wordcount""".split()  # noqa: SIM905
)


class PageParser(Parser):
    """`-x**2` is -(x**2), and `a**b**c` is a**(b**c). A filter takes the whole of either."""

    def parse_pow(self) -> nodes.Expr:
        node = self.parse_filter_expr(self._signed())
        while self.stream.current.type == "pow":  # as in x | abs ** 2
            node = self.parse_filter_expr(self._raised(node))
        return node

    def _signed(self) -> nodes.Expr:
        if self.stream.current.type in ("sub", "add"):
            sign = next(self.stream)
            kind = nodes.Neg if sign.type == "sub" else nodes.Pos
            return kind(self._signed(), lineno=sign.lineno)
        node = self.parse_postfix(self.parse_primary())
        while self.stream.current.type == "pipe" and self.stream.look().value in OF_COLLECTIONS:
            next(self.stream)
            name = next(self.stream)
            called = self.stream.current.test("lparen")
            arguments = self.parse_call_args() if called else ([], [], None, None)
            node = nodes.Filter(node, name.value, *arguments, lineno=name.lineno)
        return self._raised(node) if self.stream.current.type == "pow" else node

    def _raised(self, base: nodes.Expr) -> nodes.Expr:
        line = next(self.stream).lineno
        return nodes.Pow(base, self._signed(), lineno=line)
