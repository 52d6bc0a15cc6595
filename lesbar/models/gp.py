"""Gaussian process regressors."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from lesbar.errors import require
from lesbar.models.base import ScaledRegressor, scattered
from lesbar.models.calibration import Calibration
from lesbar.models.dataset import Dataset, Indices
from lesbar.models.kernels import Kernel, make_kernels
from lesbar.models.posterior import ExactPosterior, Prior, summarise
from lesbar.models.predictors import Fit
from lesbar.models.relevance import reweighted, with_length_by_topic, with_shared_topics
from lesbar.models.scaling import Floats, Projection, Scaler
from lesbar.tables.recipe import Column

TUNING_ROWS = 2000  # the kernel's few parameters are well determined by this many


class _GaussianProcess(ScaledRegressor):
    max_exact = 4000
    inducing_points = 2000
    calibrate = False
    leeway = float("inf")
    restarts = 0
    random_state = 0

    @abstractmethod
    def _kernel(
        self, inputs: Floats, columns: Sequence[Column], spreads: Floats
    ) -> tuple[Projection | None, list[Kernel]]:
        """The kernels, with their parameters' starting values."""

    def _learn(self, data: Dataset, scaler: Scaler) -> Fit:
        require("gpytorch", extra="gp", purpose="Fitting a Gaussian process", alternative="Or use --model ridge.")
        from lesbar.models.likelihood import maximise

        random = np.random.default_rng(self.random_state)
        centre, spread = float(data.ratings.mean()), float(data.ratings.std())
        targets = (data.ratings - centre) / spread
        order = random.permutation(_without_repeats(data))
        tuning = np.sort(order[:TUNING_ROWS])
        columns = [data.columns[index] for index in scaler.kept]
        projection, kernels = self._kernel(scaler.transform(data.values[tuning]), columns, scaler.spread)
        prior = Prior(scaler, projection, tuple(kernels), constant=0.3, noise=0.25, centre=centre, spread=spread)
        inputs = prior.inputs(data.values[tuning]).astype(np.float16)
        prior = maximise(prior, inputs, targets[tuning], self.leeway, self.restarts, random)
        if data.labels and projection is None:  # rated sentences gain nothing from the weights
            exact = inputs.astype(np.float64)
            prior = reweighted(prior, exact, targets[tuning], [column.family for column in columns])
            prior = with_shared_topics(with_length_by_topic(prior, columns), exact, columns)

        sources = None if data.sources is None else data.sources[tuning]
        mean, sd = ExactPosterior(prior, None, inputs, targets[tuning]).leave_one_out(sources)
        calibration = Calibration.fit(mean, (targets[tuning] - mean) / sd) if self.calibrate else None
        held_out = scattered(centre + spread * mean, tuning, data)
        if len(data) <= self.max_exact:
            return ExactPosterior(prior, calibration, prior.inputs(data.values).astype(np.float16), targets), held_out
        anchors = prior.inputs(data.values[order[: self.inducing_points]]).astype(np.float16)
        return replace(summarise(prior, anchors, data.values, targets), calibration=calibration), held_out


def _without_repeats(data: Dataset) -> Indices:
    """A row repeated with the same rating would suggest that ratings have no noise."""
    firsts = np.unique(np.column_stack([data.identities(), data.ratings]), axis=0, return_index=True)[1]
    return firsts if len(firsts) >= 10 else np.arange(len(data))


@dataclass(eq=False, repr=False)
class GPRegressor(_GaussianProcess):
    """A sum of linear and RBF kernels over groups of columns, weighted by marginal likelihood.

    It is exact up to `max_exact` rows. Above that, `inducing_points` random rows sum up all of them.
    `calibrate` lets the width of the intervals follow the leave-one-out errors at each level of the rating.
    """

    limits: ClassVar = {"max_exact": (0, 15_000), "inducing_points": (1, 10_000)}
    leeway = 1.5

    max_exact: int = 4000
    inducing_points: int = 2000
    calibrate: bool = True
    random_state: int = 0

    def _kernel(self, inputs: Floats, columns: Sequence[Column], spreads: Floats) -> tuple[None, list[Kernel]]:
        return None, make_kernels(columns, spreads)


@dataclass(eq=False, repr=False)
class SebisGPRegressor(_GaussianProcess):
    """The process of Vladika et al. 2022: a constant, a Matérn and a white kernel on principal components.

    It learns from a random `train_share` of the rows, with normal noise of sd `target_noise` on their ratings.
    """

    limits: ClassVar = {"components": (1, 10_000), "train_share": (0.001, 1)}
    logarithmic = ("character", "token", "common", "sentence", "pos", "tag", "dependency", "entity", "vector")

    components: int = 20
    restarts: int = 10
    train_share: float = 1.0
    target_noise: float = 0.0
    random_state: int = 0

    def reads(self, columns: Sequence[Column]) -> Indices:
        """The set `sebis` without the families that the paper's final model left out; failing these, all columns."""
        found = np.flatnonzero(["sebis" in c.sets and c.family not in ("wordnet", "scrabble") for c in columns])
        return found if len(found) else np.arange(len(columns))

    def learn_held_out(self, data: Dataset) -> Fit:
        random = np.random.default_rng(self.random_state)
        rows = np.sort(random.permutation(len(data))[: max(2, round(self.train_share * len(data)))])
        ratings = data.ratings[rows] + random.normal(0, self.target_noise, len(rows))
        columns = tuple(replace(column, log=column.family in self.logarithmic) for column in data.columns)
        predictor, held_out = super().learn_held_out(replace(data.rows(rows), ratings=ratings, columns=columns))
        return predictor, scattered(held_out, rows, data)

    def _kernel(self, inputs: Floats, columns: Sequence[Column], spreads: Floats) -> tuple[Projection, list[Kernel]]:
        projection = Projection.fit(inputs, self.components)
        components = np.arange(projection.axes.shape[1])
        weights = np.full(len(components), len(columns) ** -0.5)
        return projection, [Kernel(components, weights, "matern", linear=0.0, radial=1.0, lengthscale=3.0)]
