"""TeX to MathML: math-core first, and KaTeX from markdown-katex for what it refuses."""

import platform
import re
import shutil
import subprocess
from functools import cache, lru_cache, partial

from lxml.etree import iterwalk
from math_core import LatexError, LatexToMathML

from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.store import Store
from site_tools.core import limits
from site_tools.core.problems import refusal, shortened
from site_tools.document.maths.symbols import parsed
from site_tools.read.maths.frames import HAS_NUMBER, filled, framed
from site_tools.read.maths.gaps import bridged, restored, with_operators
from site_tools.read.maths.mending import MENDABLE, mended

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
KATEX_RED = "#cc0000"


def convert(tex: str, display: bool, store: Store, katex_only: bool) -> str:
    """Return the MathML inside a formula's math element."""
    _check_size(tex)
    refused = ""
    if not katex_only:
        mathml, refused = _math_core(tex, display)
        if not refused:
            return mathml
    if HAS_NUMBER.search(re.sub(r"(?<!\\)%.*", "", tex)):
        frame, cells = framed(tex)
        mathml, unframed = _math_core(frame, display)
        if unframed:
            fix = "Correct the TeX, and give a numbered environment a formula of its own."
            raise refusal(f"cannot be typeset: {shortened(unframed)}", fix)
        return filled(mathml, cells, lambda cell: convert(cell, True, store, katex_only))
    key = fingerprint("katex html", _katex_version(), tex, display)
    if (stored := store.get(key)) is None:
        store.put(key, stored := _katex(tex, display, refused))
    return mended(str(stored), from_katex=True)


def _check_size(tex: str) -> None:
    if len(tex) > limits.FORMULA_CHARACTERS:
        message = f"has {len(tex):,} characters, and the limit is {limits.FORMULA_CHARACTERS:,}"
        raise refusal(f"this formula {message}", "Split it into several.")
    depth = 0
    for mark in re.findall(r"\\(?:left|right|begin|end)\b|\\.|[{}]", tex) if len(tex) > 40 else ():
        depth += (mark in ("{", r"\left", r"\begin")) - (mark in ("}", r"\right", r"\end"))
        _check_depth(depth)


def _check_depth(depth: int) -> None:
    if depth > limits.FORMULA_NESTING:
        message = f"this formula is nested more than {limits.FORMULA_NESTING} deep, the limit"
        raise refusal(message, "Name a part of it, and define that part in another formula.")


def _check_elements(mathml: str) -> None:
    """TeX nests without braces too, as in \\sqrt\\sqrt x. One level makes up to five elements."""
    depth = 0
    for event, _ in iterwalk(parsed(mathml), ("start", "end")) if len(mathml) > 2000 else ():
        depth += 1 if event == "start" else -1
        _check_depth(depth // 5)


@lru_cache(maxsize=50_000)
def _math_core(tex: str, display: bool) -> tuple[str, str]:
    try:
        mathml = _CONVERTER.convert_with_local_state(bridged(tex), displaystyle=display)
        _check_elements(mathml)
        return _inside(mathml), ""
    except LatexError as error:
        return "", re.sub(r"^[\w:]*\d+: ", "", str(error))


def convert_together(formulas: list[tuple[str, bool]], store: Store, katex_only: bool) -> list[str]:
    """Convert a page's formulas with one count of equations."""
    frames = [
        framed(tex) if katex_only or _math_core(tex, display)[1] else (tex, [])
        for tex, display in formulas
    ]
    given = [(tex, display) for (tex, _), (_, display) in zip(frames, formulas, strict=True)]
    # What has no number may have no frame, and then it stays as KaTeX set it.
    ours = [(bridged(tex), display) for tex, display in given if not _math_core(tex, display)[1]]
    converted = iter(_CONVERTER.convert_all(ours))
    cell = partial(convert, display=True, store=store, katex_only=katex_only)
    return [
        "" if _math_core(*each)[1] else filled(_inside(next(converted)), cells, cell)
        for each, (_, cells) in zip(given, frames, strict=True)
    ]


def _inside(mathml: str) -> str:
    inside = restored(with_operators(_unwrapped(mathml), _operator), _words)
    return mended(inside) if MENDABLE.search(inside) else inside


def _unwrapped(mathml: str) -> str:
    return re.sub(r"\A<math[^>]*>", "", mathml).removesuffix("</math>")


def _operator(tex: str) -> str:
    return _unwrapped(_CONVERTER.convert_with_local_state(tex, displaystyle=False))


def _words(tex: str) -> str:
    mathml, refused = _math_core(tex, False)
    if refused:
        raise refusal(f"its tag cannot be typeset: {shortened(refused)}", "Correct the TeX.")
    return "".join(map(str, parsed(mathml).itertext()))


@cache
def _katex_version() -> str:
    from importlib.metadata import version

    return version("markdown-katex")


def _katex_program() -> str:
    """markdown-katex's own search would run npx, which may use the network."""
    from markdown_katex.wrapper import PKG_BIN_DIR

    machine = platform.machine().replace("AMD64", "x86_64")
    bundled = PKG_BIN_DIR.glob(f"*_{machine}-{platform.system()}*")
    return max(map(str, bundled), default=None) or shutil.which("katex") or "katex"


def _katex(tex: str, display: bool, refused: str) -> str:
    command = [_katex_program(), "--format", "mathml", *["--display-mode"] * display]
    fix = "Correct the TeX."
    try:
        done = subprocess.run(command, input=tex.encode(), capture_output=True, check=True)
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace")
        found = re.search(r"KaTeX parse error: (.*?)(?: at position| at end of input|\n)", said)
        refused = refused or (found[1] if found else "KaTeX refuses it")
    except OSError:
        refused = refused or "KaTeX cannot run on this machine"
        fix = "Correct the TeX or, if KaTeX knows it, install that: npm install --global katex."
    else:
        html = done.stdout.decode()
        if parsed(html).find(f".//*[@mathcolor='{KATEX_RED}']") is None:
            return html
        refused = "it has a command that KaTeX does not allow, and would print in red"
    raise refusal(f"cannot be typeset: {shortened(refused)}", fix)
