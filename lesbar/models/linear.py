"""Linear models. Each tunes itself, and sizes its intervals, by cross-validation within the training rows."""

import warnings
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, cast

import numpy as np
from sklearn.cross_decomposition import PLSRegression
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import lasso_path
from sklearn.utils.validation import check_is_fitted

from lesbar.models.base import ScaledRegressor
from lesbar.models.columns import LENGTHS
from lesbar.models.dataset import Dataset, Indices, Split, inner_splits
from lesbar.models.predictors import Fit, LinearPredictor
from lesbar.models.scaling import Floats, Scaler
from lesbar.tables.recipe import Column


class _LinearRegressor(ScaledRegressor):
    random_state = 0

    @property
    def coef_(self) -> Floats:
        """For each column of `X`, the weight of its standardised value. It is 0 for a constant column."""
        check_is_fitted(self)
        fitted, weights = cast(LinearPredictor, self.predictor_), np.zeros(self.n_features_in_)
        weights[self.reads_[fitted.scaler.kept]] = fitted.weights
        return weights

    @property
    def intercept_(self) -> float:
        check_is_fitted(self)
        return float(cast(LinearPredictor, self.predictor_).intercept)

    @abstractmethod
    def _path(self, inputs: Floats, ratings: Floats) -> Floats:
        """The weights for centred data, one column per setting to choose from."""

    def _solve(self, inputs: Floats, ratings: Floats) -> tuple[Floats, Floats]:
        centre = inputs.mean(axis=0)
        weights = self._path(inputs - centre, ratings - ratings.mean())
        return weights, ratings.mean() - centre @ weights

    def _solutions(self, inputs: Floats, ratings: Floats, splits: list[Split]) -> list[tuple[Floats, Floats]]:
        """For all rows, and then for the training rows of each split."""
        return [self._solve(inputs, ratings), *(self._solve(inputs[train], ratings[train]) for train, _ in splits)]

    def _learn(self, data: Dataset, scaler: Scaler) -> Fit:
        inputs, ratings, splits = scaler.transform(data.values), data.ratings, inner_splits(data, self.random_state)
        (weights, intercepts), *of_folds = self._solutions(inputs, ratings, splits)
        held_out = np.empty((len(data), len(intercepts)))
        for (_, test), (fold_weights, fold_intercepts) in zip(splits, of_folds, strict=True):
            held_out[test] = inputs[test] @ fold_weights + fold_intercepts
        rmse = np.sqrt(np.mean((held_out - ratings[:, None]) ** 2, axis=0))
        best = rmse.argmin()
        return LinearPredictor(scaler, weights[:, best].copy(), intercepts[best], rmse[best]), held_out[:, best]


@dataclass(eq=False, repr=False)
class _PenalisedRegressor(_LinearRegressor):
    limits: ClassVar = {"alpha": (1e-9, 1e12)}

    alpha: float | None = None
    random_state: int = 0


class RidgeRegressor(_PenalisedRegressor):
    """Least squares with an L2 penalty `alpha`, tuned if None."""

    def _path(self, inputs: Floats, ratings: Floats) -> Floats:
        if len(inputs) < inputs.shape[1]:
            return inputs.T @ self._penalised(inputs @ inputs.T, ratings)
        return self._penalised(inputs.T @ inputs, inputs.T @ ratings)

    def _penalised(self, gram: Floats, moments: Floats) -> Floats:
        """One decomposition serves all penalties."""
        alphas = np.logspace(-2, 5, 22) if self.alpha is None else np.array([self.alpha])
        variances, axes = np.linalg.eigh(gram)
        return axes @ ((axes.T @ moments)[:, None] / (np.maximum(variances, 0)[:, None] + alphas))

    def _solutions(self, inputs: Floats, ratings: Floats, splits: list[Split]) -> list[tuple[Floats, Floats]]:
        """With many rows, each is read once: the products of a training set are the sum of its folds'."""
        if len(inputs) < 2 * inputs.shape[1]:
            return super()._solutions(inputs, ratings, splits)
        extras, products, solutions = np.column_stack([ratings - ratings.mean(), np.ones(len(ratings))]), [], []
        for rows, more in ((inputs[test], extras[test]) for _, test in splits):
            mixed = more.T @ rows
            products.append(np.block([[rows.T @ rows, mixed.T], [mixed, more.T @ more]]))
        total = np.sum(products, axis=0)
        for sums in (total, *(total - held for held in products)):
            means = sums[-1, :-1] / sums[-1, -1]
            centred = sums[:-1, :-1] - np.outer(sums[-1, :-1], means)
            weights = self._penalised(centred[:-1, :-1], centred[:-1, -1])
            solutions.append((weights, ratings.mean() + means[-1] - means[:-1] @ weights))
        return solutions


class LassoRegressor(_PenalisedRegressor):
    """Least squares with an L1 penalty `alpha`, tuned if None."""

    def _path(self, inputs: Floats, ratings: Floats) -> Floats:
        alphas = (ratings.std() or 1) * np.logspace(0, -2.25, 19) if self.alpha is None else np.array([self.alpha])
        with warnings.catch_warnings():
            # The weakest penalties converge slowly on near-copies of a column; the held-out error judges them anyway.
            warnings.simplefilter("ignore", ConvergenceWarning)
            return lasso_path(inputs, ratings, alphas=alphas, tol=1e-3)[1]


@dataclass(eq=False, repr=False)
class PLSRegressor(_LinearRegressor):
    """Partial least squares with `n_components`, tuned from 1 to 12 if None."""

    limits: ClassVar = {"n_components": (1, 1000)}

    n_components: int | None = None
    random_state: int = 0

    def _path(self, inputs: Floats, ratings: Floats) -> Floats:
        wanted = self.n_components or 12
        steps = np.zeros((inputs.shape[1], wanted))
        possible = min(wanted, len(inputs) - 1, np.linalg.matrix_rank(inputs.T @ inputs, hermitian=True))
        if possible and np.any(inputs.T @ ratings):
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "y residual is constant")
                pls = PLSRegression(possible, scale=False).fit(inputs, ratings)
            steps[:, :possible] = pls.x_rotations_ * pls.y_loadings_
        weights = steps.cumsum(axis=1)
        return weights if self.n_components is None else weights[:, -1:]


class LengthRegressor(_LinearRegressor):
    """The baseline: a straight line on the logarithm of the length, in letters or else in words."""

    def reads(self, columns: Sequence[Column]) -> Indices:
        names = [column.name for column in columns]
        return np.array([names.index(name) for name in LENGTHS if name in names][:1], dtype=np.intp)

    def _path(self, inputs: Floats, ratings: Floats) -> Floats:
        return np.linalg.lstsq(inputs, ratings[:, None])[0].astype(np.float64)

    def __sklearn_tags__(self) -> Any:
        tags: Any = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True
        return tags
