"""A cache key for a plug-in: its code, and all code and values that it refers to."""

import dis
import importlib
import io
import pickle
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from lesbar.features.plugins import Plugin
from lesbar.resources.home import digest


def fingerprint(plugin: Plugin) -> str | None:
    """None if the function refers to something that cannot be identified, so that its values are never cached."""
    stream = io.BytesIO()
    try:
        _Describer(stream).dump(plugin.function)
    except Exception:  # whatever an unpicklable object raises
        return None
    return digest(plugin.column.version, stream.getvalue())


class _Describer(pickle.Pickler):
    """Writes code by its content where pickle would write its name. What it writes is hashed, and never loaded."""

    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self.fast = True  # equal values give equal bytes, whether or not they are one object
        self._seen: set[int] = set()

    def persistent_id(self, value: Any) -> Any:
        if isinstance(value, set | frozenset):
            return sorted(value, key=repr)
        if isinstance(value, CodeType):
            return [value.co_code, value.co_consts, value.co_names]
        if hasattr(type(value), "cache_clear"):
            return [value.__wrapped__]
        if not isinstance(value, FunctionType | ModuleType | type):
            return None
        if id(value) in self._seen:
            return [value.__name__]
        self._seen.add(id(value))
        module = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
        if module and (installed := _installed_version(module)):
            return [module.__name__, value.__name__, installed]
        if isinstance(value, FunctionType):
            closure = [cell.cell_contents for cell in value.__closure__ or ()]
            return [value.__code__, value.__defaults__, value.__kwdefaults__, closure, _referred_to(value)]
        members = {name: member for name, member in vars(value).items() if name[:2] != "__" or callable(member)}
        return [members, getattr(value, "__bases__", ())]


def _installed_version(module: ModuleType) -> str:
    """Installed code changes only together with its files. Empty for the user's own code."""
    package = module.__name__.partition(".")[0]
    if package == "lesbar" or package in sys.stdlib_module_names:
        return sys.version
    file = Path(getattr(module, "__file__", None) or "")
    return str(file.stat().st_mtime_ns) if {"site-packages", "dist-packages"} & {*file.parts} else ""


def _referred_to(function: FunctionType) -> list[Any]:
    """Its globals, and the modules that it imports as it runs."""
    scope, steps = function.__globals__, list(_instructions(function.__code__))
    names = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    imported = [importlib.import_module(step.argval) for step in steps if step.opname == "IMPORT_NAME"]
    return [*(scope[name] for name in sorted(names & scope.keys())), *imported]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
