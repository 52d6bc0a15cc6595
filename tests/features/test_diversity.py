from collections import Counter
from math import comb, isnan, log, nan, sqrt
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.features import diversity
from tests.features.words import assert_all_values, flat
from tests.helpers import hand_built, values


def test_a_short_text():
    text = flat(
        "Das/ART/der Amt/NN prüft/VVFIN/prüfen das/ART/der neue/ADJA Amt/NN ./$. | "
        "Es/PPER prüft/VVFIN/prüfen oft/ADV und/KON will/VMFIN prüfen/VVINF"
    )
    expected = {
        "ttr": 9 / 12,
        "lemma_ttr": 8 / 12,
        "log_ttr": log(9) / log(12),
        "uber": log(12) ** 2 / log(12 / 9),
        "hapax_share": 6 / 12,
        "yule_k": 10_000 * (3 * 4 + 6 - 12) / 144,
        **dict.fromkeys(("mattr", "hdd", "mtld", "lemma_mattr", "lemma_hdd", "lemma_mtld"), nan),
        "lexical_variation": 6 / 8,
        "noun_variation": 1 / 8,
        "verb_variation": 3 / 8,
        "adjective_variation": 1 / 8,
        "adverb_variation": 1 / 8,
        "modifier_variation": 2 / 8,
        "verb_ttr": 3 / 4,
        "verb_squared_ttr": 9 / 4,
        "verb_corrected_ttr": 3 / sqrt(8),
    }
    assert_all_values(diversity.family, hand_built(text), expected)


def test_mattr_of_a_short_text_is_missing_beside_a_long_one_too():
    tokens = hand_built(flat("Das Amt prüft das Formular ."), flat("a b c " * 30))
    found = values(diversity.family, tokens)
    assert found["ttr"] == 0.8 and isnan(found["mattr"])
    assert values(diversity.family, tokens, row=1)["mattr"] == pytest.approx(3 / 50)


@given(st.lists(st.lists(st.integers(0, 40), min_size=50, max_size=90), min_size=1, max_size=2))
def test_mattr_and_hdd_by_their_definitions(texts):
    tokens = hand_built(*(flat(" ".join(f"w{word}//l{word // 2}" for word in text)) for text in texts))
    for row, text in enumerate(texts):
        found = values(diversity.family, tokens, row)
        for prefix, words in (("", text), ("lemma_", [word // 2 for word in text])):
            size = len(words)
            mattr = mean(len(set(words[start : start + 50])) / 50 for start in range(size - 49))
            hdd = sum(1 - comb(size - count, 42) / comb(size, 42) for count in Counter(words).values()) / 42
            assert (found[f"{prefix}mattr"], found[f"{prefix}hdd"]) == pytest.approx((mattr, hdd))


def test_mtld():
    # Forwards, "a a" ends a factor 10 times, and 40 new words add none. Backwards, the 41 types last for 57 words
    # (41 / 57 < 0.72), "a a" follows, and one "a" is left. As lemmas, every second word ends a factor.
    found = values(diversity.family, hand_built(flat("a//x " * 20 + " ".join(f"w{n}//x" for n in range(40)))))
    assert (found["mtld"], found["lemma_mtld"]) == pytest.approx(((60 / 10 + 60 / 2) / 2, 2))


def test_mtld_counts_an_unfinished_factor():
    found = values(diversity.family, hand_built(flat(" ".join(f"w{n % 43}" for n in range(50)))))
    assert found["mtld"] == pytest.approx(50 / ((1 - 43 / 50) / (1 - 0.72)))


def test_without_any_repetition_uber_and_mtld_are_missing():
    found = values(diversity.family, hand_built(flat(" ".join(f"w{n}" for n in range(50)))))
    assert isnan(found["uber"]) and isnan(found["mtld"])
