"""Held-out predictions of several regressors on the same splits."""

from collections.abc import Iterable, Mapping

import numpy as np

from lesbar.models.base import AverageRegressor, Regressor
from lesbar.models.columns import by_entry
from lesbar.models.dataset import Dataset, Indices, Split
from lesbar.models.metrics import log_loss, rmse
from lesbar.models.predictors import AveragePredictor, Predictor
from lesbar.models.results import Importance
from lesbar.models.scaling import Floats

MOST_SHUFFLED = 1000  # rows per fold
Fitted = dict[int, list[tuple[Predictor, Indices]]]  # by a regressor's id: each fold's predictor and held-out rows


def predict_held_out(
    regressors: Mapping[str, Regressor], data: Dataset, splits: Iterable[Split], fitted: Fitted | None = None
) -> dict[str, Floats]:
    """Each row's outputs from the split that holds it out, else NaN. A shared member of averages learns once.

    `fitted` is filled with the predictors that read only columns.
    """
    singles = {id(member): member for regressor in regressors.values() for member in members(regressor)}
    predicted = {key: np.full((len(data), len(data.labels.names) if data.labels else 2), np.nan) for key in singles}
    for train, test in splits:
        for key, regressor in singles.items():
            own = data.select(regressor.reads(data.columns))
            predictor, held = regressor.learn_target(own.rows(train)), own.rows(test)
            predicted[key][test] = _outputs(predictor, held, held.values)
            if fitted is not None and not regressor.reads_text:
                fitted.setdefault(key, []).append((predictor, test))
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


def importance(name: str, regressor: Regressor, fitted: Fitted, data: Dataset, seed: int) -> Importance:
    """Families by the error once their columns are shuffled among the held-out rows, and columns by their shares.

    Shuffling one column would say little, since others repeat it.
    """
    random, reads = np.random.default_rng(seed), tuple(member.reads(data.columns) for member in members(regressor))
    families = np.array([column.family for column in data.columns])
    outputs: dict[str | None, list[Floats]] = {None: []} | {f: [] for f in families[np.concatenate(reads)].tolist()}
    targets, shares = [], []
    for fold in zip(*(fitted[id(member)] for member in members(regressor)), strict=True):
        predictor = AveragePredictor(tuple(member for member, _ in fold), reads)
        held = data.rows(random.permutation(fold[0][1])[:MOST_SHUFFLED])
        others = np.roll(held.values, 1, axis=0)  # the rows are in random order, so a neighbour is a random other row
        for family, found in outputs.items():
            found.append(_outputs(predictor, held, np.where(families == family, others, held.values)))
        targets.append(held.ratings)
        shares.append(predictor.contributions(held.values))

    def loss(folds: list[Floats]) -> float:
        joined, truth = np.concatenate(folds), np.concatenate(targets)
        return log_loss(joined, truth.astype(np.intp)) if data.labels else rmse(joined[:, 0], truth)

    rise = {family: loss(found) - loss(outputs[None]) for family, found in outputs.items() if family}
    entries, summed = by_entry(np.concatenate(shares), data.columns)
    sizes = dict(zip(entries, np.abs(summed).mean(axis=0).tolist(), strict=True))
    return Importance(name, _largest_first(rise), _largest_first(sizes), "log loss" if data.labels else "RMSE")


def _largest_first(values: dict[str, float]) -> dict[str, float]:
    return dict(sorted(values.items(), key=lambda item: -item[1]))
