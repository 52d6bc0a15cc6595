"""What the models make of a column's declaration, and what they assume where it has none."""

import re
from collections.abc import Sequence

import numpy as np

from lesbar.models.scaling import Floats
from lesbar.tables.recipe import Column

LENGTHS = ("character.letters", "token.words")
DIMENSION = re.compile(r"embedding\.([a-z0-9_]+)_\d+")  # of an encoder's vector, which the group names


def is_encoded(column: Column) -> bool:
    """Whether it is a dimension of an encoder's vector."""
    return column.family.startswith("embedding_")


def by_entry(values: Floats, columns: Sequence[Column]) -> tuple[list[str], Floats]:
    """Each column by its name, but the dimensions of an encoder added up, under its selector."""
    names = [(column.provider or column.family) if is_encoded(column) else column.name for column in columns]
    place = {name: number for number, name in enumerate(dict.fromkeys(names))}
    summed = np.zeros((len(place), len(values)))
    np.add.at(summed, [place[name] for name in names], values.T)
    return list(place), summed.T


def undeclared(name: str) -> Column:
    """The empty version says that lesbar cannot compute it."""
    dimension = DIMENSION.fullmatch(name)
    return Column(name, f"embedding_{dimension[1]}" if dimension else "other", version="")


def guessed(name: str, values: Floats) -> Column:
    """A column named like a feature is of the family before its dot, and skewed if its values are."""
    family, dot, _ = name.partition(".")
    if not dot or DIMENSION.fullmatch(name):
        return undeclared(name)
    known = values[~np.isnan(values)]
    skewed = len(known) > 0 and known.min() >= 0 and np.mean((known - known.mean()) ** 3) > 0.5 * known.std() ** 3
    return Column(name, family, version="", log=bool(skewed))
