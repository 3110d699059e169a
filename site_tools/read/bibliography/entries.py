"""A BibTeX file cut into entries, so that one that nobody cites costs nothing and cannot fail."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

START = re.compile(r"(?:^|(?<=[})]))[ \t,]*@[ \t]*(\w+)\s*([{(])\s*([^,\s{}]*)", re.M)
COMMENT = re.compile(r"^[ \t]*%.*", re.M)
TOKEN = re.compile(r"""\\.|[{}")%\n]|[^\\{}")%\n]+""", re.S)
DOTLESS = re.compile(r"""(?:(?<=\\['"`^~=])|(?<=\\['"`^~=]\{))\\i\b *""")  # under an accent
WORDY_YEAR = re.compile(r"""\byear\s*=\s*[{"](?!\s*\d+\s*[}"])([\w .-]+)[}"]""", re.I)  # "in press"
PARENTS = re.compile(r"""\b(?:crossref|xdata)\s*=\s*[{"]([^{}"]*)""", re.I)


class Entry(NamedTuple):
    kind: str
    key: str
    line: int
    closer: str
    rest: str  # after the key, up to the next entry

    def bibtex(self, more: str = "") -> str:
        """Return it without comments, and with `more` fields."""
        if (body := self._body()) is None:
            return f"@{self.kind}{{{self.id},\n"  # which no parser takes
        more += "".join(f", pubstate = {{{each}}}" for each in WORDY_YEAR.findall(body))
        return f"@{self.kind}{{{self.id}{DOTLESS.sub(r'i', body).rstrip().rstrip(',')}{more}}}\n"

    @property
    def id(self) -> str:
        """The key in characters that pandoc takes."""
        return re.sub(r"[^\w.:/+-]", lambda found: f"*{ord(found[0])}*", self.key)

    def _body(self) -> str | None:
        kept: list[str] = []
        depth, is_quoted, is_comment = 0, False, False
        for token in TOKEN.findall(self.rest):
            is_value = depth > 0 or is_quoted
            if is_comment := token != "\n" and (is_comment or (token == "%" and not is_value)):
                continue
            if token == self.closer and not is_value:
                return "".join(kept)
            depth += (token == "{") - (token == "}")
            is_quoted ^= token == '"' and not depth
            kept.append(r"\%" if token == "%" else token)  # or LaTeX would drop what follows
        return None


class Entries:
    def __init__(self, text: str) -> None:
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ")  # as pasted from a web page
        text = COMMENT.sub("", re.sub(r"\r\n?", "\n", text))
        self.strings: list[Entry] = []
        self.by_key: dict[str, list[Entry]] = {}
        starts, line, counted = list(START.finditer(text)), 1, 0
        ends = [*(each.start() for each in starts[1:]), len(text)]
        for start, end in zip(starts, ends, strict=False):
            line, counted = line + text.count("\n", counted, start.start()), start.start()
            kind, closer = start[1].lower(), "}" if start[2] == "{" else ")"
            if kind == "string":
                self.strings.append(Entry(kind, "", line, closer, text[start.end(2) : end]))
            elif kind not in ("comment", "preamble"):
                entry = Entry(kind, start[3], line, closer, text[start.end() : end])
                self.by_key.setdefault(entry.key, []).append(entry)

    def with_parents(self, keys: Iterable[str]) -> list[Entry]:
        """Return these keys' entries, and those from which they inherit fields."""
        found = list(keys)
        for key in found:
            found += (e.key for e in self.parents(self.by_key[key][0]) if e.key not in found)
        return [entry for key in found for entry in self.by_key[key]]

    def parents(self, entry: Entry) -> list[Entry]:
        named = ",".join(PARENTS.findall(entry.rest)).split(",")
        return [self.by_key[e][0] for e in map(str.strip, named) if e and e in self.by_key]
