"""Cohesion, and the other families that read word vectors."""

from collections import Counter
from itertools import pairwise, product
from math import isnan, sqrt
from statistics import mean
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.errors import LesbarError
from lesbar.features import cohesion, meanvector, vector
from lesbar.german.connectives import EXAMPLES, connectives_of
from tests.features.words import assert_all_values, flat
from tests.helpers import hand_built, values

ROLES = {"sb": "subject", "oa": "object", "nk": "other", None: "absent"}


def with_vectors(**vectors):
    row_of = {word: row for row, word in enumerate(vectors)}
    data = np.array(list(vectors.values()), np.float32)
    return SimpleNamespace(
        vectors=SimpleNamespace(
            data=data,
            of=lambda forms: np.array([vectors.get(form, 0 * data[0]) for form in forms], np.float32).reshape(
                -1, data.shape[1]
            ),
            rows=lambda forms: np.array([row_of.get(form, -1) for form in forms], np.intp),
        )
    )


PLANE = with_vectors(Amt=(1, 0), Antrag=(0, 1), Arbeit=(3, 4), Das=(9, 9))


def test_every_column():
    text = flat(
        "Das/ART///Definite=Def Amt/NN//sb arbeitet/VVFIN/arbeiten ,/$, weil/KOUS es/PPER///Person=3 will/VMFIN | "
        "Zum/APPRART Beispiel/NN ruht/VVFIN aber/ADV Amt/NN//oa und/KON Antrag/NN//sb | "
        "Wenn/KOUS es/PPER///Person=3 dann/ADV dennoch/ADV eine/ART///Definite=Ind Arbeit/NN//sb mein/PPOSAT ist/VAFIN"
    )
    words, nouns = 21, 5
    counts = dict.fromkeys(("additive", "causal", "concessive", "adversative", "temporal", "conditional", "other"), 1)
    counts = {f"{kind}_connectives": n for kind, n in (counts | {"single_word": 6, "multi_word": 1}).items()}
    counts["connectives"] = 7
    # Amt: subject, object, absent. Beispiel: absent, other, absent. Antrag: absent, subject, absent. Arbeit: at last.
    grid = {"subject_to_object": 1, "object_to_absent": 1, "absent_to_other": 1, "other_to_absent": 1}
    grid |= {"absent_to_subject": 2, "subject_to_absent": 1, "absent_to_absent": 1}
    cosines = 1 / sqrt(2), 7 / 5 / sqrt(2)
    expected = {
        **counts,
        **{f"{name}_per_word": count / words for name, count in counts.items()},
        "multi_word_share": 1 / 7,
        "multi_per_single_word": 1 / 6,
        "connectives_per_sentence": 7 / 3,
        "pronouns_per_noun": 3 / nouns,
        "third_person_pronouns_per_noun": 2 / nouns,
        "definite_articles": 2 / nouns,
        "indefinite_articles": 1 / nouns,
        "given_nouns": 1 / nouns,
        **{f"{kind}_overlap": 1 / 2 for kind in ("noun", "argument", "content", "stem")},
        "noun_overlap_global": 1 / 3,
        "argument_overlap_global": 2 / 3,
        "content_overlap_global": 1 / 3,
        "stem_overlap_global": 2 / 3,
        **{f"{one}_to_{two}": grid.get(f"{one}_to_{two}", 0) / 8 for one, two in product(ROLES.values(), repeat=2)},
        "similarity": mean(cosines),
        "similarity_sd": (cosines[1] - cosines[0]) / 2,
        "similarity_min": cosines[0],
    }
    assert_all_values(cohesion.family, hand_built(text, resources=PLANE), expected)


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("da/KOUS da/ADV während/APPR während/KOUS als/KOKOM um/APPR um/KOUI", ["causal", "temporal", "other"]),
        ("auch wenn und zwar", ["concessive", "other"]),
        ("so auch | wenn so", ["additive", "conditional"]),
        ("aus diesem Haus z. B. aus diesem Grund", ["other", "causal"]),
    ],
)
def test_connectives_go_by_tag_and_longest_match_within_a_sentence(text, classes):
    t = hand_built(flat(text))
    found = sorted((head, meaning) for meaning in EXAMPLES for head in connectives_of(meaning)(t).head)
    assert [meaning for _, meaning in found] == classes


def test_a_single_sentence_has_no_links_even_beside_other_texts():
    found = values(cohesion.family, hand_built(flat("Amt/NN"), flat("Amt/NN | Amt/NN"), resources=PLANE))
    assert all(isnan(found[name]) for name in ("noun_overlap", "stem_overlap_global", "other_to_other", "similarity"))


NOUN = st.tuples(st.sampled_from("ABCDEFGH"), st.sampled_from(["sb", "oa", "nk"]))


@given(st.lists(st.lists(st.lists(NOUN, min_size=1, max_size=3), min_size=2, max_size=14), min_size=1, max_size=2))
def test_overlap_and_transitions_by_their_definitions(texts):
    written = [" | ".join("so " + " ".join(f"{noun}/NN//{role}" for noun, role in s) for s in text) for text in texts]
    tokens = hand_built(*map(flat, written), resources=PLANE)
    for row, text in enumerate(texts):
        found = values(cohesion.family, tokens, row)
        nouns = [{noun for noun, _ in sentence} for sentence in text]
        for name, reach in (("noun_overlap", 1), ("noun_overlap_global", 10)):
            shared = [bool(one & two) for at, one in enumerate(nouns) for two in nouns[at + 1 : at + 1 + reach]]
            assert found[name] == pytest.approx(mean(shared))
        grid = [
            [next(name for role, name in ROLES.items() if not role or (noun, role) in sentence) for sentence in text]
            for noun in set().union(*nouns)
        ]
        steps = Counter(step for roles in grid for step in pairwise(roles))
        for one, two in product(ROLES.values(), repeat=2):
            assert found[f"{one}_to_{two}"] == pytest.approx(steps[one, two] / steps.total())


def test_vector():
    tokens = hand_built(flat("Amt Arbeit fehlt ."), resources=PLANE)
    assert_all_values(vector.family, tokens, {"norm": sqrt(8), "known": 2, "known_share": 2 / 3})


@pytest.mark.parametrize("sentences", [1, 600])
def test_meanvector(sentences):
    resources = with_vectors(Amt=range(300), das=[2] * 300, leer=[0] * 300)
    length = sqrt(sum(number**2 for number in range(300)))
    expected = {f"d{number:03}": (number / length + 0.25 / sqrt(300)) / 1.25 for number in range(300)}
    tokens = hand_built(flat("das/ART Amt/NN fehlt/VVFIN leer/ADJD | " * sentences), resources=resources)
    assert_all_values(meanvector.family, tokens, expected)


def test_meanvector_refuses_other_dimensions():
    with pytest.raises(LesbarError, match="300 dimensions"):
        values(meanvector.family, hand_built(flat("Amt"), resources=PLANE))
