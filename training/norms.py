"""Train the model of the family `norms`: `python -m training.norms`. Its card, `norms.md`, explains the steps."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import orjson
import pandas as pd
from scipy.special import logit
from scipy.stats import spearmanr
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import KFold, cross_val_predict

from benchmarks.common import DATA, ROOT
from lesbar.annotation.arrays import Indices, Values
from lesbar.german import norms
from lesbar.lexicon import dictionary
from lesbar.lexicon.frequency import word_list
from lesbar.resources.choice import Resources

RESOURCES = Resources()
AUDIENCES = ("miniklexikon", "klexikon", "wikipedia")
FEWEST_TEXTS = 5  # a lemma's spread over the levels is learnt only from this many
ESTABLISHED = 2.5  # Zipf
LABELLED = ROOT / "benchmarks" / "gold" / "norms.csv"


class Words:
    """The words that have a vector, by their row in the frequency list."""

    def __init__(self) -> None:
        self.vocabulary = spellings, rows, lemma_rows = norms.vocabulary(RESOURCES)
        self.spelling = dict(zip(rows.tolist(), spellings, strict=True))
        self.lemma_row = np.full(len(word_list().zipf), -1)
        self.lemma_row[rows] = np.where(np.isin(lemma_rows, rows), lemma_rows, rows)
        self.lemmas = rows[dictionary.are_lemmas(spellings)]

    def inputs(self, rows: Iterable[int]) -> Values:
        return norms.inputs([self.spelling[row] for row in rows], RESOURCES)

    def lemmas_between(self, lowest: float, highest: float = np.inf) -> Indices:
        zipf = word_list().zipf[self.lemmas]
        return self.lemmas[(lowest <= zipf) & (zipf < highest)]


def spread(words: Words, corpus: str, levels: tuple[str, ...]) -> pd.Series:
    """Each lemma's mean level, weighted by its share of the vocabulary of the texts at each level."""
    texts = pd.read_csv(DATA / "levels" / corpus)
    found = texts[["level"]].assign(word=texts["text"].map(re.compile(r"[^\W\d_]+").findall)).explode("word").dropna()
    codes, distinct = pd.factorize(found["word"])
    found = found.assign(lemma=words.lemma_row[word_list().rows(list(distinct))][codes]).query("lemma >= 0")
    once_per_text = found[["lemma", "level"]].reset_index().drop_duplicates()
    counts = once_per_text.groupby(["lemma", "level"]).size().unstack(fill_value=0)[list(levels)]
    shares = (counts / counts.sum())[counts.sum(axis=1) >= FEWEST_TEXTS]
    return shares @ np.arange(len(levels)) / shares.sum(axis=1)


def rated_ages(words: Words) -> pd.Series:
    ratings = pd.read_csv(DATA / "aoa" / "multipic.csv")
    ages = ratings["aoa"].groupby(word_list().rows(list(ratings["word"]))).mean()
    return ages[ages.index.isin(words.spelling)]


def fit(words: Words, target: pd.Series) -> tuple[Values, Values]:
    """The weights of a ridge regression, and its predictions for words that it has not seen."""
    inputs = words.inputs(target.index)
    ridge = RidgeCV(np.logspace(-1, 2, 13)).fit(inputs, target)
    folds = KFold(10, shuffle=True, random_state=0)
    return ridge.coef_, cross_val_predict(Ridge(ridge.alpha_), inputs, target, cv=folds)


def train() -> dict[str, Any]:
    words = Words()
    ages = rated_ages(words)
    targets = {
        "ages": ages,
        "audiences": spread(words, "lexica.csv.gz", AUDIENCES),
        "levels": spread(words, "synthetic.csv.gz", norms.LEVELS),
    }
    learnt = words.inputs(targets["audiences"].index.union(targets["levels"].index))
    weights = {"rarity": -np.eye(learnt.shape[1])[-2]}
    for name, target in targets.items():
        weights[name], unseen = fit(words, target)
        print(f"{name}: {len(target)} words, cross-validated Spearman {spearmanr(unseen, target)[0]:.3f}")
    standardised = {name: weight / (learnt @ weight).std() for name, weight in weights.items()}
    age = sum(standardised.values())
    level = age + standardised["rarity"]

    # The rated words get the mean and the standard deviation of their ratings, on the logistic scale.
    ratings = logit((ages - norms.EARLIEST) / (norms.LATEST - norms.EARLIEST))
    sums = words.inputs(ages.index) @ age
    scale = ratings.std(ddof=0) / sums.std()
    model = {
        "weights": np.column_stack([age * scale, level]).round(5),
        "intercepts": np.array([ratings.mean() - scale * sums.mean(), 0]).round(5),
        "probe": RESOURCES.vectors.of([norms.PROBE])[0, :8].astype(float).round(4),
    }
    table = norms.score_listed(words.vocabulary, RESOURCES, model).astype(float)
    return model | {
        "cuts": cuts(table[:, 1]).round(4),
        "compound_step": compound_step(words, table).round(4),
        "unknown": np.median(table[words.lemmas_between(0, norms.VERY_RARE)], axis=0).round(4),
    }


def cuts(scores: Values) -> Values:
    """The scores that put as many of the model-labelled words at each level as their labels do."""
    labelled = pd.read_csv(LABELLED)
    shares = labelled["level"].value_counts(normalize=True)[list(norms.LEVELS[:-1])].cumsum()
    return np.nanquantile(scores[word_list().rows(list(labelled["word"]))], shares)


def compound_step(words: Words, table: Values) -> Values:
    """By how much a compound's scores usually exceed those of its hardest part."""
    rows = words.lemmas_between(ESTABLISHED)
    hardest, is_compound = norms.hardest_parts([words.spelling[row] for row in rows.tolist()], table)
    return np.nanmedian((table[rows] - hardest)[is_compound], axis=0)


if __name__ == "__main__":
    norms.MODEL.write_bytes(orjson.dumps(train(), option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE))
