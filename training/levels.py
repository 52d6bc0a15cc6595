"""Cut points between CEFR levels, on a scorer's scale."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

import lesbar
from lesbar.models.dataset import Indices
from lesbar.models.files import Model
from lesbar.models.levels import LEVELS
from lesbar.models.scaling import Floats
from training.data import DATA

B2 = LEVELS.index("B2")  # the highest level of the textbooks


def levelled(file: str) -> pd.DataFrame:
    """The texts of `levels/`, with their level's `rank` from 0 for A1."""
    texts = pd.read_csv(DATA / "levels" / file)
    return texts.assign(rank=texts["level"].map(LEVELS.index))


def scores(texts: pd.Series, model: Model | str) -> Floats:
    return lesbar.score(texts, model)["score"].to_numpy()


def width_of_c1(model: Model | str) -> float:
    """The upper cut of C1 as a multiple of the lower one, from the medians of synthetic texts at B2, C1 and C2."""
    texts = levelled("synthetic.csv.gz").query(f"rank >= {B2}")
    b2, c1, c2 = pd.Series(scores(texts["text"], model), texts.index).groupby(texts["rank"]).median()
    return (c1 + c2) / (b2 + c1)


def cuts(scores: Floats, ranks: Indices, c1_width: float) -> tuple[float, ...]:
    """Up to B2 by ordinal logistic regression, on logarithms because higher levels spread more.

    There are no real texts at C1, so it starts a standard deviation above the mean of those at B2.
    """
    logs = np.log(scores)

    def loss(parameters: Floats) -> float:
        slope, bounds = parameters[0], np.r_[-np.inf, parameters[1:], np.inf]
        likelihood = expit(slope * (bounds[ranks + 1] - logs)) - expit(slope * (bounds[ranks] - logs))
        return -np.log(likelihood.clip(1e-9)).sum()

    start = [5, *np.quantile(logs, [np.mean(ranks <= rank) for rank in range(B2)])]
    lower = np.exp(minimize(loss, start).x[1:])
    c1 = np.exp(logs[ranks == B2].mean() + logs[ranks == B2].std(ddof=1))
    return tuple(np.r_[lower, c1, c1 * c1_width].round(2).tolist())
