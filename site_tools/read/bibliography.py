"""docs/references.bib, read into the few fields that a reference list needs."""

import re
from typing import Any

from site_tools.compute.course import Course
from site_tools.core import limits
from site_tools.core.files import decode, line_at, read_bytes, relative
from site_tools.core.operations import listed
from site_tools.core.problems import Problem, ProblemError, shortened
from site_tools.document.works import FILE, Bibliography, Work

ENTRY = re.compile(r"@\w+\s*[{(]\s*([^,\s]+)")
URL = re.compile(r"\\url\{([^{}]*)\}")
# A reference list sets its own type, so commands that only style their words are dropped.
STYLING = re.compile(
    r"\\(?:emph|text(?:it|bf|sc|tt|rm|sf)|math[a-z]{2,3}|mbox|it|bf|em|sc)\b\s*"
    r"|\\(?=(?:La|Bib)?TeX\b)|(?<!\\)\$"
)


def bibliography(course: Course) -> Bibliography:
    return Bibliography(lambda: _read(course))


def _read(course: Course) -> dict[str, Work]:
    path = course.docs / FILE
    if not path.is_file():
        return {}
    # Pybtex's classes are named directly: finding one by name searches every installed package.
    from pybtex.database.input.bibtex import Parser
    from pybtex.exceptions import PybtexError

    file = relative(path, course.root)
    text = decode(read_bytes(path, file, limits.DATA_FILE_BYTES))
    text = re.sub(r"(?m)^[ \t]*%.*", "", text)  # BibTeX would read an @ in a comment as an entry
    works, key = {}, ""
    try:
        for key, entry in Parser().parse_string(text).entries.items():
            works[key] = _work(key, entry)
    except (PybtexError, UnicodeError, RecursionError) as error:
        line = None if key else getattr(error, "lineno", None)
        message = f"BibTeX: {shortened(str(error))}"
        line = line or _entry_line(text, key, error)
        raise ProblemError(Problem(file, line, message, "Correct this entry.")) from None
    return works


def _entry_line(text: str, key: str, error: Exception) -> int:
    """Return the line of the last entry with this key, or else with one that the error names."""
    named = [key] if key else str(error).split()
    starts = [each.start() for each in ENTRY.finditer(text) if each[1] in named]
    return line_at(text, max(starts, default=0))


def _text(latex: str) -> str:
    from pybtex.backends.plaintext import Backend
    from pybtex.richtext import Text

    pieces = URL.split(latex)
    for at in range(0, len(pieces), 2):
        # BibTeX users write a bare % in a title, and LaTeX would take it for a comment.
        piece = re.sub(r"(?<!\\)%", r"\\%", STYLING.sub("", pieces[at]))
        pieces[at] = str(Text.from_latex(piece).render(Backend()))
    return "".join(pieces)


def _work(key: str, entry: Any) -> Work:
    def field(*names: str) -> str:
        return _text(next((entry.fields[name] for name in names if name in entry.fields), ""))

    people = entry.persons.get("author") or entry.persons.get("editor") or []
    more = len(people) > 1 and str(people[-1]) == "others"
    people = people[:-1] if more else people
    surnames = [_text(" ".join(each.prelast_names + each.last_names)) for each in people]
    given = [_text(" ".join(each.first_names + each.middle_names)) for each in people]
    authors = listed(
        [f"{first} {last}".strip() for first, last in zip(given, surnames, strict=True)]
    )
    issue = f"({field('number')})" if field("number") else ""
    volume = f" {field('volume')}{issue}" if field("volume") else ""
    rest = (field("pages"), field("publisher", "institution", "howpublished"), field("note"))
    doi, url = (entry.fields.get(name, "").replace("\\", "") for name in ("doi", "url"))
    doi = re.sub(r"^(?:https?://[\w.]*doi\.org/|doi:\s*)", "", doi)
    short = f"{surnames[0]} et al." if more or len(surnames) > 2 else listed(surnames)
    return Work(
        key,
        short or field("title") or key,
        authors + " et al." * more or field("organization") or "Anonymous",
        field("year") or field("date")[:4],
        field("title"),
        field("journal", "journaltitle", "booktitle"),
        volume + "".join(f", {each}" for each in rest if each),
        f"https://doi.org/{doi}" if doi else url if url.startswith(("https:", "http:")) else "",
    )
