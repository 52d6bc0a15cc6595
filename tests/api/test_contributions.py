"""`explain --model`."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

import lesbar
from lesbar import LesbarError
from lesbar.cli import main
from lesbar.models import RidgeRegressor
from tests.encoders import save_encoder
from tests.helpers import EXAMPLES

RATED = pd.read_csv(EXAMPLES / "corpus.csv")
TEXTS = [(EXAMPLES / "bescheid.txt").read_text("utf-8"), "Der Rechtsbehelf ist verfristet.", "", "Weil es regnet. Ja."]


def sums(table):
    return table.groupby("source_row")["contribution"].sum(min_count=1)


def trained(model, features="token,clause,frequency", target="rating", **options):
    return lesbar.train(lesbar.featurize(RATED.assign(**options), features), target, model=model)


@pytest.mark.parametrize("model", ["fast", "ridge", "rf", "gp", "mlp", "pairwise", "ridge+rf"])
def test_contributions_add_up_to_the_score_over_one_baseline(model):
    model = model if model == "fast" else trained(model)
    table = lesbar.explain(TEXTS, model=model)
    np.testing.assert_allclose(sums(table), lesbar.score(TEXTS, model)["score"])
    baselines = table.query("column == '(baseline)'")["contribution"].dropna()
    assert len(baselines) == 3 and np.ptp(baselines) < 1e-6


def test_a_linear_model_s_contributions_are_its_terms():
    matrix = lesbar.featurize(RATED, "frequency.zipf_all,frequency.zipf_sd")
    model, values = lesbar.train(matrix, "rating", model="ridge"), matrix.iloc[:, -2:]
    standard = StandardScaler().fit_transform(values)
    usual = (np.abs(standard) < 2).all(axis=1)  # beyond that, inputs are damped
    table = lesbar.explain(RATED, model=model).query("column != '(baseline)'")
    np.testing.assert_allclose(table["value"].to_numpy().reshape(-1, 2), values)
    found = table["contribution"].to_numpy().reshape(-1, 2)
    np.testing.assert_allclose(found[usual], (standard * model.predictor.weights)[usual])


def test_coefficients_are_those_of_scikit_learn():
    values = np.random.default_rng(0).uniform(size=(200, 3)) * [1, 0, 10]
    ratings = values @ [2, 0, -0.1]
    ours, theirs = (
        RidgeRegressor(alpha=3).fit(values, ratings),
        Ridge(3).fit(StandardScaler().fit_transform(values), ratings),
    )
    np.testing.assert_allclose([*ours.coef_, ours.intercept_], [*theirs.coef_, theirs.intercept_], atol=1e-9)


def test_an_encoder_is_one_entry(tmp_path):
    model = trained("ridge", f"token.words,embedding:{save_encoder(tmp_path)}")
    table = lesbar.explain(TEXTS[1:2], model=model)
    assert [name.partition(":")[0] for name in table["column"]] == ["(baseline)", "token.words", "embedding"]
    np.testing.assert_allclose(sums(table), lesbar.score(TEXTS[1:2], model)["score"])


def test_per_sentence_and_keep():
    frame = pd.DataFrame({"id": ["a"], "text": ["Das Amt ist zu. Der Rechtsbehelf ist verfristet."]})
    table = lesbar.explain(frame, model="fast", per_sentence=True, keep="id")
    found = table.groupby(["id", "char_start"])["contribution"].sum()
    np.testing.assert_allclose(found, lesbar.score(frame, per_sentence=True)["score"])


def test_the_terminal_names_the_words(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("Der Bescheid ist bestandskräftig.", "utf-8")
    assert main(["explain", str(tmp_path / "a.txt"), "--model", "fast"]) == 0
    assert any("+0." in line and "bestandskräftig" in line for line in capsys.readouterr().out.splitlines())


def test_what_has_no_contributions_is_refused():
    with pytest.raises(LesbarError, match="either --features"):
        lesbar.explain(TEXTS)
    with pytest.raises(LesbarError, match="no order"):
        lesbar.explain(TEXTS, model=trained("ridge", target="kind", kind=["x", "y", "z", "x"] * 10))


def test_an_evaluation_ranks_the_features_of_its_best_model(tmp_path):
    matrix = lesbar.featurize(RATED, "token,pos").assign(rating=lambda frame: 10 * frame["pos.adp"])
    importance = lesbar.evaluate(matrix, "rating", model="rf,lasso", output=tmp_path / "a.html").importance
    assert (importance.model, next(iter(importance.rise))) == ("lasso", "pos")
    assert next(iter(importance.shares)) in ("pos.adp", "pos.adpositions")
    assert next(iter(importance.shares)) in (tmp_path / "a.html").read_text("utf-8")
