from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from lesbar.annotation.pipeline import annotate
from lesbar.features.norms import family
from lesbar.german.norms import EARLIEST, LATEST, age_of_acquisition, word_level
from lesbar.resources.choice import Resources
from tests.helpers import RESOURCES, ROOT, hand_built, values


def estimates(words, measure=age_of_acquisition, resources=RESOURCES):
    t = annotate(list(words), RESOURCES, needs=()).replace(resources=resources)
    return t.texts.mean(measure(t)).tolist()


@pytest.mark.parametrize("measure", [age_of_acquisition, word_level])
@pytest.mark.parametrize(
    "words", ["Hund Vertrag Paradigma", "essen verzichten eruieren", "rot zuständig obsolet", "und jedoch mithin"]
)
def test_later_words_get_higher_values(words, measure):
    early, middle, late = estimates(words.split(), measure)
    assert early <= middle <= late and early < late


@pytest.mark.parametrize(
    "spellings", ["Maus maus MAUS", "schnell Schnell", "Straße Strasse", "Kindergeld Kinder-Geld", "Lehrer Lehrern"]
)
def test_spellings_and_forms_of_a_word_agree(spellings):
    assert len(set(estimates(spellings.split()))) == 1


def test_a_rare_form_is_no_harder_than_its_lemma():
    lemma, *forms = estimates(["schwimmen", "schwammen", "schwämmest", "geschwommen"])
    assert max(forms) <= lemma


def test_a_new_compound_follows_its_hardest_part():
    part, easy, hard, noise = estimates(["Schüssel", "Hundefutterschüssel", "Hypothekenfutterschüssel", "Xqzrtl"])
    assert part < easy < hard and easy < noise
    assert part > EARLIEST and noise < LATEST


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
    assert found["aoa_above_8"] == found["level_above_b2"] == 1 / 4


def test_a_text_without_letters_is_undefined():
    assert np.isnan(list(values(family, hand_built("12 12 NUM CARD 0 ROOT")).values())).all()


def test_other_vectors_give_no_estimates():
    other = Resources(spacy_model="other")
    vars(other)["vectors"] = replace(RESOURCES.vectors, data=RESOURCES.vectors.data[:, ::-1])
    assert np.isnan(estimates(["Hund"], resources=other) + estimates(["Hund"], word_level, other)).all()


def test_ages_agree_with_the_model_labelled_list():
    words = pd.read_csv(ROOT / "benchmarks" / "gold" / "norms.csv").dropna()
    assert words["age"].corr(pd.Series(estimates(words["word"].str.lower()), words.index), method="spearman") > 0.75
