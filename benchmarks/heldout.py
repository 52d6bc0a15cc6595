"""Out-of-fold predictions on TextComplexityDE, saved fold by fold so that a run can be resumed."""

import hashlib

import numpy as np

from benchmarks.common import RESULTS
from lesbar.files.atomic import replacing
from lesbar.models.base import Regressor
from lesbar.models.dataset import Dataset, Indices, shuffled, splits
from lesbar.models.predictors import Prediction
from training.data import rated_by_people


def texts_only() -> Dataset:
    frame = rated_by_people()
    return Dataset(np.empty((len(frame), 0)), frame["MOS"].to_numpy(float), (), list(frame["text"]))


def folds_of(split: str) -> Indices:
    """`split` is a column of the benchmark, or "shuffled10" for the folds of `evaluate --folds 10`."""
    if split == "shuffled10":
        return shuffled(texts_only().identities(), 10, seed=0)
    return np.unique(rated_by_people()[split], return_inverse=True)[1]


def heldout(label: str, regressor: Regressor, rated: Dataset, split: str) -> Prediction:
    """Reuses saved folds while the parameters and the values read are the same. Delete them if the code changes."""
    rated = rated.select(regressor.reads(rated.columns))
    settings = repr(sorted(regressor.get_params().items())).encode()
    digest = hashlib.sha256(settings + rated.values.astype(np.float32).tobytes()).hexdigest()
    mean, sd = np.empty((2, len(rated)))
    for fold, (train, test) in enumerate(splits(folds_of(split))):
        path = RESULTS / "accuracy" / split / label / f"{fold}.npz"
        if not path.exists() or np.load(path)["digest"] != digest:
            held = rated.rows(test)
            predicted = regressor.learn(rated.rows(train)).predict(held.values, held.texts)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as temporary, temporary.open("wb") as file:
                np.savez(file, digest=digest, predicted=predicted)
        mean[test], sd[test] = np.load(path)["predicted"]
    return mean, sd
