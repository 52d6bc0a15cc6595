import pytest

from lesbar.features import morphology
from lesbar.german.word_formation import is_nominalisation
from tests.features.words import assert_all_values, flat
from tests.helpers import hand_built, values

DERIVED = {
    "ung": "Prüfung", "heit": "Freiheit", "keit": "Heiterkeit", "schaft": "Freundschaft", "nis": "Ergebnis",
    "tum": "Reichtum", "ling": "Lehrling", "ei": "Bäckerei", "er": "Lehrer", "ion": "Nation", "itaet": "Qualität",
    "ismus": "Realismus", "ist": "Pianist", "ant": "Lieferant", "ent": "Student", "anz": "Toleranz", "enz": "Tendenz",
    "ur": "Reparatur", "ator": "Generator", "eur": "Friseur", "ium": "Studium", "werk": "Mauerwerk",
    "wesen": "Schulwesen",
}  # fmt: skip


def test_every_column():
    text = flat(
        "Prüfungen/NN/Prüfung//Case=Nom|Number=Plur Lesen/NN///Case=Dat|Gender=Neut|Number=Sing "
        "Haustür/NN///Case=Acc Haustürschlüssel/NN///Case=Gen Berlin/NE///Case=Nom "
        "sei/VAFIN///Mood=Sub|Person=3|Tense=Pres hätten/VAFIN///Mood=Sub|Number=Plur|Person=1|Tense=Past "
        "kannst/VMFIN///Mood=Ind|Person=2|Tense=Pres geht/VVFIN///Mood=Ind|Person=3|Tense=Pres geh/VVIMP "
        "gehen/VVINF gegangen/VVPP gesehen/VVPP "
        "lesbarer/ADJD/lesbar//Degree=Cmp beste/ADJA/gut//Degree=Sup frisch/ADJD rot/ADJD"
    )
    expected = {
        "nominative": 2 / 5, "genitive": 1 / 5, "dative": 1 / 5, "accusative": 1 / 5, "plural_nouns": 1 / 5,
        "first_person": 1 / 5, "second_person": 1 / 5, "third_person": 2 / 5, "plural_verbs": 1 / 5,
        "present": 3 / 5, "past": 1 / 5, "indicative": 2 / 5, "subjunctive1": 1 / 5, "subjunctive2": 1 / 5,
        "imperative": 1 / 5, "finite": 5 / 8, "infinitive": 1 / 8, "participle": 2 / 8,
        "full_verbs": 5 / 8, "auxiliaries": 2 / 8, "modals": 1 / 8,
        "comparative": 1 / 4, "superlative": 1 / 4, "derived_adjectives": 1 / 4,
        **{f"suffix_{suffix}": 0 for suffix in DERIVED}, "suffix_ung": 1 / 17, "derived_nouns": 1 / 4,
        "nominalisations": 2, "nominalisation_share": 2 / 4, "nominalised_infinitives": 1 / 4, "nominal_style": 2 / 5,
        "compounds": 2, "compound_share": 2 / 4, "long_compound_share": 1 / 4, "compound_parts": 2.5,
        "noun_parts_max": 3,
    }  # fmt: skip
    assert_all_values(morphology.family, hand_built(text), expected)


def test_each_noun_has_its_own_suffix_and_no_other():
    found = values(morphology.family, hand_built(flat(" ".join(f"{noun}/NN" for noun in DERIVED.values()))))
    assert {suffix: found[f"suffix_{suffix}"] for suffix in DERIVED} == pytest.approx(dict.fromkeys(DERIVED, 1 / 23))


def test_a_mere_ending_is_no_suffix():
    nouns = "Sprung/NN Ursprung/NN Ei/NN Geschrei/NN Wasser/NN Tier/NN Geist/NN Spur/NN Werk/NN Datum/NN Tanz/NN"
    assert values(morphology.family, hand_built(flat(nouns)))["derived_nouns"] == 0


def test_nominalised_infinitives():
    nouns = {"Wandern": True, "Rauchen": True, "Lächeln": True, "Mädchen": False, "Zeichen": False, "Kissen": False}
    text = flat(" ".join(f"{noun}/NN///Gender=Neut|Number=Sing" for noun in nouns) + " Garten/NN///Gender=Masc")
    assert is_nominalisation(hand_built(text)).tolist() == [*nouns.values(), False]
