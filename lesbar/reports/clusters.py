"""Orders and groups of features, from their correlations."""

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from lesbar.reports.correlations import Floats, Integers

REDUNDANT = 0.95  # |rho| within a redundant group
REDUNDANT_OVERLAP = 0.9  # one feature cannot stand in for another that is defined on other rows
REDUNDANT_ROWS = 10


def clustered_order(correlation: Floats) -> Integers:
    """An order that puts correlated items side by side, whatever the sign. Loners tend to come last."""
    if len(correlation) < 3:
        return np.arange(len(correlation))
    return hierarchy.leaves_list(hierarchy.linkage(_distances(correlation), "average"))[::-1]


def family_means(correlation: Floats, rows: Floats, family: Integers) -> Floats:
    """The mean |r| between the distinct features of each two families, weighted by the rows behind each r."""
    member = np.equal.outer(np.unique(family), family).astype(float)
    weight = np.where(np.isnan(correlation), 0, rows)
    np.fill_diagonal(weight, 0)
    with np.errstate(invalid="ignore"):
        return member @ (weight * np.abs(np.nan_to_num(correlation))) @ member.T / (member @ weight @ member.T)


def family_order(correlation: Floats, rows: Floats, family: Integers) -> Integers:
    """An order that keeps each family together, and clusters the families and the features within each."""
    members = [np.flatnonzero(family == each) for each in clustered_order(family_means(correlation, rows, family))]
    return np.concatenate([own[clustered_order(correlation[np.ix_(own, own)])] for own in members])


def redundant_groups(correlation: Floats, rows: Floats) -> list[Integers]:
    """Disjoint groups in which every two features correlate by at least `REDUNDANT`, the largest first."""
    if len(correlation) < 2:
        return []
    either = np.add.outer(rows.diagonal(), rows.diagonal()) - rows
    comparable = rows >= np.maximum(REDUNDANT_OVERLAP * either, REDUNDANT_ROWS)
    tree = hierarchy.linkage(_distances(np.where(comparable, correlation, 0)), "complete")
    group = hierarchy.fcluster(tree, 1 - REDUNDANT, "distance")
    groups = [np.flatnonzero(group == each) for each in np.flatnonzero(np.bincount(group) > 1)]
    return sorted(groups, key=len, reverse=True)


def _distances(correlation: Floats) -> Floats:
    return squareform(np.maximum(1 - np.abs(np.nan_to_num(correlation)), 0), checks=False)
