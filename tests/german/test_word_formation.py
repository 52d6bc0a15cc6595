import numpy as np
import pytest

from lesbar.german.word_formation import compound_parts, is_nominalisation
from lesbar.german.word_frequency import zipf
from lesbar.german.word_vectors import vector_lengths
from tests.features.words import flat
from tests.helpers import hand_built


def nouns(lemmas, morph="_"):
    return hand_built("\n".join(f"{lemma} {lemma} NOUN NN 0 ROOT {morph}" for lemma in lemmas.split()))


@pytest.mark.parametrize(
    ("lemmas", "expected"),
    [
        ("Prüfung Freiheit Erlaubnis Kombination Diskussion Akzeptanz Toleranz Existenz Stabilität", True),
        ("Million Region Station Endstation Zeitung Tageszeitung Bilanz Lizenz Volkstanz Ursprung Kindheit", False),
    ],
)
def test_a_suffix_needs_a_verb_or_an_adjective_before_it(lemmas, expected):
    assert is_nominalisation(nouns(lemmas)).tolist() == [expected] * len(lemmas.split())


def test_an_infinitive_needs_a_verb():
    t = nouns("Lesen Üben Wandern Inkrafttreten Darlehen Küken Mädchen Zeichen Haus", "Gender=Neut|Number=Sing")
    assert is_nominalisation(t).tolist() == [True] * 4 + [False] * 5


def test_a_rare_compound_with_an_article_is_no_name():
    t = hand_built(flat("der/ART Ulmenwald/NE der/ART Schwarzwald/NE in/APPR Ulmenwald/NE"))
    assert compound_parts(t).tolist() == [0, 2, 0, 0, 0, 0]


def test_swiss_spelling_has_the_standard_vector():
    swiss, standard, other, own = vector_lengths(nouns("Strasse Straße Masse Maße"))
    assert swiss == standard and other != own


def test_a_misspelling_is_as_frequent_as_the_word_meant():
    assert np.ptp(zipf(nouns("Wohnung Wonung"))) == 0
