"""Matrix products whose rows do not depend on the other rows, to the last bit."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# BLAS sums in another order for the rows that are left over after its last full tile, which could flip a close call.
TILE = 48
# Rows per product: enough to reach BLAS's speed, few enough to stay in the processor's cache.
CHUNK = 20 * TILE


def tiled(rows: int) -> int:
    return -(-rows // TILE) * TILE


def product(rows: Floats, weights: Floats) -> Floats:
    count = len(rows)
    if count % TILE:
        rows = np.concatenate([rows, np.zeros((tiled(count) - count, rows.shape[1]), np.float32)])
    return (rows @ weights)[:count]


def with_ones(rows: Floats) -> Floats:
    """With the input that picks up a bias."""
    return np.concatenate([rows, np.ones((len(rows), 1), np.float32)], axis=1)


def best_classes(rows: Floats, weights: Floats) -> NDArray[np.intp]:
    chunks = (product(rows[start : start + CHUNK], weights) for start in range(0, len(rows), CHUNK))
    return np.concatenate([scores.argmax(axis=1) for scores in chunks])
