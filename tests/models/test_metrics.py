import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr, spearmanr
from sklearn.isotonic import IsotonicRegression

from lesbar.models.dataset import shuffled
from lesbar.models.metrics import bootstrap_rmse, judge, mapped_rmse


def test_metrics_from_their_definitions():
    ratings, mean = np.array([1.0, 2, 3, 4, 5, 6]), np.array([2.0, 2, 3, 4, 8, 6])
    result = judge(ratings, mean, np.ones(6), folds=np.array([0, 0, 0, 1, 1, 1]), groups=np.arange(6))
    metrics = result.metrics
    assert (metrics.rmse, metrics.mae, metrics.coverage90) == pytest.approx(((10 / 6) ** 0.5, 4 / 6, 5 / 6))
    assert metrics.fold_rmse == pytest.approx([(1 / 3) ** 0.5, 3**0.5])
    assert metrics.pearson == pytest.approx(pearsonr(mean, ratings).statistic)
    assert metrics.spearman == pytest.approx(spearmanr(mean, ratings).statistic)
    assert result.high - result.low == pytest.approx(2 * 1.645, abs=1e-3)


def test_mapping_undoes_a_rising_cubic_and_divides_by_n_minus_4():
    x = np.repeat(np.linspace(0, 2, 10), 2)
    assert mapped_rmse(x, x**3 + x + np.tile([0.5, -0.5], 10)) == pytest.approx((20 * 0.25 / 16) ** 0.5)


def test_mapping_may_not_fall():
    x = np.linspace(0, 1, 24)
    assert mapped_rmse(x, -x) == pytest.approx(x.std() * (24 / 20) ** 0.5, rel=1e-5)
    assert mapped_rmse(np.ones(24), x) == pytest.approx(x.std() * (24 / 20) ** 0.5, rel=1e-5)


@given(st.integers(0, 1000))
def test_mapping_lies_between_the_best_rising_line_and_the_best_rising_function(seed):
    x, y = np.random.default_rng(seed).normal(size=(2, 15))
    slope = max(np.polyfit(x, y, 1)[0], 0)
    line, isotonic = y.mean() + slope * (x - x.mean()), IsotonicRegression().fit_transform(x, y)
    squares = mapped_rmse(x, y) ** 2 * 11
    assert np.sum((isotonic - y) ** 2) - 1e-3 <= squares <= np.sum((line - y) ** 2) + 1e-6


def test_the_bootstrap_has_the_normal_width_and_is_not_narrowed_by_copies():
    errors = np.random.default_rng(0).normal(size=500)
    low, high = bootstrap_rmse(errors, np.arange(500), seed=0)
    assert high - low == pytest.approx(2 * 1.96 / (2 * 500) ** 0.5, rel=0.2)
    assert bootstrap_rmse(np.tile(errors, 3), np.tile(np.arange(500), 3), seed=0) == pytest.approx((low, high))


@given(st.lists(st.integers(1, 5), min_size=5, max_size=40), st.integers(2, 5), st.integers(0, 9))
def test_folds_keep_groups_whole_and_are_even(sizes, count, seed):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    folds = shuffled(groups, count, seed)
    assert len(set(zip(groups, folds, strict=True))) == len(sizes)
    loads = np.bincount(folds, minlength=count)
    assert loads.min() > 0
    assert np.ptp(loads) <= max(sizes)
