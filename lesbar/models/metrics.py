"""How good held-out predictions are."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import LinearConstraint, minimize
from scipy.stats import rankdata

from lesbar.models.dataset import Indices
from lesbar.models.predictors import Z90
from lesbar.models.results import LabelMetrics, LabelResult, Metrics, ModelResult
from lesbar.models.scaling import Floats

RESAMPLES = 1000


def judge(ratings: Floats, mean: Floats, sd: Floats, folds: Indices, groups: Indices, seed: int = 0) -> ModelResult:
    """`groups` number the rows that depend on each other, which the bootstrap draws together."""
    low, high = mean - Z90 * sd, mean + Z90 * sd
    squares = (mean - ratings) ** 2
    resampled = np.sqrt([weights @ squares / weights.sum() for weights in _bootstrap(groups, seed)])
    rmse_low, rmse_high = np.quantile(resampled, [0.025, 0.975]).tolist()
    metrics = Metrics(
        rmse=rmse(mean, ratings),
        rmse_low=rmse_low,
        rmse_high=rmse_high,
        rmse_mapped=mapped_rmse(mean, ratings),
        mae=float(np.abs(mean - ratings).mean()),
        pearson=correlation(mean, ratings),
        spearman=correlation(rankdata(mean), rankdata(ratings)),
        coverage90=float(np.mean((low <= ratings) & (ratings <= high))),
        fold_rmse=[rmse(mean[folds == fold], ratings[folds == fold]) for fold in np.unique(folds)],
    )
    return ModelResult(metrics, resampled, mean, low, high)


def judge_labels(
    labels: Indices, probabilities: Floats, ordered: bool, folds: Indices, groups: Indices, seed: int = 0
) -> LabelResult:
    """The measures come from the confusion matrix, as scikit-learn's functions are too slow for a bootstrap."""
    count = probabilities.shape[1]
    cells = labels * count + probabilities.argmax(axis=1)

    def confusion(weights: np.ndarray | None) -> np.ndarray:
        return np.bincount(cells, weights, count**2).reshape(count, count)

    whole = confusion(None)
    resampled = np.array([_weighted_f1(confusion(weights)) for weights in _bootstrap(groups, seed)])
    low, high = np.quantile(resampled, [0.025, 0.975]).tolist()
    metrics = LabelMetrics(
        accuracy=float(whole.trace() / whole.sum()),
        f1_weighted=_weighted_f1(whole),
        f1_weighted_low=low,
        f1_weighted_high=high,
        f1_macro=float(_f1(whole)[(whole + whole.T).any(axis=0)].mean()),
        qwk=_quadratic_kappa(whole) if ordered else None,
        log_loss=log_loss(probabilities, labels),
        confusion=whole.tolist(),
        fold_f1_weighted=[_weighted_f1(confusion(folds == fold)) for fold in np.unique(folds)],
    )
    return LabelResult(metrics, resampled, probabilities)


def _f1(confusion: np.ndarray) -> Floats:
    return 2 * confusion.diagonal() / np.maximum(confusion.sum(axis=0) + confusion.sum(axis=1), 1)


def _weighted_f1(confusion: np.ndarray) -> float:
    return float(np.average(_f1(confusion), weights=confusion.sum(axis=1)))


def _quadratic_kappa(confusion: np.ndarray) -> float:
    levels = np.arange(len(confusion))
    costs = np.subtract.outer(levels, levels) ** 2
    by_chance = confusion.sum(axis=1) @ costs @ confusion.sum(axis=0) / confusion.sum()
    return float(1 - np.sum(costs * confusion) / by_chance) if by_chance else float("nan")


def log_loss(probabilities: Floats, labels: Indices) -> float:
    return float(-np.log(np.maximum(probabilities[np.arange(len(labels)), labels], 1e-15)).mean())


def rmse(predicted: Floats, ratings: Floats) -> float:
    return float(np.sqrt(np.mean((predicted - ratings) ** 2)))


def correlation(a: Floats, b: Floats) -> float:
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) > 0 and np.ptp(b) > 0 else float("nan")


def _bootstrap(groups: Indices, seed: int) -> Iterator[Floats]:
    """For each sample, how often each row is drawn. Groups are drawn whole."""
    random, count = np.random.default_rng(seed), groups.max() + 1
    for _ in range(RESAMPLES):
        yield np.bincount(random.integers(count, size=count), minlength=count).astype(np.float64)[groups]


def mapped_rmse(predicted: Floats, ratings: Floats) -> float:
    """As in GermEval 2022: the error left by the best non-decreasing cubic from prediction to rating, over N - 4."""
    if len(ratings) <= 4:
        return float("nan")
    spread = ratings.std() or 1.0
    x, y = 2 * (predicted - predicted.min()) / (np.ptp(predicted) or 1) - 1, (ratings - ratings.mean()) / spread
    powers = np.vander(x, 4, increasing=True)
    slopes = np.vander(np.linspace(-1, 1, 201), 3, increasing=True) @ np.diag([1.0, 2, 3], k=1)[:3]
    cubic = np.linalg.lstsq(powers, y)[0]
    if (slopes @ cubic).min() < 0:
        gram, moments = powers.T @ powers / len(y), powers.T @ y / len(y)
        cubic = minimize(
            lambda c: (c @ gram @ c - 2 * moments @ c, 2 * (gram @ c - moments)),
            np.zeros(4),
            jac=True,
            method="SLSQP",
            constraints=LinearConstraint(slopes, lb=0),
            tol=1e-12,
        ).x
    return float(spread * np.sqrt(np.sum((powers @ cubic - y) ** 2) / (len(y) - 4)))
