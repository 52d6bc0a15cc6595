"""The outcome of an evaluation."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from lesbar.models.dataset import Indices
from lesbar.models.scaling import Floats


@dataclass(frozen=True)
class Metrics:
    """Pooled over the held-out predictions. What is undefined is NaN."""

    rmse: float
    rmse_low: float  # the 95% bootstrap interval of the RMSE
    rmse_high: float
    rmse_mapped: float
    mae: float
    pearson: float
    spearman: float
    coverage90: float  # 0 to 1
    fold_rmse: list[float]


@dataclass(frozen=True)
class ModelResult:
    """A model's held-out predictions with their 90% intervals, one per rated row."""

    metrics: Metrics
    mean: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class Importance:
    """By how much the held-out RMSE of `model` rises when a family's columns are shuffled; the largest first."""

    model: str
    rise: dict[str, float]


@dataclass(frozen=True)
class Evaluation:
    target: str
    split: str  # in words, such as "5 shuffled folds"
    rows: Indices  # where each rated row stands in the matrix, from 0
    left_out: int  # rows without a target
    ratings: Floats
    texts: list[str] | None
    folds: Indices  # each rated row's fold, from 0
    models: dict[str, ModelResult]  # in the order asked for, then the baseline "length"
    importance: Importance | None = None

    def to_dict(self) -> dict[str, Any]:
        """The summary for JSON, with None for what is undefined."""
        models = {
            name: {key: None if np.isnan(value).any() else value for key, value in asdict(result.metrics).items()}
            for name, result in self.models.items()
        }
        counts = {"rows": len(self.rows), "left_out": self.left_out}
        return {"target": self.target, "split": self.split, **counts, "models": models}
