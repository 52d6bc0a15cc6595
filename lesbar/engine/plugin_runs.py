"""Run a plug-in on `Doc`s."""

import os
import sys
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.features.plugins import Plugin

_running: list[str] = []
# Plug-ins that have read a file while they ran: nothing in their code tells when that file changes.
_file_readers: set[str] = set()


class PluginError(Exception):
    """Its arguments are the position of the text in its batch, and the problem."""


def run(plugin: Plugin, docs: Sequence[Any], owners: Sequence[int]) -> Values:
    _watch_files()
    _running.append(plugin.column.name)
    try:
        return np.array([_value(plugin, doc, owner) for doc, owner in zip(docs, owners, strict=True)], float)
    finally:
        _running.pop()


def _value(plugin: Plugin, doc: Any, owner: int) -> float:
    name = plugin.column.name
    try:
        value = plugin.function(doc)
    except Exception as error:
        if not len(doc):  # such as a division by the number of tokens: undefined
            return np.nan
        raise PluginError(owner, f"the plug-in '{name}' raised {type(error).__name__}: {error}") from error
    if value is not None and not isinstance(value, int | float | np.number | np.bool_):
        raise PluginError(owner, f"the plug-in '{name}' returned a {type(value).__name__}, not a number or None")
    return np.nan if value is None or np.isinf(value) else float(value)


def reads_files(plugin: Plugin) -> bool:
    return plugin.column.name in _file_readers


@cache
def _watch_files() -> None:
    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if _running and (event == "sqlite3.connect" or (event == "open" and not arguments[2] & os.O_WRONLY)):
            _file_readers.add(_running[-1])

    sys.addaudithook(watch)
