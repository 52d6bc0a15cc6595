"""The scikit-learn interface that all regressors share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from lesbar.models.columns import guessed
from lesbar.models.dataset import Dataset, Indices
from lesbar.models.labels import learn_labels
from lesbar.models.predictors import AveragePredictor, Fit, LinearPredictor, Prediction, Predictor
from lesbar.models.scaling import Floats, Scaler
from lesbar.tables.recipe import Column, Recipe


class Regressor(RegressorMixin, BaseEstimator, ABC):
    """A subclass is a dataclass of its parameters, and implements `learn_held_out` and perhaps `reads`."""

    reads_text = False
    limits: ClassVar[dict[str, tuple[float, float]]] = {}  # for `--param`; other numbers may not be negative

    def reads(self, columns: Sequence[Column]) -> Indices:
        """Which of a matrix's columns it uses."""
        return np.arange(len(columns))

    def learn(self, data: Dataset) -> Predictor:
        """Learn from the columns that `reads` chose."""
        return self.learn_held_out(data)[0]

    def learn_held_out(self, data: Dataset) -> Fit:
        """`learn`, and predictions for rows that it was not given, which tuning gives as a by-product."""
        raise NotImplementedError

    def learn_target(self, data: Dataset) -> Predictor:
        """Learn ratings or labels, whichever `data` has."""
        return learn_labels(self.learn_held_out, data) if data.labels else self.learn(data)

    def fit(self, X: ArrayLike, y: ArrayLike, texts: Sequence[str] | None = None) -> Self:
        """`X` holds raw features. A DataFrame from `featurize` brings its columns' declarations along."""
        stored = getattr(X, "attrs", {}).get("lesbar")
        values, ratings = validate_data(
            self, X, y, dtype=np.float64, ensure_all_finite="allow-nan", y_numeric=True, ensure_min_samples=2
        )
        names = getattr(self, "feature_names_in_", [f"x{i}" for i in range(values.shape[1])])
        declared = {column.name: column for column in Recipe.from_json(stored).columns} if stored else {}
        columns = tuple(declared.get(name) or guessed(name, cells) for name, cells in zip(names, values.T, strict=True))
        self.reads_ = self.reads(columns)
        data = Dataset(values, ratings.astype(np.float64), columns, None if texts is None else list(texts))
        self.predictor_ = self.learn(data.select(self.reads_))
        return self

    def predict(
        self, X: ArrayLike, return_std: bool = False, texts: Sequence[str] | None = None
    ) -> Floats | Prediction:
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

    def learn_held_out(self, data: Dataset) -> Fit:
        scaler = Scaler.fit(data.values, data.columns)
        if len(scaler.kept) == 0 or np.ptp(data.ratings) == 0:
            mean, sd = data.ratings.mean(), data.ratings.std()
            return LinearPredictor(scaler, np.zeros(len(scaler.kept)), mean, sd), np.full(len(data), mean)
        return self._learn(data, scaler)

    @abstractmethod
    def _learn(self, data: Dataset, scaler: Scaler) -> Fit: ...


def scattered(predicted: Floats, rows: Indices, data: Dataset) -> Floats:
    """Predictions for some of the rows, with NaN for the others."""
    everything = np.full(len(data), np.nan)
    everything[rows] = predicted
    return everything


class AverageRegressor(Regressor):
    """`a+b`: the mean of its members' predictions."""

    def __init__(self, members: Sequence[Regressor]) -> None:
        self.members = members

    @property
    def reads_text(self) -> bool:  # type: ignore[override]
        return any(member.reads_text for member in self.members)

    def reads(self, columns: Sequence[Column]) -> Indices:
        return np.unique(np.concatenate([member.reads(columns) for member in self.members])).astype(np.intp)

    def learn(self, data: Dataset) -> AveragePredictor:
        reads = tuple(member.reads(data.columns) for member in self.members)
        pairs = zip(self.members, reads, strict=True)
        return AveragePredictor(tuple(member.learn_target(data.select(columns)) for member, columns in pairs), reads)

    learn_target = learn
