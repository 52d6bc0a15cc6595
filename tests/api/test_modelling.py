import json
import sys

import numpy as np
import pandas as pd
import pytest

from lesbar.api.evaluate import evaluate
from lesbar.api.train import train
from lesbar.cli import main
from lesbar.errors import LesbarError
from lesbar.learning.matrices import open_matrix
from lesbar.models.files import load
from lesbar.tables.recipe import Column, Recipe
from tests.models.synthetic import FEATURES, matrix


def ridge(frame, **options):
    return evaluate(frame, "MOS", model="ridge", **options)


@pytest.fixture
def csv(tmp_path):
    matrix(60).to_csv(tmp_path / "matrix.csv", index=False)
    return tmp_path / "matrix.csv"


def test_predictors_are_features_and_never_ids_or_other_ratings():
    frame = matrix().assign(other_rating=1.0, **{"embedding.tiny_0": 0.5})
    assert open_matrix(frame).recipe.names == [*FEATURES, "embedding.tiny_0"]
    assert open_matrix(frame, exclude=["Readability.LIX"]).recipe.names == [*FEATURES[:4], "embedding.tiny_0"]
    assert open_matrix(frame, "clause,ID").recipe.names == ["clause.finite", "clause.passive", "id"]
    frame.attrs["lesbar"] = Recipe((Column("token.words", "token"),)).to_json()
    assert open_matrix(frame).recipe.names == [*FEATURES, "embedding.tiny_0"]


def test_a_held_out_rating_cannot_affect_its_own_fold():
    frame = matrix(60).assign(fold=np.arange(60) % 3)
    changed = frame.assign(MOS=frame["MOS"].where(frame["fold"] != 0, 100.0))
    before, after = (evaluate(f, "MOS", model="gp,pls", fold_column="fold").models for f in (frame, changed))
    for name in ("gp", "pls", "length"):
        assert np.array_equal(before[name].mean[::3], after[name].mean[::3])


@pytest.mark.parametrize("dropped", [[], ["text"]])
def test_identical_texts_share_a_fold(dropped):
    folds = ridge(pd.concat([matrix(30)] * 2).drop(columns=dropped)).folds
    assert list(folds[:30]) == list(folds[30:])
    assert list(np.bincount(folds)) == [12] * 5


def test_sentences_that_inherit_their_texts_rating_share_a_fold():
    frame = matrix(60).assign(source_row=np.arange(60) % 20)
    inherited = ridge(frame.assign(MOS=frame["source_row"] / 4)).folds.reshape(3, 20)
    assert (inherited == inherited[0]).all()
    assert list(ridge(frame).folds) == list(ridge(matrix(60)).folds)


def test_predictions_keep_input_columns_that_are_named_like_outputs(tmp_path):
    frame = matrix(30).assign(fold=["b", "a", "c"] * 10, length=["long", 1] * 15).set_axis(range(30, 0, -1))
    evaluation = ridge(frame, predictions=tmp_path / "p.parquet")
    written = pd.read_parquet(tmp_path / "p.parquet")
    assert list(written["input_fold"]) == list(frame["fold"])
    assert list(written["input_length"][:2]) == ["long", "1"]
    assert list(written["fold"]) == list(evaluation.folds + 1)
    ridge(frame, fold_column="fold", predictions=tmp_path / "p.parquet")
    assert list(pd.read_parquet(tmp_path / "p.parquet").filter(like="fold").squeeze()) == list(frame["fold"])


def test_grouped_and_given_folds():
    frame = matrix(60).assign(article=[str(row % 12 + 1) for row in range(60)])
    assert list(ridge(frame, fold_column="article").folds[:12]) == list(range(12))
    grouped = ridge(frame, group_column="Article", folds=3).folds
    assert (grouped.reshape(5, 12) == grouped[:12]).all()
    assert list(ridge(frame, seed=1).folds) != list(ridge(frame).folds)


def test_a_test_matrix_gets_the_trained_models_predictions():
    test = matrix(20, seed=1)
    evaluation = ridge(matrix(), test=test[test.columns[::-1]])
    expected = train(matrix(), "MOS", model="ridge").predict(test[FEATURES].to_numpy())[0]
    assert evaluation.models["ridge"].mean == pytest.approx(expected)
    with pytest.raises(LesbarError, match=r"missing are clause\.finite"):
        ridge(matrix(), test=test.drop(columns="clause.finite"))


def test_the_baseline_does_not_depend_on_the_chosen_features():
    frame = matrix()
    assert ridge(frame, features="clause").models["length"].metrics == ridge(frame).models["length"].metrics
    frame["text"] = ["ein " * int(letters) for letters in frame["character.letters"]]
    from_text = ridge(frame.drop(columns=FEATURES[:2])).models["length"].metrics.rmse
    assert from_text == pytest.approx(ridge(frame).models["length"].metrics.rmse, abs=0.01)


def test_rows_without_a_target_are_left_out_and_counted(tmp_path, caplog):
    frame = matrix(40)
    frame.loc[[3, 7], "MOS"] = np.nan
    evaluation = evaluate(frame, "mos", model="ridge,ridge+pls", predictions=tmp_path / "p.csv")
    written = pd.read_csv(tmp_path / "p.csv")
    assert evaluation.left_out == 2
    assert "2 of 40 rows" in caplog.text
    assert list(written) == ["id", "text", "MOS", "fold", "ridge", "ridge+pls", "length"]
    assert list(np.flatnonzero(written["ridge"].isna())) == [3, 7]
    assert np.sqrt(((written["ridge"] - written["MOS"]) ** 2).mean()) == pytest.approx(
        evaluation.models["ridge"].metrics.rmse
    )


def test_a_matrix_saved_by_german_excel_gives_the_same_result(tmp_path):
    matrix().to_csv(tmp_path / "excel.csv", sep=";", decimal=",", index=False, encoding="cp1252")
    assert ridge(tmp_path / "excel.csv").models["ridge"].mean == pytest.approx(ridge(matrix()).models["ridge"].mean)


def test_the_report_says_which_families_matter(tmp_path):
    rise = ridge(matrix(), output=tmp_path / "report.html").importance.rise
    assert next(iter(rise)) == "clause"
    assert abs(rise["readability"]) < 0.02
    assert "ridge" in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"MOS": ["2,5"] * 4 + ["schwer"] + ["3"] * 15}, {}, "row 5: 'schwer'"),
        ({"MOS": np.nan}, {}, "No row has a value"),
        ({"MOS": [1, 2, 3, 4, 5] + [np.nan] * 15}, {}, "needs 5 rated rows"),
        ({}, {"folds": 21}, "from 2 to the number of distinct rated texts, 20"),
        ({}, {"folds": 1}, "from 2"),
        ({"fold": 1}, {"fold_column": "fold"}, "two folds"),
        ({"fold": [1, None] * 10}, {"fold_column": "fold"}, "row 2 is empty"),
        ({}, {"fold_column": "id", "group_column": "id"}, "only one of"),
        ({}, {"group_column": "article"}, "no column 'article'"),
        ({}, {"features": "MOS"}, "no feature columns"),
        ({}, {"output": "report.doc"}, r"\.html"),
    ],
)
def test_mistakes_name_their_cause(change, options, message):
    with pytest.raises(LesbarError, match=message):
        ridge(matrix(20).assign(**change), **options)


def test_no_output_replaces_an_input(csv):
    before = csv.read_bytes()
    for call in (lambda: ridge(csv, predictions=csv), lambda: train(csv, "MOS", model="ridge", output=csv)):
        with pytest.raises(LesbarError, match="also an input"):
            call()
    with pytest.raises(LesbarError, match="no name for a model file"):
        train(matrix(), "MOS", model="ridge", output=csv)
    assert csv.read_bytes() == before


def test_without_the_extra_gp_names_it_and_ridge(monkeypatch):
    monkeypatch.setitem(sys.modules, "gpytorch", None)
    with pytest.raises(LesbarError, match=r"lesbar\[gp\].*--model ridge"):
        train(matrix(), "MOS")


def test_a_model_keeps_only_the_columns_it_reads_and_checks_the_scale():
    assert train(matrix(), "MOS", model="length").recipe.names == ["character.letters"]
    with pytest.raises(LesbarError, match=r"needs character\.letters or token\.words"):
        train(matrix(), "MOS", model="length+ridge", features="clause")
    with pytest.raises(LesbarError, match="beyond the scale 1 to 2"):
        train(matrix(), "MOS", model="ridge", scale=(1, 2))


def test_the_evaluate_command(csv, capsys):
    main(["evaluate", str(csv), "--target", "MOS", "--model", "ridge", "--param", "ridge.alpha=1e9", "--json"])
    models = json.loads(capsys.readouterr().out)["models"]
    assert set(models["ridge"]) >= {"rmse", "rmse_mapped", "mae", "pearson", "spearman", "coverage90", "fold_rmse"}
    assert models["ridge"]["rmse"] == pytest.approx(matrix(60)["MOS"].std(), rel=0.05)
    main(["evaluate", str(csv), "--target", "MOS", "--model", "length"])
    assert f"length {models['length']['rmse']:7.3f}" in capsys.readouterr().out


def test_the_terminal_and_the_json_say_which_model_is_better(csv, capsys):
    main(["evaluate", str(csv), "--target", "MOS", "--model", "ridge", "--json"])
    summary = json.loads(capsys.readouterr().out)
    (comparison,) = summary["comparisons"]
    assert (comparison["best"], comparison["model"], comparison["clear"]) == ("ridge", "length", True)
    assert comparison["difference"] == summary["models"]["length"]["rmse"] - summary["models"]["ridge"]["rmse"]
    main(["evaluate", str(csv), "--target", "MOS", "--model", "ridge"])
    shown = capsys.readouterr().out
    assert comparison["sentence"] in shown
    assert "only how long a text is" in shown


def test_the_train_command(csv, tmp_path):
    main(["train", str(csv), "--target", "mos", "--model", "pls", "--scale", "0", "9", "-o", str(tmp_path / "m")])
    model = load(tmp_path / "m")
    assert (model.name, model.target, model.scale, model.recipe.names) == ("pls", "MOS", (0, 9), FEATURES)
