"""Raters agree more on the easiest texts than on the others, so the intervals widen with the predicted rating."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from lesbar.models.scaling import Floats

KNOTS = 5
# Normal priors on the logarithm of the factor, and on its steps between knots: few rows leave it near 1.
LEVEL_SD, STEP_SD = 0.5, 0.35


@dataclass(frozen=True)
class Calibration:
    """A factor on the variance: its logarithm is linear between the knots, and constant beyond."""

    knots: Floats
    logs: Floats

    @classmethod
    def fit(cls, predicted: Floats, errors: Floats) -> Self:
        """By maximum likelihood, from held-out predictions and their errors in units of the predicted sd."""
        low, high = np.quantile(predicted, [0.02, 0.98])
        knots = np.linspace(low, high, KNOTS)
        basis = np.column_stack([np.interp(predicted, knots, unit) for unit in np.eye(KNOTS)])
        steps = np.diff(np.eye(KNOTS), axis=0)
        precision = steps.T @ steps / STEP_SD**2 + 1 / (KNOTS * LEVEL_SD) ** 2
        logs = np.zeros(KNOTS)
        for _ in range(20):  # Fisher scoring
            gradient = basis.T @ (errors**2 * np.exp(-basis @ logs) - 1) / 2 - precision @ logs
            logs += np.linalg.solve(basis.T @ basis / 2 + precision, gradient).clip(-1, 1)
        return cls(knots, logs)

    def factor(self, predicted: Floats) -> Floats:
        return np.exp(np.interp(predicted, self.knots, self.logs))
