"""Fit a Gaussian process's kernels more closely to labels: weigh the columns, and take the topic into account."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lesbar.models.kernels import Kernel
from lesbar.models.posterior import Prior, inverse_root
from lesbar.models.scaling import Floats, Projection
from lesbar.tables.recipe import Column

# Full steps would fit the noise of a few hundred rows.
CORRELATION_POWER, FAMILY_POWER, FAMILY_STEPS = 0.7, 0.75, 2
NEUTRAL_COLUMNS = 3  # added to each family, so that a small one cannot swing far
TOPIC_AXES = 12


def reweighted(prior: Prior, inputs: Floats, targets: Floats, families: Sequence[str]) -> Prior:
    """A column starts from its correlation with the targets. Then each family is scaled by what it adds.

    The marginal likelihood would rise with a column's linear kernel if `found` exceeds `expected`.
    """
    centred = inputs - inputs.mean(axis=0)
    correlations = np.abs(centred.T @ (targets - targets.mean())) / np.maximum(np.linalg.norm(centred, axis=0), 1e-9)
    weights = (correlations + 1e-6) ** CORRELATION_POWER
    family = np.unique(families, return_inverse=True)[1]
    for _ in range(FAMILY_STEPS):
        weighted = _weighted(prior, weights)
        points = weighted.points(inputs)
        root = inverse_root(weighted.covariance(points, points) + prior.noise * np.eye(len(inputs)))
        whitened = root @ (inputs * weights)
        found, expected = (whitened.T @ (root @ targets)) ** 2, np.sum(whitened**2, axis=0)
        neutral = NEUTRAL_COLUMNS * expected.mean()
        ratio = (np.bincount(family, found) + neutral) / (np.bincount(family, expected) + neutral)
        weights = weights * ratio[family] ** FAMILY_POWER
    return _weighted(prior, weights)


def with_length_by_topic(prior: Prior, columns: Sequence[Column]) -> Prior:
    """Add the product of the kernels on length and on the mean vector, which is one RBF kernel on both.

    A length that is ample for one kind of text is scant for another.
    """
    parts = [
        kernel
        for kernel in prior.kernels
        if all("length_and_rarity" in columns[i].sets or columns[i].family == "meanvector" for i in kernel.inputs)
    ]
    if len(parts) < 2:
        return prior
    inputs, weights = np.hstack([part.inputs for part in parts]), np.hstack([part.weights for part in parts])
    return _with_radial(prior, Kernel(inputs, weights, lengthscale=0.75))


def with_shared_topics(prior: Prior, inputs: Floats, columns: Sequence[Column]) -> Prior:
    """Add a narrow kernel on the main axes of the mean vector: texts that answer one task tend to share a label."""
    vector = np.flatnonzero([column.family == "meanvector" for column in columns])
    if len(vector) <= TOPIC_AXES:
        return prior
    topics = Projection.fit(inputs[:, vector], TOPIC_AXES)
    spread = float(np.linalg.norm(topics.transform(inputs[:, vector]).std(axis=0)))
    return _with_radial(prior, Kernel(vector, np.ones(len(vector)), lengthscale=spread / 3, axes=topics.axes))


def _with_radial(prior: Prior, kernel: Kernel) -> Prior:
    """It takes over a part of what counted as noise."""
    kernel = replace(kernel, linear=0.0, radial=prior.noise / 4)
    return replace(prior, kernels=(*prior.kernels, kernel), noise=0.9 * prior.noise)


def _weighted(prior: Prior, weights: Floats) -> Prior:
    products = [kernel.weights * weights[kernel.inputs] for kernel in prior.kernels]
    pairs = zip(prior.kernels, products, strict=True)
    return replace(prior, kernels=tuple(replace(kernel, weights=own / np.linalg.norm(own)) for kernel, own in pairs))
