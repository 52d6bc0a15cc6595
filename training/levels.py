"""Cut points between CEFR levels, on a scorer's scale."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from lesbar.models.dataset import Indices
from lesbar.models.levels import LEVELS
from lesbar.models.scaling import Floats
from training.data import DATA

B2 = LEVELS.index("B2")  # the highest level of the textbooks


def levelled(file: str) -> pd.DataFrame:
    """The texts of `levels/`, with their level's `rank` from 0 for A1."""
    texts = pd.read_csv(DATA / "levels" / file)
    return texts.assign(rank=texts["level"].map(LEVELS.index))


def ratios_above_b2(scores: pd.Series, ranks: pd.Series) -> Floats:
    """Of synthetic texts: the midpoints between the medians of B2, C1 and C2, as multiples of the median of B2."""
    medians = scores.groupby(ranks).median().loc[B2:].to_numpy()
    return (medians[:-1] + medians[1:]) / 2 / medians[0]


def cuts(scores: Floats, ranks: Indices, ratios: Floats) -> tuple[float, ...]:
    """Up to B2 by ordinal logistic regression, on logarithms because higher levels spread more."""
    logs = np.log(scores)

    def loss(parameters: Floats) -> float:
        slope, bounds = parameters[0], np.r_[-np.inf, parameters[1:], np.inf]
        likelihood = expit(slope * (bounds[ranks + 1] - logs)) - expit(slope * (bounds[ranks] - logs))
        return -np.log(likelihood.clip(1e-9)).sum()

    start = [5, *np.quantile(logs, [np.mean(ranks <= rank) for rank in range(B2)])]
    lower = np.exp(minimize(loss, start).x[1:])
    return tuple(np.r_[lower, np.median(scores[ranks == B2]) * ratios].round(2).tolist())
