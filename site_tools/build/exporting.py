"""Write Exhibits as files, without rendering a page."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from site_tools.build.pipeline import Build, compute
from site_tools.compute.course import FIGURE_FORMATS, Course
from site_tools.compute.drawing.drawings import Drawings, Look
from site_tools.content.exhibits import Figure
from site_tools.core.files import advice, relative, write_whole
from site_tools.core.problems import Problem, ProblemError, refusal, suggestion
from site_tools.pages.presented import Presented, presented
from site_tools.pages.site import Site
from site_tools.publish.exports import editions
from site_tools.publish.exports.citations import citable_edition
from site_tools.publish.exports.downloads import WITH_CAPTION, download, formats
from site_tools.publish.prose.references import check_citation

Outline = Callable[[], Iterable[tuple[str, str, Path]]]  # each page's name, address and file


def find_homes(site: Site, outline: Outline) -> None:
    """Learn which page shows each Exhibit. Problems in pages are for a build to report."""
    build, earlier = Build(site.course, site=site), list(site.problems)
    for page in outline():
        build.read(*page)
    build.expand()
    site.problems = earlier


def export(
    course: Course,
    outline: Outline,
    ids: Sequence[str],
    wanted: Sequence[str],
    look: Look,
    out: Path,
) -> tuple[list[Path], list[Problem]]:
    """Write every file that is sound, and return those with the Problems of the others."""
    site = compute(course)
    chosen = _chosen(site, ids, wanted)
    pictures = [name for name in FIGURE_FORMATS if name in (wanted or course.figure_formats)]
    site.drawings = Drawings(site.examples, tuple(pictures), look)
    for shown in chosen:
        site.drawings.start(shown.exhibit)
    # With ids, a broken example matters only if it claims one of them too.
    problems = [
        problem
        for problem in site.examples.problems
        if not ids or any(f"id '{id}'" in problem.message for id in ids)
    ]
    site.shared(editions.editions)
    cited = [shown for shown, names in chosen.items() if "bib" in names]
    drafts = (shown for shown in cited if not citable_edition(site, shown))
    drawn = (s.exhibit for s, names in chosen.items() if "json" in names)
    undecided = (each for each in drawn if isinstance(each, Figure) and not each.public)
    # Only the citation of a draft names a page, and only pages say which data is published.
    find_homes(site, outline if (course.url and any(drafts)) or any(undecided) else list)
    written = []
    for shown, names in chosen.items():
        for name in names:
            path = out / f"{shown.exhibit.id}.{name}"
            try:
                if faults := list(_faults(site, shown, name)):
                    raise ProblemError(*faults)
                _write(site, path, download(site, shown, name))
                written.append(path)
            except ProblemError as error:
                problems += error.problems
        if isinstance(shown.exhibit, Figure):
            problems += site.drawings.warnings(shown.exhibit)
    return written, sorted(set(problems))


def _chosen(site: Site, ids: Sequence[str], wanted: Sequence[str]) -> dict[Presented, list[str]]:
    """Return the formats to write for each Exhibit, or refuse before anything is written."""
    known = site.shared(presented)
    if unknown := [id for id in ids if id not in known]:
        faults = (
            Problem("", 0, f"no Table or Figure has the id '{id}'", suggestion(id, known))
            for id in unknown
        )
        raise ProblemError(*site.examples.problems, *faults)
    chosen = {}
    for shown in map(known.__getitem__, ids or known):
        exhibit = shown.exhibit
        possible = formats(exhibit, FIGURE_FORMATS if wanted else site.course.figure_formats)
        if names := [name for name in possible if not wanted or name in wanted]:
            chosen[shown] = names
        elif ids:
            raise refusal(
                f"'{exhibit.id}' is a {exhibit.kind}, so it has no {' or '.join(wanted)} file",
                f"Use one of: {', '.join(possible)}.",
            )
    if not chosen and not site.examples.problems:
        raise refusal(
            "the course has no Table or Figure to export" + " in that format" * bool(known),
            "Leave out --format." if known else "Return one from an example in figures/.",
        )
    return chosen


def _faults(site: Site, shown: Presented, format: str) -> Iterator[Problem]:
    """Yield what is wrong with the parts of an Exhibit that one format carries."""
    if format in WITH_CAPTION:
        yield from shown.caption.problems
        yield from site.problems  # a damaged edition may be the one to cite
    if format == "json" and shown.alt:
        yield from shown.alt.problems
    yield from shown.problems
    for row in ([heading for heading, _ in shown.groups], shown.header, *shown.rows):
        yield from (problem for cell in row for problem in getattr(cell, "problems", ()))
    for citation in shown.credits if format != "csv" else ():
        try:
            check_citation(site, citation.key)
        except ProblemError as error:
            faults = error.problems or site.problems
            yield from (each.at(shown.exhibit.file, shown.exhibit.line) for each in faults)


def _write(site: Site, path: Path, data: bytes) -> None:
    if _is_source(site, Path(os.path.realpath(path))):
        message = f"{path} is part of the course, and an export would overwrite it"
        raise refusal(message, "Give --out another folder.")
    try:
        write_whole(path, data)
    except OSError as error:
        message = f"nothing could be written in {path.parent}: {error.strerror}"
        raise refusal(message, f"{advice(error)} Or give --out another folder.") from None


def _is_source(site: Site, path: Path) -> bool:
    course = site.course
    if path.is_relative_to(course.figures / editions.FOLDER):
        return True
    return path.exists() and (
        path.is_relative_to(course.figures / "data")
        or path.is_relative_to(course.figures / "recorded")
        or (path.is_relative_to(course.docs) and path.suffix in (".md", ".bib"))
        or any(relative(path, course.root) in each.reads for each in site.examples.all.values())
    )
