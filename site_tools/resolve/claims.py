"""A claim that is false stops the build, with its sentence and the values that decide it."""

from collections.abc import Iterable, Iterator, Mapping

from site_tools.content.formats import Format
from site_tools.content.notation import SIGNS
from site_tools.core.numbers import Node
from site_tools.core.problems import Problem, shortened
from site_tools.document.parts import Claim
from site_tools.document.site import Document, Site
from site_tools.document.text import text_of
from site_tools.resolve.numbering import Numbering
from site_tools.resolve.sentences import paragraphs

MOST_VALUES = 6


def check_claims(
    site: Site, documents: Iterable[Document], numbering: Numbering
) -> Iterator[Problem]:
    names, labels = site.examples.names, numbering.labels
    for document in documents:
        false = [each for each in document.all(Claim) if not each.condition.value]
        sentences = _sentences(document, labels) if false else {}
        for claim in false:
            said = sentences.get(_identity(claim)) or [text_of(claim.children, labels)]
            values = list(dict.fromkeys(_reasons(claim.condition, names)))
            now = "".join(f"\nnow: {each}" for each in values[:MOST_VALUES])
            yield claim.problem(
                f'this claim is false: "{shortened(" ".join(said), 400)}"{now}',
                "Rewrite the sentence and its condition to fit the data, or correct the data.",
            )


def _identity(claim: Claim) -> tuple[int, int]:
    """One that spans list items is a Claim in each."""
    return claim.line, id(claim.condition)


def _sentences(document: Document, labels: Mapping[str, str]) -> dict[tuple[int, int], list[str]]:
    """Return the sentences that each claim touches."""
    found: dict[tuple[int, int], list[str]] = {}
    for paragraph in paragraphs(document.children):
        paragraph.run_on = []  # a formula below is no part of what is claimed
        touched = {
            (_identity(each), paragraph.sentence(at)): None
            for at, word in enumerate(paragraph.words)
            for each in word.within
            if isinstance(each, Claim)
        }
        for identity, sentence in touched:
            words = (paragraph.words[at].content for at in sentence)
            found.setdefault(identity, []).append(text_of(words, labels))
    return found


def _reasons(condition: Node, names: Mapping[int, str]) -> Iterator[str]:
    """Describe the comparisons that give a condition its value."""
    pending = [condition]
    while pending:
        node = pending.pop()
        if node.operation in SIGNS:
            left, right = (_described(operand, names) for operand in node.operands)
            verdict = "holds" if node.value else "does not hold"
            yield f"{left} {SIGNS[node.operation]} {right} {verdict}"
        elif node.operation in ("and", "or"):
            pending += [each for each in reversed(node.operands) if each.value == node.value]
        elif node.operation in ("not", "holds"):
            pending += node.operands
        elif id(node) in names:
            yield _described(node, names)


def _described(node: Node, names: Mapping[int, str]) -> str:
    text = Format().text(node.value)
    if id(node) in names:
        return f"{names[id(node)]} ({text})"
    parts = list(dict.fromkeys(names[id(each)] for each in node.operands if id(each) in names))
    return f"{text} (from {', '.join(parts[:3])}{', …' * (len(parts) > 3)})" if parts else text
