"""What the models know of a column from its name."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from lesbar.tables.recipe import Column

EMBEDDING = "embedding."  # then the encoder, and after the last underscore the dimension
LENGTHS = ("character.letters", "token.words")


def describe(names: Iterable[str], declared: Sequence[Column] = ()) -> tuple[Column, ...]:
    """Each name's declaration: the given one, else the built-in one, else a bare one."""
    from lesbar.features.catalog import builtin

    known = {name: feature.column for name, feature in builtin().items()} | {c.name: c for c in declared}
    return tuple(known.get(name) or _undeclared(name) for name in names)


def _undeclared(name: str) -> Column:
    family = name.rpartition("_")[0].replace(".", "_") if name.startswith(EMBEDDING) else ""
    return Column(name, family or "other", version="")


def sebis_columns(columns: Sequence[Column]) -> NDArray[np.intp]:
    """The set `sebis` without the families that the paper's final model left out; failing these, all columns."""
    from lesbar.features.catalog import builtin

    wanted = {name for name, feature in builtin().items() if "sebis" in feature.sets}
    found = np.flatnonzero([c.name in wanted and c.family not in ("wordnet", "scrabble") for c in columns])
    return found if len(found) else np.arange(len(columns))
