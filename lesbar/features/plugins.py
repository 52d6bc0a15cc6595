"""Users' own features: functions of a spaCy `Doc`."""

import ast
import inspect
import re
import runpy
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from lesbar.errors import LesbarError
from lesbar.resources.home import digest
from lesbar.tables.recipe import Column

ENTRY_POINTS = "lesbar.features"
PROVIDER = "plugin"

F = TypeVar("F", bound=Callable[[Any], Any])


@dataclass(frozen=True)
class Plugin:
    column: Column
    function: Callable[[Any], Any]


_declared: dict[str, Plugin] = {}


def feature(name: str, *, definition: str = "", version: int | None = None, log: bool = False) -> Callable[[F], F]:
    """Declare a function of a spaCy `Doc` as the column `name`. It returns a number, or None for undefined.

    `definition` defaults to the docstring. A model stops when it meets another `version`, which by default is a digest
    of the function's code. With `log`, models take log(1 + x).
    """
    from lesbar.features.catalog import builtin

    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9_]+\.[a-z0-9_.]+", name):
        raise LesbarError(
            'A feature needs a name of the form family.name, in a-z, 0-9 and _: @lesbar.feature("my.name")'
        )
    if name in builtin() or name.startswith("embedding."):
        raise LesbarError(f"The name '{name}' belongs to a built-in feature. Choose another.")

    def declare(function: F) -> F:
        described = definition or " ".join((function.__doc__ or "A plug-in feature.").split())
        column = Column(name, name.partition(".")[0], described, str(version or _code_version(function)), log, PROVIDER)
        _declared[name] = Plugin(column, function)
        return function

    return declare


def _code_version(function: Callable[[Any], Any]) -> str:
    try:
        return digest(ast.unparse(ast.parse(textwrap.dedent(inspect.getsource(function)))))[:8]
    except (OSError, TypeError, SyntaxError):  # typed at a prompt, or a lambda inside a larger expression
        return "1"


def load_file(path: str | Path) -> list[Plugin]:
    """Run a Python file, and return the features that it declares."""
    if not Path(path).is_file():
        raise LesbarError(f"There is no plug-in file {path}.")
    before = dict(_declared)
    try:
        runpy.run_path(str(Path(path).resolve()))
    except Exception as error:
        raise LesbarError(f"The plug-in {path} failed to load: {type(error).__name__}: {error}") from error
    found = [plugin for name, plugin in _declared.items() if plugin is not before.get(name)]
    if not found:
        raise LesbarError(f'The plug-in {path} declares no feature. Mark a function with @lesbar.feature("my.name").')
    return found


def available() -> dict[str, Plugin]:
    """Those declared in this process, and those of installed packages."""
    _load_entry_points()
    return dict(sorted(_declared.items()))


@cache
def _load_entry_points() -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        try:
            entry.load()
        except Exception as error:
            raise LesbarError(f"The installed plug-in '{entry.name}' failed to load: {error}") from error
