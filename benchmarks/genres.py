"""The bundled scorers away from their ratings, for docs/results.md: `python -m benchmarks.genres [SCORER ...]`."""

import sys
from collections.abc import Iterable

import numpy as np
import pandas as pd
from sklearn.model_selection import LeaveOneGroupOut, RepeatedStratifiedKFold

from benchmarks.common import DATA, ROOT
from benchmarks.processes import print_row
from lesbar.models.dataset import Split
from lesbar.models.files import BUNDLED, load
from lesbar.models.levels import LEVELS, between, level
from lesbar.models.scaling import Floats
from training.levels import B2, cuts, levelled
from training.scorers import scores

REWRITES = [ROOT / "benchmarks" / "cases" / "rewrites.csv", DATA.parent / "cases" / "rewrites.csv"]
EASIER = 0.05


def held_out_ranks(texts: pd.DataFrame, ratios: Floats, splits: Iterable[Split]) -> pd.DataFrame:
    """The texts, each with the rank that it is `given` by cuts that were placed without it."""
    parts = []
    for train, test in splits:
        placed = cuts(texts["score"].to_numpy()[train], texts["rank"].to_numpy()[train], ratios)
        parts.append(texts.iloc[test].assign(given=list(map(LEVELS.index, level(placed, texts["score"].iloc[test])))))
    return pd.concat(parts)


def levels_of_textbooks(scorer: str) -> None:
    texts, shipped = levelled("textbooks.csv"), load(scorer).level_cuts
    texts["score"] = scores(texts["text"], scorer)
    print_row("Spearman, textbooks", f"{texts['score'].corr(texts['rank'], 'spearman'):.3f}")
    print_row("Cuts", *shipped)
    ratios = np.array(shipped[B2:]) / texts["score"][texts["rank"] == B2].median()  # those of the synthetic texts

    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0).split(texts, texts["rank"])
    shuffled = held_out_ranks(texts, ratios, folds)
    apart = held_out_ranks(texts, ratios, LeaveOneGroupOut().split(texts, groups=texts["publisher"]))
    for label, held in {"five folds, ten times": shuffled, "each publisher held out": apart}.items():
        errors = (held["given"] - held["rank"]).abs()
        print_row(f"Exact and within one, {label}", f"{(errors == 0).mean():.1%}", f"{(errors <= 1).mean():.1%}")
    print(pd.crosstab(shuffled["level"].to_numpy(), np.take(LEVELS, shuffled["given"])) / 10)
    print((apart["given"] - apart["rank"]).groupby(apart["publisher"]).agg(["size", "mean"]).round(1))
    pairs = between(shipped, texts["score"], texts["text"].str.split().str.len())
    print_row("Between two levels", f"{(pairs != '').mean():.0%}")


def main(scorer: str) -> None:
    print(f"\n{scorer}")
    levels_of_textbooks(scorer)
    paragraphs = pd.read_csv(DATA / "german4all" / "levels.csv").filter(like="cl_").melt()
    paragraphs["score"] = scores(paragraphs["value"], scorer)
    print_row("Spearman, German4All", f"{paragraphs['score'].corr(paragraphs['variable'].rank(), 'spearman'):.3f}")
    for path in filter(lambda path: path.exists(), REWRITES):
        pairs = pd.read_csv(path)
        gains = scores(pairs["harder"], scorer) - scores(pairs["easier"], scorer)
        print_row(f"Easier and harder of {len(pairs)} rewrites, {path}", (gains >= EASIER).sum(), (gains < 0).sum())


if __name__ == "__main__":
    for name in sys.argv[1:] or BUNDLED:
        main(name)
