"""The predictor of the bundled `fast` scorer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from lesbar.models.calibration import Calibration
from lesbar.models.dataset import Dataset, Indices
from lesbar.models.predictors import Prediction, Predictor
from lesbar.models.scaling import Floats


@dataclass(frozen=True)
class Overlength:
    """Hardly any rated sentence is very long. Past them the score keeps rising with length, however plain the words."""

    column: int  # the number of words
    start: float  # the logarithm of the length that 99% of the rated sentences stay under
    slope: float  # of their ratings against that logarithm

    @classmethod
    def fit(cls, data: Dataset) -> Self:
        column = [column.name for column in data.columns].index("token.words")
        lengths = np.log1p(data.values[:, column])
        return cls(column, float(np.quantile(lengths, 0.99)), np.polyfit(lengths, data.ratings, 1)[0])

    def rise(self, values: Floats) -> Floats:
        return self.slope * (np.log(np.fmax(values[:, self.column] + 1, np.exp(self.start))) - self.start)


@dataclass(frozen=True)
class GuidedPredictor(Predictor):
    """A `guide` that learnt from a stronger model, plus a `correction` that learnt its errors from real ratings."""

    guide: Predictor
    correction: Predictor
    correction_reads: Indices
    calibration: Calibration
    overlength: Overlength

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        error, sd = self.correction.predict(values[:, self.correction_reads])
        mean = self.guide.predict(values)[0] + error + self.overlength.rise(values)
        return mean, sd * np.sqrt(self.calibration.factor(mean))
