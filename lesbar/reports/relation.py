"""How each feature relates to a target: a rating, a label, or a label within pairs of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lesbar.errors import LesbarError
from lesbar.reports import correlations, effects
from lesbar.reports.by_label import ByLabel, by_label
from lesbar.reports.correlations import FEWEST_ROWS, Flags, Floats, Pair, Ranks
from lesbar.reports.distributions import Distribution, describe
from lesbar.reports.effects import Effects

MOST_LABELS = 30  # each is a column of the table


class Variable(NamedTuple):
    name: str
    values: Floats  # with labels, the number of each row's label
    labels: Sequence[str] = ()
    ordered: bool = True
    pairs: Floats | None = None  # the number of each row's pair, or NaN

    def on(self, rows: Flags | slice) -> "Variable":
        return self._replace(values=self.values[rows], pairs=None if self.pairs is None else self.pairs[rows])

    def cells(self, column: Floats) -> Floats:
        """The column's mean for each pair and label. A pair that lacks a label is NaN throughout."""
        assert self.pairs is not None
        usable = ~np.isnan(column + self.values + self.pairs)
        shape = int(np.nanmax(self.pairs, initial=0)) + 1, len(self.labels)
        cell = (self.pairs * shape[1] + self.values)[usable].astype(np.intp)
        counts = np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
        sums = np.bincount(cell, column[usable], counts.size).reshape(shape)
        return sums / np.where(counts.all(axis=1, keepdims=True), counts, np.nan)

    def count(self, column: Floats) -> int:
        """The rows, or the complete pairs, on which the column and this are defined."""
        return int((~np.isnan(column + self.values if self.pairs is None else self.cells(column)[:, 0])).sum())


@dataclass(frozen=True)
class Target:
    distribution: Distribution
    correlation: Pair
    partial: Pair | None  # with length held constant


@dataclass(frozen=True)
class Relation:
    name: str
    effects: Effects
    target: Target | None = None  # for ratings and ordered labels, unless in pairs
    by_label: ByLabel | None = None  # in pairs, of their means
    paired: bool = False


def check(target: Variable) -> None:
    if target.count(target.values) < FEWEST_ROWS and target.pairs is not None:
        raise LesbarError(
            f"Fewer than {FEWEST_ROWS} values of the pair column have a row for each label of '{target.name}'. "
            "The rows that belong together need the same value there."
        )
    if target.count(target.values) < FEWEST_ROWS or np.nanmin(target.values) == np.nanmax(target.values):
        raise LesbarError(
            f"Nothing can correlate with '{target.name}': it needs at least {FEWEST_ROWS} values, "
            "not all the same. Choose another target, or none."
        )
    if len(target.labels) > MOST_LABELS:
        raise LesbarError(
            f"A report compares at most {MOST_LABELS} labels, and '{target.name}' has {len(target.labels):,}. "
            "Join some, or choose another target."
        )


def relate(target: Variable, columns: Sequence[Ranks], length: Floats | None) -> Relation:
    name, codes, labels, ordered, pairs = target
    if pairs is not None:
        cells = [target.cells(column.values) for column in columns]
        codes = np.tile(np.arange(len(labels), dtype=float), len(cells[0]))
        means = by_label(name, labels, ordered, codes, [Ranks(each.ravel()) for each in cells], None)
        return Relation(name, effects.of_pairs(means, cells), by_label=means, paired=True)

    labelled = by_label(name, labels, ordered, codes, columns, length) if labels else None
    related = None
    if ordered:
        partial = None if length is None else correlations.against(columns, codes, holding=length)
        related = Target(describe(codes), correlations.against(columns, codes), partial)
    rated = correlations.Rows(~np.isnan(codes))
    rows, support = np.array([column.rows_and_support(rated) for column in columns], float).T
    if labelled and len(labels) == 2:
        found = effects.of_two_labels(labelled, support)
    elif related:
        found = effects.of_correlations(name, related.correlation.spearman, rows, support)
    else:
        assert labelled
        found = effects.of_classes(labelled, support)
    return Relation(name, found, related, labelled)
