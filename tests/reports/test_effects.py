"""`report -o results.csv`, against SciPy."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from lesbar.api.report import report
from lesbar.errors import LesbarError
from lesbar.reports.effects import _share_limits

pytestmark = pytest.mark.filterwarnings("error")
NAMES = ["readability.lix", "clause.passive", "pos.noun", "diversity.ttr"]


def versions(labels, texts=40):
    """Each text under each label: a shifted feature, a count with ties, one with gaps, and noise."""
    random = np.random.default_rng(0)
    step, own = np.repeat(np.arange(len(labels)), texts), np.tile(random.normal(size=texts), len(labels))
    values = random.normal(size=(4, len(step)))
    values += [3 * own - step, random.poisson(1 + step), own + step / 2, own * 0]
    values[1], values[2, 1::7] = values[1].round(), np.nan
    columns = {"id": np.tile(np.arange(texts), len(labels)), "y": np.array(labels)[step]}
    return pd.DataFrame(columns | dict(zip(NAMES, values, strict=True))).sample(frac=1, random_state=0)


@pytest.fixture
def results(tmp_path):
    def table(frame, target="y", **options):
        report(frame, tmp_path / "r.csv", target=target, **options)
        return pd.read_csv(tmp_path / "r.csv", index_col="feature")

    return table


def assert_limits_of_t(row, root, freedom):
    chances = stats.nct.cdf(row.effect * root, freedom, np.array([row.effect_low, row.effect_high]) * root)
    assert_allclose(chances, [0.975, 0.025], atol=1e-6)


@pytest.mark.parametrize("texts", [9, 40, 70])
def test_pairs_get_dz_and_wilcoxon(results, texts):
    frame = versions(["vorher", "danach"], texts)
    found = results(frame, pair_column="ID", order="vorher,danach")
    assert list(found)[:6] == ["n", "effect", "effect_low", "effect_high", "p", "q"]
    for name in NAMES:
        wide, row = frame.pivot(index="id", columns="y", values=name).dropna(), found.loc[name]
        change = wide["danach"] - wide["vorher"]
        expected = [len(wide), change.mean() / change.std(), stats.wilcoxon(change).pvalue, wide["danach"].mean()]
        assert_allclose([row.n, row.effect, row.p, row.mean_danach], expected)
        assert_limits_of_t(row, len(wide) ** 0.5, len(wide) - 1)
    assert_allclose(found["q"], stats.false_discovery_control(found["p"]))


def test_an_author_counts_once_and_only_with_both_periods(results, caplog):
    frame = versions([1990, 2020]).assign(id=lambda rows: rows["id"] // 2)
    frame = frame[(frame["id"] != 3) | (frame["y"] == 1990)]
    frame.loc[frame["id"] == 4, "id"] = np.nan
    row = results(frame, pair_column="id").loc["readability.lix"]
    wide = frame.pivot_table("readability.lix", "id", "y").dropna()
    assert_allclose(
        [row.n, row.p, row.mean_1990], [18, stats.wilcoxon(wide[2020], wide[1990]).pvalue, wide[1990].mean()]
    )
    assert "Left out 6 rows" in caplog.text


def test_files_in_a_folder_for_each_label_are_paired_by_their_names(results):
    frame = versions(["a", "b"])
    files = frame.drop(columns=["id", "y"]).assign(file=frame["y"] + "/" + frame["id"].astype(str) + ".txt")
    assert results(files, "folder", pair_column="file").equals(results(frame, pair_column="id"))


def test_three_labels_in_groups_get_friedman(results):
    frame = versions(["a", "b", "c"])
    for name, row in results(frame, pair_column="id").iterrows():
        wide = frame.pivot(index="id", columns="y", values=name).dropna()
        test = stats.friedmanchisquare(*wide.to_numpy().T)
        assert_allclose([row.effect, row.p], [test.statistic / (2 * len(wide)), test.pvalue])
        assert row.effect_low <= row.effect <= row.effect_high


def test_two_labels_get_d_and_mann_whitney(results):
    frame = versions(["a", "b"])
    for name, row in results(frame).iterrows():
        a, b = (values.dropna() for _, values in frame.groupby("y")[name])
        root = (len(a) * len(b) / row.n) ** 0.5
        assert_allclose([row.effect * root, row.p], [stats.ttest_ind(b, a).statistic, stats.mannwhitneyu(a, b).pvalue])
        assert_limits_of_t(row, root, row.n - 2)


def test_classes_get_kruskal_wallis(results):
    frame = versions(["a", "b", "c"])
    for name, row in results(frame).iterrows():
        test = stats.kruskal(*(values.dropna() for _, values in frame.groupby("y")[name]))
        assert_allclose([row.effect, row.p], [test.statistic / (row.n - 1), test.pvalue])


@pytest.mark.parametrize(("share", "within"), [(0.3, 100), (0.5, 40_000)])
def test_the_interval_of_a_share_is_that_of_the_noncentral_f(share, within):
    limits = _share_limits(np.array([share]), np.array([3]), np.array([within]))[:, 0]
    chances = stats.ncf.cdf(share / (1 - share) * within / 3, 3, within, limits / (1 - limits) * (within + 4))
    assert_allclose(chances, [0.975, 0.025], atol=0.001)


@pytest.mark.parametrize("labels", [[1.5, 2, 7], ["A1", "A2", "B1"]])
def test_ratings_and_levels_get_spearman(results, labels):
    frame = versions(labels)
    for name, row in results(frame).iterrows():
        test = stats.spearmanr(frame[name], frame["y"].map(labels.index), nan_policy="omit")
        reach = 1.959964 * np.sqrt((1 + test.statistic**2 / 2) / (row.n - 3))
        expected = [*test, *np.tanh(np.arctanh(test.statistic) + np.array([-reach, reach]))]
        assert_allclose([row.effect, row.p, row.effect_low, row.effect_high], expected, rtol=1e-5)


@pytest.mark.parametrize(
    ("labels", "pairs"), [(["a", "b"], "id"), (["a", "b"], None), (["a", "b", "c"], None), ([1, 2, 3], None)]
)
def test_a_handful_of_rows_does_not_lead_and_a_constant_has_no_effect(results, labels, pairs):
    frame = versions(labels)[["id", "y", "diversity.ttr"]]
    perfect = frame["y"].map(labels.index) + frame["diversity.ttr"] / 1000
    frame = frame.assign(**{"pos.noun": perfect.where(frame["id"] < 3), "pos.adj": perfect.where(frame["id"] < 3, 0)})
    found = results(frame.assign(**{"pos.adv": 1}), pair_column=pairs)
    assert found.index[[0, 3]].tolist() == ["diversity.ttr", "pos.adv"]
    assert found.loc["pos.adv", "n"] == found.loc["diversity.ttr", "n"]
    assert found.loc["pos.adv", "effect":"q"].isna().all()


def test_a_change_that_never_varies_has_a_p_but_no_dz(results):
    frame = versions(["a", "b"])
    frame["pos.noun"], frame["diversity.ttr"] = frame["id"] / 10 + 0.1 * (frame["y"] == "b"), frame["id"]
    found = results(frame, pair_column="id")
    assert found.loc[["pos.noun", "diversity.ttr"], ["effect", "p"]].isna().to_numpy().tolist() == [[1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("target", "pairs", "message"),
    [(None, None, "need a --target"), ("y", "readability.lix", "Fewer than 3"), ("pos.noun", "id", "holds ratings")],
)
def test_refusals(results, target, pairs, message):
    with pytest.raises(LesbarError, match=message):
        results(versions(["a", "b"]), target, pair_column=pairs)


def test_the_page_shows_the_numbers_of_the_table_and_a_histogram_per_label(visit, results, tmp_path):
    frame = versions(["a", "b"])
    first = results(frame, pair_column="id").iloc[0]
    report(frame, tmp_path / "r.html", target="y", pair_column="id")
    page = visit(tmp_path / "r.html")
    row = page.locator("#features tbody tr").first
    assert row.locator("button").first.inner_text() == first.name
    shown = f"{first.effect:.2f}\n{first.effect_low:.2f} to {first.effect_high:.2f}".replace("-", "−")
    assert row.locator("td").all_inner_texts()[:3] == [shown, "< 0.001", "< 0.001"]
    assert row.locator(".histogram").count() == 2
    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("() => document.documentElement.scrollWidth <= 375")
