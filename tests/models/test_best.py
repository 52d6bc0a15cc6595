"""The bundled `best` scorer. Its encoders are too large to download for a test."""

import numpy as np
import pandas as pd
import pytest

import lesbar
from lesbar.api.matrices import open_matrix
from lesbar.encoders import Encoder
from lesbar.encoders.checkpoint import Checkpoint
from lesbar.features.sets import BEST, LENGTH_AND_RARITY
from lesbar.models.files import BUNDLED, load


@pytest.fixture(scope="module")
def model():
    return load("best")


def test_it_reads_the_best_set_and_has_a_card(model, tmp_path, monkeypatch):
    """If this or one of the next two tests fails: python -m training.best"""
    (tmp_path / "config.json").write_text('{"hidden_size": 768, "num_hidden_layers": 12}')
    monkeypatch.setenv("LESBAR_HOME", str(tmp_path))
    monkeypatch.setattr(Checkpoint, "find", lambda name: Checkpoint(name, tmp_path))
    encoded = [
        column for selector in BEST if selector not in LENGTH_AND_RARITY for column in Encoder.parse(selector).columns
    ]
    expected = [*((name, "") for name in LENGTH_AND_RARITY), *((column.name, column.provider) for column in encoded)]
    assert sorted((column.name, column.provider) for column in model.recipe.columns) == sorted(expected)
    assert "TextComplexityDE" in BUNDLED["best"].with_suffix(".md").read_text(encoding="utf-8")


def test_it_was_trained_on_todays_versions_of_the_features(model):
    today = open_matrix(lesbar.featurize(["Das Amt ist zu."], LENGTH_AND_RARITY, jobs=1)).recipe
    assert {(c.name, c.version) for c in today.columns} <= {(c.name, c.version) for c in model.recipe.columns}
    assert (today.annotation, today.spacy_model) == (model.recipe.annotation, model.recipe.spacy_model)


def test_the_training_rows_that_it_holds_are_what_the_features_give_today(model, data):
    texts = pd.read_csv(data / "textcomplexityde" / "benchmark.csv")["text"][::5]
    values = (
        lesbar.featurize(texts, LENGTH_AND_RARITY, unit="sentence", jobs=1)
        .reindex(columns=model.recipe.names)
        .to_numpy(float)
    )
    process, core = model.predictor.process, np.isin(model.recipe.names, LENGTH_AND_RARITY)
    differences = np.abs(process.prior.inputs(values) - process.anchors[::5])[:, core]
    assert (differences.max(axis=1) < 0.01).mean() > 0.98  # another processor's rounding may tip a rare parse


def test_scores_keep_rising_far_beyond_the_longest_training_sentence(model):
    values = np.full((2, len(model.recipe.names)), np.nan)
    values[:, model.recipe.names.index("token.words")] = [200, 2000]
    shorter, longer = model.predict(values)[0]
    assert longer > shorter + 1
