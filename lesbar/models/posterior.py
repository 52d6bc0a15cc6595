"""Predictions of a fitted Gaussian process, in NumPy and float64."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lesbar.models.calibration import Calibration
from lesbar.models.dataset import Indices
from lesbar.models.kernels import Kernel
from lesbar.models.predictors import Prediction, Predictor
from lesbar.models.scaling import Floats, Projection, Scaler

JITTER = 1e-6
SPREAD_ANCHORS = 512  # inducing points that tell how sure a prediction is; all of them give its mean
CHUNK = 512  # rows at a time, which bounds the memory
BLOCK, MOST_THREADS = 4 * CHUNK, 8  # rows that a thread sums up at a time; each thread takes some 100 MB


@dataclass(frozen=True)
class Prior:
    """The process before it has seen ratings. Variances are those of standardised ratings."""

    scaler: Scaler
    projection: Projection | None
    kernels: tuple[Kernel, ...]
    constant: float
    noise: float
    centre: float  # of the ratings
    spread: float

    def inputs(self, values: Floats) -> Floats:
        inputs = self.scaler.transform(values)
        return self.projection.transform(inputs) if self.projection else inputs

    def points(self, inputs: np.ndarray) -> list[Floats]:
        return [kernel.points(inputs) for kernel in self.kernels]

    def covariance(self, a: list[Floats], b: list[Floats]) -> Floats:
        total = np.full((len(a[0]), len(b[0])), self.constant)
        for kernel, left, right in zip(self.kernels, a, b, strict=True):
            kernel.add_covariance(total, left, right)
        return total

    def against(self, anchors: list[Floats], values: Floats) -> Iterator[tuple[slice, Floats, Floats]]:
        """Chunk by chunk: the rows, their covariances with the anchors, and their own variances."""
        for start in range(0, len(values), CHUNK):
            rows = slice(start, start + CHUNK)
            points = self.points(self.inputs(values[rows]))
            variances = [kernel.variance(part) for kernel, part in zip(self.kernels, points, strict=True)]
            yield rows, self.covariance(points, anchors), self.constant + np.sum(variances, axis=0)


@dataclass(frozen=True)
class _Posterior(Predictor):
    prior: Prior
    calibration: Calibration | None
    anchors: NDArray[np.float16]  # inputs of training rows; three digits are plenty, and halve the file

    @cached_property
    def _points(self) -> list[Floats]:
        return self.prior.points(self.anchors)

    @property
    @abstractmethod
    def _solution(self) -> tuple[Floats, Floats]:
        """`weights` and a lower triangular `root`: covariances k give the mean k @ weights and explain |root @ k|²."""

    def _explained(self, covariance: Floats) -> Floats:
        whitened = _times_lower(covariance, self._solution[1])
        return np.vecdot(whitened, whitened)

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        weights, _ = self._solution
        mean, unexplained = np.empty((2, len(values)))
        for rows, covariance, variance in self.prior.against(self._points, values):
            mean[rows] = covariance @ weights
            unexplained[rows] = variance - self._explained(covariance)
        variance = np.maximum(unexplained, 0) + self.prior.noise
        sd = np.sqrt(variance * self.calibration.factor(mean) if self.calibration else variance)
        return self.prior.centre + self.prior.spread * mean, self.prior.spread * sd

    def contributions(self, values: Floats) -> Floats:
        prior, weights = self.prior, self._solution[0]
        inputs, origin = prior.inputs(values), prior.inputs(np.full_like(values[:1], np.nan))
        pairs = zip(prior.kernels, self._points, strict=True)
        slopes = np.sum([kernel.slopes(inputs, origin, anchors, weights) for kernel, anchors in pairs], axis=0)
        slopes = slopes @ prior.projection.axes.T if prior.projection else slopes
        return prior.scaler.widened(prior.spread * slopes * prior.scaler.transform(values), values)


@dataclass(frozen=True)
class ExactPosterior(_Posterior):
    """Every training row is an anchor. Solving again on first use is quick, and keeps the file small."""

    targets: Floats  # standardised

    @cached_property
    def _solution(self) -> tuple[Floats, Floats]:
        covariance = self.prior.covariance(self._points, self._points)
        covariance[np.diag_indices_from(covariance)] += self.prior.noise
        root = inverse_root(covariance)
        return root.T @ (root @ self.targets), root

    def leave_one_out(self, groups: Indices | None = None) -> tuple[Floats, Floats]:
        """Each target's mean and sd given all the others, or given those outside its group."""
        errors, variance = held_out_errors(*self._solution, groups)
        return self.targets - errors, np.sqrt(variance)


@dataclass(frozen=True)
class SparsePosterior(_Posterior):
    """The anchors are inducing points, which sum up any number of training rows."""

    weights: Floats
    root: Floats  # for the first anchors only, since the variance would take as long as all the rest
    later_anchors_explain: float = 0.0  # of the variance, on average

    @property
    def _solution(self) -> tuple[Floats, Floats]:
        return self.weights, self.root

    def _explained(self, covariance: Floats) -> Floats:
        return super()._explained(covariance) + self.later_anchors_explain


def summarise(prior: Prior, anchors: np.ndarray, values: Floats, targets: Floats) -> SparsePosterior:
    """FITC (Snelson and Ghahramani 2006): one pass over the rows, in memory that depends on the anchors alone."""
    from joblib import cpu_count  # scoring does without these two
    from threadpoolctl import threadpool_limits

    points = prior.points(anchors)
    identity = np.eye(len(anchors))
    whiten = inverse_root(prior.covariance(points, points) + JITTER * identity)

    def sums_of(block: slice) -> tuple[Floats, Floats]:
        bases, scaled_targets = [], []
        for rows, covariance, variance in prior.against(points, values[block]):
            basis = _times_lower(covariance, whiten)
            # What the anchors cannot express of a row counts as its noise.
            sd = np.sqrt(prior.noise + np.maximum(variance - np.vecdot(basis, basis), 0))
            bases.append(basis / sd[:, None])
            scaled_targets.append(targets[block][rows] / sd)
        basis = np.vstack(bases)
        return basis.T @ basis, basis.T @ np.concatenate(scaled_targets)

    precision, moments = identity.copy(), np.zeros(len(anchors))
    blocks = (slice(start, start + BLOCK) for start in range(0, len(values), BLOCK))
    # Threads of our own also share out the elementwise steps, which BLAS would leave to one core.
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(min(cpu_count(), MOST_THREADS)) as threads:
        for products, more_moments in threads.map(sums_of, blocks):
            precision += products
            moments += more_moments
    remaining = np.linalg.inv(precision)
    # Reversed, an upper Cholesky factor is a lower one with the same product.
    explained = np.linalg.cholesky(((1 + JITTER) * identity - remaining)[::-1, ::-1], upper=True)[::-1, ::-1]
    root = explained @ whiten
    _, sample, _ = next(prior.against(points, values[:: len(values) // CHUNK + 1]))
    rest = float(np.sum((sample @ root[SPREAD_ANCHORS:].T) ** 2, axis=1).mean())
    weights = whiten.T @ (remaining @ moments)
    return SparsePosterior(prior, None, anchors, weights, root[:SPREAD_ANCHORS, :SPREAD_ANCHORS].copy(), rest)


def held_out_errors(weights: Floats, root: Floats, groups: Indices | None) -> tuple[Floats, Floats]:
    """Each target's error and variance if its row or group is left out (Rasmussen and Williams 2006, equation 5.12)."""
    variance = 1 / np.vecdot(root.T, root.T)
    errors = weights * variance
    for group in () if groups is None else np.unique(groups):
        rows = np.flatnonzero(groups == group)
        covariance = np.linalg.inv(root[:, rows].T @ root[:, rows])
        errors[rows], variance[rows] = covariance @ weights[rows], covariance.diagonal()
    return errors, variance


def inverse_root(covariance: Floats) -> Floats:
    """The inverse of the Cholesky factor."""
    return _invert_lower(np.linalg.cholesky(covariance))


def _invert_lower(lower: np.ndarray) -> Floats:
    """By halves, since NumPy has no triangular solver and its general one does several times the work."""
    if len(lower) <= 64:
        return np.tril(np.linalg.inv(lower))
    half = len(lower) // 2
    top, bottom = _invert_lower(lower[:half, :half]), _invert_lower(lower[half:, half:])
    return np.block([[top, np.zeros((half, len(bottom)))], [-bottom @ lower[half:, :half] @ top, bottom]])


def _times_lower(rows: Floats, lower: Floats, band: int = 128) -> Floats:
    """`lower @ row` for each row, skipping most of the zeros."""
    product = np.empty((len(rows), len(lower)))
    for end in range(band, len(lower) + band, band):
        product[:, end - band : end] = rows[:, : min(end, len(lower))] @ lower[end - band : end, :end].T
    return product
