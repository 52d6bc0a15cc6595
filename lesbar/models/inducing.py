"""The posterior for many rows, through inducing points (FITC; Snelson and Ghahramani 2006)."""

import numpy as np

from lesbar.models.posterior import Prior, SparsePosterior, inverse_root
from lesbar.models.scaling import Floats

JITTER = 1e-6


def summarise(prior: Prior, anchors: np.ndarray, values: Floats, targets: Floats) -> SparsePosterior:
    """One pass over the rows, in memory that depends on the number of anchors alone."""
    points = prior.points(anchors)
    identity = np.eye(len(anchors))
    whiten = inverse_root(prior.covariance(points, points) + JITTER * identity)
    precision, moments = identity.copy(), np.zeros(len(anchors))
    for rows, covariance, variance in prior.against(points, values):
        basis = covariance @ whiten.T
        # What the anchors cannot express of a row counts as its noise.
        sd = np.sqrt(prior.noise + np.maximum(variance - np.vecdot(basis, basis), 0))
        basis /= sd[:, None]
        precision += basis.T @ basis
        moments += basis.T @ (targets[rows] / sd)
    remaining = np.linalg.inv(precision)
    # Reversed, an upper Cholesky factor is a lower one with the same product.
    explained = np.linalg.cholesky(((1 + JITTER) * identity - remaining)[::-1, ::-1], upper=True)[::-1, ::-1]
    return SparsePosterior(prior, None, anchors, whiten.T @ (remaining @ moments), explained @ whiten)
