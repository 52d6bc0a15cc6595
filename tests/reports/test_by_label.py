import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from lesbar.api.report import report
from lesbar.reports.by_label import by_label
from lesbar.reports.correlations import Ranks
from tests.reports.samples import HOSTILE, assert_nothing_ran

pytestmark = pytest.mark.filterwarnings("error")

RANDOM = np.random.default_rng(0)
CODES = RANDOM.integers(3, size=90).astype(float)
LENGTH = (40 + 10 * CODES + RANDOM.normal(0, 5, 90)).round()
COLUMNS = np.array([CODES == 1, LENGTH, CODES, CODES * 0]) + RANDOM.normal(size=(4, 90)).round(1)
COLUMNS[2, :9] = COLUMNS[3, :60] = CODES[-4:] = np.nan


def unexplained(values, *predictors):
    design = np.column_stack([np.ones(len(values)), *predictors])
    return np.sum((values - design @ np.linalg.lstsq(design, values)[0]) ** 2)


def test_effect_sizes_are_those_of_least_squares():
    found = by_label("y", "abc", False, CODES, list(map(Ranks, COLUMNS)), LENGTH)
    for index, column in enumerate(COLUMNS):
        rows = pd.DataFrame({"x": column, "y": CODES, "length": LENGTH}).dropna()
        assert_allclose(found.means[index], rows.groupby("y")["x"].mean(), atol=1e-12)
        assert_allclose(found.sds[index], rows.groupby("y")["x"].std())
        labels = pd.get_dummies(rows["y"]).to_numpy(float)
        for method, table in ("pearson", rows), ("spearman", rows.rank()):
            x, length = table["x"].to_numpy(), table["length"].to_numpy()
            assert getattr(found.effect, method)[index] == pytest.approx(1 - unexplained(x, labels) / unexplained(x))
            partial = 1 - unexplained(x, labels, length) / unexplained(x, length)
            assert getattr(found.partial, method)[index] == pytest.approx(partial)
        kruskal = stats.kruskal(*(group for _, group in rows.groupby("y")["x"])).statistic
        assert found.effect.spearman[index] == pytest.approx(kruskal / (len(rows) - 1))


def test_nothing_is_made_up_for_length_itself_or_for_a_single_label():
    columns = [LENGTH, np.where(CODES == 0, LENGTH, np.nan), np.where(np.isnan(CODES), LENGTH, np.nan)]
    found = by_label("y", "abc", True, CODES, list(map(Ranks, columns)), LENGTH)
    assert np.isnan(found.partial).all()
    assert np.isnan(found.effect).tolist() == [[False, True, True]] * 2
    assert np.isnan(found.means[1]).tolist() == [False, True, True]


def matrix(labels):
    names = [None if np.isnan(code) else labels[int(code)] for code in CODES]
    return pd.DataFrame({"y": names, "token.words": LENGTH, "diversity.ttr": COLUMNS[0], "pos.noun": COLUMNS[2]})


@pytest.mark.parametrize(
    ("labels", "order", "shown"),
    [
        (["b1", "A2", "C1"], None, ["A2", "B1", "C1"]),
        (["leicht", "mittel", "hart"], "leicht,mittel,hart", ["leicht", "mittel", "hart"]),
        (["Brief", HOSTILE, "Zeitung"], None, [HOSTILE, "Brief", "Zeitung"]),
    ],
)
def test_the_page_shows_each_feature_by_label(visit, tmp_path, labels, order, shown):
    frame = matrix(labels)
    report(frame, tmp_path / "r.html", target="y", order=order)
    page = visit(tmp_path / "r.html", policy=False)
    assert page.locator("th.label button").all_text_contents() == shown
    row = page.locator("#features tbody tr").first
    assert row.locator("th").inner_text().startswith("token.words length-dependent")
    means = frame.groupby(frame["y"].str.upper())["token.words"].mean()[[label.upper() for label in shown]]
    assert_allclose([float(cell.split()[0]) for cell in row.locator("td.label").all_inner_texts()], means, atol=0.051)
    assert page.locator("#target").count() == (HOSTILE not in labels)  # classes have no direction
    assert_nothing_ran(page)
