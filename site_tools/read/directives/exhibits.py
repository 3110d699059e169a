"""`show` places an Exhibit, `ref` refers to an id, and `exhibits` and `concepts` list them all."""

from typing import Any

from site_tools.content.exhibits import Exhibit
from site_tools.core.problems import ProblemError, refusal, suggestion
from site_tools.document.parts import ConceptIndex, ExhibitList, Placement, Ref
from site_tools.read.expressions.scope import Scope


def _meant(scope: Scope, wanted: Any) -> Exhibit:
    """Return the Exhibit that a page means, given the Exhibit itself or its id."""
    examples = scope.examples
    id = wanted.id if isinstance(wanted, Exhibit) else wanted
    if not isinstance(id, str):
        raise refusal("this is not a Table or a Figure", "Name one that an example returns.")
    if id not in examples.exhibits:
        has_failed = any(each.results is None for each in examples.all.values())
        if has_failed or examples.unloaded or scope.reading.has_failed_cells:
            raise ProblemError  # the example that failed may be the one that makes it
        raise refusal(f"no Table or Figure has the id '{id}'", suggestion(id, examples.exhibits))
    return examples.exhibits[id]


def show(scope: Scope, exhibit: Any) -> Placement:
    if scope.page is None:
        raise refusal("a caption cannot show an Exhibit", "Show it in the page.")
    return Placement(_meant(scope, exhibit).id)


def ref(scope: Scope, exhibit: Any) -> Ref:
    if isinstance(exhibit, str) and exhibit not in scope.examples.exhibits:
        return Ref(exhibit)
    meant = _meant(scope, exhibit)
    return Ref(meant.id, meant.kind)


def exhibits(scope: Scope) -> ExhibitList:
    if scope.page is None:
        raise refusal("a caption cannot list the Exhibits", "List them in a page.")
    return ExhibitList()


def concepts(scope: Scope) -> ConceptIndex:
    if scope.page is None:
        raise refusal("a caption cannot list the concepts", "List them in a page.")
    return ConceptIndex()
