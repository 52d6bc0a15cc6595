"""`annotate --features word`, and the set `core`."""

import numpy as np
import pandas as pd
import pytest
import spacy
import wordfreq

import lesbar
from lesbar.features.sets import CORE
from tests.helpers import example_texts

MEANS = {
    "word.letters": "character.per_word_mean",
    "word.syllables": "syllable.per_word_mean",
    "word.level": "norms.level_mean",
    "word.aoa": "norms.aoa_mean",
    "word.head_distance": "dependency.length_mean",
}


def test_the_columns_of_a_text_are_the_means_of_its_words():
    texts = [text for text in example_texts() if text.replace(" ", "").replace(",", "")[:-1].isalpha()]
    means = lesbar.annotate(texts, "word").groupby("source_row")[list(MEANS)].mean()
    np.testing.assert_allclose(means, lesbar.featurize(texts, list(MEANS.values())))


def test_a_separated_verb_has_the_frequency_that_the_reader_sees():
    words = lesbar.annotate(["Sie gibt den Antrag ab."], "word").set_index("form")
    assert words.loc["gibt", "word.zipf"] == pytest.approx(wordfreq.zipf_frequency("gibt", "de"), abs=0.01)
    assert words.loc["gibt", "word.lemma_zipf"] < words.loc["gibt", "word.zipf"] - 1
    assert words.loc[".", "word.letters":].isna().all()


def test_the_cost_of_a_verb_bracket_is_paid_at_its_end():
    words = lesbar.annotate(["Er hat dem Kind das Buch im Garten gegeben.", "Er hat geschlafen."], "word")
    cost = words.set_index("form")["word.integration_cost"]
    assert cost["gegeben"] > cost["geschlafen"] + 1


def test_kept_columns_and_numbers_join_with_explain():
    frame = pd.DataFrame({"item": [7, 9], "text": ["Es regnet. Der Pass wird geprüft.", "Das Amt ist zu."]})
    words = lesbar.annotate(frame, "word.head_distance", keep="item")
    arcs = lesbar.explain(frame, "dependency.length_mean", keep="item")
    joined = arcs.merge(words, on=["item", "sentence", "token", "form"], validate="one_to_one")
    assert len(joined) == words["word.head_distance"].count() == 7
    assert joined["value"].equals(joined["word.head_distance"])


def test_her_own_tokens_stay_the_rows():
    tokens = ["Das", "Amt", "ist", "z.", "Zt.", "zu."]
    words = lesbar.annotate([spacy.tokens.Doc(spacy.blank("de").vocab, tokens)], "word.letters")
    assert (words["form"].tolist(), words["word.letters"].tolist()) == (tokens, [3, 3, 3, 1, 2, 2])


def test_core_has_columns_of_many_families_that_repeat_each_other_little(data):
    entries = lesbar.list_features("core")
    assert {entry["name"] for entry in entries} == CORE.keys()
    assert len({entry["family"] for entry in entries}) >= 15
    assert not any(entry["length_dependent"] for entry in entries)
    matrix = lesbar.featurize(pd.read_csv(data / "levels" / "textbooks.csv")["text"], "core")
    assert np.abs(matrix.corr("spearman").to_numpy()[np.triu_indices(len(CORE), 1)]).max() < 0.9
