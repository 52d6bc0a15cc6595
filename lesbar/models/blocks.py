"""Which columns share a kernel in `gp`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lesbar.features.sets import LENGTH_AND_RARITY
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
    core = [index for index, column in enumerate(columns) if column.name in LENGTH_AND_RARITY]
    groups = [core, *members.values()] if core and core not in members.values() else members.values()
    encoded = np.array([column.name.startswith(EMBEDDING) for column in columns])
    weights = np.where(encoded, spreads, 1.0)  # an encoder's dimensions share a unit; those that vary more say more
    blocks = [Block(np.array(group), weights[group] / np.linalg.norm(weights[group])) for group in groups]
    if encoded.all() or not encoded.any():
        return blocks
    # Side by side, the features do best as a linear trend and the encoders as radial kernels.
    return [
        replace(block, linear=0.0, radial=0.15, lengthscale=1.5)
        if encoded[block.inputs[0]]
        else replace(block, linear=0.1, radial=0.0)
        for block in blocks
    ]
