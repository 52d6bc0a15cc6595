"""The bundled scorers away from their ratings, for docs/results.md: `python -m benchmarks.genres [SCORER ...]`."""

import sys
from collections.abc import Iterable

import numpy as np
import pandas as pd
from sklearn.model_selection import LeaveOneGroupOut, RepeatedStratifiedKFold

from benchmarks.common import DATA, ROOT
from benchmarks.processes import print_row
from lesbar.models.dataset import Split, shuffled, splits
from lesbar.models.files import BUNDLED, load
from lesbar.models.levels import LEVELS, between, level
from training.data import rated_by_model, rated_by_people
from training.levels import cuts, levelled, scores
from training.scorers import OWN, FirstFit, features, rewritten

REWRITES = [ROOT / "benchmarks" / "cases" / "rewrites.csv", DATA.parent / "cases" / "rewrites.csv"]
EASIER = 0.05


def held_out_ranks(texts: pd.DataFrame, c1_width: float, folds: Iterable[Split]) -> pd.DataFrame:
    """The texts, each with the rank that it is `given` by cuts that were placed without it."""
    parts = []
    for train, test in folds:
        placed = cuts(texts["score"].to_numpy()[train], texts["rank"].to_numpy()[train], c1_width)
        parts.append(texts.iloc[test].assign(given=list(map(LEVELS.index, level(placed, texts["score"].iloc[test])))))
    return pd.concat(parts)


def levels_of_textbooks(scorer: str) -> None:
    texts, shipped = levelled("textbooks.csv"), load(scorer).level_cuts
    texts["score"] = scores(texts["text"], scorer)
    print_row("Spearman, textbooks", f"{texts['score'].corr(texts['rank'], 'spearman'):.3f}")
    print_row("Cuts", *shipped)
    c1_width = shipped[-1] / shipped[-2]  # that of the synthetic texts

    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0).split(texts, texts["rank"])
    mixed = held_out_ranks(texts, c1_width, folds)
    apart = held_out_ranks(texts, c1_width, LeaveOneGroupOut().split(texts, groups=texts["publisher"]))
    for label, held in {"five folds, ten times": mixed, "each publisher held out": apart}.items():
        errors = (held["given"] - held["rank"]).abs()
        print_row(f"Exact and within one, {label}", f"{(errors == 0).mean():.1%}", f"{(errors <= 1).mean():.1%}")
    print(pd.crosstab(mixed["level"].to_numpy(), np.take(LEVELS, mixed["given"])) / 10)
    print((apart["given"] - apart["rank"]).groupby(apart["publisher"]).agg(["size", "mean"]).round(1))
    pairs = between(shipped, texts["score"], texts["text"].str.split().str.len())
    print_row("Between two levels", f"{(pairs != '').mean():.0%}")


def written_sentences(scorer: str) -> None:
    """The whole recipe, five times without a fifth of the written sentences. A sentence's versions stay together."""
    sentences, (_, of_people, values) = rated_by_model(), features(scorer)
    groups = pd.factorize(sentences["group"].fillna(sentences["text"]))[0]
    own, held_out = sentences["source"].isin(OWN).to_numpy(), np.full(len(sentences), np.nan)
    for _, fifth in splits(shuffled(groups, 5, seed=0)):
        test = fifth[own[fifth]]
        fit = FirstFit.of(scorer, np.setdiff1d(np.arange(len(sentences)), test))
        held_out[test] = fit.corrected(of_people, rated_by_people()).predict(values[test])[0]
    for source, part in sentences.assign(score=held_out)[own].groupby("source"):
        gains = -part["score"].diff().to_numpy()[rewritten(part) + 1]
        print_row(
            f"Spearman, {len(part)} sentences `{source}`", f"{part['score'].corr(part['rating'], 'spearman'):.3f}"
        )
        print_row(
            f"Easier and harder of {len(gains)} rewrites",
            f"{np.mean(gains >= EASIER):.1%}",
            f"{np.mean(gains < 0):.1%}",
        )


def main(scorer: str) -> None:
    print(f"\n{scorer}")
    written_sentences(scorer)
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
