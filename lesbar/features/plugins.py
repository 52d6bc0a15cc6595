"""Users' own features: functions of a spaCy `Doc`."""

import math
import re
import runpy
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from lesbar.errors import LesbarError
from lesbar.features import plugin_source
from lesbar.resources.home import digest
from lesbar.tables.recipe import PLUGIN, Column

ENTRY_POINTS = "lesbar.features"

F = TypeVar("F", bound=Callable[[Any], Any])
Aggregate = Literal["count", "sum", "mean", "max"]
_AGGREGATES: dict[str, Callable[[list[float]], float]] = {"count": len, "sum": math.fsum, "mean": fmean, "max": max}
_NUMBER = int | float | np.number | np.bool_


class PluginError(LesbarError):
    """A plug-in failed on one text."""


class Found(NamedTuple):
    """One of the spans that a plug-in returned."""

    tokens: list[int]  # in the `Doc`
    value: float  # NaN if it has none


@dataclass(frozen=True, eq=False)
class Plugin:
    columns: tuple[Column, ...]
    function: Callable[[Any], Any]
    aggregates: tuple[str, ...]  # per column
    key: str | None  # under which its values may be reused; None unless it states a version
    version_in_0_1: str  # as release 0.1 stored it in models

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def values(self, doc: Any) -> list[float]:
        return list(map(aggregated, self.results(doc), self.aggregates))

    def results(self, doc: Any) -> list[float | list[Found]]:
        """Per column, a number or the spans that it aggregates."""
        try:
            return list(map(_read_result, self._by_column(self.function(doc)), self.aggregates))
        except PluginError as error:
            raise PluginError(f"the plug-in '{self.names[0]}' {error}") from None
        except Exception as error:
            if not len(doc):  # such as a division by the number of tokens: undefined
                return [math.nan] * len(self.columns)
            raise PluginError(f"the plug-in '{self.names[0]}' raised {type(error).__name__}: {error}") from error

    def _by_column(self, result: Any) -> Sequence[Any]:
        if isinstance(result, Mapping):
            if set(result) != set(self.names):
                raise PluginError(f"returned the columns {sorted(result)}, but declares {self.names}")
            return [result[name] for name in self.names]
        if len(self.columns) == 1 or result is None:
            return [result] * len(self.columns)
        if not isinstance(result, tuple | list | np.ndarray) or len(result) != len(self.columns):
            raise PluginError(f"must return a dict or a tuple with its {len(self.columns)} columns")
        return list(result)


def _read_result(result: Any, aggregate: str) -> float | list[Found]:
    if result is None or isinstance(result, _NUMBER):
        return _number(result)
    if isinstance(result, str) or not isinstance(result, Iterable) or hasattr(result, "ents"):  # a bare Span or Doc
        raise PluginError(f"returned a {type(result).__name__}, not a number, None or a list of spans")
    found = list(map(_read_span, result))
    return found if aggregate == "count" else [span for span in found if not math.isnan(span.value)]


def _read_span(item: Any) -> Found:
    """A `Token`, or anything that consists of tokens, as a `Span` does. It may come in a pair with its value."""
    paired = isinstance(item, tuple) and len(item) == 2 and isinstance(item[1], _NUMBER | None)
    span, value = item if paired else (item, getattr(item, "value", None))
    tokens = list(span) if isinstance(span, Iterable) else [span]
    if not tokens or not all(hasattr(token, "i") for token in tokens):
        raise PluginError(f"returned a list with {str(item)[:40]!r}, which is no Token, Span or occurrence")
    return Found(sorted(token.i for token in tokens), _number(value))


def _number(value: Any) -> float:
    return math.nan if value is None or math.isinf(value) else float(value)


def aggregated(result: float | list[Found], how: str) -> float:
    if not isinstance(result, list):
        return result
    return _AGGREGATES[how]([span.value for span in result]) if result or how in ("count", "sum") else math.nan


_declared: dict[str, Plugin] = {}  # by the name of each column


def feature(
    name: str | Sequence[str] | Mapping[str, str],
    *,
    definition: str = "",
    version: int | str | None = None,
    log: bool = False,
    aggregate: Aggregate | Mapping[str, Aggregate] = "count",
) -> Callable[[F], F]:
    """Declare a function of a spaCy `Doc` as the column `name`.

    It returns a number, None for undefined, or a list of spans, which `aggregate` makes a number and `explain` shows.
    For several columns, `name` is a list, or maps each name to its definition, and the function returns a dict.
    `definition` defaults to the docstring. With `log`, models take log(1 + x).

    State a `version` to have values cached, and change it whenever they change: a model stops when it meets another.
    """
    from lesbar.features.catalog import builtin

    names: list[Any] = list(name) if isinstance(name, list | tuple | Mapping) else [name]
    if not names or not all(isinstance(n, str) and re.fullmatch(r"[a-z0-9_]+\.[a-z0-9_.]+", n) for n in names):
        raise LesbarError(
            'A feature needs a name of the form family.name, in a-z, 0-9 and _: @lesbar.feature("my.name")'
        )
    if taken := [n for n in names if n in builtin() or n.startswith("embedding.")]:
        raise LesbarError(f"The name '{taken[0]}' belongs to a built-in feature. Choose another.")
    aggregates = tuple(aggregate if isinstance(aggregate, str) else aggregate.get(n, "count") for n in names)
    if not set(aggregates) <= set(_AGGREGATES):
        raise LesbarError(f"A feature's aggregate must be one of {', '.join(_AGGREGATES)}, not {aggregate!r}.")

    def declare(function: F) -> F:
        shared = definition or " ".join((function.__doc__ or "A plug-in feature.").split())
        definitions = name if isinstance(name, Mapping) else dict.fromkeys(names, shared)
        code = digest(plugin_source.code_of(function), *aggregates)
        current = f"code-{code[:8]}" if version is None else str(version)
        columns = tuple(Column(n, n.partition(".")[0], definitions[n], current, log, PLUGIN) for n in names)
        # With the code, since two projects may well give the same name and version to different functions.
        key = None if version is None else digest(current, code, *names)
        plugin = Plugin(columns, function, aggregates, key, plugin_source.version_in_0_1(function))
        _declared.update(dict.fromkeys(names, plugin))
        return function

    return declare


def columns_of(plugins: Mapping[str, Plugin]) -> list[Column]:
    return [plugin.columns[plugin.names.index(name)] for name, plugin in plugins.items()]


def load_file(path: str | Path) -> dict[str, Plugin]:
    """Run a Python file, and return the plug-in of each column that it declares."""
    if not Path(path).is_file():
        raise LesbarError(f"There is no plug-in file {path}.")
    before = dict(_declared)
    try:
        runpy.run_path(str(Path(path).resolve()))
    except Exception as error:
        raise LesbarError(f"The plug-in {path} failed to load: {type(error).__name__}: {error}") from error
    found = {name: plugin for name, plugin in _declared.items() if plugin is not before.get(name)}
    if not found:
        raise LesbarError(f'The plug-in {path} declares no feature. Mark a function with @lesbar.feature("my.name").')
    return found


def available() -> dict[str, Plugin]:
    """Those declared in this process, and those of installed packages, by column."""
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
