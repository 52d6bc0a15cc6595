"""Train the bundled `fast` scorer: `python -m training.fast`. Its model card explains the steps."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

import lesbar
from benchmarks.common import DATA, RESULTS
from benchmarks.heldout import sentences, texts_only
from lesbar.api.matrices import describe, open_matrix
from lesbar.features import catalog
from lesbar.features.sets import LENGTH_AND_RARITY
from lesbar.models import GPRegressor, RidgeRegressor
from lesbar.models.base import Regressor
from lesbar.models.calibration import Calibration
from lesbar.models.dataset import Dataset
from lesbar.models.files import BUNDLED, Model
from lesbar.models.guided import GuidedPredictor, Overlength
from lesbar.models.scaling import Floats, Scaler
from lesbar.tables.recipe import Recipe
from lesbar.tables.writing import replacing

UNRATED = 5000
# The encoders of `best`, with fewer layers: half the work for nearly the same teacher.
ENCODERS = (
    "embedding:FacebookAI/xlm-roberta-base:pool=mean:layers=4-6",
    "embedding:sentence-transformers/distiluse-base-multilingual-cased-v1:pool=mean:layers=1",
)
ENCODED = RESULTS / "teacher_vectors.parquet"  # delete it after changing the two settings above
CARD = {
    "ratings": "TextComplexityDE (Naderi, Mohtaj, Ensikat and Möller 2019), MIT licence",
    "unrated sentences": "Klexikon data set (Aumiller and Gertz 2022), from Klexikon and Wikipedia, CC BY-SA",
    "command": "python -m training.fast",
}


@cache
def material() -> tuple[Recipe, Dataset, Floats]:
    """The scorer's recipe; the rated rows, with the teacher's vectors after its columns; the unrated rows alike."""
    rated = texts_only()
    unrated = pd.read_csv(DATA / "klexikon" / "sentences.csv.gz")["text"]
    texts = [*rated.texts, *unrated[~unrated.isin(sentences()["text"])].head(UNRATED)]
    if not ENCODED.exists():
        ENCODED.parent.mkdir(exist_ok=True)
        with replacing(ENCODED) as draft:
            lesbar.featurize(texts, ENCODERS, unit="sentence").to_parquet(draft)
    vectors = pd.read_parquet(ENCODED)

    # Finding names takes a network of its own, and gains no accuracy.
    names = [name for name, f in catalog.builtin().items() if "default" in f.sets and "entities" not in f.needs]
    matrix = open_matrix(lesbar.featurize(texts, names, unit="sentence"))
    values = matrix.values()
    varying = Scaler.fit(values[len(rated) :], matrix.recipe.columns).kept
    recipe = replace(matrix.recipe, columns=tuple(matrix.recipe.columns[index] for index in varying))
    known, unknown = np.split(np.hstack([values[:, varying], vectors.to_numpy()]), [len(rated)])
    return recipe, replace(rated, values=known, columns=recipe.columns + describe(vectors.columns)), unknown


class TaughtRegressor(Regressor):
    """Every step sees only the ratings that it is given, the teacher included."""

    def learn(self, rated: Dataset) -> GuidedPredictor:
        recipe, _, unrated = material()
        own = len(recipe.columns)
        core = [index for index, column in enumerate(rated.columns) if column.name in LENGTH_AND_RARITY]
        for_teacher = np.r_[core, own : len(rated.columns)]
        labels = GPRegressor().learn(rated.select(for_teacher)).predict(unrated[:, for_teacher])[0]
        guide = RidgeRegressor().learn(Dataset(unrated[:, :own], labels, recipe.columns))

        reads = np.r_[core, np.flatnonzero([column.family == "meanvector" for column in rated.columns])]
        few = rated.select(reads)
        errors = replace(few, ratings=rated.ratings - guide.predict(rated.values)[0])
        correction = GPRegressor(calibrate=False).learn(errors)

        # Through its teacher the guide has seen these ratings, so an untaught process's errors size the intervals.
        untaught = GPRegressor(calibrate=False).learn(few)
        held_out = untaught.prior.centre + untaught.prior.spread * untaught.leave_one_out()[0]
        sd = correction.prior.spread * correction.leave_one_out()[1]
        calibration = Calibration.fit(held_out, (rated.ratings - held_out) / sd)
        return GuidedPredictor(guide, correction, reads, calibration, Overlength.fit(rated))


def main() -> None:
    recipe, rated, _ = material()
    Model("gp", TaughtRegressor().learn(rated), recipe, "MOS", scale=(1, 7), card=CARD).save(BUNDLED["fast"])
    print(f"Wrote {BUNDLED['fast']}")


if __name__ == "__main__":
    main()
