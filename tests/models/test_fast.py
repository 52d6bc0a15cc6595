"""The bundled `fast` scorer."""

import numpy as np
import pandas as pd
import pytest

import lesbar
from lesbar.api.matrices import open_matrix
from lesbar.models.files import BUNDLED, load
from lesbar.models.metrics import rmse

CLAUSE = "nachdem die nach Maßgabe der Vorschriften zuständige Behörde die Voraussetzungen der Gewährung überprüft hat"


def scores(texts):
    return lesbar.score(texts, unit="sentence", jobs=1)


def test_it_is_small_and_has_a_card():
    assert BUNDLED["fast"].stat().st_size < 5_000_000
    assert "TextComplexityDE" in BUNDLED["fast"].with_suffix(".md").read_text(encoding="utf-8")


def test_it_was_trained_on_todays_versions_of_the_features():
    """If this or the next test fails: python -m training.fast"""
    load("fast").check(open_matrix(lesbar.featurize(["Das Amt ist zu."], jobs=1)).recipe)


def test_the_training_rows_that_it_holds_are_what_the_features_give_today(data):
    rated = pd.read_csv(data / "textcomplexityde" / "benchmark.csv")[::5]
    model = load("fast")
    values = lesbar.featurize(rated["text"], unit="sentence", jobs=1)[model.recipe.names].to_numpy()
    process = model.predictor.correction
    today = process.prior.inputs(values[:, model.predictor.correction_reads])
    # Another processor's rounding may tip a rare parse.
    assert (np.abs(today - process.anchors[::5]).max(axis=1) < 0.01).mean() > 0.98
    assert rmse(model.predict(values)[0], rated["MOS"].to_numpy()) < 0.58


def test_short_plain_sentences_are_easy():
    assert scores(["Der Hund bellt.", "Ich bin müde.", "Kommst du mit?", "Ja."])["score"].between(1, 1.7).all()


def test_scores_keep_rising_far_beyond_the_longest_training_sentence():
    rising = scores([f"Der Bescheid ergeht, {', '.join([CLAUSE] * count)}." for count in (1, 3, 11, 50)])["score"]
    assert rising.is_monotonic_increasing
    assert 5 < rising[2] <= rising[3] <= 7
    assert scores([" und ".join(["dann essen wir ein Eis und spielen mit dem Hund"] * 14)])["score"][0] > 4


@pytest.mark.parametrize("extreme", [-1e9, 1e9, np.nan])
def test_no_single_column_but_the_length_can_move_a_score_far(extreme):
    model = load("fast")
    row = lesbar.featurize([f"Der Bescheid ergeht, {CLAUSE}."], jobs=1)[model.recipe.names].to_numpy()
    changed = np.where(np.eye(row.size, dtype=bool), extreme, row)
    moves = model.predict(changed)[0] - model.predict(row)[0]
    assert np.abs(np.delete(moves, model.recipe.names.index("token.words"))).max() < 1
