"""KaTeX's MathML has no equation numbers, so math-core sets a frame with those round its cells."""

import re
from collections.abc import Callable
from functools import partial

from site_tools.core.problems import refusal
from site_tools.read.maths.commands import Rule, environment, expanded, split
from site_tools.read.maths.gaps import ROW_SPACE
from site_tools.read.maths.habits import without_marks

NAMES = ("equation", "align", "alignat", "gather", "multline")
HAS_NUMBER = re.compile(rf"\\(?:begin\{{(?:{'|'.join(NAMES)})\}}|tag\b|label\b)")
CELL = re.compile(r"<mtext>WKcell(\d+)KW</mtext>")
UNNUMBERED = re.compile(r"\\no(?:tag|number)\b")


def framed(tex: str) -> tuple[str, list[str]]:
    """Return a formula with a stand-in for each cell of its equations, and the cells' TeX."""
    cells: list[str] = []

    def cell(column: int, text: str) -> str:
        if not text.strip():
            return ""
        if "WKcell" in text:
            raise refusal("one equation stands inside another", "Use aligned for the inner one.")
        cells.append("{}" * (column % 2) + text)  # as amsmath does, for the space before a sign
        return rf"\text{{WKcell{len(cells) - 1}KW}}"

    def row(text: str) -> str:
        bare, marks = without_marks(UNNUMBERED.sub(" ", text))
        columns = "&".join(cell(*each) for each in enumerate(split(bare, "&")))
        return "".join([columns, *marks, *UNNUMBERED.findall(text)])

    def frame(name: str, *given: str) -> str:
        rows = map(row, split(ROW_SPACE.sub(" ", given[-1]), r"\\"))
        return environment(name.replace("alignat", "align"), r"\\".join(rows))

    rules = {
        rf"\begin{{{name}}}": Rule(partial(frame, name), "mb" if "alignat" in name else "b")
        for name in (*NAMES, *(f"{each}*" for each in NAMES))
    }
    return expanded(tex, rules), cells


def filled(frame: str, cells: list[str], converted: Callable[[str], str]) -> str:
    return CELL.sub(lambda found: converted(cells[int(found[1])]), frame)
