"""The outcome of an evaluation."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lesbar.models.dataset import Indices, Labels
from lesbar.models.scaling import Floats

BASELINE = "length"
BASELINE_NOTE = f"{BASELINE} is the baseline: it knows only how long a text is. Features help as far as they beat it."


class Estimate(NamedTuple):
    """The measure that ranks the models, with its 95% bootstrap interval."""

    value: float
    low: float
    high: float
    folds: list[float]


@dataclass(frozen=True)
class Metrics:
    """Pooled over the held-out predictions. What is undefined is NaN."""

    rmse: float
    rmse_low: float
    rmse_high: float
    rmse_mapped: float
    mae: float
    pearson: float
    spearman: float
    coverage90: float  # 0 to 1
    fold_rmse: list[float]

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.rmse, self.rmse_low, self.rmse_high, self.fold_rmse)


@dataclass(frozen=True)
class LabelMetrics:
    accuracy: float
    f1_weighted: float
    f1_weighted_low: float
    f1_weighted_high: float
    f1_macro: float
    qwk: float | None  # None for unordered labels
    log_loss: float
    confusion: list[list[int]]  # a row for each true label, a column for each predicted one
    fold_f1_weighted: list[float]

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.f1_weighted, self.f1_weighted_low, self.f1_weighted_high, self.fold_f1_weighted)


@dataclass(frozen=True)
class ModelResult:
    """A model's held-out predictions with their 90% intervals, one per rated row."""

    metrics: Metrics
    resampled: Floats  # the RMSE in each bootstrap sample; all models get the same samples
    mean: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True)
class LabelResult:
    metrics: LabelMetrics
    resampled: Floats  # the weighted F1, likewise
    probabilities: Floats  # held out; (rows, labels)

    @cached_property
    def predicted(self) -> Indices:
        return self.probabilities.argmax(axis=1)


@dataclass(frozen=True)
class Comparison:
    """By how much `model` is worse than the best one on the same rows."""

    model: str
    best: str
    measure: str
    difference: float
    low: float  # its 95% interval, from paired bootstrap samples
    high: float
    folds_worse: int
    clear: bool  # the interval lies above 0
    sentence: str


@dataclass(frozen=True)
class Importance:
    """What matters to `model` on the held-out rows; the largest first."""

    model: str
    rise: dict[str, float]  # of its error, when a family's columns are shuffled
    shares: dict[str, float]  # the mean size of each column's contribution
    measure: str = "RMSE"


@dataclass(frozen=True)
class Evaluation:
    target: str
    split: str  # in words, such as "5 shuffled folds"
    rows: Indices  # where each rated row stands in the matrix, from 0
    left_out: int  # rows without a target or without words
    ratings: Floats  # or the number of each row's label
    texts: list[str] | None
    folds: Indices  # each rated row's fold, from 0
    models: dict[str, Any]  # each a ModelResult or a LabelResult; in the order asked for, then the baseline
    importance: Importance | None = None
    labels: Labels | None = None
    row_names: list[str] | None = None  # each rated row's id or file

    @property
    def measure(self) -> str:
        return "weighted F1" if self.labels else "RMSE"

    @property
    def best(self) -> str:
        return min(self.models, key=lambda name: self._worse * self.models[name].metrics.estimate.value)

    @property
    def _worse(self) -> int:
        """The direction in which the measure gets worse."""
        return -1 if self.labels else 1

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """Of the best model with each other one, the closest first."""
        others = [name for name in self.models if name != self.best]
        return sorted(map(self._compare, others), key=lambda comparison: comparison.difference)

    def _compare(self, name: str) -> Comparison:
        best, other = self.models[self.best], self.models[name]
        difference = self._worse * (other.metrics.estimate.value - best.metrics.estimate.value)
        low, high = np.quantile(self._worse * (other.resampled - best.resampled), [0.025, 0.975]).tolist()
        by_fold = self._worse * np.subtract(other.metrics.estimate.folds, best.metrics.estimate.folds)
        worse, clear = int((by_fold > 0).sum()), low > 0
        verdict = f"{self.best} is better than {name}" if clear else f"{self.best} is not clearly better than {name}"
        sentence = (
            f"{verdict}: its {self.measure} is {'higher' if self.labels else 'lower'} by {difference:z.3f} "
            f"(95% interval {low:z.3f} to {high:z.3f})"
            + (f", and it wins {worse} of {len(by_fold)} folds." if len(by_fold) > 1 else ".")
        )
        measure = "f1_weighted" if self.labels else "rmse"
        return Comparison(name, self.best, measure, difference, low, high, worse, clear, sentence)

    def to_dict(self) -> dict[str, Any]:
        """The summary for JSON, with None for what is undefined."""
        models = {
            name: {
                key: None if np.isnan(value).any() else value
                for key, value in asdict(result.metrics).items()
                if value is not None
            }
            for name, result in self.models.items()
        }
        return {
            "target": self.target,
            **({"labels": list(self.labels.names), "ordered": self.labels.ordered} if self.labels else {}),
            "split": self.split,
            "rows": len(self.rows),
            "left_out": self.left_out,
            "models": models,
            "comparisons": [asdict(comparison) for comparison in self.comparisons],
        }
