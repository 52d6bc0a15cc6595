import json

import numpy as np
import pandas as pd
import pytest

import lesbar
from lesbar.cli import main
from lesbar.errors import LesbarError
from lesbar.learning.matrices import open_matrix
from lesbar.models.dataset import Labels
from lesbar.models.files import load
from tests.models.synthetic import FEATURES, matrix

LEVELS = ["A1", "A2", "B1", "B2"]
QUICK = {"rf": {"n_estimators": 30}, "gp-sebis": {"restarts": 0}, "xgboost": {"learning_rate": 0.2}}
QUICK |= {"lightgbm": {"learning_rate": 0.2}, "mlp": {"hidden": 16, "learning_rate": 0.02, "dropout": 0.05}}


def labelled(rows=120, seed=0):
    """`level` cuts the rating at uneven points. `genre` has its odd one out in the middle of a feature's range."""
    frame = matrix(rows, seed)
    level = pd.cut(frame["MOS"], [-9, 2.8, 3.3, 4.6, 99], labels=LEVELS).astype(str)
    genre = np.select([frame["clause.passive"] == 1, frame["clause.finite"] > 2], ["Märchen", "Zeitung"], "Brief")
    return frame.assign(level=level, genre=genre)


def read(cells, **options):
    frame = matrix(len(cells)).assign(level=cells)
    values, labels = open_matrix(frame).target("level", **options)
    return np.nan_to_num(values, nan=-1).tolist(), labels


def test_which_cells_are_which_labels():
    assert read(["b1", " A2", "B1 ", None, "a2+", "n/a"]) == ([2, 0, 2, -1, 1, -1], Labels(("A2", "A2+", "B1"), True))
    assert read(["Zeitung", "brief", "Brief", "Brief"]) == ([1, 0, 0, 0], Labels(("Brief", "Zeitung"), False))
    assert read(["Schwer", "leicht"], order="leicht, mittel, schwer") == ([1, 0], Labels(("leicht", "schwer"), True))
    assert (
        read([3, None, 1], order=[3, 1]) == read(["3", "", "1"], order="3,1") == ([0, -1, 1], Labels(("3", "1"), True))
    )
    assert read([True, False]) == read(["True", "False"]) == ([1, 0], Labels(("False", "True"), False))
    assert read(["1,5", "2"]) == ([1.5, 2], None)


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (["A1", "B7", "B2"], {}, "row 2: 'B7' is no CEFR level"),
        (["a", "b", "c"], {"order": "a,b"}, "row 3: 'c' is not in --order"),
        (["a", "b"], {"order": "a,b,A"}, "each label once"),
        (["01.02.2026", "2.5", "3.1"], {}, "row 1"),
        ([f"text{n}" for n in range(51)], {}, "51 different labels"),
        (["a", "b"], {"pattern": "("}, "no regular expression"),
        (["a", "b"], {"pattern": "c"}, "matches nothing"),
    ],
)
def test_mistakes_name_their_cause(cells, options, message):
    with pytest.raises(LesbarError, match=message):
        read(cells, **options)


def test_labels_from_a_folder_or_a_file_name(tmp_path):
    frame = labelled(60)
    frame["file"] = [f"kurs/{level.lower()}/{row}_DE_{level}.txt" for row, level in enumerate(frame["level"])]
    expected = lesbar.evaluate(frame, "level", model="ridge").to_dict()["models"]
    frame = frame.drop(columns="level")
    assert lesbar.evaluate(frame, "folder", model="ridge").to_dict()["models"] == expected
    options = {"label_pattern": r"DE_(..)\.txt", "predictions": tmp_path / "p.csv"}
    assert lesbar.evaluate(frame, "file", model="ridge", **options).to_dict()["models"] == expected
    assert list(pd.read_csv(tmp_path / "p.csv")["input_file"]) == list(frame["file"])


@pytest.mark.parametrize("name", ["gp", "gp-sebis", "rf", "xgboost", "lightgbm", "ridge", "lasso", "pls", "mlp"])
def test_every_model_learns_levels_and_classes_and_knows_how_sure_it_is(name):
    params = {f"{name}.{key}": value for key, value in QUICK.get(name, {}).items()}
    train, test = labelled(200), labelled(300, seed=1)
    for target, least in (("level", 0.6), ("genre", 0.9)):
        model = lesbar.train(train, target, model=name, params=params)
        probabilities = model.probabilities(test[model.recipe.names].to_numpy())
        right = np.array(model.labels)[probabilities.argmax(axis=1)] == test[target]
        assert probabilities.sum(axis=1) == pytest.approx(1)
        assert right.mean() > (0.4 if name == "gp-sebis" else least)  # which does not read the clauses
        assert probabilities.max(axis=1).mean() == pytest.approx(right.mean(), abs=0.15)


def test_random_labels_are_not_learnt_and_held_out_labels_have_no_effect():
    frame = matrix(200).assign(level=np.random.default_rng(9).choice(LEVELS, 200), fold=np.arange(200) % 2)
    options = {"model": "rf", "params": {"rf.n_estimators": 30}, "fold_column": "fold"}
    result = lesbar.evaluate(frame, "level", **options).models["rf"]
    assert result.metrics.accuracy < 0.35
    assert result.probabilities.max(axis=1).mean() < 0.4
    changed = lesbar.evaluate(frame.assign(level=frame["level"].where(frame["fold"] == 1, "B2")), "level", **options)
    assert np.array_equal(changed.models["rf"].probabilities[::2], result.probabilities[::2])


def test_folds_are_stratified_and_a_single_row_of_a_label_is_named(caplog):
    frame = labelled(101).assign(level=["A1"] * 80 + ["B1"] * 15 + ["B2"] * 5 + ["C2"])
    folds = lesbar.evaluate(frame, "level", model="ridge").folds
    assert pd.crosstab(folds, frame["level"]).to_numpy()[:, :3].tolist() == [[16, 3, 1]] * 5
    assert "Only one row has the label 'C2'" in caplog.text


def test_a_test_matrix_may_have_other_levels():
    train, test = labelled(), labelled(seed=1)
    evaluation = lesbar.evaluate(
        train[train["level"] != "B2"], "level", model="ridge", test=test[test["level"] != "A1"]
    )
    assert evaluation.labels.names == tuple(LEVELS)
    counts = np.sum(evaluation.models["ridge"].metrics.confusion, axis=1)
    assert counts.tolist() == [0, *test["level"].value_counts()[LEVELS[1:]]]


def test_the_commands(tmp_path, capsys):
    labelled().to_csv(path := tmp_path / "matrix.csv", index=False)
    main(["evaluate", str(path), "--target", "genre", "--model", "ridge", "--json"])
    summary = json.loads(capsys.readouterr().out)
    assert (summary["labels"], summary["ordered"]) == (["Brief", "Märchen", "Zeitung"], False)
    assert {"accuracy", "f1_weighted", "f1_macro", "confusion"} <= summary["models"]["ridge"].keys()
    assert "qwk" not in summary["models"]["ridge"]
    assert summary["comparisons"][0]["sentence"].startswith("ridge is better than length: its weighted F1 is higher")
    main(["evaluate", str(path), "--target", "level", "--model", "ridge"])
    assert "QWK" in capsys.readouterr().out

    options = ["--target", "level", "--order", "B2,B1,A2,A1", "--model", "ridge+pls", "-o", str(tmp_path / "m")]
    main(["train", str(path), *options])
    model, hardest = load(tmp_path / "m"), labelled().nlargest(1, "MOS")[FEATURES].to_numpy()
    assert (model.labels, model.ordered, model.scale) == (("B2", "B1", "A2", "A1"), True, (1, 4))
    assert model.probabilities(hardest).argmax() == 0
    assert model.predict(hardest)[0] < 1.5
