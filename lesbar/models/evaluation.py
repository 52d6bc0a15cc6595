"""Held-out predictions of several regressors on the same splits."""

from collections.abc import Iterable, Mapping

import numpy as np

from lesbar.models.base import AverageRegressor, Regressor
from lesbar.models.dataset import Dataset, Split
from lesbar.models.metrics import log_loss, rmse
from lesbar.models.predictors import Predictor
from lesbar.models.results import Importance
from lesbar.models.scaling import Floats


def predict_held_out(
    regressors: Mapping[str, Regressor], data: Dataset, splits: Iterable[Split], explain: "Shuffler | None" = None
) -> dict[str, Floats]:
    """Each row's outputs from the split that holds it out, else NaN. A shared member of averages learns once."""
    singles = {id(member): member for regressor in regressors.values() for member in members(regressor)}
    predicted = {key: np.full((len(data), len(data.labels.names) if data.labels else 2), np.nan) for key in singles}
    for train, test in splits:
        for key, regressor in singles.items():
            own = data.select(regressor.reads(data.columns))
            predictor, held = regressor.learn_target(own.rows(train)), own.rows(test)
            predicted[key][test] = _outputs(predictor, held, held.values)
            if explain and regressor is explain.regressor:
                explain.add(predictor, held, predicted[key][test])
    return {
        name: np.mean([predicted[id(member)] for member in members(regressor)], axis=0)
        for name, regressor in regressors.items()
    }


def _outputs(predictor: Predictor, data: Dataset, values: Floats) -> Floats:
    """For each row, the probability of each label, or the mean and the sd of its rating."""
    if data.labels:
        return predictor.probabilities(values, data.texts)
    return np.column_stack(predictor.predict(values, data.texts))


def members(regressor: Regressor) -> list[Regressor]:
    return list(regressor.members) if isinstance(regressor, AverageRegressor) else [regressor]


class Shuffler:
    """Finds which families matter, by shuffling each one's columns together among the held-out rows."""

    max_rows = 1000  # per fold

    def __init__(self, name: str, regressor: Regressor, seed: int) -> None:
        self.name = name
        self.regressor = regressor
        self._random = np.random.default_rng(seed)
        self._held: list[Dataset] = []
        self._intact: list[Floats] = []
        self._shuffled: dict[str, list[Floats]] = {}

    @classmethod
    def for_first(cls, regressors: Mapping[str, Regressor], seed: int) -> "Shuffler | None":
        """For the first single model that predicts from the columns alone."""
        for name, regressor in regressors.items():
            for part, member in zip(name.split("+"), members(regressor), strict=True):
                if not member.reads_text:
                    return cls(part.strip(), member, seed)
        return None

    def add(self, predictor: Predictor, held: Dataset, outputs: Floats) -> None:
        rows = self._random.permutation(len(held))[: self.max_rows]
        held = held.rows(rows)
        self._held.append(held)
        self._intact.append(outputs[rows])
        families = np.array([column.family for column in held.columns])
        for family in dict.fromkeys(families.tolist()):
            # The rows are in random order, so each one's neighbour is a random other row.
            values = np.where(families == family, np.roll(held.values, 1, axis=0), held.values)
            self._shuffled.setdefault(family, []).append(_outputs(predictor, held, values))

    def importance(self) -> Importance:
        rise = {family: self._loss(outputs) - self._loss(self._intact) for family, outputs in self._shuffled.items()}
        measure = "log loss" if self._held[0].labels else "RMSE"
        return Importance(self.name, dict(sorted(rise.items(), key=lambda item: -item[1])), measure)

    def _loss(self, folds: list[Floats]) -> float:
        outputs, targets = np.concatenate(folds), np.concatenate([held.ratings for held in self._held])
        return log_loss(outputs, targets.astype(np.intp)) if self._held[0].labels else rmse(outputs[:, 0], targets)
