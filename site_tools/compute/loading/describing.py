"""Describe a value by its contents, in the same words on every machine and in every Python."""

import copyreg
import hashlib
import inspect
import io
import os
import pickle
import re
import sys
import threading
import types
from concurrent.futures import Executor
from contextlib import suppress
from enum import Enum
from pathlib import Path, PurePath
from typing import Any

from site_tools.compute.loading.modules import CourseModules
from site_tools.compute.loading.scopes import ANNOTATIONS
from site_tools.core.numbers import Node

# Machines and versions of Python differ in the last bits of a sum or a logarithm.
FLOAT_BITS, FLOAT_FORMAT = 42, "{:.13e}"
STATELESS = (Executor, type(threading.Lock()), type(threading.RLock()), type(os.environ))
MADE_BY_PYTHON = re.compile(r"__\w+__|_abc_impl|_is_\w*protocol|_fields|_field_defaults")
# Their objects are pickled in the same way by every version.
STEADY_MODULES = frozenset(
    {"builtins", "collections", "datetime", "decimal", "fractions", "functools", "random", "re"}
    | {"types", "site_tools"}
)


def hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()


def is_filled_cache(value: Any) -> bool:
    """Whether it is a function without parameters, under `functools.cache`, that has been run."""
    return (
        hasattr(type(value), "cache_info")
        and value.cache_info().currsize == 1
        and not inspect.signature(value).parameters
    )


def function_state(function: types.FunctionType) -> tuple[Any, ...]:
    cells = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            cells[name] = cell.cell_contents
    return function.__defaults__, function.__kwdefaults__, cells, dict(vars(function))


def class_state(kind: type) -> dict[str, Any]:
    """Return the attributes of a class, other than methods and what Python keeps there."""
    return {
        name: value
        for name, value in vars(kind).items()
        if not (MADE_BY_PYTHON.fullmatch(name) or issubclass(kind, Enum))
        and (not hasattr(value, "__get__") or getattr(value, "__name__", "") == "<lambda>")
    }


def _package(value: Any) -> str:
    return str(getattr(value, "__module__", None) or "builtins").partition(".")[0]


def _is_stateless(value: Any) -> bool:
    """Whether a handle is as good as one that is opened afresh."""
    if isinstance(value, io.IOBase):
        return value.closed or value in (sys.stdout, sys.stderr)
    if _package(type(value)) == "sqlite3" and hasattr(value, "in_transaction"):
        with suppress(Exception):
            files = [row[2] for row in value.execute("pragma database_list")]
            return all(files) and not value.in_transaction
    if _package(type(value)) == "h5py":
        return not value or value.file.mode == "r"
    return isinstance(value, STATELESS)


class Describer:
    """Describes one value, and notes what it meets on the way."""

    def __init__(self, modules: CourseModules) -> None:
        self.definitions: list[types.FunctionType | type] = []  # of the course
        self.libraries: set[str] = set()
        self.strings: set[str] = set()
        # Apart, since whether a cache is filled says nothing about what its function returns.
        self.caches: dict[str, str] = {}
        self.opaque = ""  # the type of something whose contents cannot be seen
        self.steady = True  # False if the words may depend on a library's version
        self._modules, self._root = modules, str(modules.root)
        self._known: dict[int, tuple[object, str]] = {}

    def __call__(self, value: Any) -> str:
        try:
            return self._describe(value)
        except Exception:  # whatever an object raises when asked for its contents
            with suppress(Exception):
                pickled, self.steady = pickle.dumps(value), False
                return hashlib.sha256(pickled).hexdigest()
            self.opaque = type(value).__name__
            return self.opaque

    def _describe(self, value: Any) -> str:
        kind = type(value)
        if kind is float:
            return FLOAT_FORMAT.format(value)
        if kind is str:
            self.strings.add(value)
            if self._root in value:
                value = value.replace(self._root, ".").replace(os.sep, "/")
            return ascii(value)
        if value is None or kind in (bool, int):
            return hex(value) if kind is int else repr(value)
        if id(value) not in self._known:
            self._known[id(value)] = value, "itself"
            self._known[id(value)] = value, hashed(self._contents(value))
        return self._known[id(value)][1]

    def _all(self, label: str, values: Any) -> str:
        return f"{label}({','.join(map(self, values))})"

    def _contents(self, value: Any) -> str:
        kind = type(value)
        if kind in (list, tuple):
            return self._all(kind.__name__, value)
        if kind in (dict, types.MappingProxyType):
            return self._all("keys", value) + self._all("values", value.values())
        if isinstance(value, set | frozenset):
            return f"set({sorted(map(self, value))})"
        if kind in (bytes, bytearray):
            return hashlib.sha256(value).hexdigest()
        if isinstance(value, PurePath):
            return self._path(value)
        if isinstance(value, Node):
            return self._all(kind.__name__, [value.value])
        if isinstance(value, Enum):
            return self._all(str(value.name), [kind, value.value])
        if _package(kind) == "typing" or kind in (types.GenericAlias, types.UnionType):
            return "a type hint"
        if isinstance(value, type | types.ModuleType | types.FunctionType):
            return self._definition(value)
        if hasattr(kind, "cache_info"):
            if is_filled_cache(value):
                self.caches[f"{value.__module__}.{value.__qualname__}"] = hashed(self(value()))
            return self._all("cache", [value.__wrapped__])
        if _is_stateless(value):
            return "a handle"
        if kind.__module__ not in self._modules.paths:
            self.libraries.add(_package(kind))
        return self._array(value) or self._reduced(value)

    def _path(self, path: PurePath) -> str:
        self.strings.add(str(path))
        for name, folder in ((".", Path(self._root)), ("..", Path(self._root).parent)):
            if path.is_relative_to(folder):
                return f"{name}/{path.relative_to(folder).as_posix()}"
        return path.as_posix().replace(Path.home().as_posix(), "~", 1)

    def _definition(self, value: Any) -> str:
        if isinstance(value, types.ModuleType):
            self.libraries.add(value.__name__)
            return value.__name__
        name = f"{value.__module__}.{value.__qualname__}"
        if isinstance(value, type) and value.__module__ in self._modules.paths:
            self.definitions.append(value)
            methods = (getattr(each, "__func__", each) for each in vars(value).values())
            methods = (each for each in methods if self._is_own_function(each))
            own = sorted(self(each) for each in methods if each.__name__ != ANNOTATIONS)
            return self._all(f"{name}{own}", [value.__bases__, class_state(value)])
        if self._is_own_function(value):
            self.definitions.append(value)
            code = value.__code__
            # Where it ends tells it from another lambda of the same statement.
            ends = [(line or 0, end or 0) for _, line, _, end in code.co_positions()]
            place = max(ends)[1] if code.co_name == "<lambda>" else ""
            return self._all(f"{name}{place}", function_state(value))
        if self._is_own_function(wrapped := inspect.unwrap(value)):
            return self._definition(wrapped)
        self.libraries.add(_package(value))
        return f"{_package(value)}.{value.__name__}"

    def _is_own_function(self, value: Any) -> bool:
        is_function = isinstance(value, types.FunctionType)
        return is_function and value.__code__.co_filename in self._modules.texts

    def _array(self, value: Any) -> str:
        """Describe what NumPy, pandas or polars holds, whose layout changes between versions."""
        package, name = _package(type(value)), type(value).__name__
        if package in ("pandas", "polars") and name == "DataFrame":
            columns = [each for _, each in value.items()] if package == "pandas" else list(value)
            return self._all("frame", [value.columns, getattr(value, "index", None), *columns])
        if package in ("pandas", "polars") and name.endswith(("Series", "Index")):
            labels = [getattr(value, each, None) for each in ("name", "names", "index")]
            order = getattr(value.dtype, "categories", None)
            numeric = getattr(value.dtype, "kind", "") in ("b", "i", "u", "f")
            items = value.to_numpy() if numeric else value.to_list()
            return self._all("series", [*labels, order, items])
        if package == "numpy" and name == "Generator":
            spawned = getattr(value.bit_generator.seed_seq, "n_children_spawned", 0)
            return self._all(name, [value.bit_generator.state, spawned])
        if package != "numpy" or not hasattr(value, "tolist"):
            return ""
        if name != "ndarray" or not value.shape or value.dtype.kind not in "biuf":
            return self._all(value.dtype.kind, [value.tolist()])
        wide = value.astype("<f8" if value.dtype.kind == "f" else "<i8").ravel()
        if value.dtype.kind == "f":
            wide[wide != wide] = float("nan")  # whose sign depends on the processor
            dropped = 52 - FLOAT_BITS
            wide = (wide.view("<i8") + (1 << dropped - 1)) >> dropped
        return self._all(value.dtype.kind, [value.shape, wide.tobytes()])

    def _reduced(self, value: Any) -> str:
        """Describe what pickle would send."""
        kind = type(value)
        self.steady &= kind.__module__ in self._modules.paths or _package(kind) in STEADY_MODULES
        reduce = copyreg.dispatch_table.get(kind)
        parts = reduce(value) if reduce else value.__reduce_ex__(4)
        if isinstance(parts, str):
            self.libraries.add(_package(value))
            return parts
        return self._all("object", [*parts[:3], *(list(each or ()) for each in parts[3:5])])
