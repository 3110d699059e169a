"""What a download needs from the course's modules: the definitions that they name."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from site_tools.compute.loading.imports import names_in, statements, syntax_tree
from site_tools.compute.loading.modules import PACKAGE, CourseModules
from site_tools.compute.loading.scopes import (
    LOOKS_UP_NAMES,
    Dotted,
    bindings,
    strings_in,
    uses,
)
from site_tools.write.cells.hidden import needed_before
from site_tools.write.cells.pruning import Pruner

_pruner = lru_cache(maxsize=256)(Pruner)


def excerpts(modules: CourseModules, script: str) -> dict[str, str]:
    """Return by file the parts of the course's modules that a script names, directly or not."""
    return _ExcerptSearch(modules, script).files()


class _ExcerptSearch:
    def __init__(self, modules: CourseModules, script: str) -> None:
        self._modules = modules
        self._wanted: defaultdict[str, set[Dotted]] = defaultdict(set)  # by module
        self._opened: set[str] = set()  # modules that are searched by `getattr` or the like
        self._strings: set[Dotted] = set()
        tree, free = syntax_tree(script), needed_before(script, set())
        self._follow("", "", tree.body, uses(tree, "").own, free)

    def files(self) -> dict[str, str]:
        texts: dict[str, str] = {}
        before: dict[str, set[Dotted]] = {}
        while changed := [name for name, each in self._wanted.items() if before.get(name) != each]:
            before = {name: set(each) for name, each in self._wanted.items()}
            for module in self._modules.paths.keys() & changed:
                text, package = self._modules.source(module)
                # One file may be imported both with and without its package's name.
                paths = self._modules.paths
                same = (before[name] for name in before if paths.get(name) == paths[module])
                wanted = set[Dotted]().union(*same)
                pruner, names = _pruner(text, package), {each[0] for each in wanted}
                kept = pruner.kept(names)
                texts[self._file(module)] = pruner.text(kept)
                self._follow(module, package, kept, wanted, names)
            for module in self._opened:
                self._wanted[module] |= self._strings
        return dict(sorted(texts.items()))

    def _file(self, module: str) -> str:
        """Return where a download must put a module in order to import it."""
        ending = "/__init__.py" if self._modules.paths[module].endswith("__init__.py") else ".py"
        by_name, file = module.replace(".", "/") + ending, self._modules.file(module)
        return file if file == f"{PACKAGE}/{by_name}" else by_name

    def _follow(
        self,
        module: str,
        package: str,
        nodes: list[ast.stmt],
        wanted: Iterable[Dotted],
        starred: set[str],
    ) -> None:
        """Want all that some statements use. An `import *` among them may supply `starred`."""
        for node in nodes:
            used = uses(node, package)
            self._strings |= {(text,) for text in strings_in(node) if text.isidentifier()}
            if module:
                self._wanted[module] |= used.own
                if any(name[0] in LOOKS_UP_NAMES for name in used.own):
                    self._opened.add(module)
            for name in used.imported:
                self._want(name)
            for each in (node, *statements(node)):
                for loaded in names_in(each, package):
                    self._want(tuple(loaded.split(".")), opens=False)
                for alias, target in bindings(each, package):
                    for name in wanted:
                        if alias == "*" and name[0] in starred:
                            self._want((*target, *name))
                        elif alias == name[0]:
                            self._want((*target, *name[1:]))

    def _want(self, name: Dotted, opens: bool = True) -> None:
        """Want a dotted name that starts from a top-level package."""
        module = ""
        for at, part in enumerate(name):
            if not self._modules.holds(inner := f"{module}.{part}".lstrip(".")):
                if module and part != "*":
                    self._wanted[module].add(name[at:])
                return
            module = inner
            self._wanted.setdefault(module, set())
        if opens:
            self._opened.add(module)
