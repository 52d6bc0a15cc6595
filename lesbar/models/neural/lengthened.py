"""The predictor of the `best` scorer."""

from collections.abc import Sequence
from dataclasses import dataclass

from lesbar.models.guided import Overlength
from lesbar.models.predictors import Prediction, Predictor
from lesbar.models.scaling import Floats


@dataclass(frozen=True)
class LengthenedPredictor(Predictor):
    """A mean of tokens says nothing of their number, so on encoders a process levels off for very long sentences."""

    process: Predictor
    overlength: Overlength

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        mean, sd = self.process.predict(values)
        return mean + self.overlength.rise(values), sd
