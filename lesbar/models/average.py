"""`a+b`: the plain average of several regressors."""

from collections.abc import Sequence

import numpy as np

from lesbar.models.base import Regressor
from lesbar.models.predictors import AveragePredictor
from lesbar.models.rated import Indices, Rated
from lesbar.tables.recipe import Column


class AverageRegressor(Regressor):
    """The mean of its members' predictions."""

    def __init__(self, members: Sequence[Regressor]) -> None:
        self.members = members

    @property
    def reads_text(self) -> bool:  # type: ignore[override]
        return any(member.reads_text for member in self.members)

    def reads(self, columns: Sequence[Column]) -> Indices:
        return np.unique(np.concatenate([member.reads(columns) for member in self.members])).astype(np.intp)

    def learn(self, rated: Rated) -> AveragePredictor:
        reads = tuple(member.reads(rated.columns) for member in self.members)
        pairs = zip(self.members, reads, strict=True)
        return AveragePredictor(tuple(member.learn(rated.select(columns)) for member, columns in pairs), reads)
