"""tok2vec's convolutions by Winograd's F(6, 3): eight matrix products give six outputs, where eighteen would.

Places are the last axis throughout, which keeps NumPy's inner loops long.
"""

import numpy as np

from lesbar.annotation.network.choices import CHUNK, Floats

TILE = 6


def _powers(count: int) -> np.ndarray:
    """Evaluates a polynomial with `count` coefficients at seven points and at infinity."""
    return np.vstack([np.vander([0, 1, -1, 0.5, -0.5, 2, -2], count, increasing=True), np.eye(count)[-1]])


_INTO_PRODUCTS = np.linalg.inv(_powers(TILE + 2)).T.astype(np.float32)
_OUT_OF_PRODUCTS = _powers(TILE).T.astype(np.float32)


def kernels(weights: Floats) -> Floats:
    """The eight (outputs, inputs + 1) matrices for the weights of a window of three, and a bias."""
    window = np.einsum("pw,wio->poi", _powers(3), weights[:-1].reshape(3, -1, weights.shape[1]))
    bias = np.outer(np.eye(TILE + 2)[1], weights[-1])  # the product for the point 1 enters each output once
    return np.ascontiguousarray(np.dstack([window, bias]), np.float32)


def convolve(state: Floats, kernels: Floats, norm: Floats) -> Floats:
    """One residual layer. `state` is (place in its tile, unit, tile); the outer two tiles stay empty."""
    result = np.zeros_like(state)
    for start in range(1, state.shape[2] - 1, CHUNK // TILE):
        end = min(start + CHUNK // TILE, state.shape[2] - 1)
        window = np.zeros((TILE + 2, state.shape[1] + 1, end - start), np.float32)
        window[0, :-1] = state[-1, :, start - 1 : end - 1]
        window[1:-1, :-1] = state[:, :, start:end]
        window[-1, :-1] = state[0, :, start + 1 : end + 1]
        inputs = _mix(_INTO_PRODUCTS, window)
        inputs[:, -1] = 1
        change = maxout_norm(_mix(_OUT_OF_PRODUCTS, kernels @ inputs), norm)
        np.add(change, window[1:-1, :-1], out=result[:, :, start:end])
    return result


def _mix(factors: Floats, matrices: Floats) -> Floats:
    return (factors @ matrices.reshape(len(matrices), -1)).reshape(-1, *matrices.shape[1:])


def maxout_norm(pieces: Floats, norm: Floats) -> Floats:
    """The largest piece of each unit, and layer normalisation. Overwrites `pieces`, which is (..., units, places)."""
    gain, bias = norm[:, :, None]
    width = len(gain)
    values = pieces[..., :width, :]
    for start in range(width, pieces.shape[-2], width):
        np.maximum(values, pieces[..., start : start + width, :], out=values)
    values -= np.add.reduce(values, axis=-2, keepdims=True) / width
    values *= 1 / np.sqrt(np.einsum("...up,...up->...p", values, values)[..., None, :] / width + 1e-8)
    values *= gain
    values += bias
    return values
