"""A preview outlives its builds, so it may hold a library that has since been upgraded."""

import sys
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES

from site_tools.compute.loading.installed import versions
from site_tools.compute.loading.libraries import packages_by_library
from site_tools.core.problems import Problem


@cache
def _at_start() -> tuple[dict[str, str], frozenset[str]]:
    """Return the versions that are in use, and the modules that were loaded before any course."""
    return versions(), frozenset(sys.modules)


def forget_upgraded(installed: dict[str, str]) -> list[Problem]:
    """Have upgraded libraries imported afresh, and return a Problem for each that cannot be."""
    in_use, fixed = _at_start()
    upgraded = {name for name, each in installed.items() if in_use.setdefault(name, each) != each}
    problems = []
    for package in sorted(upgraded):
        by_library = packages_by_library(frozenset(installed.items()))
        loaded = [n for n in sys.modules if package in by_library.get(n.partition(".")[0], ())]
        files = (str(getattr(sys.modules[name], "__file__", "")) for name in loaded)
        if fixed.intersection(loaded) or any(f.endswith(tuple(EXTENSION_SUFFIXES)) for f in files):
            message = (
                f"{package} is now {installed[package]}, and the preview holds {in_use[package]}"
            )
            problems.append(Problem("mkdocs.yml", 1, message, "Start the preview again."))
            continue
        for name in loaded:
            del sys.modules[name]
        in_use[package] = installed[package]
    return problems
