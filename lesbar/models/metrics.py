"""How good held-out predictions are."""

import numpy as np
from scipy.optimize import LinearConstraint, minimize
from scipy.stats import rankdata

from lesbar.models.dataset import Indices
from lesbar.models.predictors import Z90
from lesbar.models.results import Metrics, ModelResult
from lesbar.models.scaling import Floats

RESAMPLES = 1000


def judge(ratings: Floats, mean: Floats, sd: Floats, folds: Indices, groups: Indices, seed: int = 0) -> ModelResult:
    """`groups` number the rows that depend on each other, which the bootstrap draws together."""
    low, high = mean - Z90 * sd, mean + Z90 * sd
    rmse_low, rmse_high = bootstrap_rmse(mean - ratings, groups, seed)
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
    return ModelResult(metrics, mean, low, high)


def rmse(predicted: Floats, ratings: Floats) -> float:
    return float(np.sqrt(np.mean((predicted - ratings) ** 2)))


def correlation(a: Floats, b: Floats) -> float:
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) > 0 and np.ptp(b) > 0 else float("nan")


def bootstrap_rmse(errors: Floats, groups: Indices, seed: int) -> tuple[float, float]:
    """The 95% percentile interval."""
    squares, sizes = np.bincount(groups, errors**2), np.bincount(groups)
    random = np.random.default_rng(seed)
    draws = (random.integers(len(sizes), size=len(sizes)) for _ in range(RESAMPLES))
    low, high = np.sqrt(np.quantile([squares[draw].sum() / sizes[draw].sum() for draw in draws], [0.025, 0.975]))
    return float(low), float(high)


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
