import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.decomposition import PCA

from lesbar.errors import LesbarError
from lesbar.reports import survey as module
from lesbar.reports.clusters import clustered_order, family_means
from lesbar.reports.distributions import describe
from lesbar.reports.relation import Variable
from lesbar.tables.recipe import Column
from tests.reports.samples import families_of_features, surveyed

pytestmark = pytest.mark.filterwarnings("error")
RANDOM = np.random.default_rng(0).normal(size=(6, 100))


def named(columns, *, target=None):
    declared = [Column(name, "f") for name in columns]
    return surveyed(declared, np.array(list(columns.values()), float).T, target=target)


def names(found, indices=None):
    return [found.features[index].name for index in (range(len(found.features)) if indices is None else indices)]


def test_every_number_stays_with_its_feature_through_the_clustering():
    declared, values = families_of_features({"a": 4, "b": 3, "c": 5})
    values[::3, 1] = values[::4, 8] = np.nan
    frame = pd.DataFrame(values, columns=[column.name for column in declared])
    target, length = frame["a.f0"] + frame["c.f1"], frame["b.f0"] ** 2
    target[:7] = np.nan
    found = surveyed(declared, values, target=Variable("y", target.to_numpy()), length=Variable("n", length.to_numpy()))
    frame = frame[names(found)]
    for method in ("pearson", "spearman"):
        assert_allclose(getattr(found.between, method), frame.corr(method))
        assert_allclose(getattr(found.relation.target.correlation, method), frame.corrwith(target, method=method))
        assert_allclose(getattr(found.with_length, method), frame.corrwith(length, method=method))
    assert_allclose(found.relation.effects.n, frame[target.notna()].count())
    assert_allclose([each.median for each in found.distributions], frame.median())
    assert [found.families[index] for index in found.family] == [name[0] for name in names(found)]
    assert list(found.family) == sorted(found.family)


def test_clustering_joins_correlated_features_of_either_sign():
    declared, values = families_of_features({"a": 5, "b": 5, "c": 5}, rows=200)
    shuffle = np.random.default_rng(0).permutation(15)
    order = shuffle[clustered_order(np.corrcoef(values[:, shuffle].T))]
    families = [declared[index].family for index in order]
    assert [len(set(families[start : start + 5])) for start in (0, 5, 10)] == [1, 1, 1]


def test_family_means_weight_by_rows_and_skip_the_diagonal():
    correlation = np.array([[1, -0.8, 0.2], [-0.8, 1, -0.6], [0.2, -0.6, 1]])
    rows = np.array([[30, 10, 30], [10, 10, 10], [30, 10, 30]])
    assert_allclose(family_means(correlation, rows, np.array([0, 0, 1])), [[0.8, 0.3], [0.3, np.nan]])


def test_redundant_groups():
    x, y, noise = RANDOM[:3]
    rarely = np.where(np.arange(100) < 20, x, np.nan)
    found = named(
        {"x": x, "exp": np.exp(x), "minus": -x, "rarely": rarely, "y": y, "near": y + noise / 20, "far": y + noise}
    )
    assert [set(names(found, group)) for group in found.redundant] == [{"x", "exp", "minus"}, {"y", "near"}]


def test_a_chain_of_similar_features_is_not_one_group():
    found = named({str(step): RANDOM[0] + 0.2 * step * RANDOM[1] for step in range(6)})
    assert len(found.redundant) > 1
    assert all(found.between.spearman[np.ix_(group, group)].min() >= 0.95 for group in found.redundant)


def test_constant_and_empty_columns_are_set_aside():
    found = named({"same": [2, 2, np.nan, 2], "x": [1, np.nan, 2, 4], "none": [np.nan] * 4})
    assert [column.name for column in found.constant] == ["same", "none"]
    assert (names(found), found.distributions[0].defined) == (["x"], 3)


def test_each_embedding_is_its_first_principal_component():
    _, vectors = families_of_features({"a": 12}, rows=100)
    vectors[5] = np.nan
    blocks = [("embedding.a_", "embedding_a", "embedding:one"), ("embedding.b_", "embedding_b", "embedding:two")]
    blocks.append(("meanvector.d", "meanvector", ""))
    declared = [
        Column(f"{prefix}{n}", family, provider=provider) for prefix, family, provider in blocks for n in range(4)
    ]
    found = surveyed(declared, vectors, target=Variable("y", RANDOM[0]))
    assert sorted(names(found)) == ["embedding:one (PC 1)", "embedding:two (PC 1)", "meanvector (PC 1)"]
    index = names(found).index("embedding:two (PC 1)")
    pca = PCA(1)
    component = pca.fit_transform(np.delete(vectors, 5, axis=0)[:, 4:8])[:, 0]
    assert found.relation.target.correlation.pearson[index] == pytest.approx(
        stats.pearsonr(component, np.delete(RANDOM[0], 5))[0]
    )
    assert (
        f"4 columns, shown by its first principal component ({pca.explained_variance_ratio_[0]:.0%}"
        in found.features[index].definition
    )


def test_only_spearman_between_features_is_sampled(monkeypatch):
    monkeypatch.setattr(module, "MOST_RANKED_ROWS", 2000)
    declared, values = families_of_features({"a": 2}, rows=5000)
    values = values[values[:, 0].argsort()]
    found = surveyed(declared, values, target=Variable("y", values[:, 1]))
    rho = stats.spearmanr(values).statistic
    assert (found.rows, found.ranked_rows) == (5000, 2000)
    assert found.between.spearman[0, 1] == pytest.approx(rho, abs=0.04)
    assert found.between.pearson[0, 1] == pytest.approx(np.corrcoef(values.T)[0, 1])
    assert found.relation.target.correlation.spearman[0] == pytest.approx(rho)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"x": [1, 2]}, "at least 3 rows, and the matrix has 2"),
        ({"x": [1, 1, 1]}, "No feature varies"),
        ({str(n): [1, 2, 3] for n in range(2001)}, "at most 2,000 features, not 2,001"),
    ],
)
def test_refusals(columns, message):
    with pytest.raises(LesbarError, match=message):
        named(columns)


def test_distribution_of_fractions():
    found = describe(np.append(RANDOM[0], np.nan))
    expected = pd.Series(RANDOM[0]).agg(["count", "min", "median", "max", "mean", "std"])
    assert_allclose([found.defined, found.lowest, found.median, found.highest, found.mean, found.sd], expected)
    assert found.counts == np.histogram(RANDOM[0], 24)[0].tolist()


def test_whole_numbers_fill_their_bins_evenly():
    assert describe(np.array([0.0, 0, 1, 3])).counts == [2, 1, 0, 1]
    assert describe(np.arange(30.0)).counts == [2] * 15
