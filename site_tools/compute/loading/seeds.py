"""Randomness that the author has not seeded gives the same numbers in every build.

Each module, example, drawing, recorded call and page of cells draws from a stream of its own, so
it does not matter what else ran. A generator that the author seeds is left alone from then on.
"""

import hashlib
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, wraps
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NamedTuple

from site_tools.compute.loading.installed import is_installed


class Generator(NamedTuple):
    """The names of the functions that control a module's own generator."""

    seed: str
    get_state: str = ""
    set_state: str = ""


GENERATORS = {
    "random": Generator("seed", "getstate", "setstate"),
    "numpy.random": Generator("seed", "get_state", "set_state"),
    "polars": Generator("set_random_seed"),
}


@dataclass
class Stream:
    label: str
    seeded_by_author: set[str]
    made: Counter[str] = field(default_factory=Counter)

    def number(self, purpose: str, bits: int = 32) -> int:
        digest = hashlib.shake_128(ascii((self.label, purpose)).encode()).digest(bits // 8)
        return int.from_bytes(digest)

    def fresh(self, asker: str, bits: int) -> int:
        """Counted by asker, since a library makes its own generators only when first imported."""
        self.made[asker] += 1
        return self.number(f"{asker} {self.made[asker]}", bits)

    def start(self, name: str) -> None:
        getattr(sys.modules[name], GENERATORS[name].seed)(self.number(name))


_streams: list[Stream] = []  # innermost last
_tamed: set[str] = set()


class Seeds:
    """The streams of one build, or of one job in a worker."""

    def __init__(self) -> None:
        self._by_author: set[str] = set()
        self._used: Counter[str] = Counter()

    @contextmanager
    def stream(self, label: str) -> Iterator[None]:
        _install()
        self._used[label] += 1  # a sheet runs once for each student
        stream = Stream(f"{label} {self._used[label]}", self._by_author)
        states = {}
        for name in _tamed - self._by_author:
            if getter := GENERATORS[name].get_state:
                states[name] = getattr(sys.modules[name], getter)()
            stream.start(name)
        _streams.append(stream)
        try:
            yield
        finally:
            _streams.pop()
            for name in _tamed - self._by_author:
                if name in states:
                    getattr(sys.modules[name], GENERATORS[name].set_state)(states[name])
                elif _streams:
                    _streams[-1].start(name)


def _asker() -> str:
    """Return the module that wants a seed from the system, if a stream should give it instead."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__") in ("random", __name__):
        frame = frame.f_back
    name = str(frame.f_globals.get("__name__"))
    # Python's own library makes the names of temporary files so.
    return name if _streams and name.partition(".")[0] not in sys.stdlib_module_names else ""


def _tame(name: str) -> None:
    """Notice when the author seeds a module's generator, and seed its new generators."""
    module = sys.modules[name]
    seed: Callable[..., None] = getattr(module, GENERATORS[name].seed)

    @wraps(seed)
    def noticed(*arguments: Any, **options: Any) -> None:
        if all(each is None for each in (*arguments, *options.values())) and (asker := _asker()):
            return seed(_streams[-1].fresh(asker, 32))
        if _streams and not is_installed(sys._getframe(1).f_code.co_filename):
            _streams[-1].seeded_by_author.add(name)
        return seed(*arguments, **options)

    setattr(module, GENERATORS[name].seed, noticed)
    if name == "random":
        plain = random.Random.seed

        def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
            asker = _asker() if a is None else ""
            plain(self, _streams[-1].fresh(asker, 128) if asker else a, version)

        random.Random.seed = seeded  # type: ignore[method-assign]
    elif name == "numpy.random":
        entropy = module.bit_generator.randbits  # what every generator without a seed starts from
        module.bit_generator.randbits = lambda bits: (
            _streams[-1].fresh(asker, bits) if (asker := _asker()) else entropy(bits)
        )
    _tamed.add(name)
    if _streams:
        _streams[-1].start(name)


class _OnImport(MetaPathFinder):
    """Tames a library once a course imports it, so that no other course waits for it to load."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, path) if fullname in GENERATORS else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_tame(module: ModuleType) -> None:
                execute(module)
                _tame(fullname)

            spec.loader.exec_module = execute_and_tame  # type: ignore[method-assign]
        return spec


@cache
def _install() -> None:
    sys.meta_path.insert(0, _OnImport())
    for name in GENERATORS.keys() & sys.modules.keys():
        _tame(name)
