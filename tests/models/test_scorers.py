"""The bundled scorers. The encoders of `best` are too large to download for a test.

If a test of their features fails: python -m training.scorers
"""

import numpy as np
import pandas as pd
import pytest

import lesbar
from lesbar.encoders import Encoder
from lesbar.encoders.checkpoint import PINNED, Checkpoint
from lesbar.features import catalog
from lesbar.features.sets import ENCODERS
from lesbar.learning.matrices import open_matrix
from lesbar.models.files import BUNDLED, load

TIMES = ["dann", "heute", "am Abend", "morgen", "später"]
CLAUSE = "nachdem die nach Maßgabe der Vorschriften zuständige Behörde die Voraussetzungen der Gewährung überprüft hat"


@pytest.fixture(scope="module", params=BUNDLED)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def model(name):
    return load(name)


def scores(texts):
    return lesbar.score(texts, jobs=1)["score"]


def built_in(model):
    return [column.name for column in model.recipe.columns if not column.provider]


def values(model, texts):
    """Without the encoders' columns, which stay undefined."""
    matrix = lesbar.featurize(texts, built_in(model), unit="sentence", jobs=1)
    return matrix.reindex(columns=model.recipe.names).to_numpy(float)


def test_it_is_small_and_has_a_card_and_five_rising_cuts(name, model):
    assert BUNDLED[name].stat().st_size < 5_000_000
    assert "TextComplexityDE" in BUNDLED[name].with_suffix(".md").read_text(encoding="utf-8")
    assert (np.diff([1, *model.level_cuts, 7]) > 0).tolist() == [True] * 6


def test_it_does_not_look_for_names(model):
    assert not any("entities" in catalog.builtin()[name].needs for name in built_in(model))


def test_best_reads_the_set_best_from_pinned_encoders(tmp_path, monkeypatch):
    (tmp_path / "config.json").write_text('{"hidden_size": 768, "num_hidden_layers": 12}')
    monkeypatch.setenv("LESBAR_HOME", str(tmp_path))
    monkeypatch.setattr(Checkpoint, "find", lambda name: Checkpoint(name, tmp_path))
    encoders = list(map(Encoder.parse, ENCODERS))
    columns = [entry["name"] for entry in lesbar.list_features("default")]
    encoded = {column.name for encoder in encoders for column in encoder.columns}
    assert encoded <= set(load("best").recipe.names) <= {*encoded, *columns}
    assert {encoder.model for encoder in encoders} <= PINNED.keys()


def test_it_was_trained_on_todays_versions_of_the_features(model):
    today = open_matrix(lesbar.featurize(["Das Amt ist zu."], built_in(model), jobs=1)).recipe
    assert {(c.name, c.version) for c in today.columns} <= {(c.name, c.version) for c in model.recipe.columns}
    assert (today.annotation, today.spacy_model) == (model.recipe.annotation, model.recipe.spacy_model)


def test_the_training_rows_that_it_holds_are_what_the_features_give_today(model, data):
    texts = pd.read_csv(data / "textcomplexityde" / "benchmark.csv")["text"][::5]
    style = model.predictor.style
    points = style.kernel.points(model.predictor.scaler.transform(values(model, texts)))
    assert (np.abs(points - style.anchors[::5]).max(axis=1) < 0.002).mean() > 0.98  # a processor may tip a rare parse


def test_plain_words_keep_a_long_sentence_easy_but_not_an_endless_one():
    verbs, things = ["holen", "suchen", "malen", "kaufen"], ["ein Eis", "den Ball", "das Buch", "die Uhr", "einen Hut"]
    clauses = [f"{start} {verb} wir {thing}" for verb in verbs for start, thing in zip(TIMES, things, strict=True)] * 5
    found = lesbar.score([" und ".join(clauses[:count]) for count in (2, 6, 12, 20, 40, 100)])
    assert (np.diff(found["score"]) > 0).all()
    assert found["score_level"][1] <= "B1" < found["score_level"][4]


@pytest.mark.parametrize(
    ("text", "least"),
    [("Die Verfügung ist vollziehbar. Die Aufrechnung ist unstatthaft.", "B2"), ("Die Forderung ist gestundet.", "B1")],
)
def test_hard_words_make_short_sentences_hard(text, least):
    assert lesbar.score([text])["score_level"][0] >= least


def test_the_easiest_sentences_are_still_ranked():
    easy = scores(["Der Hund bellt.", "Ich bin müde.", "Kommst du mit?", "Ja.", "Ich bin da.", "Das ist gut."])
    assert easy.between(1, 1.7, inclusive="neither").all()
    assert easy.is_unique


@pytest.mark.parametrize(
    ("closed", "divided"),
    [("Regenschirm", "Regen-Schirm"), ("Haustür", "Haus-Tür"), ("Der Busfahrplan fehlt.", "Der Bus·fahrplan fehlt.")],
)
def test_dividing_a_compound_never_raises_a_score(closed, divided):
    before, after = scores([closed, divided])
    assert after <= before + 1e-9


def test_an_address_of_the_web_does_not_move_a_score():
    plain, linked = scores(["Hier steht mehr:", "Hier steht mehr: https://verein.example/Satzung-2024?x=1"])
    assert linked == pytest.approx(plain, abs=0.05)


@pytest.mark.parametrize("extreme", [-1e9, 1e9, np.nan])
def test_no_single_column_can_move_a_score_far(extreme):
    model = load("fast")
    row = values(model, [f"Der Bescheid ergeht, {CLAUSE}."])
    changed = np.where(np.eye(row.size, dtype=bool), extreme, row)
    moves = model.predict(changed)[0] - model.predict(row)[0]
    assert np.abs(moves).max() < 1
