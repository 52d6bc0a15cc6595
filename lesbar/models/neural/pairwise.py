"""The pairwise regression of Girrbach (2022): how much harder is a sentence than each rated one?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils.validation import check_is_fitted, validate_data

from lesbar.errors import LesbarError
from lesbar.models.dataset import Dataset, Indices
from lesbar.models.neural.mlp import MLPPredictor, MLPRegressor
from lesbar.models.neural.training import minibatches
from lesbar.models.predictors import Prediction
from lesbar.models.scaling import Floats, Scaler

if TYPE_CHECKING:
    from lesbar.models.neural.perceptrons import Perceptrons

CHUNK = 512  # rows whose distributions are held at once
EXPLAINING_ANCHORS = 16  # the gradients hardly differ between anchors


@dataclass(frozen=True)
class PairwisePredictor(MLPPredictor):
    anchors: NDArray[np.float32]  # the training rows, encoded
    ratings: Floats  # theirs
    estimate: Literal["mean", "mode"]

    def distribution(self, values: Floats) -> Floats:
        """One estimate per row and anchor: the anchor's rating plus the predicted difference."""
        return self.ratings + self.spread * self.network().differences(self.scaler.transform(values), self.anchors)

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        estimates = np.empty(len(values))
        for start in range(0, len(values), CHUNK):
            samples = self.distribution(values[start : start + CHUNK])
            estimates[start : start + CHUNK] = samples.mean(axis=1) if self.estimate == "mean" else mode(samples)
        return estimates, np.full(len(values), self.sd)

    def _mean_gradients(self, inputs: Floats) -> Floats:
        return self.network().mean_gradients(inputs, self.anchors[:: len(self.anchors) // EXPLAINING_ANCHORS + 1])


def mode(samples: Floats) -> Floats:
    """Each row's half-sample mode: the shortest half of the shortest half, and so on. It needs no bandwidth."""
    samples = np.sort(samples, axis=1)
    while samples.shape[1] > 2:
        half = samples.shape[1] // 2 + 1
        starts = (samples[:, half - 1 :] - samples[:, : 1 - half]).argmin(axis=1)
        samples = np.take_along_axis(samples, starts[:, None] + np.arange(half), axis=1)
    return samples.mean(axis=1)


class PairwiseRegressor(MLPRegressor):
    """The MLP's encoder, shared by both sentences of a pair, and a head that predicts their difference.

    `pairs="batch"` encodes each row of a batch once and trains on all pairs within it. With "all", an epoch visits
    every pair of rows. `absolute` also trains the head for the rating itself. The paper's training is
    `pairs="all", dropout=0.3, optimizer="sgd", epochs=6, learning_rate=1e-3, weight_decay=1e-4`.
    """

    def __init__(
        self,
        hidden: int = 300,
        dropout: float = 0.5,
        epochs: int = 10,
        batch_size: int = 32,
        optimizer: Literal["adamw", "sgd"] = "adamw",
        learning_rate: float = 2e-4,
        weight_decay: float = 1e-2,
        features: bool = False,
        pairs: Literal["batch", "all"] = "batch",
        absolute: bool = False,
        estimate: Literal["mean", "mode"] = "mean",
        random_state: int = 0,
    ) -> None:
        super().__init__(
            hidden, dropout, epochs, batch_size, optimizer, learning_rate, weight_decay, features, random_state
        )
        self.pairs = pairs
        self.absolute = absolute
        self.estimate = estimate

    def predict_distribution(self, X: ArrayLike) -> Floats:
        """For each row, one estimate from each training row. Their standard deviation is the paper's spread."""
        check_is_fitted(self)
        if not isinstance(self.predictor_, PairwisePredictor):
            raise LesbarError("There is no distribution, as the training rows or their ratings were all alike.")
        values = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan", reset=False)
        return self.predictor_.distribution(values[:, self.reads_])

    def _train(self, data: Dataset, scaler: Scaler) -> PairwisePredictor:
        trained = super()._train(data, scaler)
        anchors = trained.network().encoded(scaler.transform(data.values))
        return PairwisePredictor(**vars(trained), anchors=anchors, ratings=data.ratings, estimate=self.estimate)

    def _batches(self, rows: int, random: np.random.Generator) -> tuple[int, Iterator[Indices]]:
        if self.pairs == "batch":
            return super()._batches(rows, random)
        steps, batches = minibatches(rows**2, self.batch_size, self.epochs, random)
        return steps, (np.stack(np.divmod(pairs, rows)) for pairs in batches)

    def _loss(self, network: "Perceptrons", inputs: Any, targets: Any) -> Any:
        encoded = network.encode(inputs)
        first, second = (np.s_[:, None], np.s_[:]) if self.pairs == "batch" else (0, 1)
        loss = network.difference_loss(encoded[first], encoded[second], targets[first] - targets[second])
        return loss + network.absolute_loss(encoded, targets) if self.absolute else loss
