"""Any regressor as a classifier, with a probability for each label.

Each label is a point: levels lie at 0, 1, 2... on one axis, and unordered classes have an axis each. A regressor per
axis places a row, and the nearer a label is, the likelier.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lesbar.errors import LesbarError
from lesbar.models.dataset import Dataset, Indices
from lesbar.models.predictors import Fit, Prediction, Predictor
from lesbar.models.scaling import Floats

# Weak normal priors. With few held-out rows they make the nearest label the prediction, with moderate confidence.
LOG_SHARPNESS, LOG_SHARPNESS_SD, OFFSET_SD = 1.0, 1.5, 2.0


@dataclass(frozen=True)
class LabelPredictor(Predictor):
    axes: tuple[Predictor, ...]
    points: Floats  # (labels, axes)
    sharpness: float  # how fast a label's probability falls with its distance
    offsets: Floats  # move the borders between the labels

    def probabilities(self, values: Floats, texts: Sequence[str] | None = None) -> Floats:
        places = np.column_stack([axis.predict(values, texts)[0] for axis in self.axes])
        return _softmax(self.sharpness * _nearness(places, self.points) + self.offsets)

    def predict(self, values: Floats, texts: Sequence[str] | None = None) -> Prediction:
        """The place among the levels, counted from 1."""
        if len(self.axes) > 1:
            raise LesbarError("Unordered labels have no score. Ask the model for their probabilities.")
        mean, sd = self.axes[0].predict(values, texts)
        return mean + 1, sd

    def contributions(self, values: Floats) -> Floats:
        """To the place among the levels. For unordered labels, the mean size of those to each label's axis."""
        shares = [axis.contributions(values) for axis in self.axes]
        return shares[0] if len(shares) == 1 else np.abs(shares).mean(axis=0)


def learn_labels(learn_held_out: Callable[[Dataset], Fit], data: Dataset) -> LabelPredictor:
    """The borders come from rows that were held out within `data`: a model places its own training rows too well."""
    assert data.labels
    count, numbers = len(data.labels.names), data.ratings.astype(np.intp)
    points = np.arange(float(count))[:, None] if data.labels.ordered or count == 2 else np.eye(count)
    fits = [learn_held_out(replace(data, ratings=axis[numbers])) for axis in points.T]
    places = np.column_stack([held_out for _, held_out in fits])
    known = ~np.isnan(places).any(axis=1)
    sharpness, offsets = _borders(_nearness(places[known], points), numbers[known])
    return LabelPredictor(tuple(predictor for predictor, _ in fits), points, sharpness, offsets)


def _borders(nearness: Floats, numbers: Indices) -> tuple[float, Floats]:
    """The most probable sharpness and offsets."""
    from scipy.optimize import minimize
    from scipy.special import log_softmax

    count = nearness.shape[1]
    truth = np.eye(count)[numbers]
    centre, sd = np.r_[LOG_SHARPNESS, np.zeros(count)], np.r_[LOG_SHARPNESS_SD, np.full(count, OFFSET_SD)]

    def loss(parameters: Floats) -> tuple[float, Floats]:
        scaled = np.exp(parameters[0]) * nearness
        logs = log_softmax(scaled + parameters[1:], axis=1)
        excess, moved = np.exp(logs) - truth, (parameters - centre) / sd
        gradient = np.r_[np.sum(excess * scaled), excess.sum(axis=0)] + moved / sd
        return moved @ moved / 2 - np.sum(truth * logs), gradient

    best = minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=[(-30, 30)] * len(centre)).x
    return float(np.exp(best[0])), best[1:]


def _nearness(places: Floats, points: Floats) -> Floats:
    """Minus half the squared distance, less what all labels share."""
    return places @ points.T - np.vecdot(points, points) / 2


def _softmax(logits: Floats) -> Floats:
    weights = np.exp(logits - logits.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)
