"""What came of a page's cells, as the page uses it: variables, outputs and Exhibits."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from site_tools.compute.cells.carrying import UNNAMED, UNUSABLE, Receiving
from site_tools.compute.cells.code import CodeCell
from site_tools.compute.cells.lookups import Lookup
from site_tools.compute.cells.script import Script
from site_tools.compute.examples import Example, Examples
from site_tools.compute.literals import typed_data
from site_tools.compute.loading.fingerprints import fingerprint
from site_tools.compute.loading.imports import syntax_tree
from site_tools.compute.loading.scopes import names_bound
from site_tools.compute.reach import Reach
from site_tools.compute.recording.decorator import measured
from site_tools.compute.results import Naming
from site_tools.content.exhibits import Exhibit, Picture
from site_tools.core.language import say
from site_tools.core.numbers import Node
from site_tools.core.problems import Problem, ProblemError, refusal
from site_tools.core.taken import Keys, Taken, TakenDict, taking

VARIABLES = "<cells>"  # the name under which a text's expressions find them


class Output(NamedTuple):
    kind: str  # printed, or one of the keys that the Screen gives
    value: Any
    keys: Keys  # of the edits that it cannot follow
    size: str = ""  # of a frame that is cut short


@dataclass
class Variables:
    """A page's variables, as they stood after each of its cells."""

    lines: list[int]  # of the cells
    changes: list[dict[str, Any]]  # by key; one that the prose cannot use holds the reason
    names: list[str]

    def get(self, source: str, is_call: bool, line: int) -> Any:
        """Above the cell that first sets it, a variable has its last value. KeyError if none."""
        above = bisect_right(self.lines, line)
        key = Lookup(source, (), above if is_call else None).key
        for changes in (*self.changes[:above][::-1], *self.changes[::-1]):
            if key in changes:
                if isinstance(changes[key], ProblemError):
                    raise changes[key]
                return changes[key]
        raise KeyError(key)


class CellResults:
    """Makes a Script's record into live values, and adds it to the course as an Example."""

    def __init__(self, examples: Examples, script: Script) -> None:
        assert script.record and script.needs
        self._script, self._record, results = script, script.record, script.record.results
        self._received = Receiving(results, script.file, [each.line for each in script.cells])
        self.example = Example(script.page, dict, script.file, script.cells[0].line)
        self.example.taken = self._received.account(results.get("taken"))
        self._named: list[tuple[str, Node]] = []
        steps = list(zip(script.cells, results["snippets"], strict=True))
        changes = [self._values(at, step) for at, (_, step) in enumerate(steps)]
        names = sorted({*results["not_kept"], *(k for c in changes for k in c if k.isidentifier())})
        self.variables = Variables([each.line for each in script.cells], changes, names)
        self.outputs = [self._outputs(cell, step) for cell, step in steps]
        self.example.results = {VARIABLES: self.variables}
        for each in self._received.exhibits:
            if isinstance(each, Picture) and not self._record.files:
                each.code = fingerprint(script.needs.code.digest, script.needs.values.digest)
        numbered = [each for each in self._received.exhibits if each.id != UNNAMED]
        self.example.nodes, self.example.python = self._received.nodes, "".join(script.python)
        typed = typed_data(syntax_tree(self.example.python).body)
        labels = sorted({each for each in typed if isinstance(each, str)})
        reads = {
            p: known
            for p, known in script.record.files.items()
            if (examples.course.root / p).is_file()
        }
        examples.add_cells(
            self.example, Reach(reads, script.needs.unseen, labels), self._named, numbered
        )

    def _values(self, position: int, step: dict[str, Any]) -> dict[str, Any]:
        values, doubtful = TakenDict(), {}
        for lookup in self._script.wanted:
            if (plain := step["values"].get(lookup.key, self)) is self:
                continue
            if isinstance(plain, dict) and UNUSABLE in plain:
                values[lookup.key] = refusal(*plain[UNUSABLE])
                continue
            file, line = self._script.file, self._line_of(position, lookup.roots[0])
            keys = frozenset(() if lookup.key in step.get("older", ()) else step.get("keys", ()))
            taken = replace(self.example.taken, keys=keys, decided=step.get("decided", False))
            doubtful[lookup.key] = keys if taken.decided else frozenset()
            with taking(Taken(taken.keys)):
                by = say("cell {number}", number=position + 1)
                value = measured(plain, file, line, by, self._record, self._received.untagged)
            naming = Naming(file, line, taken)
            values[lookup.key] = naming.named(value, lookup.source)
            self._named += naming.nodes
        values.doubtful = doubtful
        return values

    def _line_of(self, position: int, name: str) -> int:
        """Return the line of a cell that last sets a variable."""
        statements = syntax_tree(self._script.python[position]).body
        setting = (each.lineno for each in reversed(statements) if name in names_bound(each))
        return self._script.cells[position].line + next(setting, 0)

    def _outputs(self, cell: CodeCell, step: dict[str, Any]) -> list[Output]:
        outputs = []
        for is_printed, run in groupby(step["output"], lambda each: isinstance(each, str)):
            if is_printed:
                outputs.append(Output("printed", "\n".join(run), frozenset(step.get("keys", ()))))
            else:
                outputs += map(self._output, run)
        shown = [each.value for each in outputs if each.kind in ("table", "picture")]
        for exhibit in shown:
            exhibit.file, exhibit.line = self._script.file, cell.line
            if isinstance(exhibit, Picture):
                exhibit.alt = cell.alt
        try:
            if cell.id:
                _only_one(shown).name(cell.id, cell.caption)
        except ProblemError as error:
            self._script.problems += [e.at(self._script.file, cell.line) for e in error.problems]
        if not cell.alt and any(isinstance(each, Picture) for each in shown):
            fix = 'Say what a sighted reader sees: alt="…" in a fence, `#| alt: …` in a notebook.'
            message = "this cell's figure has no alt text"
            self._script.problems.append(Problem(self._script.file, cell.line, message, fix, True))
        return outputs

    def _output(self, plain: dict[str, Any]) -> Output:
        kind, value = next(iter(plain.items()))
        if isinstance(value, dict):
            value = self._received.untagged(value)
        return Output(kind, value, frozenset(plain.get("keys", ())), plain.get("size", ""))


def _only_one(shown: list[Exhibit]) -> Exhibit:
    if len(shown) == 1:
        return shown[0]
    if shown:
        message = f"this cell shows {len(shown):,} tables or figures, and has one caption"
        raise refusal(message, "Split the cell.")
    raise refusal(
        "this cell has a caption, and shows no data frame, series or figure",
        "End it with one, draw one, or leave out the id and the caption.",
    )
