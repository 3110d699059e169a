"""What has changed since an edition."""

from site_tools.compute.course import Course
from site_tools.core.problems import ProblemError, refusal, suggestion
from site_tools.resolve.passes import resolve
from site_tools.workflows.computing import ReadPages, reader_of


def differences(course: Course, read_pages: ReadPages, name: str | None) -> list[str]:
    """Return a report's lines. False claims do not stop it: that is when it is needed most."""
    site = (reader := reader_of(course)).site
    known = {each.name: each for each in site.editions}
    in_cells = [problem for each in site.exhibits.values() for problem in each.problems]
    problems = sorted({*site.examples.problems, *site.damage, *site.works.problems, *in_cells})
    if not all(problem.warning for problem in problems):
        raise ProblemError(*problems)
    if not known:
        return ["There is no edition yet. Make the first with: workings edition NAME"]
    if name is not None and name not in known:
        raise refusal(f"there is no edition '{name}'", suggestion(name, known))
    edition = known[name or [*known][-1]]
    read_pages(reader)
    if failures := [each for each in site.failures() if not each.warning]:
        raise ProblemError(*failures)
    facts = resolve(site, checks=False)
    current = {id: site.exhibits[id] for id in facts.numbering.homes}
    lines, counts = [], dict.fromkeys(("changed", "added", "removed", "unchanged"), 0)
    for id in {**current, **edition.exhibits}:
        frozen, shown = edition.exhibits.get(id), current.get(id)
        found = list(facts.snapshots.changes(frozen, shown)) if frozen and shown else []
        state = "changed" if found else "unchanged" if frozen and shown else "added"
        state = state if shown else "removed"
        counts[state] += 1
        if state != "unchanged":
            hidden = " (no page shows it)" if state == "removed" and id in site.exhibits else ""
            lines += [f"{id}: {state}{hidden}", *(f"  {each}" for each in found)]
    if not lines:
        return [f"Nothing has changed since edition {edition.name}."]
    summary = ", ".join(f"{count} {state}" for state, count in counts.items() if count)
    return [*lines, f"Since edition {edition.name}: {summary}."]
