"""The fine-tuned encoder of Vladika, Meisenbacher and Matthes (2022)."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from tqdm import tqdm

from lesbar.encoders.checkpoint import Checkpoint, neural
from lesbar.errors import LesbarError
from lesbar.models.base import Regressor, scattered
from lesbar.models.dataset import Dataset, Indices
from lesbar.models.neural.training import Weights, check_finite, error_sd, minibatches, seeded, split
from lesbar.models.predictors import Fit, Prediction, Predictor
from lesbar.models.scaling import Floats, Projection, Scaler
from lesbar.tables.recipe import Column

if TYPE_CHECKING:
    from lesbar.models.neural.tunable import Tunable

WARM_UP = 0.1  # of all steps
FEWEST_HELD_OUT = 9  # fewer errors cannot bound 90% of new ones


@dataclass(eq=False, repr=False)
class FinetuneRegressor(Regressor):
    """An encoder with a linear head on its mean token, trained end to end on the texts.

    `learning_rates` are those of the lower, middle and upper third of the layers. `features` adds the matrix's columns
    to the head's input, and `components` their leading principal components instead. The rows outside `train_share`
    set the interval's width. A text of more than `max_length` tokens is read in pieces.
    """

    reads_text = True
    limits: ClassVar = {
        "epochs": (1, 1000),
        "batch_size": (1, 1024),
        "max_length": (8, 8192),
        "train_share": (0.001, 1),
        "components": (1, 10_000),
    }

    encoder: str = "FacebookAI/xlm-roberta-base"
    _: KW_ONLY
    epochs: int = 3
    batch_size: int = 16
    learning_rates: Sequence[float] = (1e-5, 5e-5, 1e-4)
    max_length: int = 100
    train_share: float = 0.7
    features: bool = False
    components: int | None = None
    random_state: int = 0

    def reads(self, columns: Sequence[Column]) -> Indices:
        return np.arange(len(columns) if self.features or self.components else 0)

    def learn_held_out(self, data: Dataset) -> Fit:
        texts = _given(data.texts)
        if not len(self.learning_rates) or not all(isinstance(x, Real) and x >= 0 for x in self.learning_rates):
            raise LesbarError("finetune.learning_rates takes a list of numbers from 0 up, such as [1e-5,5e-5,1e-4].")
        random = np.random.default_rng(self.random_state)
        training, rest = split(data, self.train_share, random)
        scaler = Scaler.fit(data.values[training], data.columns)
        standardised = scaler.transform(data.values[training])
        projection = Projection.fit(standardised, self.components) if self.components else None
        extra = _head_features(data.values, scaler, projection)
        centre, spread = data.ratings[training].mean(), data.ratings[training].std() or 1.0
        targets = (data.ratings - centre) / spread

        checkpoint = Checkpoint.find(self.encoder)
        with seeded(self.random_state):
            network = _load(checkpoint, self.max_length, extra.shape[1])
            errors = self._train(network, [texts[row] for row in training], extra[training], targets[training], random)
        held_out = network.predict([texts[row] for row in rest], extra[rest]) if len(rest) else np.empty(0)
        if len(rest) >= FEWEST_HELD_OUT:
            errors = held_out - targets[rest]
        check_finite(errors)
        weights = {name: tensor.detach().cpu().numpy() for name, tensor in network.trained.items()}
        predictor = FinetunedPredictor(
            self.encoder, checkpoint.version, self.max_length, weights, scaler, projection,
            float(centre), float(spread), float(spread * error_sd(errors)),
        )  # fmt: skip
        return predictor, scattered(centre + spread * held_out, rest, data)

    def _train(
        self, network: "Tunable", texts: list[str], extra: Floats, targets: Floats, random: np.random.Generator
    ) -> Floats:
        """Returns the errors of the first epoch's second half, which were made on rows not yet trained on."""
        torch = neural("torch")
        groups = network.by_depth(len(self.learning_rates))
        rates = zip(groups, self.learning_rates, strict=True)
        optimiser = torch.optim.Adam([{"params": group, "lr": rate} for group, rate in rates], fused=True)
        steps, batches = minibatches(len(texts), self.batch_size, self.epochs, random)
        rise = max(WARM_UP * steps, 1)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / rise, (steps - step) / max(steps - rise, 1))
        )
        errors = []
        for rows in tqdm(batches, total=steps, desc="finetune", unit="step", disable=None, leave=False):
            errors.append(network.backward([texts[row] for row in rows], extra[rows], targets[rows]))
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        check_finite(errors[-1])
        return np.concatenate(errors[steps // self.epochs // 2 : steps // self.epochs])


@dataclass(frozen=True)
class FinetunedPredictor(Predictor):
    """Holds the trained weights. The word vectors were not trained, and come from the encoder as before."""

    encoder: str
    version: str
    max_length: int
    weights: Weights
    scaler: Scaler
    projection: Projection | None
    centre: float
    spread: float
    sd: float

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        outputs = self._network.predict(_given(texts), _head_features(values, self.scaler, self.projection))
        return self.centre + self.spread * outputs, np.full(len(values), self.sd)

    @cached_property
    def _network(self) -> "Tunable":
        checkpoint = Checkpoint.find(self.encoder)
        if checkpoint.version != self.version:
            raise LesbarError(
                f"The weights of '{self.encoder}' changed since it was fine-tuned. Train the model again."
            )
        return _load(checkpoint, self.max_length, 0, self.weights)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_network"}


def _load(checkpoint: Checkpoint, max_length: int, features: int, stored: Weights | None = None) -> "Tunable":
    neural("torch")
    from lesbar.models.neural.tunable import Tunable

    return Tunable(checkpoint, max_length, features, stored)


def _head_features(values: Floats, scaler: Scaler, projection: Projection | None) -> Floats:
    inputs = scaler.transform(values)
    return projection.transform(inputs) if projection else inputs


def _given(texts: Sequence[str] | None) -> Sequence[str]:
    if texts is None:
        raise LesbarError("finetune reads the texts, and there are none. Keep the text column in the matrix.")
    return texts
