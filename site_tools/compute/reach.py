"""The data that an example can reach through the code that it names."""

import ast
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from site_tools.compute.literals import typed_data
from site_tools.compute.loading.fingerprints import code_of
from site_tools.compute.loading.imports import syntax_tree
from site_tools.compute.loading.libraries import libraries_among, may_read_unseen, reads_unseen
from site_tools.compute.loading.modules import CourseModules
from site_tools.compute.loading.reads import Reads, unwatched

# Module-level state, which code that the example does not name may have filled
SHARED = re.compile(
    r"\w+(:[^=\n]+)? *= *(None|\{\}|\[\]|(dict|list|set|Counter|SimpleNamespace)\(\)|defaultdict\()"
    r"|@(functools\.)?(lru_)?cache\b"
)


class Reach(NamedTuple):
    reads: Reads  # by its modules, as they were imported
    unseen: bool  # it uses a library that can read files without being seen to
    labels: list[str]  # of the lists of data that are typed in it


def reach_of(
    modules: CourseModules, function: Callable[..., Any], opened: Callable[[], Reads]
) -> Reach:
    """`opened` gives all that the course has read, which counts where the code cannot tell."""
    module, name = function.__module__, function.__qualname__
    if module not in modules.paths:
        return Reach(opened(), False, [])
    with unwatched():
        code = code_of(modules, module, name.partition(".")[0])
    texts, statements = [text for _, text in code.texts], [*code.nodes]
    reads, unseen = code.reads, reads_unseen(libraries_among(modules, code.imports), texts)
    if not name.isidentifier():  # made by other code, which may have handed it anything
        statements = _all_statements(modules)
    if not name.isidentifier() or any(map(SHARED.match, texts)):
        reads, unseen = opened(), unseen or may_read_unseen(modules, module)
    labels = {each for each in typed_data(statements) if isinstance(each, str)}
    return Reach(reads, unseen, sorted(labels))


def _all_statements(modules: CourseModules) -> list[ast.stmt]:
    return [each for text in modules.texts.values() for each in syntax_tree(text).body]
