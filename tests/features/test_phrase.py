"""The families phrase, field and dlt."""

import pytest

from lesbar.features import dlt, field, phrase
from lesbar.german.trees import full_verb_cost
from tests.helpers import values
from tests.trees import trees

HEAVY = """
    Der/ART/nk/5 vom/APPRART/sbp/4 Amt/NN/nk/2 geprüfte/ADJA/nk/5 Antrag/NN/sb/10 des/ART/nk/7 Sohnes/NN/ag/5
    der/ART/nk/9 Frau/NN/ag/7 liegt/VVFIN/ROOT/0 auf/APPR/mo/10 dem/ART/nk/13 Tisch/NN/nk/11 im/APPRART/mnr/13
    Flur/NN/nk/14 ./10
""".replace("\n", " ")
CLUSTERS = """
    Eva/NE/pnc/2 Maier/NE/sb/13 ,/2 Ärztin/NN/app/2 ,/2 die/PRELS/sb/9 gelobt/VVPP/oc/8 werden/VAINF/oc/9
    muss/VMFIN/rc/2 ,/2 und/KON/cd/2 Tom/NE/cj/11 haben/VAFIN/ROOT/0 Brot/NN/oa/20 ,/14 Milch/NN/cj/14 und/KON/cd/16
    Tee/NN/cj/17 zu/PTKZU/pm/20 kaufen/VVINF/oc/21 versucht/VVPP/oc/13 ./13
""".replace("\n", " ")


def test_phrases():
    sentences, t_units, clauses, words = 2, 2, 3, 15 + 17
    constituents = {
        "np": 6 + 7,
        "complex_np": 4,  # Antrag, Sohnes, Tisch, Maier
        "pp": 3,
        "complex_pp": 1,
        "vp": 5,  # liegt, gelobt, werden, kaufen, versucht
        "verb_cluster": 2,
        "coordinate": 2,
    }
    heavy = {"extended_attribute": 1, "genitive_chain": 1, "pp_chain": 1}
    attributes = {
        "prenominal": 1,
        "genitive": 2,
        "prepositional_attribute": 1,
        "apposition": 1,
        "clausal_attribute": 1,
        "dependents": 3 + 2 + 1 + 2 + 4 + 1 + 1,  # of Antrag, Sohnes, Frau, Tisch, Maier, Brot, Milch
    }
    bases = {"sentence": sentences, "t_unit": t_units, "clause": clauses}
    assert values(phrase.family, trees(f"{HEAVY}\n{CLUSTERS}")) == pytest.approx(
        constituents
        | {f"{name}_per_{base}": n / size for name, n in constituents.items() for base, size in bases.items()}
        | heavy
        | {f"{name}_per_sentence": n / sentences for name, n in heavy.items()}
        | {f"{name}_per_np": n / 13 for name, n in attributes.items()}
        | {
            "prenominal": 1,
            "postnominal": 4,
            "prenominal_per_complex_np": 1 / 4,
            "postnominal_per_complex_np": 4 / 4,
            "words_per_np": words / 13,
            "words_per_pp": words / 3,
            "words_per_verb_cluster": words / 2,
            "zu_infinitive_per_clause": 1 / clauses,
            "np_length_mean": (1 + 9 + 4 + 2 + 4 + 1 + 9 + 1 + 1 + 1 + 4 + 3 + 1) / 13,
            "np_length_max": 9,
            "pp_length_mean": (2 + 5 + 2) / 3,
            "extended_attribute_words": 3 / sentences,
            "genitive_chain_max": 2,
            "pp_chain_max": 2,
            "conjuncts_mean": (2 + 3) / 2,
            "cluster_size_mean": 2.5,
            "cluster_size_sd": 0.5,
            "modal_cluster_share": 1 / 2,
            "verb_dependents_mean": (2 + 0 + 1 + 2 + 2 + 2 + 1) / 7,
        }
    )


@pytest.mark.parametrize(
    ("sentence", "column", "expected"),
    [
        ("sehr/ADV/mo/2 alte/ADJA/nk/3 Akten/NN/ROOT/0", "extended_attribute", 0),
        ("gestern/ADV/mo/2 geprüfte/ADJA/nk/3 Akten/NN/ROOT/0", "extended_attribute", 1),
        ("ihm/PPER/da/2 treue/ADJA/nk/3 Hunde/NN/ROOT/0", "extended_attribute", 1),
        ("Evas/NE/ag/2 Bild/NN/ROOT/0 Roms/NE/ag/2", "genitive_chain", 0),
        ("Haus/NN/ROOT/0 am/APPRART/mnr/1 See/NN/nk/2", "pp_chain_max", 1),
        ("die/ART/nk/2 Stadt/NN/ROOT/0 Ulm/NE/nk/2", "np", 1),
        ("Er/PPER/sb/2 hat/VAFIN/ROOT/0 gelacht/VVPP/oc/2", "verb_cluster", 0),
        ("Er/PPER/sb/2 lacht/VVFIN/ROOT/0 und/KON/cd/2 singt/VVFIN/cj/3", "coordinate", 0),
    ],
)
def test_borderline_phrases(sentence, column, expected):
    assert values(phrase.family, trees(sentence))[column] == expected


def test_fields():
    text = [
        "Den/ART/nk/2 Antrag/NN/oa/7 hat/VAFIN/ROOT/0 das/ART/nk/5 Amt/NN/sb/3 gestern/ADV/mo/7 geprüft/VVPP/oc/3 ./3",
        "Und/KON/ju/3 du/PPER/sb/3 gibst/VVFIN/ROOT/0 ihn/PPER/oa/3 ab/PTKVZ/svp/3 ,/3 "
        "weil/KOUS/cp/11 er/PPER/sb/11 heute/ADV/mo/10 kommen/VVINF/oc/11 muss/VMFIN/mo/3 ./3",
        "Lach/VVIMP/ROOT/0 !/1",
    ]
    assert values(field.family, trees("\n".join(text))) == pytest.approx(
        {
            "bracket_words_mean": (3 + 1) / 2,
            "bracket_words_max": 3,
            "bracket_syllables_mean": (4 + 1) / 2,
            "subordinate_words_mean": 2,
            "subordinate_words_max": 2,
            "subordinate_syllables_mean": 3,
            "argument_words_mean": (4 + 1 + 0 + 0 + 1) / 5,  # Antrag, Amt, du, ihn, er
            "argument_words_max": 4,
            "argument_syllables_mean": (5 + 2 + 0 + 0 + 2) / 5,
            "subject_words_mean": (1 + 0 + 2) / 3,
            "subject_words_max": 2,
            "subject_syllables_mean": (1 + 0 + 4) / 3,
            "bracket_share": 2 / 4,
            "bracket_syllables_per_sentence": 5 / 3,
            "verb_final_share": 1 / 4,
            "prefield_words_mean": (2 + 1) / 2,
            "prefield_words_max": 2,
            "non_subject_prefields": 1 / 2,
            "object_prefields": 1 / 2,
        }
    )


def test_integration_cost():
    t = trees(
        "Leute/NN/sb/12 ,/1 die/PRELS/sb/10 gern/ADV/mo/10 Brot/NN/oa/9 und/KON/cd/5 Käse/NN/cj/6 dort/ADV/mo/9 "
        "kaufen/VVINF/oc/10 wollen/VMFIN/rc/1 ,/1 warten/VVFIN/ROOT/0 ./12\n"
        "Eva/NE/sb/4 und/KON/cd/1 Tom/NE/cj/2 lachen/VVFIN/ROOT/0 ./4"
    )
    # At wollen: own weight + from "die" (and the verb once more) + from "gern". At the others: from the subject.
    costs = {
        "o": (1 + 3 + 2, 1 + 3, 1 + 1),
        "v": (2 + 4 + 3, 2 + 4, 2 + 1),
        "c": (1 + 2 + 1, 1 + 2, 1),
        "m": (1 + 3, 1 + 3, 1 + 1),
        "cv": (2 + 3 + 2, 2 + 3, 2),
        "cm": (1 + 2, 1 + 2, 1),
        "mv": (2 + 4, 2 + 4, 2 + 1),
        "cmv": (2 + 3, 2 + 3, 2),
    }
    expected = {}
    for name, (wollen, warten, lachen) in costs.items():
        expected[f"total_{name}"] = (wollen + warten + lachen) / 3
        expected[f"max_{name}"] = (max(wollen, warten) + lachen) / 3
        expected[f"adjacent_high_{name}"] = 1 / 3  # warten and lachen are in different sentences
    at_full_verbs = (1 + 3 + 2 + 1, 1 + 3, 1 + 1)  # "kaufen" also pays for "Brot", which "Käse" follows
    expected |= {"full_verb_mean": sum(at_full_verbs) / 3, "full_verb_max": max(at_full_verbs)}
    assert values(dlt.family, t) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("sentence", "costs"),
    [
        ("Er/PPER/sb/2 hat/VAFIN/ROOT/0 geschlafen/VVPP/oc/2", {"geschlafen": 1}),
        ("Er/PPER/sb/2 ist/VAFIN/ROOT/0 Arzt/NN/pd/2", {"ist": 1}),
        (
            "Er/PPER/sb/2 hat/VAFIN/ROOT/0 Eva/NE/da/7 Brot/NN/oa/7 im/APPRART/mo/7 Hof/NN/nk/5 gegeben/VVPP/oc/2",
            {"gegeben": 1 + 3 + 2 + 1 + 1},
        ),
        ("Er/PPER/sb/2 gibt/VVFIN/ROOT/0 Eva/NE/da/2 Brot/NN/oa/2 ab/PTKVZ/svp/2", {"ab": 1 + 2 + 1}),
        (
            "Es/PPER/sb/2 muss/VMFIN/ROOT/0 Eva/NE/da/4 gesagt/VVPP/oc/5 worden/VAPP/oc/6 sein/VAINF/oc/2",
            {"gesagt": 1 + 1},
        ),
        ("Er/PPER/sb/2 lässt/VVFIN/ROOT/0 Brot/NN/oa/4 backen/VVINF/oc/2", {"lässt": 1, "backen": 1}),
    ],
)
def test_the_cost_of_a_predicate_is_paid_where_it_is_complete(sentence, costs):
    t = trees(sentence)
    assert {form: cost for form, cost in zip(t.form.tolist(), full_verb_cost(t), strict=True) if cost} == costs


def test_a_cost_of_two_is_not_high():
    t = trees("Wer/PWS/sb/3 Brot/NN/oa/3 isst/VVFIN/sb/5 ,/5 lacht/VVFIN/ROOT/0")
    found = values(dlt.family, t)
    assert (found["total_o"], found["adjacent_high_o"]) == ((2 + 1) / 2, 0)
