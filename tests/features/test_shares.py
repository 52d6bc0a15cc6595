"""The families pos, tag, dependency, entity and tree."""

import re
from statistics import pstdev

import pytest

from lesbar.annotation.pipeline import annotate
from lesbar.features import dependency, entity, pos, tag, tree
from tests.helpers import RESOURCES, hand_built, values
from tests.trees import trees

UNIVERSAL = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
STTS = """ADJA ADJD ADV APPO APPR APPRART APZR ART CARD FM ITJ KOKOM KON KOUI KOUS NE NN NNE PDAT PDS PIAT PIS PPER
    PPOSAT PPOSS PRELAT PRELS PRF PROAV PTKA PTKANT PTKNEG PTKVZ PTKZU PWAT PWAV PWS TRUNC VAFIN VAIMP VAINF VAPP VMFIN
    VMINF VMPP VVFIN VVIMP VVINF VVIZU VVPP XY $, $. $("""
LABELS = """ac adc ag ams app avc cc cd cj cm cp cvc da dep dm ep ju mnr mo ng nk nmc oa oc og op par pd pg ph pm pnc
    punct rc re rs sb sbp svp uc vo"""


def staircase(labels, row):
    """A text in which the n-th label occurs n times, under one root, and the share of each label."""
    counts = {label: n for n, label in enumerate(labels.split(), 1)}
    rows = [row(label) for label, n in counts.items() for _ in range(n)]
    t = hand_built("\n".join([". . SPACE _SP 0 ROOT", *rows]))
    return t, {label: n / len(t) for label, n in counts.items()}


def tag_staircase():
    return staircase(STTS, lambda name: f"{'.' if name[0] == '$' else 'x'} x X {name} 1 nk")


def test_tags():
    t, shares = tag_staircase()
    names = {"$,": "comma", "$.": "stop", "$(": "other_punctuation", "NNE": "ne", "PPOSS": "pposat", "VAIMP": "vvimp"}
    expected = {}
    for name, share in shares.items():
        column = names.get(name, name.lower())
        expected[column] = expected.get(column, 0) + share
    assert values(tag.family, t) == pytest.approx(expected)


def test_word_classes():
    lexical = "ADJ.|ADV|N.+|VV.+|VM.+|FM|XY"
    groups = {
        "nouns": "N.+",
        "adjectives": "ADJ.",
        "modifiers": "ADJ.|ADV",
        "verbs": "V.+",
        "full_verbs": "VV.+",
        "auxiliary_verbs": "VA.+",
        "modal_verbs": "VM.+",
        "finite_verbs": "V.FIN|V.IMP",
        "non_finite_verbs": "V.INF|VVIZU|V.PP",
        "infinitives": "V.INF|VVIZU",
        "past_participles": "V.PP",
        "determiners": "ART|P.+AT",
        "pronouns": "PPER|PRF|P.+AT|P.+S",
        "demonstrative_pronouns": "PD.+",
        "indefinite_pronouns": "PI.+",
        "relative_pronouns": "PREL.+",
        "interrogative_pronouns": "PW.+",
        "conjunctions": "KO.+",
        "subordinating_conjunctions": "KOU.",
        "adpositions": "AP.+",
        "particles": "PTK.+",
        "lexical_words": lexical,
        "function_words": "AP.+|ART|ITJ|KO.+|P.+|VA.+",
    }
    t, shares = tag_staircase()
    by_stts = {
        name: sum(share for label, share in shares.items() if re.fullmatch(pattern, label))
        for name, pattern in groups.items()
    }
    found = values(pos.family, t)
    t, shares = staircase(UNIVERSAL, lambda name: f"x x {name} NN 1 nk")
    universal = {name.lower(): share for name, share in shares.items()}
    found |= {name: value for name, value in values(pos.family, t).items() if name in universal}
    assert found == pytest.approx(by_stts | universal)


def test_dependencies():
    t, shares = staircase(LABELS, lambda label: f"x x X NN 1 {label}")
    shares["root"] = 1 / len(t)
    found = {name: value for name, value in values(dependency.family, t).items() if name in shares}
    t = trees("""
        Er/PPER/sb/2 gibt/VVFIN/ROOT/0 ihr/PPER/da/2 ,/2 leider/ADV/mo/2 ,/2 das/ART/nk/9 alte/ADJA/nk/9 Buch/NN/oa/2 ab/PTKVZ/svp/2 ./2
        Ja/PTKANT/ROOT/0 ./1""")  # noqa: E501
    lengths = [1, 1, 2, 2, 1, 5, 6]
    assert values(dependency.family, t) | found == pytest.approx(
        shares
        | {
            "length_per_sentence": 18 / 2,
            "length_mean": 18 / 7,
            "length_sd": pstdev(lengths),
            "length_max": 6,
            "adjacent_share": 3 / 7,
            "long_share": 1 / 7,
            "head_final_share": 3 / 7,
        }
    )


def test_tree():
    t = trees("""
        Der/ART/nk/2 Hund/NN/sb/3 liegt/VVFIN/ROOT/0 auf/APPR/mo/3 dem/ART/nk/7 alten/ADJA/nk/7 Sofa/NN/nk/4 ./3
        Er/PPER/sb/2 schläft/VVFIN/ROOT/0 ./2""")
    assert values(tree.family, t) == pytest.approx(
        {
            "height": (4 + 2) / 2,
            "height_max": 4,
            "depth_mean": (2 + 1 + 0 + 1 + 3 + 3 + 2 + 1 + 0) / 9,
            "leaves": (3 + 1) / 2,
            "subtrees": (4 + 1) / 2,
            "leaf_distance": (5 + 2) / 2,  # Der to dem, dem to alten
            "branching": 7 / 5,
        }
    )


def test_entities():
    t = hand_built("""
        Fährst fahren VERB VVFIN 0 ROOT _ B-LOC
        du du PRON PPER 1 sb _ I-LOC
        Eva Eva PROPN NE 4 pnc _ B-PER
        Maier Maier PROPN NE 1 oa _ I-PER
        von von ADP APPR 1 mo
        Ulm Ulm PROPN NE 5 nk _ B-LOC
        nach nach ADP APPR 1 mo
        Bonn Bonn PROPN NE 7 nk _ B-LOC
        zur zu ADP APPRART 1 mo
        Post Post NOUN NN 9 nk _ B-ORG
        ? ? PUNCT $. 1 punct _ I-ORG""")
    assert values(entity.family, t) == pytest.approx(
        {
            "count": 4,
            "words": 5,
            "word_share": 5 / 10,
            "length_mean": 5 / 4,
            "persons_per_word": 1 / 10,
            "places_per_word": 2 / 10,
            "organisations_per_word": 1 / 10,
            "others_per_word": 0,
        }
    )


def test_an_addressed_verb_is_no_name():
    assert values(entity.family, annotate(["Fährst du zum Arzt, oder liest du?"], RESOURCES))["count"] == 0
