"""One suite over every regressor that reads a matrix."""

import pickle
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.cross_decomposition import PLSRegression
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import lesbar.models
from lesbar.errors import LesbarError
from lesbar.learning.matrices import describe
from lesbar.models import trees
from lesbar.models.dataset import Dataset
from lesbar.models.evaluation import members
from lesbar.models.files import Model, load
from lesbar.models.metrics import rmse
from lesbar.models.registry import make_regressors
from lesbar.models.scaling import Scaler
from lesbar.tables.recipe import Recipe
from tests.models.synthetic import FEATURES, NOISE, matrix, rated

NAMES = ["gp", "gp-sebis", "rf", "xgboost", "lightgbm", "ridge", "lasso", "pls", "length", "ridge+rf"]
QUICK = {"rf.n_estimators": 30, "gp-sebis.restarts": 1, "xgboost.learning_rate": 0.2, "lightgbm.learning_rate": 0.2}


def make(name, **params):
    return make_regressors(NAMES, QUICK | {f"{name}.{key}": value for key, value in params.items()})[name]


@pytest.fixture(params=NAMES)
def regressor(request):
    return make(request.param)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_learns_and_knows_its_error(regressor):
    train, test = matrix(200), matrix(400, seed=1)
    mean, sd = regressor.fit(train[FEATURES], train["MOS"]).predict(test[FEATURES], return_std=True)
    error = rmse(mean, test["MOS"].to_numpy())
    sees_clauses = FEATURES.index("clause.finite") in regressor.reads_
    assert NOISE * 0.9 < error < (0.5 if sees_clauses else 0.85)
    assert sd.mean() == pytest.approx(error, rel=0.3)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("rows", [5, 30])
def test_copes_with_gaps_constants_and_copies(regressor, rows):
    frame = matrix(rows).assign(constant=1.0, undefined=np.nan).iloc[np.arange(rows) % (rows - 2)]
    inputs = frame[[*FEATURES, "constant", "undefined"]].mask(np.eye(rows, 7, dtype=bool))
    mean, sd = regressor.fit(inputs, frame["MOS"]).predict(inputs.mask(np.arange(rows)[:, None] < [1] * 7), True)
    assert (np.abs(mean - frame["MOS"].mean()) < np.ptp(frame["MOS"])).all()
    assert (np.isfinite(sd) & (sd > 0)).all()


def test_predicts_the_mean_where_nothing_varies(regressor):
    mean, sd = regressor.fit(np.ones((6, 3)), [1, 1, 1, 3, 3, 3]).predict(np.zeros((1, 3)), return_std=True)
    assert (mean[0], sd[0]) == (2, 1)


def test_equal_ratings(regressor):
    inputs = matrix(12)[FEATURES]
    assert regressor.fit(inputs, np.full(12, 2.5)).predict(inputs) == pytest.approx(2.5)


def test_is_repeatable_and_survives_clone_pickle_and_a_file(regressor, tmp_path):
    frame = matrix(40)
    inputs, ratings = frame[FEATURES], frame["MOS"]
    expected = regressor.fit(inputs, ratings).predict(inputs, return_std=True)
    assert np.array_equal(make_pipeline(clone(regressor)).fit(inputs, ratings).predict(inputs), expected[0])
    assert np.array_equal(pickle.loads(pickle.dumps(regressor)).predict(inputs), expected[0])
    Model("any", regressor.predictor_, Recipe(()), "MOS").save(tmp_path / "model")
    assert np.allclose(load(tmp_path / "model").predict(inputs.to_numpy()[:, regressor.reads_]), expected, atol=1e-12)


@pytest.mark.parametrize("name", [*NAMES, "mlp", "pairwise"])
def test_follows_the_conventions_of_scikit_learn(name):
    """`finetune` reads texts, which these checks cannot give: test_neural.py clones and pickles it."""
    quickest = {"n_estimators": 5, "learning_rate": 0.5, "restarts": 0}
    if name in ("mlp", "pairwise"):
        quickest = {"hidden": 8, "epochs": 4, "learning_rate": 0.05, "dropout": 0.0}
    regressor = make_regressors([name], {})[name]
    for each in members(regressor):
        each.set_params(**{key: value for key, value in quickest.items() if key in each.get_params()})
    check_estimator(regressor, on_skip=None)


def test_cross_validates_in_scikit_learn():
    frame = matrix()
    assert cross_val_score(lesbar.models.LassoRegressor(), frame[FEATURES], frame["MOS"], cv=2).min() > 0.7


@pytest.mark.parametrize(
    ("name", "params", "reference"),
    [
        ("ridge", {"alpha": 7}, Ridge(7)),
        ("lasso", {"alpha": 0.05}, Lasso(0.05, tol=1e-3)),
        ("pls", {"n_components": 2}, PLSRegression(2, scale=False)),
        (
            "rf",
            {"max_features": 0.85},
            RandomForestRegressor(30, max_features=0.85, min_samples_split=5, min_samples_leaf=5, random_state=0),
        ),
    ],
)
def test_agrees_with_scikit_learn(name, params, reference):
    train, test = rated(), rated(seed=1)
    scaler = Scaler.fit(train.values, train.columns)
    expected = reference.fit(scaler.transform(train.values), train.ratings).predict(scaler.transform(test.values))
    assert make(name, **params).learn(train).predict(test.values)[0] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("name", ["xgboost", "lightgbm"])
def test_copied_trees_agree_with_their_library(name, monkeypatch):
    library, boosters = pytest.importorskip(name), []
    train = library.train
    monkeypatch.setattr(trees, "OWN_PROCESS", False)
    monkeypatch.setattr(
        library, "train", lambda *args, **kwargs: boosters.append(train(*args, **kwargs)) or boosters[-1]
    )
    predictor = make(name).learn(rated())
    values = np.vstack([rated().values, rated(seed=1).values])
    inputs = predictor.scaler.transform(values).astype(np.float32)
    expected = boosters[-1].predict(library.DMatrix(inputs) if name == "xgboost" else inputs) + rated().ratings.mean()
    assert predictor.predict(values)[0] == pytest.approx(expected, abs=1e-5)


def test_on_macos_a_booster_runs_in_another_process(monkeypatch):
    """There its OpenMP runtime cannot meet PyTorch's."""
    expected = make("lightgbm").learn(rated()).predict(rated(seed=1).values)
    monkeypatch.setattr(trees, "OWN_PROCESS", True)
    monkeypatch.setitem(sys.modules, "lightgbm", None)  # so it cannot be imported here
    assert np.array_equal(make("lightgbm").learn(rated()).predict(rated(seed=1).values), expected)


def test_the_forest_can_drop_columns_with_gaps():
    train = rated()
    train = replace(train, values=np.where(np.arange(train.values.size).reshape(-1, 5) == 2, np.nan, train.values))
    assert list(make("rf").learn(train).scaler.kept) == [0, 1, 2, 3, 4]
    assert list(make("rf", drop_undefined=True).learn(train).scaler.kept) == [0, 1, 3, 4]


@pytest.mark.parametrize("name", ["rf", "ridge", "gp"])
def test_copies_do_not_shrink_the_intervals(name):
    once = rated(60)
    sds = [
        make(name).learn(data).predict(rated(seed=1).values)[1].mean()
        for data in (once, once.rows(np.arange(240) % 60))
    ]
    assert sds[1] > 0.75 * sds[0]


@pytest.mark.parametrize("name", ["rf", "ridge", "gp"])
def test_sentences_of_one_text_are_held_out_together(name):
    """Each text has its own place among the features, and a random rating."""
    random, sources = np.random.default_rng(0), np.arange(200) // 8
    values = random.normal(size=(25, 30))[sources] + random.normal(0, 0.1, (200, 30))
    columns = describe(f"x{number}" for number in range(30))
    data = Dataset(values, random.normal(size=25)[sources], columns, sources=sources)
    errors = make(name).learn_held_out(data)[1] - data.ratings
    assert np.nanmean(errors**2) ** 0.5 > 0.5 * data.ratings.std()


def test_an_average_is_the_plain_mean():
    frame = matrix()
    models = make_regressors(["length", "ridge", "length+ridge"], {})
    length, ridge, both = (m.fit(frame[FEATURES], frame["MOS"]).predict(frame[FEATURES]) for m in models.values())
    assert both == pytest.approx((length + ridge) / 2)


@pytest.mark.parametrize(
    ("names", "params", "message"),
    [
        (["svm"], {}, "no model 'svm'. Choose from gp"),
        (["rf+"], {}, "no model ''"),
        (["rf"], {"ridge.alpha": 1}, "a model in use: rf"),
        (["rf"], {"rf.trees": 1}, "It has: n_estimators"),
        (["rf"], {"rf.n_estimators": "many"}, "takes int, not 'many'"),
        (["rf"], {"rf.n_estimators": 1.5}, "takes int"),
        (["rf"], {"rf.drop_undefined": "no"}, "takes bool"),
        (["rf"], {"rf.max_features": 85}, "from 0.001 to 1"),
        (["ridge"], {"ridge.alpha": float("nan")}, "must be from"),
    ],
)
def test_bad_names_and_parameters(names, params, message):
    with pytest.raises(LesbarError, match=message):
        make_regressors(names, params)
