import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr, spearmanr
from sklearn import metrics as reference
from sklearn.isotonic import IsotonicRegression

from lesbar.models.dataset import shuffled
from lesbar.models.metrics import judge, judge_labels, mapped_rmse
from lesbar.models.results import Evaluation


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


def judged(errors, groups):
    return judge(np.zeros(len(errors)), errors, np.ones(len(errors)), groups % 5, groups)


def test_the_bootstrap_has_the_normal_width_and_is_not_narrowed_by_copies():
    errors = np.random.default_rng(0).normal(size=500)
    _, low, high, _ = judged(errors, np.arange(500)).metrics.estimate
    assert high - low == pytest.approx(2 * 1.96 / (2 * 500) ** 0.5, rel=0.2)
    assert judged(np.tile(errors, 3), np.tile(np.arange(500), 3)).metrics.estimate[1:3] == pytest.approx((low, high))


def test_pairing_shows_a_difference_that_overlapping_intervals_hide():
    errors, rows = np.random.default_rng(0).normal(size=500), np.arange(500)
    models = {
        "steady": judged(1.02 * errors, rows),
        "best": judged(errors, rows),
        "other": judged(1.01 * errors[::-1], rows),
    }
    other, steady = Evaluation("MOS", "", rows, 0, np.zeros(500), None, rows % 5, models).comparisons
    assert models["steady"].metrics.rmse_low < models["best"].metrics.rmse
    assert (steady.low, steady.high) == pytest.approx(0.02 * np.array(models["best"].metrics.estimate[1:3]))
    assert steady.sentence.startswith("best is better than steady: its RMSE is lower by 0.020")
    assert steady.sentence.endswith("it wins 5 of 5 folds.")
    assert other.sentence.startswith("best is not clearly better than other")


@pytest.mark.parametrize("seed", range(3))
def test_the_measures_of_labels_are_scikit_learns(seed):
    """One label is never true, and one neither true nor predicted."""
    random, rows = np.random.default_rng(seed), np.arange(40)
    truth, probabilities = random.integers(0, 3, 40), random.dirichlet([1, 1, 1, 1, 0.001], 40)
    result = judge_labels(truth, probabilities, True, rows % 2, rows)
    ours, pair = result.metrics, (truth, result.predicted)
    assert ours.confusion == reference.confusion_matrix(*pair, labels=range(5)).tolist()
    assert (ours.accuracy, ours.f1_weighted, ours.f1_macro, ours.qwk, ours.log_loss) == pytest.approx(
        (
            reference.accuracy_score(*pair),
            reference.f1_score(*pair, average="weighted"),
            reference.f1_score(*pair, average="macro"),
            reference.cohen_kappa_score(*pair, weights="quadratic"),
            reference.log_loss(truth, probabilities, labels=range(5)),
        )
    )
    assert ours.fold_f1_weighted[1] == pytest.approx(reference.f1_score(truth[1::2], pair[1][1::2], average="weighted"))


@given(st.lists(st.integers(1, 5), min_size=5, max_size=40), st.integers(2, 5), st.integers(0, 9))
def test_folds_keep_groups_whole_and_are_even(sizes, count, seed):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    folds = shuffled(groups, count, seed)
    assert len(set(zip(groups, folds, strict=True))) == len(sizes)
    loads = np.bincount(folds, minlength=count)
    assert loads.min() > 0
    assert np.ptp(loads) <= max(sizes)
