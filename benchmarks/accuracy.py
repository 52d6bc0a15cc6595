"""The table of docs/results.md: `python -m benchmarks.accuracy [LABEL ...]`.

Without labels it runs every row. Folds that are saved and still valid are not computed again.
"""

import argparse
import json
import re
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import lesbar
from benchmarks.common import DATA, RESULTS, ROOT
from benchmarks.heldout import folds_of, heldout, texts_only
from lesbar.learning.matrices import open_matrix
from lesbar.learning.splitting import rated_rows
from lesbar.models.dataset import Dataset, splits
from lesbar.models.metrics import judge
from lesbar.models.predictors import Z90, Prediction, average
from lesbar.models.registry import make_regressors
from training import scorers
from training.data import rated_by_people

PAGE = ROOT / "docs" / "results.md"
SPLITS = ("fold", "article_fold", "shuffled10")
HEAD = (
    "| Model | Features | `fold` | `article_fold` | 10 folds | 95% interval | Mapped | Pearson | Covered | Published |"
)
ENCODERS = (
    "embedding:deepset/gbert-base:pool=mean,embedding:google-bert/bert-base-german-cased:pool=cls,"
    "embedding:sentence-transformers/distiluse-base-multilingual-cased-v1"
)
PAPER_FOREST = {"n_estimators": 450, "max_features": 0.85}
PAPER_SGD = {"dropout": 0.3, "optimizer": "sgd", "learning_rate": 1e-3, "weight_decay": 1e-4}


@dataclass(frozen=True)
class Run:
    label: str  # "a+b" averages the runs with these labels
    model: str
    features: str  # "" for the text alone
    splits: tuple[str, ...] = SPLITS[:2]
    params: dict[str, Any] = field(default_factory=dict)
    published: str = ""

    @property
    def results(self) -> Path:
        return RESULTS / "accuracy" / f"{self.label}.json"


RUNS = [
    Run("length", "length", "default", SPLITS),
    Run("ridge", "ridge", "default"),
    Run("lasso", "lasso", "default"),
    Run("pls", "pls", "default"),
    Run("xgboost", "xgboost", "default"),
    Run("lightgbm", "lightgbm", "default"),
    Run("rf", "rf", "ctap", ("fold", "shuffled10"), PAPER_FOREST, "0.695 in 10 folds [1]"),
    Run("gp-sebis", "gp-sebis", "default", ("fold",)),
    Run("gp-sebis-half", "gp-sebis", "default", ("fold",), {"train_share": 0.5}),
    Run("gp", "gp", "default", SPLITS),
    Run("gp+lightgbm", "gp+lightgbm", "default"),
    Run("fast", "fast", "default", SPLITS),
    Run("mlp", "mlp", ENCODERS, ("shuffled10",), published="0.607 in 10 folds [1]"),
    Run("mlp-paper", "mlp", ENCODERS, ("shuffled10",), {**PAPER_SGD, "epochs": 500}, "0.607 in 10 folds [1]"),
    Run("pairwise", "pairwise", ENCODERS, ("shuffled10",), published="0.613 in 10 folds [1]"),
    Run("finetune", "finetune", "", ("fold",), published="0.596 on `fold`, GPT-2-XL [3]"),
    Run("gp-sebis+finetune", "gp-sebis+finetune", "default", ("fold",)),
    Run("gp-best", "gp", "best"),
    Run("best", "best", "best", SPLITS, published="0.565 on `fold`, 60 models [3]"),
]
BY_LABEL = {run.label: run for run in RUNS}


@cache
def rated(features: str) -> Dataset:
    if not features:
        return texts_only()
    return rated_rows(open_matrix(lesbar.featurize(rated_by_people(), features, unit="sentence")), "MOS")[0]


def predict(run: Run, split: str) -> Prediction:
    if "+" in run.label:
        return average([predict(BY_LABEL[label], split) for label in run.label.split("+")])
    if run.model in scorers.BUNDLED:
        return predict_bundled(run.model, split)
    params = {f"{run.model}.{name}": value for name, value in run.params.items()}
    return heldout(run.label, make_regressors([run.model], params)[run.model], rated(run.features), split)


@cache
def first_fit(scorer: str) -> scorers.FirstFit:
    """It sees none of the people's ratings, so it serves every fold."""
    return scorers.FirstFit.of(scorer)


def predict_bundled(scorer: str, split: str) -> Prediction:
    people, values = rated_by_people(), scorers.features(scorer)[1]
    mean, sd = np.empty((2, len(people)))
    for train, test in splits(folds_of(split)):
        mean[test], sd[test] = first_fit(scorer).corrected(values[train], people.iloc[train]).predict(values[test])
    unread = ~people["id"].isin(pd.read_csv(DATA / "rated" / "scale_ids.csv")["id"])
    errors = mean - people["MOS"]
    covered, without = (errors.abs() <= Z90 * sd).mean(), (errors[unread] ** 2).mean() ** 0.5
    print(
        f"{scorer}, {split}: {covered:.1%} covered; RMSE {without:.3f} without the ratings that the labeller had read"
    )
    return mean, sd


def measure(run: Run) -> None:
    rows = texts_only()
    results = {
        split: judge(rows.ratings, *predict(run, split), folds_of(split), rows.identities()) for split in run.splits
    }
    metrics = {split: asdict(result.metrics) for split, result in results.items()}
    run.results.parent.mkdir(parents=True, exist_ok=True)
    run.results.write_text(json.dumps(metrics))
    print(row(run), flush=True)


def row(run: Run) -> str:
    metrics = json.loads(run.results.read_text())
    cells = [
        f"`{run.model}`" + "".join(f", {name} {value}" for name, value in run.params.items()),
        f"`{run.features}`" if run.features in ("default", "ctap", "best") else "encoders" if run.features else "text",
        *(f"{metrics[split]['rmse']:.3f}" if split in metrics else "" for split in SPLITS),
    ]
    first = next(iter(metrics.values()))
    details = "{rmse_low:.3f} to {rmse_high:.3f} | {rmse_mapped:.3f} | {pearson:.3f} | {coverage90:.1%}"
    return "| " + " | ".join([*cells, details.format(**first), run.published]) + " |"


def write_table() -> None:
    table = "\n".join([HEAD, "|---" * 10 + "|", *(row(run) for run in RUNS if run.results.exists())])
    PAGE.write_text(re.sub(r"(?m)^\| Model \| Features .*(\n\|.*)*", lambda _: table, PAGE.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", metavar="LABEL", help=", ".join(BY_LABEL))
    for label in parser.parse_args().labels or BY_LABEL:
        measure(BY_LABEL[label])
        write_table()


if __name__ == "__main__":
    main()
