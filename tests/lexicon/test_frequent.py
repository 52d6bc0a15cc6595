"""The index of frequent forms holds what the same code gives at run time."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lesbar.annotation.arrays import Labels
from lesbar.annotation.network.encoder import STORED_FORMS, Words, stored_embeddings
from lesbar.annotation.network.export import load_weights
from lesbar.lexicon import frequent
from lesbar.lexicon.compounds import part_measures
from lesbar.lexicon.language import language_signs
from lesbar.lexicon.norms import norms
from lesbar.lexicon.spelling import are_small_nouns
from lesbar.lexicon.syllables import syllable_counts
from lesbar.resources import home
from tests.helpers import RESOURCES, ROOT

FORMS = frequent.forms()
forms = st.integers(0, len(FORMS) - 1).map(FORMS.__getitem__) | st.text("aeinrstäßHK-1", min_size=1, max_size=12)


@pytest.mark.parametrize("function", [part_measures, language_signs, norms, are_small_nouns, syllable_counts])
@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(forms, max_size=30))
def test_stored_and_computed_values_agree(function, some):
    further = [RESOURCES.vectors] if function is norms else []
    assert function(some, *further).tolist() == function.__wrapped__(some, *further).tolist()


@pytest.mark.parametrize("name", ["tok2vec", "ner"])
def test_stored_and_computed_embeddings_agree(name):
    weights = load_weights(RESOURCES.pipeline_folder, RESOURCES.pipeline_stamp)
    ranks, space = np.random.default_rng(0).integers([STORED_FORMS, 2], size=(500, 2)).T
    computed = Words(Labels.of([FORMS[rank] for rank in ranks]), space, weights, RESOURCES.vectors).embed(name)
    np.testing.assert_allclose(stored_embeddings(name, weights, RESOURCES.vectors)[space, ranks], computed, atol=1e-5)


def test_forms_are_spelt_as_texts_write_them():
    is_stored = frequent.ranks(["Straße", "schließen", "Die", "Häusern", "Berlin", ",", "berlin", "Xqzrt"]) >= 0
    assert is_stored.tolist() == [True] * 6 + [False] * 2
    assert frequent.ranks(FORMS).tolist() == list(range(len(FORMS)))


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        *((f"lexicon/data/{name}", True) for name in ("norms.csv", "norms.npz", "irregular_verbs.txt")),
        *((name, True) for name in ("lexicon/conjugation.py", "lexicon/word_lists.py", "resources/hashing.py")),
        ("lexicon/data/connectives.txt", False),
    ],
)
def test_an_index_follows_the_code_and_data_behind_it(file, matters, monkeypatch):
    before, read = home.code_digest(norms.__wrapped__), home._read_source
    changed = ROOT / "lesbar" / file
    monkeypatch.setattr(home, "_read_source", lambda path: ("edited", read(path)[1]) if path == changed else read(path))
    assert (home.code_digest(norms.__wrapped__) != before) == matters
