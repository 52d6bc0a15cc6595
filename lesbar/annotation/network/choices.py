"""The best of each row of scores, and whether rounding could have decided it."""

import numpy as np
from numpy.typing import NDArray

from lesbar.annotation.arrays import Indices, Mask

Floats = NDArray[np.float32]

# Rows per matrix product: enough to reach full speed, few enough to stay in the processor's cache.
CHUNK = 480
# A convolution rounds a token differently at different places in a batch, which moves a score by some 0.00001.
CLOSE = 0.0004


def choose(scores: Floats) -> tuple[Indices, Mask]:
    """Overwrites `scores`."""
    rows, best = np.arange(len(scores)), scores.argmax(axis=1)
    top = scores[rows, best]
    scores[rows, best] = top - CLOSE
    return best, scores.argmax(axis=1) != best
