from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import lesbar
from lesbar.annotation.pipeline import annotate
from lesbar.features.norms import family
from lesbar.german.norms import age_of_acquisition, concreteness, valence, word_level
from lesbar.lexicon.norms import LIST, norms
from tests.helpers import RESOURCES, ROOT, hand_built, values


def estimates(words, measure=age_of_acquisition):
    t = annotate(list(words), RESOURCES, needs=["syntax"])
    return t.texts.mean(measure(t)).tolist()


@pytest.mark.parametrize("measure", [age_of_acquisition, word_level])
@pytest.mark.parametrize(
    "words", ["Hund Vertrag Paradigma", "essen verzichten eruieren", "rot zuständig obsolet", "und jedoch mithin"]
)
def test_later_words_get_higher_values(words, measure):
    early, middle, late = estimates(words.split(), measure)
    assert early <= middle <= late and early < late


@pytest.mark.parametrize(
    "spellings",
    [
        "Maus maus MAUS",
        "schnell Schnell",
        "Straße Strasse Strassen",
        "Schloß Schloss Schlösser",
        "Kindergeld Kinder-Geld",
        "Lehrer Lehrern",
    ],
)
def test_spellings_and_forms_of_a_word_agree(spellings):
    assert len(set(estimates(spellings.split()))) == 1


def test_listed_words_have_their_listed_values():
    listed = pd.read_csv(LIST, keep_default_na=False).sample(300, random_state=0)
    found = lesbar.featurize(list(listed.word), "norms", cache=False, jobs=1)
    for name in ("level", "aoa", "concreteness", "valence"):
        assert found[f"norms.{name}_mean"].tolist() == listed[name].tolist()


@pytest.mark.parametrize("words", ["schwimmen schwammen schwämmest geschwommen", "prüfen geprüfte prüfenden"])
def test_forms_of_a_verb_have_its_values(words):
    assert len(set(estimates(words.split(), valence))) == len(set(estimates(words.split()))) == 1


def test_the_sentence_tells_the_lemma():
    t = annotate(["Wir laden dich morgen ein.", "Stellen Sie bitte einen Antrag."], RESOURCES)
    assert age_of_acquisition(t)[[1, 6]].tolist() == estimates(["einladen", "stellen"])
    assert estimates(["einladen", "stellen"]) != estimates(["laden", "Stellen"])


def test_unlisted_words_are_estimated():
    easy, plural, hard = estimates(["Puppenhausküche", "Puppenhausküchen", "Hypothekenzinsklausel"])
    assert easy == plural < hard
    assert estimates(["Gummibärchen"], concreteness)[0] > 7 > 4 > estimates(["Paradigma"], concreteness)[0]
    assert estimates(["Massaker"], valence)[0] < 3


def test_a_word_does_not_depend_on_its_neighbours():
    words = ["Hundefutterschüssel", "ging", "Xqzrtl", "20-jährig", "12"]
    assert estimates(words) == pytest.approx([estimates([word])[0] for word in words], abs=0, nan_ok=True)


def test_columns_aggregate_the_words():
    t = hand_built("""
        Anna Anna PROPN NE 2 sb
        eruiert eruieren VERB VVFIN 0 ROOT
        die der DET ART 5 nk
        3 3 NUM CARD 5 nk
        Hunde Hund NOUN NN 2 oa
        . . PUNCT $. 2 punct
    """)
    ages, levels = age_of_acquisition(t), word_level(t)
    assert np.isnan(ages).tolist() == np.isnan(levels).tolist() == [False, False, False, True, False, True]
    found = values(family, t)
    assert found["aoa_mean"] == pytest.approx(ages[[0, 1, 2, 4]].mean())
    assert found["aoa_content_mean"] == pytest.approx(ages[[1, 4]].mean())
    assert (found["aoa_max"], found["level_max"]) == (ages[1], levels[1])
    assert found["aoa_above_8"] == found["level_above_b1"] == 1 / 4
    assert found["valence_mean"] == pytest.approx(valence(t)[[0, 1, 2, 4]].mean())


def test_a_text_without_letters_is_undefined():
    assert np.isnan(list(values(family, hand_built("12 12 NUM CARD 0 ROOT")).values())).all()


def test_other_vectors_are_not_read():
    def with_vectors(data):
        return norms.__wrapped__(["Hund", "Musikerin"], replace(RESOURCES.vectors, data=data)).tolist()

    assert with_vectors(RESOURCES.vectors.data[:, ::-1]) == with_vectors(RESOURCES.vectors.data[:, :0])


def test_ages_agree_with_the_model_labelled_list():
    words = pd.read_csv(ROOT / "benchmarks" / "gold" / "norms.csv").dropna()
    assert words["age"].corr(pd.Series(estimates(words["word"].str.lower()), words.index), method="spearman") > 0.85
