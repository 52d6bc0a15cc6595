"""What a model learns from a matrix does not depend on how the matrix was stored or put together."""

import logging

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import lesbar
from lesbar.learning.matrices import open_matrix
from tests.helpers import ROOT
from tests.models.synthetic import FEATURES, matrix

SURFACE = "token,character"


def sentences_of_texts(texts_per_part, rating):
    """24 texts of five sentences, as `--per-sentence` writes them."""
    text, sentence = np.divmod(np.arange(120), 5)
    places = {"source_row": text % texts_per_part, "char_start": 41 * sentence, "char_end": 41 * sentence + 40}
    return matrix(120).assign(id=text, MOS=rating[text], **places)


@pytest.mark.parametrize("texts_per_part", [24, 12, 1])
@pytest.mark.parametrize("arrange", [None, "shuffled", "sorted", "thinned"])
def test_the_sentences_of_a_text_share_a_fold_however_the_parts_were_joined(texts_per_part, arrange):
    frame = sentences_of_texts(texts_per_part, np.random.default_rng(0).integers(1, 8, 24))
    frame = {
        None: frame,
        "shuffled": frame.sample(frac=1, random_state=0),
        "sorted": frame.sort_values(["source_row", "char_start"]),
        "thinned": frame.sample(frac=0.6, random_state=0).sort_index(),
    }[arrange]
    folds = lesbar.evaluate(frame, "MOS", model="length", folds=3).folds
    assert frame.assign(fold=folds).groupby("id")["fold"].nunique().max() == 1


def test_parts_of_one_text_each_are_told_apart_though_they_share_a_label():
    frame = sentences_of_texts(1, np.array(["A1", "B1"] * 12))
    folds = lesbar.evaluate(frame, "MOS", model="length", folds=4).folds
    assert (pd.crosstab(folds, frame["MOS"]).to_numpy() == 15).all()


def test_sentences_that_were_rated_one_by_one_are_split_one_by_one():
    frame = matrix(60).assign(source_row=0, char_start=41 * np.arange(60), char_end=41 * np.arange(60) + 40)
    folds = lesbar.evaluate(frame.assign(MOS=frame["MOS"].round()), "MOS", model="length").folds
    assert list(np.bincount(folds)) == [12] * 5


@pytest.mark.parametrize("features", [SURFACE, f"{SURFACE},sentence.count"])
@pytest.mark.parametrize(("repeats", "unit"), [(1, "sentence"), (3, "text")])
def test_the_rows_decide_the_unit_in_every_format(tmp_path, caplog, features, repeats, unit):
    caplog.set_level(logging.INFO, "lesbar")
    corpus = pd.read_csv(ROOT / "examples" / "corpus.csv")
    corpus.assign(text=(corpus["text"] + " ") * repeats).to_csv(tmp_path / "corpus.csv", index=False)
    scores = []
    for suffix in ("parquet", "csv"):
        path = lesbar.featurize_file(tmp_path / "corpus.csv", tmp_path / f"matrix.{suffix}", features, jobs=1)
        model = lesbar.train(path, "rating", model="ridge")
        assert model.recipe.unit == unit
        scores.append(lesbar.score("Das Amt ist zu. Kommen Sie bitte morgen wieder.", model, jobs=1)["score"][0])
    assert scores[0] == pytest.approx(scores[1])
    assert ("sentence by sentence" if unit == "sentence" else "each text as a whole") in caplog.text


def test_an_arrow_table_gives_the_same_as_a_data_frame():
    expected = lesbar.evaluate(matrix(40), "MOS", model="ridge").to_dict()
    assert lesbar.evaluate(pa.Table.from_pandas(matrix(40)), "MOS", model="ridge").to_dict() == expected


def test_featurizing_again_keeps_the_earlier_features(tmp_path):
    first = lesbar.featurize_file(ROOT / "examples" / "corpus.csv", tmp_path / "1.parquet", "token.words", jobs=1)
    second = lesbar.featurize_file(first, tmp_path / "2.parquet", "character.letters", jobs=1)
    assert open_matrix(second).recipe.names == ["token.words", "character.letters"]


@pytest.mark.parametrize("dropped", [[], ["text"], ["token.words"], ["text", "token.words"]])
@pytest.mark.parametrize("values", [[0, 0, 0, 0, np.nan], [np.nan] * 5])
def test_a_row_without_words_is_never_learnt(caplog, dropped, values):
    total = pd.DataFrame([{"id": 0, "text": "", "MOS": 300.0, **dict(zip(FEATURES, values, strict=True))}])
    clean, spoilt = matrix(40).drop(columns=dropped), pd.concat([matrix(40), total]).drop(columns=dropped)
    before, after = (lesbar.evaluate(frame, "MOS", model="ridge") for frame in (clean, spoilt))
    assert (after.models["ridge"].metrics, after.left_out) == (before.models["ridge"].metrics, 1)
    assert "1 of 41 rows that have no words, first row 41" in caplog.text
    assert lesbar.train(spoilt, "MOS", model="ridge").card["rows"] == 40


def test_a_row_of_totals_over_all_columns_is_no_label_either():
    frame = matrix(40).assign(level=["A1", "B1"] * 20)
    frame.loc[40] = {**frame[["id", "MOS", *FEATURES]].sum(), "text": "", "level": "Summe"}
    assert lesbar.evaluate(frame, "level", model="ridge").labels.names == ("A1", "B1")


def test_a_users_column_is_no_feature_and_a_renamed_feature_is_announced(caplog):
    frame = matrix().drop(columns="id").assign(**{"embedding.quality": 1.0, "embedding.rater_2": 1.0})
    assert open_matrix(frame).recipe.names == FEATURES
    for old, new in (("token.words", "Token Words"), ("clause.finite", "Teilsätze")):
        caplog.clear()
        open_matrix(matrix().drop(columns="id").rename(columns={old: new}), exclude=["MOS"])
        (record,) = caplog.records
        assert record.levelname == "WARNING"
        assert f"Not used as features: '{new}'" in record.message
