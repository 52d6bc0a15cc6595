"""The predictors of the bundled scorers. `training/scorers.py` fits them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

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
class Hurdles:
    """What guides to plain language advise against makes a sentence harder, and a short one the most.

    Few rated sentences are short and have one hurdle, so the ratings alone would leave this to chance.
    """

    words: int  # the column of their number
    kinds: Indices  # each of these columns is one hurdle if it is above 0
    letters: int  # the column of the letters past the eighth of a word
    weight: float
    fading: float = 10  # words

    def rise(self, values: Floats) -> Floats:
        count = (values[:, self.kinds] > 0).sum(axis=1) + np.log1p(np.fmax(values[:, self.letters], 0) / 2)
        return self.weight * count * np.exp(-np.fmax(values[:, self.words], 0) / self.fading)


@dataclass(frozen=True)
class ScorerPredictor(Predictor):
    process: Predictor  # has learnt what the hurdles leave of the ratings
    reads: Indices  # the columns of the process
    hurdles: Hurdles
    overlength: Overlength
    scale: tuple[float, float]
    margin: float = 0.3

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        mean, sd = self.process.predict(values[:, self.reads])
        return self._bent(mean + self.hurdles.rise(values) + self.overlength.rise(values)), sd

    def _bent(self, scores: Floats) -> Floats:
        """Within `margin` of an end of the scale, scores only approach it. Clipping would tie the easiest texts."""
        inner = scores.clip(self.scale[0] + self.margin, self.scale[1] - self.margin)
        return inner + self.margin * np.sign(inner - scores) * np.expm1(-np.abs(inner - scores) / self.margin)
