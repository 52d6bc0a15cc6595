"""Each feature's effect size, with its 95% interval and a test. The kind of target decides which."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy import special, stats

from lesbar.reports.by_label import ByLabel
from lesbar.reports.correlations import FEWEST_ROWS, ROUNDING, Flags, Floats, Integers

HANDFUL = 10  # a feature that rests on fewer rows or pairs is ranked after the others
_ENDS = np.array([[0.975], [0.025]])
_MOST_ENUMERATED = 13  # up to so many pairs, SciPy's test is exact even with ties
_LARGEST_T = 1000  # far beyond it, SciPy's search for the limits takes minutes
_LARGEST_CHI_SQUARED = 5000  # SciPy's search ends at 10,000


@dataclass(frozen=True)
class Effects:
    """Arrays have one entry per feature."""

    measure: str
    test: str
    meaning: str  # of a high effect, for a caption
    n: Floats  # rows or pairs
    effect: Floats
    low: Floats
    high: Floats
    p: Floats
    explained: Floats  # the effect as a share of the variance
    support: Floats  # the rows or pairs that depart from the commonest value
    unit: str = "row"

    @property
    def q(self) -> Floats:
        """Benjamini and Hochberg's false discovery rate, over the features that have a p."""
        q, tested = np.full(len(self.p), np.nan), ~np.isnan(self.p)
        q[tested] = stats.false_discovery_control(self.p[tested])
        return q

    @property
    def on_a_handful(self) -> Flags:
        return self.support < min(HANDFUL, self.n.max() / 2)

    @property
    def ranking(self) -> Integers:
        """The strongest evidence first. Of features on the same rows, that is the largest effect."""
        return np.lexsort((-self.explained * self.n, self.on_a_handful, np.isnan(self.effect)))


def of_correlations(name: str, rho: Floats, n: Floats, support: Floats) -> Effects:
    """The interval is Fisher's, with the standard error of Bonett and Wright (2000)."""
    with np.errstate(divide="ignore", invalid="ignore"):
        error = np.sqrt((1 + rho**2 / 2) / np.where(n > 3, n - 3, np.nan))
        low, high = np.tanh(np.arctanh(rho) - stats.norm.ppf(_ENDS) * error)
        p = 2 * stats.t.sf(np.abs(rho) * np.sqrt((n - 2) / (1 - rho**2)), n - 2)
    return Effects("Spearman’s ρ", "Spearman", f"rises with {name}", n, rho, low, high, p, rho**2, support)


def of_two_labels(found: ByLabel, support: Floats) -> Effects:
    n, p = found.rows.sum(axis=1), np.full(len(support), np.nan)
    for index in np.flatnonzero(~np.isnan(found.effect.spearman)).tolist():
        p[index] = stats.mannwhitneyu(*found.split(index)).pvalue
    with np.errstate(divide="ignore", invalid="ignore"):
        pooled = np.sqrt(np.nansum((found.rows - 1) * found.sds**2, axis=1) / (n - 2))
        d = _standardised(found.means[:, 1] - found.means[:, 0], pooled)
        root = np.sqrt(found.rows.prod(axis=1) / n)
        low, high = _noncentrality(d * root, n - 2) / root
    return Effects("Cohen’s d", "Mann-Whitney U", _higher(found), n, d, low, high, p, found.effect.pearson, support)


def of_classes(found: ByLabel, support: Floats) -> Effects:
    n, between, share = found.rows.sum(axis=1), (found.rows > 0).sum(axis=1) - 1, found.effect.spearman
    low, high = _share_limits(share, between, n - between - 1)
    p = stats.chi2.sf(share * (n - 1), between)
    return Effects("η² of ranks", "Kruskal-Wallis", f"differs by {found.name}", n, share, low, high, p, share, support)


def of_pairs(found: ByLabel, columns: Sequence[Floats]) -> Effects:
    """Each column has a row per pair and a cell per label. An incomplete pair is NaN throughout."""
    complete = [cells[~np.isnan(cells[:, 0])] for cells in columns]
    n, labels = np.array([len(cells) for cells in complete], float), len(found.labels)
    support = np.array([np.count_nonzero(np.ptp(cells, axis=1)) for cells in complete], float)
    effect, p = np.full((2, len(columns)), np.nan)
    for index in np.flatnonzero((n >= FEWEST_ROWS) & (support > 0)):
        effect[index], p[index] = (_signed_ranks if labels == 2 else _friedman)(complete[index])
    if labels == 2:
        low, high = _noncentrality(effect * np.sqrt(n), n - 1) / np.sqrt(np.maximum(n, 1))
        explained = effect**2 / (1 + effect**2)
        test = "Wilcoxon signed-rank"
        return Effects("Cohen’s dz", test, _higher(found), n, effect, low, high, p, explained, support, "pair")
    low, high = _share_limits(effect, np.full(len(n), labels - 1), (labels - 1) * (n - 1))
    meaning = f"differs by {found.name}"
    return Effects("Kendall’s W", "Friedman", meaning, n, effect, low, high, p, effect, support, "group")


def _higher(found: ByLabel) -> str:
    return f"higher in {found.labels[1]} than in {found.labels[0]}"


def _signed_ranks(cells: Floats) -> tuple[float, float]:
    """Cohen's dz, and the p of `scipy.stats.wilcoxon`. That takes half a second to enumerate the signs of 13 pairs."""
    changes = cells[:, 1] - cells[:, 0]
    dz = float(_standardised(changes.mean(), changes.std(ddof=1)))
    if len(changes) > _MOST_ENUMERATED:
        return dz, stats.wilcoxon(changes).pvalue
    changes = changes[changes != 0]
    ranks = stats.rankdata(np.abs(changes))
    possible = np.array(list(product((-1, 1), repeat=len(ranks)))) @ ranks
    return dz, float(np.mean(np.abs(possible) >= abs(np.sign(changes) @ ranks)))


def _friedman(cells: Floats) -> tuple[float, float]:
    result = stats.friedmanchisquare(*cells.T)
    return min(result.statistic / (len(cells) * (cells.shape[1] - 1)), 1), result.pvalue


def _standardised(difference: Floats, spread: Floats) -> Floats:
    """Undefined where nothing but rounding spreads."""
    return difference / np.where(spread**2 > ROUNDING * difference**2, spread, np.nan)


def _noncentrality(t: Floats, freedom: Floats) -> Floats:
    """The 95% limits of the noncentral t distribution's parameter. Those of a huge t grow in proportion to it."""
    scale = np.maximum(np.abs(t) / _LARGEST_T, 1)
    return special.nctdtrinc(freedom, _ENDS, t / scale) * scale


def _share_limits(share: Floats, between: Floats, within: Floats) -> Floats:
    """The 95% limits of a share of variance, from the noncentral F distribution."""
    with np.errstate(divide="ignore", invalid="ignore"):
        chi_squared = within * share / np.maximum(1 - share, ROUNDING)
        exact = special.ncfdtrinc(between, within, _ENDS, np.minimum(chi_squared, _LARGEST_CHI_SQUARED) / between)
        # With so large a value, the noncentral F is the square of the noncentral t.
        limits = np.where(chi_squared > _LARGEST_CHI_SQUARED, _noncentrality(np.sqrt(chi_squared), within) ** 2, exact)
        low, high = limits / (limits + between + within + 1)
    return np.array([np.minimum(low, share), np.maximum(high, share)])
