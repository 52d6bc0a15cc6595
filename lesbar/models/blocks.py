"""Which columns share a kernel in `gp`."""

import numpy as np

from lesbar.models.kernels import Block
from lesbar.models.rated import Rated
from lesbar.models.scaling import Floats


def make_blocks(inputs: Floats, rated: Rated) -> list[Block]:
    return [Block(np.arange(inputs.shape[1]), np.full(inputs.shape[1], inputs.shape[1] ** -0.5))]
