"""Which columns share a kernel in `gp`."""

from collections.abc import Sequence

import numpy as np

from lesbar.features.core import CORE
from lesbar.models.columns import EMBEDDING
from lesbar.models.kernels import Block
from lesbar.models.scaling import Floats
from lesbar.tables.recipe import Column


def make_blocks(columns: Sequence[Column], spreads: Floats) -> list[Block]:
    """The core, all linguistic features, and each vector. `spreads` are the columns' standard deviations."""
    members: dict[str, list[int]] = {}
    for index, column in enumerate(columns):
        is_vector = column.family == "meanvector" or column.name.startswith(EMBEDDING)
        members.setdefault(column.family if is_vector else "", []).append(index)
    core = [index for index, column in enumerate(columns) if column.name in CORE]
    groups = [core, *members.values()] if core and core not in members.values() else members.values()
    # An encoder's dimensions share one unit, and those that vary more say more.
    weights = np.where([column.name.startswith(EMBEDDING) for column in columns], spreads, 1.0)
    return [Block(np.array(group), weights[group] / np.linalg.norm(weights[group])) for group in groups]
