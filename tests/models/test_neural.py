import pickle
import re
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone

import lesbar
from lesbar.encoders.checkpoint import Checkpoint
from lesbar.errors import LesbarError
from lesbar.learning.matrices import describe
from lesbar.models.dataset import Dataset, Labels
from lesbar.models.files import Model, load
from lesbar.models.metrics import rmse
from lesbar.models.neural.pairwise import mode
from lesbar.models.neural.training import error_sd, minibatches, split
from lesbar.models.predictors import Z90
from lesbar.models.registry import make_regressors
from lesbar.tables.recipe import Recipe
from tests.encoders import save_encoder, torch
from tests.models.synthetic import FEATURES, NOISE, matrix, rated

SMALL = {"hidden": 16, "learning_rate": 0.02, "dropout": 0.05, "epochs": 10}
VARIANTS = {
    "mlp": ("mlp", SMALL),
    "mlp by sgd": ("mlp", SMALL | {"optimizer": "sgd", "learning_rate": 0.2}),
    "pairwise": ("pairwise", SMALL),
    "mode and absolute head": ("pairwise", SMALL | {"estimate": "mode", "absolute": True}),
    "all pairs": ("pairwise", SMALL | {"pairs": "all", "epochs": 1, "batch_size": 256, "absolute": True}),
}


def make(name, params):
    return make_regressors([name], {f"{name}.{key}": value for key, value in params.items()})[name]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return str(save_encoder(tmp_path_factory.mktemp("encoder")))


@pytest.fixture
def finetune(folder):
    return make("finetune", {"encoder": folder, "learning_rates": [0.003, 0.01, 0.02]})


@pytest.fixture(params=["mlp", "pairwise", "finetune"])
def regressor(request, finetune):
    return finetune.set_params(epochs=1, components=2) if request.param == "finetune" else make(request.param, SMALL)


def letter_shares(rows, seed):
    """The rating is the share of the letter a."""
    random = np.random.default_rng(seed)
    counts = random.integers(0, 13, rows)
    texts = [" ".join(random.permutation([*"a" * count, *random.choice([*"bcd"], 12 - count)])) for count in counts]
    return Dataset(np.empty((rows, 0)), 1 + counts / 2 + random.normal(0, NOISE, rows), (), texts)


@pytest.mark.parametrize("variant", VARIANTS)
def test_perceptrons_learn_and_know_their_error(variant):
    test = rated(400, seed=1)
    mean, sd = make(*VARIANTS[variant]).learn(rated(200)).predict(test.values)
    assert NOISE * 0.9 < rmse(mean, test.ratings) < 0.45
    assert 0.8 < np.mean(np.abs(mean - test.ratings) < Z90 * sd) < 0.98


def test_perceptrons_prefer_embeddings():
    columns = describe(["token.words", "embedding.a_0", "embedding.b_0"])
    assert make("mlp", {}).reads(columns).tolist() == [1, 2]
    assert make("mlp", {"features": True}).reads(columns).tolist() == [0, 1, 2]


def test_pairwise_has_an_estimate_from_each_training_row():
    train, test = matrix(100), matrix(7, seed=1)[FEATURES]
    fitted = make("pairwise", SMALL).fit(train[FEATURES], train["MOS"])
    samples = fitted.predict_distribution(test)
    assert samples.shape == (7, 100)
    np.testing.assert_allclose(samples.mean(axis=1), fitted.predict(test))
    # Right differences leave only the anchors' own noise, while the ratings spread three times as far.
    assert samples.std(axis=1) == pytest.approx(NOISE, abs=0.15)


def test_the_mode_ignores_a_tail():
    assert mode(np.array([[9, 1, 2.0, 2.1, 2.3, 7, 5], [4, 4, 4, 4, 4, 4, 4]])) == pytest.approx([2.05, 4])


def test_finetune_learns_from_the_text_and_knows_its_error(finetune):
    test = letter_shares(300, seed=1)
    mean, sd = finetune.set_params(epochs=6).learn(letter_shares(200, seed=0)).predict(test.values, test.texts)
    assert rmse(mean, test.ratings) < 0.6 < test.ratings.std() / 2
    assert 0.8 < np.mean(np.abs(mean - test.ratings) < Z90 * sd) < 0.98


def test_finetune_learns_from_features_when_asked(finetune):
    train, test = rated(160), rated(100, seed=1)
    predictor = finetune.set_params(features=True, train_share=1, learning_rates=[0, 0, 0, 0.05]).learn(train)
    mean, sd = predictor.predict(test.values, test.texts)
    assert rmse(mean, test.ratings) < min(0.45, sd[0] * 1.2)


def test_finetune_gives_each_third_of_the_layers_its_rate(finetune, folder):
    start = Checkpoint.find(folder).tensors()
    weights = finetune.set_params(epochs=1, learning_rates=[0, 0.01, 0]).learn(letter_shares(20, seed=0)).weights
    moved = [name for name in weights if f"bert.{name}" in start and (start[f"bert.{name}"][:] != weights[name]).any()]
    assert {name[:15] for name in moved} == {"encoder.layer.1"}


def test_long_texts_get_the_same_gradient_batch_by_batch(folder, monkeypatch):
    from lesbar.models.neural import tunable

    monkeypatch.setattr(tunable, "DROPOUT", 0.0)
    texts, gradients = ["a b c " * 30, "", "Das Amt ist zu."], []
    for tokens in (2048, 40):
        monkeypatch.setattr(tunable, "BATCH_TOKENS", tokens)
        torch.manual_seed(0)
        network = tunable.Tunable(Checkpoint.find(folder), 20, 1, None)
        network.backward(texts, np.array([[1.0], [2.0], [0.5]]), np.array([1.0, -1.0, 0.5]))
        gradients.append(torch.cat([weight.grad.flatten().cpu() for weight in network.trained.values()]))
    np.testing.assert_allclose(*gradients, atol=1e-6)


def test_finetune_refuses_what_it_cannot_do(finetune, tmp_path):
    with pytest.raises(LesbarError, match="Keep the text column"):
        finetune.fit(np.eye(4), [1, 2, 3, 4])
    with pytest.raises(LesbarError, match="list of numbers"):
        clone(finetune).set_params(learning_rates=["fast"]).learn(letter_shares(4, 0))
    with pytest.raises(LesbarError, match="another kind"):
        clone(finetune).set_params(encoder=str(save_encoder(tmp_path / "other", "electra"))).learn(letter_shares(4, 0))
    predictor = finetune.set_params(encoder=str(save_encoder(tmp_path / "own"))).learn(letter_shares(4, 0))
    save_encoder(tmp_path / "own", seed=1)
    with pytest.raises(LesbarError, match="changed since"):
        predictor.predict(np.empty((1, 0)), ["Ja."])


def test_a_diverged_training_is_an_error():
    with pytest.raises(LesbarError, match="diverged"):
        make("mlp", {"optimizer": "sgd", "learning_rate": 10, "weight_decay": 1000, "hidden": 4}).learn(rated(60))


def test_is_repeatable_and_survives_storage(regressor, tmp_path):
    frame, random_state = matrix(30), torch.get_rng_state()
    inputs, texts = frame[FEATURES].mask(np.eye(30, 5, dtype=bool)).assign(constant=1.0), ["", *frame["text"][1:]]
    expected = regressor.fit(inputs, frame["MOS"], texts).predict(inputs, True, texts)
    assert np.isfinite(expected).all()
    assert torch.equal(random_state, torch.get_rng_state())

    Model("m", regressor.predictor_, Recipe(()), "MOS").save(tmp_path / "m.lesbar")
    np.testing.assert_allclose(load(tmp_path / "m.lesbar").predict(inputs.to_numpy(), texts), expected, atol=1e-6)
    for again in (pickle.loads(pickle.dumps(regressor)), clone(regressor).fit(inputs, frame["MOS"], texts)):
        np.testing.assert_allclose(again.predict(inputs, True, texts), expected, atol=1e-5)


def test_gives_probabilities_of_labels(regressor):
    data = rated(30)
    data = replace(data, ratings=(data.ratings > 3.5) * 1.0, labels=Labels(("easy", "hard"), ordered=True))
    probabilities = regressor.learn_target(data).probabilities(data.values, data.texts)
    assert probabilities.shape == (30, 2)
    assert probabilities.sum(axis=1) == pytest.approx(1)


def test_says_how_to_install_the_extra(regressor, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(LesbarError, match=re.escape("pip install 'lesbar[neural]'")):
        regressor.learn(rated(10))


@pytest.mark.parametrize("name", ["pairwise", "gp+finetune"])
def test_a_trained_model_scores_raw_text(folder, tmp_path, name):
    frame = lesbar.featurize(matrix(20)[["text", "MOS"]], f"token.words,embedding:{folder}:layers=1", unit="sentence")
    params = {"finetune.encoder": folder, "finetune.epochs": 1} if "finetune" in name else {"pairwise.hidden": 4}
    trained = lesbar.train(frame, "MOS", output=tmp_path / "m.lesbar", model=name, params=params)
    expected = trained.predict(frame[trained.recipe.names].to_numpy(), list(frame["text"]))[0]
    np.testing.assert_allclose(lesbar.score(list(frame["text"]), tmp_path / "m.lesbar")["score"], expected, atol=1e-4)


@given(st.integers(1, 60), st.integers(1, 20), st.integers(1, 3))
def test_minibatches_visit_each_row_once_an_epoch(rows, size, epochs):
    steps, batches = minibatches(rows, size, epochs, np.random.default_rng(0))
    batches = list(batches)
    assert len(batches) == steps
    assert all(1 <= len(batch) <= size for batch in batches)
    assert (np.sort(np.concatenate(batches).reshape(epochs, rows)) == np.arange(rows)).all()


def test_the_training_share_keeps_copies_together():
    rows = rated(20).rows(np.arange(60) % 20)
    training, rest = split(rows, 0.7, np.random.default_rng(0))
    assert (len(training), len(rest)) == (42, 18)
    assert not {*training % 20} & {*rest % 20}


def test_the_interval_of_normal_errors_has_their_deviation():
    assert error_sd(np.random.default_rng(0).normal(0, 2, 20_000)) == pytest.approx(2, rel=0.02)
