"""The multi-layer perceptron of Girrbach (2022), on frozen sentence vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np

from lesbar.encoders.checkpoint import neural
from lesbar.models.base import ScaledRegressor, scattered
from lesbar.models.columns import is_encoded
from lesbar.models.dataset import Dataset, Indices, inner_splits
from lesbar.models.kernels import secant
from lesbar.models.neural.training import Weights, check_finite, error_sd, minibatches, seeded
from lesbar.models.predictors import Fit, Prediction, Predictor
from lesbar.models.scaling import Floats, Scaler
from lesbar.tables.recipe import Column

if TYPE_CHECKING:
    from lesbar.models.neural.perceptrons import Perceptrons


@dataclass(frozen=True)
class MLPPredictor(Predictor):
    scaler: Scaler
    weights: Weights
    centre: float  # of the ratings
    spread: float
    sd: float

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        outputs = self.network().ratings(self.scaler.transform(values))
        return self.centre + self.spread * outputs, np.full(len(values), self.sd)

    def contributions(self, values: Floats) -> Floats:
        """Integrated gradients (Sundararajan et al. 2017). What they miss is shared out by their sizes."""
        inputs = self.scaler.transform(values)
        shares = self.spread * self._mean_gradients(inputs) * inputs
        means = self.predict(np.vstack([np.full_like(values[:1], np.nan), values]))[0]
        missed, sizes = means[1:] - means[0] - shares.sum(axis=1), np.abs(shares)
        return self.scaler.widened(shares + sizes * secant(missed, sizes.sum(axis=1))[:, None], values)

    def _mean_gradients(self, inputs: Floats) -> Floats:
        return self.network().mean_gradients(inputs)

    def network(self) -> "Perceptrons":
        neural("torch")
        from lesbar.models.neural.perceptrons import Perceptrons

        return Perceptrons.restore(self.weights)


@dataclass(eq=False, repr=False)
class MLPRegressor(ScaledRegressor):
    """Two hidden layers encode a row, and a head with one more rates it.

    It reads the embedding columns, and the others too if there are none or `features` is set.
    The paper's training is `dropout=0.3, optimizer="sgd", epochs=500, learning_rate=1e-3, weight_decay=1e-4`.
    """

    limits: ClassVar = {
        "hidden": (1, 10_000),
        "dropout": (0, 0.99),
        "epochs": (1, 100_000),
        "batch_size": (2, 2048),
        "learning_rate": (1e-9, 10),
    }

    hidden: int = 300
    dropout: float = 0.5
    epochs: int = 20
    batch_size: int = 32
    optimizer: Literal["adamw", "sgd"] = "adamw"
    learning_rate: float = 2e-4
    weight_decay: float = 1e-2
    features: bool = False
    random_state: int = 0

    def reads(self, columns: Sequence[Column]) -> Indices:
        embedded = np.flatnonzero([is_encoded(column) for column in columns])
        return embedded if len(embedded) and not self.features else np.arange(len(columns))

    def _learn(self, data: Dataset, scaler: Scaler) -> Fit:
        """Errors on trained rows are too small, so a network trained without a fifth of them sizes the interval."""
        train, test = inner_splits(data, self.random_state)[0]
        held_out = self._train(data.rows(train), scaler).predict(data.values[test])[0]
        check_finite(held_out)
        sd = error_sd(held_out - data.ratings[test])
        return replace(self._train(data, scaler), sd=sd), scattered(held_out, test, data)

    def _train(self, data: Dataset, scaler: Scaler) -> MLPPredictor:
        centre, spread = float(data.ratings.mean()), float(data.ratings.std()) or 1.0
        with seeded(self.random_state):
            from lesbar.models.neural.perceptrons import Perceptrons, tensor

            inputs, targets = tensor(scaler.transform(data.values)), tensor((data.ratings - centre) / spread)
            network = Perceptrons(inputs.shape[1], self.hidden, self.dropout)
            steps, batches = self._batches(len(data), np.random.default_rng(self.random_state))
            losses = (self._loss(network, inputs[rows], targets[rows]) for rows in batches)
            network.descend(losses, steps, self.optimizer, self.learning_rate, self.weight_decay)
        weights = network.weights()
        check_finite(*weights.values())
        return MLPPredictor(scaler, weights, centre, spread, sd=0.0)

    def _batches(self, rows: int, random: np.random.Generator) -> tuple[int, Iterator[Indices]]:
        return minibatches(rows, self.batch_size, self.epochs, random)

    def _loss(self, network: "Perceptrons", inputs: Any, targets: Any) -> Any:
        return network.absolute_loss(network.encode(inputs), targets)
