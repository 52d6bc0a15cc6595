"""Small rated matrices with a known rule."""

import numpy as np
import pandas as pd

from lesbar.learning.matrices import describe
from lesbar.models.dataset import Dataset

NOISE = 0.3
FEATURES = ["token.words", "character.letters", "clause.finite", "clause.passive", "readability.lix"]


def matrix(rows=120, seed=0):
    """Ratings rise with the logarithm of the letters and with the clauses. The other features say nothing more."""
    random = np.random.default_rng(seed)
    words = random.integers(4, 40, rows)
    letters = np.round(words * random.uniform(4, 8, rows))
    clauses = random.integers(1, 5, rows)
    values = [words, letters, clauses, random.integers(0, 2, rows), random.normal(50, 10, rows)]
    rating = np.log(letters) - 2.5 + 0.6 * clauses + random.normal(0, NOISE, rows)
    texts = [f"Das ist der Satz {seed} mit der Nummer {row}." for row in range(rows)]
    frame = pd.DataFrame({"id": np.arange(rows), "text": texts, "MOS": rating})
    return frame.assign(**{name: column.astype(float) for name, column in zip(FEATURES, values, strict=True)})


def rated(rows=120, seed=0):
    frame = matrix(rows, seed)
    return Dataset(frame[FEATURES].to_numpy(), frame["MOS"].to_numpy(), describe(FEATURES), list(frame["text"]))
