"""`workings sheets`: every student's sheet and key, and one table of the answers."""

from collections.abc import Iterator, Sequence
from functools import partial

from markupsafe import Markup

from site_tools.compute.course import Course
from site_tools.compute.examples import Examples
from site_tools.compute.font import font_files
from site_tools.compute.sheets import Sheet, sheets_of, variants
from site_tools.core.problems import Problem, ProblemError, refusal, suggestion
from site_tools.document.parts import Value
from site_tools.read.bibliography.library import bibliography
from site_tools.workflows.computing import Progress, compute
from site_tools.workflows.sheets.sheet_files import AnswerRow, SheetFiles, class_file, student_file
from site_tools.workflows.sheets.sheet_pages import (
    Convert,
    SheetPage,
    for_student,
    naming_variant,
    read_sheet,
    sheet_page,
)
from site_tools.write.assets import ASSETS
from site_tools.write.html.sheets import data_url
from site_tools.write.spreadsheet import SpreadsheetWriter
from site_tools.write.templates import render

SHARED_STYLES = ("pages.css", "print.css")


class Homework:
    """The chosen sheets, drawn and worked out. Making one raises the Problems of all of them."""

    def __init__(
        self,
        course: Course,
        convert: Convert,
        names: Sequence[str],
        count: int,
        seed: int,
        progress: Progress = lambda step: None,
    ) -> None:
        self._course, self._count, self._seed = course, count, seed
        self._convert, self._progress = convert, progress
        self.sheets: dict[str, list[SheetPage]] = {}
        self.keys: dict[str, list[SheetPage]] = {}
        progress("Running the examples")
        examples, _ = compute(course)
        self._works = bibliography(course, examples.store)
        problems: list[Problem] = []
        for each in _chosen(examples, names):
            try:
                self._add(examples, each)
            except ProblemError as error:
                problems += error.problems or examples.problems
        if problems:
            raise ProblemError(*sorted(set(problems)))

    def _add(self, examples: Examples, sheet: Sheet) -> None:
        # All are drawn first, so that a count that cannot be met is refused at once.
        self._progress(f"Drawing the variants of {sheet.name}")
        for variant in list(variants(examples, sheet, self._count, self._seed)):
            self._progress(f"Writing {sheet.name}, {variant.student} of {self._count}")
            with naming_variant(variant, self._seed):
                key = read_sheet(sheet, variant, self._convert, self._works)
                copies = ((self.keys, key, True), (self.sheets, for_student(key), False))
                for pages, facts, is_key in copies:
                    pages.setdefault(sheet.name, []).append(sheet_page(facts, variant, is_key))

    def files(self) -> SheetFiles:
        document = partial(self._document, self._styles())
        files: SheetFiles = {}
        for is_key, by_name in ((False, self.sheets), (True, self.keys)):
            for name, pages in by_name.items():
                files[class_file(name, is_key)] = partial(document, pages)
                for page in pages:
                    file = student_file(name, is_key, page.variant.student, self._count)
                    files[file] = partial(document, [page])
        return files

    def _styles(self) -> Markup:
        styles = "".join((ASSETS / name).read_text(encoding="utf-8") for name in SHARED_STYLES)
        pages = (page for each in (*self.sheets.values(), *self.keys.values()) for page in each)
        characters = {character for page in pages for character in page.characters}
        glyphs = font_files(characters)["maths.woff2"] if characters else b""
        return Markup(styles.replace("maths.woff2", data_url("font/woff2", glyphs)))

    def _document(self, styles: Markup, pages: Sequence[SheetPage]) -> bytes:
        values = {"course": self._course, "seed": self._seed, "styles": styles, "pages": pages}
        return render("sheet.html", **values).encode()

    def rows(self) -> Iterator[AnswerRow]:
        for name, keys in self.keys.items():
            for key in keys:
                student, code = str(key.variant.student), key.variant.code
                for exercise, blank in key.blanks:
                    answer = SpreadsheetWriter().value(Value(blank.value))
                    yield AnswerRow(student, name, code, str(exercise or ""), blank.label, answer)


def _chosen(examples: Examples, names: Sequence[str]) -> list[Sheet]:
    if examples.unloaded:  # the module that failed may hold a sheet
        raise ProblemError(*sorted(set(examples.problems)))
    known = sheets_of(examples)
    if not known:
        raise refusal(
            "this course has no sheets",
            'Mark a function in figures/ with @sheet("sheets/name.md"), as the manual shows.',
        )
    for name in names:
        if name not in known:
            raise refusal(f"there is no sheet '{name}'", suggestion(name, known))
    return [known[name] for name in known if name in names or not names]
