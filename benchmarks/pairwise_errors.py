"""Can the pairwise model's errors be foreseen? The analysis of Girrbach (2022): python -m benchmarks.pairwise_errors"""

from dataclasses import replace

import numpy as np
from sklearn.metrics import r2_score

from benchmarks.accuracy import BY_LABEL, rated
from benchmarks.heldout import folds_of
from lesbar.models import LassoRegressor, PairwiseRegressor
from lesbar.models.dataset import splits
from lesbar.models.metrics import rmse
from lesbar.models.neural.pairwise import mode


def main() -> None:
    rows, folds = rated(BY_LABEL["pairwise"].features), list(splits(folds_of("shuffled10")))
    means, modes, spreads, foreseen = np.empty((4, len(rows)))
    for train, test in folds:
        samples = PairwiseRegressor().learn(rows.rows(train)).distribution(rows.values[test])
        means[test], modes[test], spreads[test] = samples.mean(axis=1), mode(samples), samples.std(axis=1)
    errors = np.abs(means - rows.ratings)
    print(f"RMSE by the mean {rmse(means, rows.ratings):.3f}, by the mode {rmse(modes, rows.ratings):.3f}")
    print(f"Pearson's r of spread and absolute error: {np.corrcoef(spreads, errors)[0, 1]:.2f}")

    features = replace(rated("ctap"), ratings=errors**2)
    for train, test in folds:
        foreseen[test] = LassoRegressor().learn(features.rows(train)).predict(features.values[test])[0]
    print(f"R² of a Lasso from the ctap features to the squared error: {r2_score(errors**2, foreseen):.3f}")


if __name__ == "__main__":
    main()
