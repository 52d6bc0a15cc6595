"""`best` beside other choices of features, on other shuffles than the given folds: python -m benchmarks.best_designs"""

import numpy as np
import pandas as pd

import lesbar
from benchmarks.heldout import sentences
from benchmarks.processes import print_row
from lesbar.features.sets import BEST, LENGTH_AND_RARITY

SEEDS = (1, 2, 3)
SHALLOW = [
    "embedding:FacebookAI/xlm-roberta-base:layers=4-6",
    "embedding:sentence-transformers/distiluse-base-multilingual-cased-v1:layers=1",
]
DESIGNS = {
    "`best`": BEST,
    "`best,default`": [*BEST, "default"],
    "`best` without distiluse": [selector for selector in BEST if "distiluse" not in selector],
    "`best` with XLM-R `layers=4-6` and distiluse `layers=1`": [*LENGTH_AND_RARITY, *SHALLOW],
}


def rmse(matrix: pd.DataFrame, group_column: str | None) -> float:
    runs = (lesbar.evaluate(matrix, "MOS", seed=seed, group_column=group_column) for seed in SEEDS)
    return float(np.mean([run.models["gp"].metrics.rmse for run in runs]))


def main() -> None:
    print_row("Features", "Shuffled", "Articles apart")
    for label, features in DESIGNS.items():
        matrix = lesbar.featurize(sentences(), features, unit="sentence")
        print_row(label, *(f"{rmse(matrix, groups):.3f}" for groups in (None, "article")))


if __name__ == "__main__":
    main()
