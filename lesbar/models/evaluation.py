"""Held-out predictions of several regressors on the same splits."""

from collections.abc import Iterable, Mapping

import numpy as np

from lesbar.models.base import AverageRegressor, Regressor
from lesbar.models.dataset import Dataset, Split
from lesbar.models.predictors import Prediction, Predictor, average
from lesbar.models.results import Importance
from lesbar.models.scaling import Floats


def predict_held_out(
    regressors: Mapping[str, Regressor], data: Dataset, splits: Iterable[Split], explain: "Shuffler | None" = None
) -> dict[str, Prediction]:
    """Each row's mean and sd from the split that holds it out, else NaN. A shared member of averages learns once."""
    singles = {id(member): member for regressor in regressors.values() for member in members(regressor)}
    predicted = {key: np.full((2, len(data)), np.nan) for key in singles}
    for train, test in splits:
        for key, regressor in singles.items():
            own = data.select(regressor.reads(data.columns))
            predictor, held = regressor.learn(own.rows(train)), own.rows(test)
            predicted[key][:, test] = predictor.predict(held.values, held.texts)
            if explain and regressor is explain.regressor:
                explain.add(predictor, held, predicted[key][0, test])
    return {
        name: average([predicted[id(member)] for member in members(regressor)])
        for name, regressor in regressors.items()
    }


def members(regressor: Regressor) -> list[Regressor]:
    return list(regressor.members) if isinstance(regressor, AverageRegressor) else [regressor]


class Shuffler:
    """Finds which families matter, by shuffling each one's columns together among the held-out rows."""

    max_rows = 1000  # per fold

    def __init__(self, name: str, regressor: Regressor, seed: int) -> None:
        self.name = name
        self.regressor = regressor
        self._random = np.random.default_rng(seed)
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

    def add(self, predictor: Predictor, held: Dataset, mean: Floats) -> None:
        rows = self._random.permutation(len(held))[: self.max_rows]
        held = held.rows(rows)
        self._intact.append(mean[rows] - held.ratings)
        families = np.array([column.family for column in held.columns])
        for family in dict.fromkeys(families.tolist()):
            # The rows are in random order, so each one's neighbour is a random other row.
            values = np.where(families == family, np.roll(held.values, 1, axis=0), held.values)
            self._shuffled.setdefault(family, []).append(predictor.predict(values)[0] - held.ratings)

    def importance(self) -> Importance:
        rise = {family: _rms(errors) - _rms(self._intact) for family, errors in self._shuffled.items()}
        return Importance(self.name, dict(sorted(rise.items(), key=lambda item: -item[1])))


def _rms(errors: list[Floats]) -> float:
    return float(np.sqrt(np.mean(np.concatenate(errors) ** 2)))
