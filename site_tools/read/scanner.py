"""Split a page into prose, code, maths and expressions. Joined again, the segments are the page."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from site_tools.document.segments import Segment

# Every repeat is possessive and ends at the next opener, which keeps scanning linear.
_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_CODE = rf"""{_STRING}|\{{(?:{_STRING}|[^"'{{}}\\]|\{{[^{{}}]*+\}})*+\}}"""
_EXPRESSION = rf"""\{{\{{\s(?:(?!\{{\{{\s)(?:{_CODE}|[^"'{{}}\\]))*+\}}\}}"""
_SAME_PARAGRAPH = r"\n(?![ \t>]*+\n)"
_TEXT_GROUP = rf"\\(?:text[a-z]*+|[mhf]box|tag\*?)\{{(?:{_EXPRESSION}|[^{{}}]|\{{[^{{}}]*+\}})*+\}}"
_TEX = rf"{_EXPRESSION}|{_TEXT_GROUP}|\\.|[^$`\\\n]|{_SAME_PARAGRAPH}"
_KEYWORDS = "if|elif|else|for|set|call|macro|filter|with|raw|include|import|from|extends|block"

STRING = re.compile(_STRING, re.S)
EXPRESSION = re.compile(_EXPRESSION, re.S)
STATEMENT = re.compile(rf"""\{{%(?:{_STRING}|[^"'%{{]|%(?!\}})|\{{(?!%))*+%\}}""", re.S)
IN_MATHS = re.compile(
    rf"({_EXPRESSION}|(?=\{{%-?\s++(?:end)?(?:if|elif|else|for|set|with)\b){STATEMENT.pattern})",
    re.S,
)
END_RAW = re.compile(r"\{%-?\s+endraw\s*-?%\}")
MATHS = {
    "$": re.compile(rf"\$(?!\s)((?:{_TEX})++)(?<!\s)\$(?!\d|\{{\{{\s)", re.S),
    "$$": re.compile(rf"\$\$((?:{_TEX})++)\$\$", re.S),
    "$`": re.compile(r"\$(`++)([^`\n]++)\1\$"),
    "\\(": re.compile(rf"\\\(((?:(?!\\[()])(?:{_TEX}))++)\\\)", re.S),
    "\\[": re.compile(rf"\\\[((?:(?!\\[\[\]])(?:{_TEX}))++)\\\]", re.S),
}
IN_ENVIRONMENT = re.compile(rf"\\(begin|end)\{{[A-Za-z]++\*?\}}|{_TEX}", re.S)
# In a sentence, \[ and \] are Markdown's escaped brackets, unless what they hold is plainly TeX.
PLAINLY_TEX = re.compile(r"\\[A-Za-z]{2}|[=^]|_\{|\A\s.*\s\Z", re.S)
LINE_END = re.compile(r"[ \t]*+$", re.M)
OPENER = re.compile(
    rf"""(?=[\\$`{{\[\]<h])(?:
      (?P<skip>\\[\\`{{]|\]\([^\s(){{]*+\)|https?://[^\s<>(){{`]++)
    | (?P<escape>\\\$)
    | (?P<maths>\$[$`]?|\\[(\[])
    | (?P<code>`++)
    | (?P<expression>\{{\{{\s)
    | (?P<tight>\{{\{{(?:-\s)?[A-Za-z_][^{{}}\n]*+\}}\}}
        | \{{%(?:end)?(?:{_KEYWORDS})\b[^{{}}\n]*%\}})
    | (?P<environment>\\begin\{{)
    | (?P<reference>\\(?:eq)?ref\{{[^{{}}\n]++\}})
    | (?P<tex>\\[A-Za-z]{{2,}}+\{{)
    | (?P<statement>\{{%-?\s++(?:end)?(?:{_KEYWORDS})\b)
    | (?P<wikilink>\[\[[^\W\d][^\[\]\n]*+(?:\n[^\[\]\n]++)?\]\](?![(\[]))
    | (?P<html><!--|<(?:script|style|pre|code|textarea)(?=[\s>])))""",
    re.X,
)
TIGHT_IN_MATHS = re.compile(r"\{\{[A-Za-z_]\w++\.[A-Za-z_][^{}\n]*+\}\}")
LOOKS_LIKE_TEX = re.compile(r"\$ ?(?:\\[A-Za-z]|[A-Za-z]{1,2} ?[_^=]|[A-Za-z] \$(?!\w))")
# A digit after the second sign suggests a price, or a cell such as $A$1. These are neither.
BEFORE_DIGIT = re.compile(
    rf"\$(?=\\[A-Za-z]|[A-Za-z]{{0,2}}[_^=]|[a-z]\$)((?:{_TEX})++)(?<!\s)\$", re.S
)
# With a space just inside a sign, it is a formula only if it has some TeX and no words.
SPACED = re.compile(
    rf"""\$(?=\ ?[A-Za-z]\ ?\$|[^$\n]*?(?:\\[A-Za-z]|[A-Za-z)}}]\ ?[_^=]))
    ((?:{_EXPRESSION}|{_TEXT_GROUP}|\\.|(?!(?<=[ $])[A-Za-z]{{3,}}+[ ,.$])[^$`\\\n])++)
    (?:(?<=\ )\$(?=[\s.,;:!?)，。]|\Z)|(?<!\ )\$(?![\w{{]))""",
    re.X,
)
# Where Markdown got a formula before MathJax or KaTeX did, its author escaped it. These show that.
ESCAPED_TEX = re.compile(
    r"[\^_]\{?\\\*|\\_\{|['|)]\\_|[\w}]\\\(c\\\)|(?<!\\)\\\\\{[^$]{0,400}?(?<!\\)\\\\\}"
)
QUOTED = re.compile(r"(?:[ \t>]|[-*+:] |\d++[.)] )*+")
ESCAPED_BRACE = re.compile(r"(?<!\\)\\\\[{}]")
MARKDOWN_ESCAPE = re.compile(r"\\([\\*_(){}])")
BADLY_CLOSED = re.compile(r"\$[^$\n]++(?<=\s)\$(?![\w$\\])")
FENCE = re.compile(r"([ \t>]*+(?:(?:[-*+]|\d++\.) ++)?)(`{3,}+|~{3,}+)([^`\n]*+)\n?")
CONTAINER = re.compile(r"(?:[-*+:]|\d+[.)]|!!!|\?\?\?\+?|===\S?(?= )|\[\^[^\]]+\]:)\s")
ENDS_BLOCK = re.compile(r"#|(?:=++|-++)?\s*+$")  # an empty line, a heading or a rule
HTML = re.compile(r"<(?!/)")
# The definition of a link that nothing uses is Markdown's own way to write a comment.
UNUSED_LINK = re.compile(
    r""" {0,3}\[(?://[^\[\]]*+|comment)\]: *+\S*+ *+(?:\(.*\)|".*"|'.*')?\s*"""
)
NO_BLOCKS = {"<!--": "-->", "<textarea": "</textarea>"}  # no fence starts between these
HTML_DEPTH = 100  # inside an element, no indent makes code
# A code span also ends with its list item, heading or row of a table.
PARAGRAPH_END = re.compile(r"\n(?=[ \t>]*+(?:\n|(?:[-*|]|#++|\d++\.) ))|\Z")
BACKTICKS = re.compile(r"`+")
MOST_FAULTS = 100  # each may have cost a search to the end of the page


def scan(text: str, line: int = 1, expressions: bool = True) -> list[Segment]:
    """Return the segments of a text that starts at this line of its file."""
    segments = []
    for block in _blocks(text):
        is_prose = block.kind == "prose"
        for segment in _Inline(block.text, expressions).segments() if is_prose else (block,):
            if segment.text:
                segments.append(segment._replace(line=line))
                line += segment.text.count("\n")
    return segments


def split_maths(segment: Segment) -> list[Segment]:
    """Return the TeX of a formula as prose, and the expressions and statements in it."""
    tex = segment.body
    line = segment.line + segment.text[: max(0, segment.text.find(tex))].count("\n")
    pieces = []
    for at, piece in enumerate(IN_MATHS.split(tex)):
        if at % 2 and piece[1] == "%":
            pieces.append(Segment("statement", piece, line, piece[2:-2].strip("-")))
        elif at % 2:
            pieces.append(Segment("expression", piece, line, piece[2:-2]))
        elif tight := TIGHT_IN_MATHS.search(piece):
            pieces.append(_tight(tight[0])._replace(line=line + piece[: tight.start()].count("\n")))
        else:
            pieces.append(Segment("prose", piece, line))
        line += piece.count("\n")
    return pieces


def _fault(text: str, message: str, fix: str) -> Segment:
    return Segment("fault", text, 0, message, fix=fix)


def _formula(text: str, tex: str, display: bool) -> Segment:
    if ESCAPED_TEX.search(tex) or (ESCAPED_BRACE.search(tex) and not _groups_close(tex)):
        tex = MARKDOWN_ESCAPE.sub(r"\1", tex)
    return Segment("maths", text, 0, tex, display=display)


def _groups_close(tex: str) -> bool:
    tokens = re.findall(r"\\.|[{}]", tex)
    return tokens.count("{") == tokens.count("}")


def _tight(text: str) -> Segment:
    spaced = f"{text[:2]} {text[2:-2].strip('- ')} {text[-2:]}"
    fix = f"Write {spaced}, with the spaces, or put it in `code`."
    return _fault(text, f"{text} is not an expression, and would be published as it stands", fix)


def _blocks(text: str) -> Iterator[Segment]:
    """Yield fences and indented code, with the prose between them."""
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    ends = {
        opener: [at for at, line in enumerate(lines) if closer in line] if opener in text else []
        for opener, closer in NO_BLOCKS.items()
    }
    start = at = 0
    depth = 0  # of list items and admonitions, in each of which one indent does not make code
    while at < len(lines):
        line, end = lines[at], at + 1
        block = None
        starts = at == 0 or ENDS_BLOCK.match(lines[at - 1])
        if starts and _indents(line) > depth:
            while end < len(lines) and (_indents(lines[end]) > depth or lines[end].isspace()):
                end += 1
            block = Segment("verbatim", "".join(lines[at:end]), 0)
        elif fence := FENCE.fullmatch(line):
            while end < len(lines) and lines[end].lstrip(" \t>").rstrip() != fence[2]:
                end += 1
            block = _fence(fence, lines[at : end + 1], closed=end < len(lines))
            end += 1
        elif UNUSED_LINK.fullmatch(line):
            block = Segment("verbatim", line, 0)
        elif (content := line.strip()) and not content.startswith("{%"):
            for opener, closers in ends.items():
                if closers and closers[-1] >= at and content.startswith(opener):
                    end = closers[bisect_left(closers, at)] + 1
            opened = HTML_DEPTH if HTML.match(content) else bool(CONTAINER.match(line.lstrip()))
            in_html = depth >= HTML_DEPTH and _indents(line)
            depth = max(_indents(line) + opened, depth if in_html or not starts else 0)
        if block:
            before, _, after = "".join(lines[at:end]).partition(block.text)
            yield Segment("prose", "".join(lines[start:at]) + before, 0)
            yield block
            yield Segment("prose", after, 0)
            start = end
        at = end
    yield Segment("prose", "".join(lines[start:]), 0)


def _indents(line: str) -> int:
    if line[0] not in " \t" or line.isspace():
        return 0
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4)) // 4


def _fence(fence: re.Match[str], lines: list[str], closed: bool) -> Segment:
    prefix, marks, words = fence[1], fence[2], fence[3].split()
    text = "".join(lines)[len(prefix) :].removesuffix("\n")
    if not closed:
        return _fault(text, "this fence is never closed", f"End it with {marks} on its own line.")
    empty = prefix.rstrip() + "\n"  # a block quotation's empty line has no space after its >
    body = "".join("\n" if line == empty else line.removeprefix(prefix) for line in lines[1:-1])
    if words == ["math"]:
        return Segment("maths", text, 0, body, display=True)
    return Segment("cell" if words[:2] == ["python", "run"] else "verbatim", text, 0, body)


class _Inline:
    """Finds the spans in a stretch of prose."""

    def __init__(self, text: str, expressions: bool) -> None:
        self._text, self._expressions = text, expressions
        self._absent: set[str] = set()  # closers that do not occur in the rest of the text
        self._paragraph_end = 0
        self._last_run: dict[int, int] = {}  # in this paragraph, where each length of ` last starts

    def segments(self) -> Iterator[Segment]:
        start = at = faults = 0
        while faults < MOST_FAULTS and (opener := OPENER.search(self._text, at)):
            at = opener.end()
            if segment := self._opened(opener):
                faults += segment.kind == "fault"
                yield Segment("prose", self._text[start : opener.start()], 0)
                yield segment
                start = at = opener.start() + len(segment.text)
            elif opener[0] == "$`":
                at -= 1
        yield Segment("prose", self._text[start:], 0)

    def _opened(self, opener: re.Match[str]) -> Segment | None:
        mark, start = opener[0], opener.start()
        match opener.lastgroup:
            case "expression" | "tight" | "statement" if not self._expressions:
                return None
            case "escape":
                return Segment("escape", mark, 0, "$")
            case "maths":
                return self._maths(mark, start)
            case "code":
                return self._code(mark, start)
            case "expression":
                if found := EXPRESSION.match(self._text, start):
                    return Segment("expression", found[0], 0, found[0][2:-2])
                return _fault(mark, "this {{ is never closed", "Close its quotes, and end with }}.")
            case "tight":
                return _tight(mark)
            case "environment":
                return self._environment(mark, start)
            case "reference":  # which MathJax takes outside a formula too
                return _formula(mark, mark, False)
            case "tex":
                fix = "Put the formula between $ signs, or in `code` to show it as it stands."
                return _fault(mark, f"{mark[:-1]} is TeX, but stands outside a formula", fix)
            case "statement":
                return self._statement(mark, start)
            case "wikilink":
                return Segment("wikilink", mark, 0, mark[2:-2])
            case "html":
                closer = "-->" if mark == "<!--" else f"</{mark[1:]}>"
                end = -1 if closer in self._absent else self._text.find(closer, start)
                if end >= 0 and mark == "<textarea" and "{{ " in self._text[start:end]:
                    return None  # its text may be computed
                if end >= 0:
                    return Segment("verbatim", self._text[start : end + len(closer)], 0)
                self._absent.add(closer)
        return None

    def _maths(self, mark: str, start: int) -> Segment | None:
        patterns = (MATHS[mark], BEFORE_DIGIT, SPACED) if mark == "$" else (MATHS[mark],)
        if found := next(filter(None, (each.match(self._text, start) for each in patterns)), None):
            if found[0] == r"\(c\)" and self._escapes_brackets:
                return None
            tex = found.groups()[-1]
            if mark == "\\[" and not (PLAINLY_TEX.search(tex) or self._stands_alone(found)):
                return None
            return _formula(found[0], self._unquoted(tex, start), display=mark in ("$$", "\\["))
        if mark in ("$$", "\\(") or LOOKS_LIKE_TEX.match(self._text, start):
            closer = mark.replace("(", ")")
            fix = f"Close it with {closer} in the same paragraph"
            fix += ", with no space just inside either sign." if mark == "$" else "."
            spaced = BADLY_CLOSED.match(self._text, start)  # its second sign opens nothing
            text = spaced[0] if spaced else mark
            return _fault(text, f"this {mark} opens a formula that is never closed", fix)
        return None

    def _unquoted(self, tex: str, start: int) -> str:
        """Strip the markers of the quotation that a formula opens in. Any other > is a sign."""
        if "\n" not in tex or ">" not in tex:
            return tex
        # A line with no marker carries on the quotation that its paragraph is in.
        before = self._text[:start]
        marks = (QUOTED.match(before.rpartition(gap)[2].lstrip()) for gap in ("\n", "\n\n"))
        depth = next(filter(None, (each[0].count(">") for each in marks if each)), 0)
        return re.sub(rf"\n(?:[ \t]*> ?){{0,{depth}}}", "\n", tex)

    @cached_property
    def _escapes_brackets(self) -> bool:
        """Among formulas that all have $ signs, this only keeps (c) from becoming a ©."""
        return "$" in self._text and self._text.count(r"\(") == self._text.count(r"\(c\)")

    def _stands_alone(self, found: re.Match[str]) -> bool:
        if not LINE_END.match(self._text, found.end()):
            return False
        before = self._text[self._text.rfind("\n", 0, found.start()) + 1 : found.start()]
        return not before.strip(" \t>")

    def _environment(self, mark: str, start: int) -> Segment:
        at, depth = start, 0
        while token := IN_ENVIRONMENT.match(self._text, at):
            at, depth = token.end(), depth + (token[1] == "begin") - (token[1] == "end")
            if depth == 0 and token[1]:
                text = self._text[start:at]
                return _formula(text, self._unquoted(text, start), display=True)
            if depth == 0:
                break
        fix = "Close it with \\end in the same paragraph, or put it in `code`."
        return _fault(mark, "this \\begin opens a formula that is never closed", fix)

    def _code(self, marks: str, start: int) -> Segment | None:
        if start >= self._paragraph_end:
            self._paragraph_end = next(PARAGRAPH_END.finditer(self._text, start)).end()
            runs = BACKTICKS.finditer(self._text, start, self._paragraph_end)
            self._last_run = {len(run[0]): run.start() for run in runs}
        if self._last_run.get(len(marks), 0) <= start:
            return None
        runs = BACKTICKS.finditer(self._text, start + len(marks))
        end = next(run.end() for run in runs if run[0] == marks)
        return Segment("verbatim", self._text[start:end], 0)

    def _statement(self, mark: str, start: int) -> Segment:
        found = STATEMENT.match(self._text, start)
        if not found:
            return _fault(mark, "this {% is never closed", "Close its quotes, and end with %}.")
        if found[0].strip("{%-} \n") != "raw":
            return Segment("statement", found[0], 0, found[0][2:-2].strip("-"))
        if "endraw" not in self._absent and (end := END_RAW.search(self._text, found.end())):
            inside = self._text[found.end() : end.start()]
            return Segment("escape", self._text[start : end.end()], 0, inside)
        self._absent.add("endraw")
        return _fault(found[0], "this raw block is never closed", "End it with {% endraw %}.")
