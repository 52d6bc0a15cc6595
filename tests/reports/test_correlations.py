import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from lesbar.reports import correlations
from lesbar.reports.correlations import Ranks, pearson_matrix, spearman_matrix

pytestmark = pytest.mark.filterwarnings("error")

# Few distinct values, so that ties, constant stretches and empty overlaps are common.
tables = arrays(
    float,
    array_shapes(min_dims=2, max_side=9, max_dims=2),
    elements=st.sampled_from([np.nan, 0, 0.1, 1, -7.5, 30]),
    fill=st.nothing(),
)


def against(columns, other, **options):
    return correlations.against(list(map(Ranks, columns)), other, **options)


def gappy(seed, width=12, rows=200):
    random = np.random.default_rng(seed)
    columns = np.round(random.normal(size=(width, rows)) + random.normal(size=rows), 1)
    columns[:4][random.random((4, rows)) < 0.3] = np.nan
    columns[4:7, random.random(rows) < 0.5] = np.nan
    return columns


def assert_like_pandas(columns):
    frame = pd.DataFrame(columns.T)
    pearson, rows = pearson_matrix(columns)
    assert_allclose(pearson, frame.corr("pearson", min_periods=3), atol=1e-9)
    assert_allclose(spearman_matrix(columns), frame.corr("spearman", min_periods=3), atol=1e-9)
    assert_array_equal(rows, frame.notna().astype(int).T @ frame.notna())
    for method, found in against(columns, columns[0])._asdict().items():
        assert_allclose(found, frame.corr(method, min_periods=3)[0], atol=1e-9)


@given(tables)
def test_any_table_agrees_with_pandas(columns):
    assert_like_pandas(columns)


def test_chunks_add_up(monkeypatch):
    monkeypatch.setattr(correlations, "CHUNK_ROWS", 64)
    assert_like_pandas(gappy(0))


def test_a_column_without_values_correlates_with_nothing():
    columns = gappy(1)
    columns[3] = np.nan
    assert_like_pandas(columns)


@pytest.mark.parametrize("change", [lambda x: x + 1e9, lambda x: x * 1e200, lambda x: x * 1e-200])
def test_offset_and_scale_do_not_matter(change):
    columns = gappy(2)
    assert_allclose(pearson_matrix(change(columns))[0], pd.DataFrame(columns.T).corr(), atol=1e-6)
    assert_allclose(against(change(columns), columns[0]).pearson, pd.DataFrame(columns.T).corr()[0], atol=1e-6)


def test_outliers_in_the_gaps_of_the_other_column_do_not_matter():
    columns = gappy(3)
    columns[8, np.isnan(columns[0])] = 1e12
    assert_like_pandas(columns)


@pytest.mark.parametrize(("method", "transform"), [("pearson", np.asarray), ("spearman", stats.rankdata)])
def test_partial_correlation_is_that_of_the_residuals(method, transform):
    target, length, *features = gappy(4)
    found = getattr(against(np.array(features), target, holding=length), method)
    for feature, value in zip(features, found, strict=True):
        x, y, z = map(transform, pd.DataFrame([feature, target, length]).dropna(axis=1).to_numpy())
        residuals = [each - np.polyval(np.polyfit(z, each, 1), z) for each in (x, y)]
        assert value == pytest.approx(stats.pearsonr(*residuals).statistic)


def test_nothing_is_left_of_length_when_it_is_held_constant():
    target, length = gappy(5)[:2]
    assert np.isnan(against(np.array([length, 3 * length + 1]), target, holding=length)).all()


def test_holding_a_constant_changes_nothing():
    columns = gappy(6)
    assert_allclose(against(columns, columns[0], holding=np.full(200, 0.1)), against(columns, columns[0]))
