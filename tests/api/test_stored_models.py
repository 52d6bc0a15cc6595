"""What earlier releases stored goes on working. `stored/` has the scores that they gave."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lesbar
from lesbar import LesbarError
from lesbar.models.files import load
from lesbar.tables.matrix import read_matrix

STORED = Path(__file__).parent / "stored"
SENTENCES = (STORED / "sentences.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", ["ridge", "gp", "plugin"])
def test_a_stored_model_scores_raw_text_with_little_drift(name, caplog):
    scores = lesbar.score(SENTENCES, STORED / f"{name}.lesbar", plugins=[STORED / "my_features.py"]).score
    assert scores.notna().all()
    assert (scores - pd.read_csv(STORED / "scores.csv")[name]).abs().mean() <= 0.05
    assert sum(record.levelname == "WARNING" for record in caplog.records) == 1


@pytest.mark.parametrize("name", ["ridge", "ages"])
def test_a_model_of_0_2_drifts_little_on_sentences_and_on_letters(name):
    """`ages` learnt TextComplexityDE (MIT licence) from the set `ctap`, whose ages of acquisition had another scale."""
    then = pd.read_csv(STORED / "0.2.0" / "scores.csv")
    drift = (lesbar.score(then["text"], STORED / "0.2.0" / f"{name}.lesbar").score - then[name]).abs()
    assert drift.notna().all()
    assert (drift.groupby(then["kind"]).mean() <= 0.05).all()


def test_a_matrix_of_0_2_keeps_its_ages():
    matrix = read_matrix(STORED / "0.2.0" / "matrix.parquet")
    matrix.frame.attrs["lesbar"] = matrix.recipe.to_json()
    scores = lesbar.score(matrix.frame, STORED / "0.2.0" / "ages.lesbar").score
    np.testing.assert_allclose(scores, matrix.frame["then"], atol=1e-9)


def test_the_stored_matrix_scores_as_it_did_and_trains(tmp_path):
    out = lesbar.score_file(STORED / "matrix.parquet", tmp_path / "scores.parquet", STORED / "plugin.lesbar")
    np.testing.assert_allclose(pd.read_parquet(out).score[::10], [1.0, 1.6691, 2.8384, 4.1209], atol=1e-4)
    matrix = read_matrix(STORED / "matrix.parquet")
    matrix.frame.attrs["lesbar"] = matrix.recipe.to_json()
    matrix.frame.loc[0, "token.count"] += 1  # as if 0.1.0 had found other tokens
    assert lesbar.score(matrix.frame, STORED / "plugin.lesbar").score.notna().all()
    assert "my.officialese" in lesbar.train(STORED / "matrix.parquet", "rating", model="ridge").recipe.names


@pytest.mark.parametrize(("old", "new", "scores"), [("Mean number", "Average number", True), ("NOUN", "VERB", False)])
def test_a_stored_model_tells_a_new_docstring_from_new_code(tmp_path, old, new, scores):
    (tmp_path / "changed.py").write_text((STORED / "my_features.py").read_text("utf-8").replace(old, new), "utf-8")
    arguments = {"texts": ["Das Amt ist zu."], "model": STORED / "plugin.lesbar", "plugins": [tmp_path / "changed.py"]}
    if scores:
        assert lesbar.score(**arguments).score.notna().all()
    else:
        with pytest.raises(LesbarError, match=r"my\.noun_length"):
            lesbar.score(**arguments)


def test_only_another_meaning_stops_a_model(caplog):
    model = load(STORED / "ridge.lesbar")
    older = replace(model, recipe=replace(model.recipe, word_lists="wordfreq-2.0 simplemma-1.0"))
    assert lesbar.score("Das Amt ist zu.", older).score.notna().all()
    assert "was wordfreq-2.0 simplemma-1.0 and is now wordfreq-3" in caplog.text
    assert caplog.text.count("lesbar train MATRIX --target rating --model ridge") == 1
    with pytest.raises(LesbarError, match="the spaCy model was de_core_news_sm"):
        lesbar.score(
            "Das Amt ist zu.", replace(model, recipe=replace(model.recipe, spacy_model="de_core_news_sm-3.8.0"))
        )
