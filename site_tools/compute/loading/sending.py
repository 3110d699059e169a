"""Carry the values of module-level names to a worker, so that it sees what the page sees."""

import hashlib
import inspect
import io
import marshal
import pickle
import sys
from collections.abc import Callable, Mapping
from functools import cache, reduce
from importlib import import_module
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple

from site_tools.compute.loading.describing import (
    Describer,
    class_state,
    function_state,
    is_filled_cache,
)
from site_tools.compute.loading.modules import CourseModules
from site_tools.core.numbers import Node
from site_tools.core.problems import ProblemError, refusal

Slot = tuple[str, str]  # a module, and a name in it


class Parcel(NamedTuple):
    pickled: bytes
    unsent: dict[Slot, str]  # the worker must make these itself, and they must fit this description
    modules: frozenset[str]

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.pickled).hexdigest()


def cannot_send(slot: Slot, kind: str) -> ProblemError:
    return refusal(
        f"{'.'.join(slot)} holds a {kind} that other code may have changed, and it cannot be "
        "sent to the process that runs a drawing, a recorded function or a cell",
        "Make it inside the function that uses it, or keep plain data there, such as a list.",
    )


def packed(
    modules: CourseModules,
    found: Mapping[Slot, tuple[str, Describer]],
    arguments: object,
    given: Describer,
) -> Parcel:
    """Return the values and the arguments as one pickle, in which shared objects stay shared."""

    def pickled(slots: list[Slot]) -> bytes | None:
        values = {slot: vars(sys.modules[slot[0]])[slot[1]] for slot in slots}
        describers = (given, *(found[slot][1] for slot in slots))
        states = {
            id(each): (each, class_state(each) if isinstance(each, type) else function_state(each))
            for describer in describers
            for each in describer.definitions
        }
        file = io.BytesIO()
        try:
            _Pickler(file, modules).dump((values, list(states.values()), arguments))
        except Exception:  # whatever an object raises when asked for its contents
            return None
        return file.getvalue()

    slots = list(found)
    if (data := pickled(slots)) is None:
        slots = [slot for slot in found if pickled([slot])]
        if (data := pickled(slots)) is None:
            raise refusal(
                "this data cannot be sent to the process that uses it",
                "Pass numbers, text, lists, dicts, arrays and data frames only.",
            )
    unsent = {slot: found[slot][0] for slot in found.keys() - slots}
    return Parcel(data, unsent, frozenset(module for module, _ in found))


def unpack(modules: CourseModules, parcel: Parcel) -> Any:
    """In a worker, give the course's modules their values, and return the arguments."""
    for name in sorted(parcel.modules):
        modules.load(name)
    values, states, arguments = pickle.loads(parcel.pickled)
    for (module, name), value in values.items():
        setattr(sys.modules[module], name, value)
    for definition, state in states:
        if isinstance(definition, type):
            for name, value in state.items():
                setattr(definition, name, value)
        else:
            _restore(definition, *state)
    for (module, name), description in sorted(parcel.unsent.items()):
        describer, value = Describer(modules), getattr(sys.modules[module], name, None)
        if describer(value) != description:
            raise cannot_send((module, name), "value")
    return arguments


def _restore(
    function: FunctionType, defaults: Any, named: Any, cells: dict[str, Any], attributes: Any
) -> None:
    function.__defaults__, function.__kwdefaults__ = defaults, named
    vars(function).update(attributes)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        if name in cells:
            cell.cell_contents = cells[name]


class _Pickler(pickle.Pickler):
    """Also takes modules, Numbers, and the course's lambdas and inner functions."""

    def __init__(self, file: io.BytesIO, modules: CourseModules) -> None:
        super().__init__(file)
        self._modules = modules

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return import_module, (value.__name__,)
        if isinstance(value, Node):
            return type(value), (value.value, value.input, value.operation, value.operands)
        if isinstance(value, CellType):
            return _empty_cell, ()  # filled with the rest of its function's state
        if not isinstance(value, type) and is_filled_cache(value):
            return _returning, (value(),)
        if isinstance(value, FunctionType) and value.__code__.co_filename in self._modules.texts:
            place = (value.__module__, value.__qualname__)
            if (named := _named(*place)) is value:
                return NotImplemented
            if named and inspect.unwrap(named) is value:
                return _unwrapped, place
            code = marshal.dumps(value.__code__, 2)  # later versions depend on reference counts
            return _function, (value.__globals__["__name__"], code, value.__closure__)
        return NotImplemented


def _named(module: str, name: str) -> Any:
    return reduce(lambda a, b: getattr(a, b, None), name.split("."), sys.modules.get(module))


def _unwrapped(module: str, name: str) -> Any:
    import_module(module)
    return inspect.unwrap(_named(module, name))


def _empty_cell() -> CellType:
    return CellType()


def _returning(value: Any) -> Callable[[], Any]:
    return cache(lambda: value)


def _function(module: str, code: bytes, closure: tuple[CellType, ...] | None) -> FunctionType:
    return FunctionType(marshal.loads(code), vars(import_module(module)), closure=closure)
