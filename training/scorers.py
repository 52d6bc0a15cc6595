"""Train the bundled scorers and place their levels: `python -m training.scorers`. Their cards explain the steps."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

import lesbar
from lesbar.features import catalog
from lesbar.features.sets import ENCODERS, HURDLES, LENGTH_AND_RARITY, LONG_WORDS
from lesbar.learning.matrices import open_matrix
from lesbar.models import GPRegressor
from lesbar.models.base import Regressor
from lesbar.models.calibration import Calibration
from lesbar.models.dataset import Dataset
from lesbar.models.files import BUNDLED, Model
from lesbar.models.kernels import Kernel, make_kernels
from lesbar.models.scaling import Floats
from lesbar.models.scorers import Hurdles, Overlength, ScorerPredictor
from lesbar.tables.recipe import Column, Recipe
from training.data import DATA, rated_by_people
from training.levels import B2, cuts, levelled, ratios_above_b2

SCALE = (1, 7)
OTHER_SCALES = 0.2  # of the training target
HURDLE_WEIGHTS = {"fast": 0.4, "best": 0.25}  # the encoders see part of each hurdle themselves
CARD = {
    "ratings": "TextComplexityDE (Naderi, Mohtaj, Ensikat and Möller 2019), MIT licence",
    "levels": "Cut points from the texts of Suter 2019, and above B2 from those of the Canton of Zurich (MIT licence)",
    "command": "python -m training.scorers",
}


def process_features(scorer: str) -> list[str]:
    """Names take a network of their own. Layout, markup, typos and a prescribed hyphen must not move a score."""
    if scorer == "best":
        return [*LENGTH_AND_RARITY, *ENCODERS]
    return [
        name
        for name, feature in catalog.builtin().items()
        if "default" in feature.sets
        and "entities" not in feature.needs
        and not name.startswith(("quality.", "learner.", "symbol.divided_words", LONG_WORDS))
    ]


@cache
def rated(scorer: str) -> tuple[Recipe, Dataset]:
    features = [*process_features(scorer), *HURDLES, LONG_WORDS]
    matrix = open_matrix(lesbar.featurize(rated_by_people(), features, unit="sentence"))
    return matrix.recipe, Dataset(matrix.values(), matrix.column("MOS"), matrix.recipe.columns, matrix.texts())


@cache
def other_ratings() -> pd.Series:
    """By text: the mean of its ratings of understandability and of lexical difficulty."""
    ratings = pd.read_csv(DATA / "textcomplexityde" / "ratings.csv", encoding="cp1252", index_col="ID")
    means = ratings.loc[rated_by_people()["id"], ["MOS_Understandability", "MOS_Lexical_difficulty"]].mean(axis=1)
    return means.groupby(rated_by_people()["text"].to_numpy()).mean()


class _Process(GPRegressor):
    """The likelihood has a second, better peak where the kernel on all linguistic features is narrow. Start there."""

    def _kernel(self, inputs: Floats, columns: Sequence[Column], spreads: Floats) -> tuple[None, list[Kernel]]:
        kernels = make_kernels(columns, spreads)
        if not any(column.provider for column in columns):
            kernels[1] = replace(kernels[1], lengthscale=0.4)
        return None, kernels


class ScorerRegressor(Regressor):
    """The whole recipe. It reads only the ratings of the rows that it is given."""

    def __init__(self, scorer: str) -> None:
        self.scorer = scorer

    def learn(self, data: Dataset) -> ScorerPredictor:
        place = {column.name: index for index, column in enumerate(data.columns)}
        kinds = np.array([place[name] for name in HURDLES])
        hurdles = Hurdles(place["token.words"], kinds, place[LONG_WORDS], HURDLE_WEIGHTS[self.scorer])
        rest = data.ratings - hurdles.rise(data.values)
        # The same raters answered all three questions, so the other two average out some of the noise.
        difference = other_ratings()[data.texts].to_numpy() - data.ratings
        target = rest + OTHER_SCALES * (difference - difference.mean())

        own = set(process_features(self.scorer))
        reads = np.flatnonzero([column.name in own or column.provider in own for column in data.columns])
        process = _Process(calibrate=False).learn(replace(data, ratings=target).select(reads))
        # The intervals are for the ratings of complexity, which are noisier than the target.
        mean, sd = process.leave_one_out()
        errors = (rest - process.prior.centre) / process.prior.spread - mean
        process = replace(process, calibration=Calibration.fit(mean, errors / sd))
        return ScorerPredictor(process, reads, hurdles, Overlength.fit(data), SCALE)


def scores(texts: pd.Series, model: Model | str) -> Floats:
    return lesbar.score(texts, model)["score"].to_numpy()


def synthetic_ratios(fast: Model | str) -> Floats:
    """Both scorers share a scale, so the quick one measures them for both."""
    texts = levelled("synthetic.csv.gz").query(f"rank >= {B2}")
    return ratios_above_b2(pd.Series(scores(texts["text"], fast), texts.index), texts["rank"])


def train(scorer: str) -> Model:
    recipe, data = rated(scorer)
    return Model("gp", ScorerRegressor(scorer).learn(data), recipe, "MOS", scale=SCALE, card=CARD)


def main() -> None:
    models = {scorer: train(scorer) for scorer in BUNDLED}
    textbooks, ratios = levelled("textbooks.csv"), synthetic_ratios(models["fast"])
    for scorer, model in models.items():
        level_cuts = cuts(scores(textbooks["text"], model), textbooks["rank"].to_numpy(), ratios)
        replace(model, level_cuts=level_cuts).save(BUNDLED[scorer])
        print(f"Wrote {BUNDLED[scorer]}, with cuts at {level_cuts}")


if __name__ == "__main__":
    main()
