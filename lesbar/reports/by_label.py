"""How each feature differs between the labels of a target, such as CEFR levels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lesbar.reports.correlations import ROUNDING, Floats, Integers, Pair, Ranks, unit_vectors


@dataclass(frozen=True)
class ByLabel:
    """Tables have one row per feature and one column per label."""

    name: str
    labels: Sequence[str]
    ordered: bool
    sizes: Integers  # the most rows of each label that any feature has
    rows: Floats
    means: Floats
    sds: Floats
    shifts: Floats  # from the mean of all rows, in their standard deviations
    effect: Pair  # eta squared, of the values and of their ranks
    partial: Pair | None  # with length held constant
    columns: Sequence[Ranks]
    groups: Integers  # each row's label; one more than the last if it has none

    def split(self, feature: int) -> list[Floats]:
        """The defined values of each label."""
        values = self.columns[feature].values
        return [values[(self.groups == label) & ~np.isnan(values)] for label in range(len(self.labels))]


def by_label(
    name: str, labels: Sequence[str], ordered: bool, codes: Floats, columns: Sequence[Ranks], length: Floats | None
) -> ByLabel:
    """`codes` holds the number of each row's label, or NaN."""
    groups = np.nan_to_num(codes, nan=len(labels)).astype(np.intp)
    rows, means, sds, shifts = np.stack([_summary(column.values, groups, len(labels)) for column in columns], axis=1)
    return ByLabel(
        name=name,
        labels=labels,
        ordered=ordered,
        sizes=rows.max(axis=0).astype(np.intp),
        rows=rows,
        means=means,
        sds=sds,
        shifts=shifts,
        effect=_effects(columns, codes, groups, None),
        partial=None if length is None else _effects(columns, codes, groups, length),
        columns=columns,
        groups=groups,
    )


def _summary(values: Floats, groups: Integers, labels: int) -> Floats:
    usable = ~np.isnan(values) & (groups < labels)
    values, groups = values[usable], groups[usable]
    rows = np.bincount(groups, minlength=labels)
    with np.errstate(divide="ignore", invalid="ignore"):
        means = np.bincount(groups, values, labels) / rows
        variances = np.bincount(groups, (values - means[groups]) ** 2, labels) / np.where(rows > 1, rows - 1, np.nan)
    varies = len(values) and values.min() < values.max()
    return np.array([rows, means, np.sqrt(variances), (means - values.mean()) / values.std() if varies else means * 0])


def _effects(columns: Sequence[Ranks], codes: Floats, groups: Integers, length: Floats | None) -> Pair:
    """The share of a column's variance that the labels explain; with `length`, of the variance that length leaves."""
    result = np.full((2, len(columns)), np.nan)
    last = None
    for index, rows, measures in unit_vectors(columns, [codes] if length is None else [codes, length]):
        if rows is not last:
            last, own, sizes = rows, rows.of(groups), np.bincount(groups[rows.own], minlength=groups.max() + 1)
        if 1 < np.count_nonzero(sizes) < rows.count - (length is not None):
            result[:, index] = [_eta_squared(own, sizes, column, *held) for column, _, *held in measures]
    return Pair(*np.clip(result, 0, 1))


def _eta_squared(groups: Integers, sizes: Integers, column: Floats, held: Floats | None = None) -> float:
    """Of unit vectors, by the sums of squares of an analysis of variance, or of covariance."""

    def between(vector: Floats) -> Floats:
        return np.bincount(groups, vector, len(sizes)) / np.sqrt(np.maximum(sizes, 1))

    own = between(column)
    if held is None or np.isnan(held).any():
        return float(own @ own)
    other, shared = between(held), column @ held
    without_labels, held_within = 1 - shared**2, 1 - other @ other
    with_labels = 1 - own @ own - ((shared - own @ other) ** 2 / held_within if held_within > ROUNDING else 0)
    return float(1 - with_labels / without_labels) if without_labels > ROUNDING else np.nan
