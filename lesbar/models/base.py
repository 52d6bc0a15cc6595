"""The scikit-learn interface that all regressors share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from lesbar.models.columns import describe
from lesbar.models.predictors import LinearPredictor, Prediction, Predictor, Texts
from lesbar.models.rated import Indices, Rated
from lesbar.models.scaling import Floats, Scaler
from lesbar.tables.recipe import Column, Recipe


class Regressor(RegressorMixin, BaseEstimator, ABC):
    """A subclass stores its parameters in `__init__`, and implements `learn` and perhaps `reads`."""

    reads_text = False
    limits: ClassVar[dict[str, tuple[float, float]]] = {}  # for `--param`; other numbers may not be negative

    def reads(self, columns: Sequence[Column]) -> Indices:
        """Which of a matrix's columns it uses."""
        return np.arange(len(columns))

    @abstractmethod
    def learn(self, rated: Rated) -> Predictor:
        """Learn from the columns that `reads` chose."""

    def fit(self, X: ArrayLike, y: ArrayLike, texts: Texts = None) -> Self:
        """`X` holds raw features. As a DataFrame, its column names say which families and skewed columns it has."""
        stored = getattr(X, "attrs", {}).get("lesbar")
        values, ratings = validate_data(
            self, X, y, dtype=np.float64, ensure_all_finite="allow-nan", y_numeric=True, ensure_min_samples=2
        )
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(values.shape[1])])
        columns = describe(names, Recipe.from_json(stored).columns if stored else ())
        self.reads_ = self.reads(columns)
        rated = Rated(values, ratings.astype(np.float64), columns, None if texts is None else list(texts))
        self.predictor_ = self.learn(rated.select(self.reads_))
        return self

    def predict(self, X: ArrayLike, return_std: bool = False, texts: Texts = None) -> Floats | Prediction:
        """The predicted ratings, and on request their standard deviations, the raters' noise included."""
        check_is_fitted(self)
        values = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        mean, sd = self.predictor_.predict(values[:, self.reads_], None if texts is None else list(texts))
        return (mean, sd) if return_std else mean

    def __sklearn_tags__(self) -> Tags:
        tags: Any = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class ScaledRegressor(Regressor):
    """A regressor on standardised columns. Where nothing varies, it predicts the mean."""

    def learn(self, rated: Rated) -> Predictor:
        scaler = Scaler.fit(rated.values, rated.columns)
        if len(scaler.kept) == 0 or np.ptp(rated.ratings) == 0:
            return LinearPredictor(scaler, np.zeros(len(scaler.kept)), rated.ratings.mean(), rated.ratings.std())
        return self._learn(rated, scaler)

    @abstractmethod
    def _learn(self, rated: Rated, scaler: Scaler) -> Predictor: ...
