"""The arithmetic of spaCy's layers, as ONNX graphs. A matrix of weights has the bias as its last row."""

from collections.abc import Sequence

import numpy as np

from lesbar.annotation.network.choices import Floats
from lesbar.resources.onnx_graphs import Graph

# Winograd's F(6, 3) gives a convolution's output at six places from eight matrix products, where eighteen would.
TILE = 6
_END = 2**31


def embedding(attributes: Sequence[str], weights: Floats, norm: Floats) -> bytes:
    """A vector for each word, from a row for each of its attributes."""
    g = Graph(**dict.fromkeys(attributes, np.float32))
    rows = g("Concat", *attributes, axis=1)
    pieces = np.split(weights, weights.shape[1] // norm.shape[1], axis=1)
    return g.serialize(_maxout_norm(g, [g("Gemm", rows, piece[:-1], piece[-1]) for piece in pieces], norm))


def convolutions(layers: Sequence[tuple[Floats, Floats]]) -> bytes:
    """Residual layers with a window of three. In: (place in its tile, tile, unit). Out: (tile, place, unit)."""
    g = Graph(state=np.float32)
    state, points = "state", TILE + 2
    into_products, out_of_products = np.linalg.inv(_powers(points)).T, _powers(TILE).T
    for weights, norm in layers:
        width = norm.shape[1]
        before = g("Pad", g("Slice", state, [TILE - 1, 0], [TILE, -1], [0, 1]), [0, 1, 0, 0, 0, 0])
        after = g("Pad", g("Slice", state, [0, 1], [1, _END], [0, 1]), [0, 0, 0, 0, 1, 0])
        inputs = _mix(g, into_products, g("Concat", before, state, after, axis=0), width)
        inputs = g("Pad", inputs, [0, 0, 0, 0, 0, 1], np.float32(1))
        window = np.einsum("pw,wio->pio", _powers(3), weights[:-1].reshape(3, width, -1))
        bias = np.outer(np.eye(points)[1], weights[-1])  # the product for the point 1 enters each output once
        kernels = np.concatenate([window, bias[:, None]], axis=1).astype(np.float32)
        products = (g("MatMul", inputs, kernel) for kernel in np.split(kernels, kernels.shape[2] // width, axis=2))
        state = g("Add", state, _maxout_norm(g, [_mix(g, out_of_products, p, width) for p in products], norm))
    return g.serialize(g("Transpose", state, perm=[1, 0, 2]))


def linear(weights: Floats) -> bytes:
    g = Graph(rows=np.float32)
    return g.serialize(g("Gemm", "rows", weights[:-1], weights[-1]))


def moves(hidden: Floats, hidden_bias: Floats, output: Floats) -> bytes:
    """The scores of a transition system's moves, from each state's context tokens and the penalties of its moves."""
    g = Graph(context=np.float32, penalties=np.float32)
    pieces = zip(np.split(hidden, len(hidden_bias), axis=1), hidden_bias, strict=True)
    units = g("Max", *(g("Gemm", "context", weights, bias) for weights, bias in pieces))
    return g.serialize(g("Add", g("Gemm", units, output[:-1], output[-1]), "penalties"))


def _powers(count: int) -> np.ndarray:
    """Evaluates a polynomial with `count` coefficients at seven points and at infinity."""
    return np.vstack([np.vander([0, 1, -1, 0.5, -0.5, 2, -2], count, increasing=True), np.eye(count)[-1]])


def _mix(g: Graph, factors: np.ndarray, matrices: str, width: int) -> str:
    """Weighted sums of a stack of matrices, one for each row of `factors`."""
    mixed = g("MatMul", factors.astype(np.float32), g("Reshape", matrices, [factors.shape[1], -1]))
    return g("Reshape", mixed, [len(factors), -1, width])


def _maxout_norm(g: Graph, pieces: Sequence[str], norm: Floats) -> str:
    return g("LayerNormalization", g("Max", *pieces), *norm, epsilon=1e-8)
