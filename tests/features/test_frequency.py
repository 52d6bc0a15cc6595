from collections import defaultdict
from functools import cache
from itertools import pairwise
from math import isnan, log2, log10
from statistics import mean, pstdev

import numpy as np
import pytest
import wordfreq

from lesbar.annotation.pipeline import annotate
from lesbar.features import frequency
from lesbar.german.word_frequency import word_difficulty
from tests.features.words import assert_all_values, flat
from tests.helpers import RESOURCES, hand_built, values


def zipf(word):
    return wordfreq.zipf_frequency(word, "de", minimum=1)


@cache
def neighbourhoods():
    found = defaultdict(list)
    for word, share in wordfreq.get_frequency_dict("de").items():
        found[len(word), word[:3]].append(share)
    return found


def neighbours(word):
    return neighbourhoods()[len(word), word[:3].lower()]


def test_every_column():
    text = flat(
        "Gibst/VVFIN/abgeben du/PPER die/ART/der alten/ADJA/alt Häuser/NN/Haus ab/PTKVZ//svp ?/$. | "
        "Die/ART/der 21/CARD Häuser/NN/Haus wegen/APPR Gurkensteuerämter/NN/Gurkensteueramt"
    )
    # Each word as it is looked up, and its lemma.
    lexical = [("abgeben", "abgeben"), ("alten", "alt"), ("häuser", "haus"), ("häuser", "haus")]
    lexical.append(("gurkensteuerämter", "gurkensteueramt"))
    function = [("du", "du"), ("die", "der"), ("die", "der"), ("wegen", "wegen")]
    expected = {}
    for name, words in {"all": lexical + function, "lexical": lexical, "function": function}.items():
        for suffix, items in (("", words), ("_types", set(words))):
            listed = [form for form, _ in items if zipf(form) > 1]
            expected |= {
                f"zipf_{name}{suffix}": mean(zipf(form) for form, _ in items),
                f"lemma_zipf_{name}{suffix}": mean(zipf(lemma) for _, lemma in items),
                f"per_million_{name}{suffix}": mean(10 ** zipf(form) / 1000 for form, _ in items),
                f"familiarity_{name}{suffix}": mean(log10(sum(neighbours(form))) + 9 for form in listed),
                f"informativeness_{name}{suffix}": mean(log10(len(neighbours(form))) for form in listed),
            }
        for measure, column in (("zipf", 0), ("lemma_zipf", 1)):
            zipfs = [zipf(word[column]) for word in words]
            expected[f"{measure}_{name.replace('lexical', 'content')}_min"] = min(zipfs)
            for below in (5, 6) if name == "function" else (2, 3, 4, 5):
                expected[f"{measure}_{name}_below_{below}"] = mean(value < below for value in zipfs)

    written = [("gibst", "du", "die", "alten", "häuser", "ab"), ("die", "häuser", "wegen", "gurkensteuerämter")]
    zipfs = [zipf(form) for form, _ in lexical + function]
    surprisal = sum(-log2(10 ** (value - 9)) for value in zipfs)
    rarest_part = min(map(zipf, ("gurke", "steuer", "amt")))
    by_parts = [max(map(zipf, word)) for word in lexical[:-1]] + [rarest_part]
    expected |= {
        "lemma_zipf_noun": (2 * zipf("haus") + 1) / 3,
        "lemma_zipf_verb": zipf("abgeben"),
        "lemma_zipf_adjective": zipf("alt"),
        "zipf_sd": pstdev(zipfs),
        "unlisted_share": 1 / 9,
        "rare_words": 1,
        "rarity_load": sum(max(4.5 - zipf(form), 0) for form, _ in lexical),
        "surprisal": surprisal,
        "surprisal_per_sentence": surprisal / 2,
        "compound_part_zipf": rarest_part,
        "by_parts_lexical": mean(by_parts),
        "by_parts_lexical_min": min(by_parts),
        "hardest_word": 8 - (1 + rarest_part) / 2 + 6 / 4,
        "zipf_step": mean((zipf(one) - zipf(other)) ** 2 for words in written for one, other in pairwise(words)),
        "foreign_words": 0,
        "german_share": 1,
    }
    assert_all_values(frequency.family, hand_built(text), expected)


def test_a_rare_name_is_no_rare_content_word():
    found = values(frequency.family, hand_built(flat("Xqzrtl/NE geht/VVFIN")))
    assert (found["zipf_all_min"], found["zipf_content_min"], found["rarity_load"]) == (1, zipf("geht"), 0)


def test_a_particle_that_the_lemma_lacks_is_a_word_of_its_own():
    found = values(frequency.family, hand_built(flat("gibst/VVFIN/geben ab/PTKVZ//svp")))
    assert found["zipf_all"] == pytest.approx((zipf("gibst") + zipf("ab")) / 2)


@pytest.mark.parametrize(
    ("text", "hardest"),
    [
        ("Bitte senden Sie uns die Einkommensteuererklärung.", "Einkommensteuererklärung"),
        ("Im Jahr 1987 zahlte der Kindergarten eine Remuneration.", "Remuneration"),
    ],
)
def test_the_hardest_word(text, hardest):
    tokens = annotate([text], RESOURCES, needs=["syntax"])
    position = np.nanargmax(word_difficulty(tokens))
    assert text[tokens.start[position] : tokens.end[position]] == hardest


def test_a_mediopunkt_or_hyphen_changes_no_frequency():
    tokens = annotate([f"Der Bundes{mark}ag macht Gesetze." for mark in ("t", "·t", "-T")], RESOURCES, needs=["syntax"])
    assert len({values(frequency.family, tokens, row)["zipf_all"] for row in range(3)}) == 1


def german_share(text):
    return frequency.family["german_share"](annotate([text], RESOURCES, needs=()))[0]


@pytest.mark.parametrize(
    "text",
    [
        "Wer da?",
        "Halt!",
        "Es regnet.",
        "Nie wieder!",
        "Das Meer.",
        "Angela Merkel traf Barack Obama in New York.",
        "Gurkensteueramt",
        "Der Server lädt ein Update.",
    ],
)
def test_german_text(text):
    assert german_share(text) > 0.5


@pytest.mark.parametrize(
    "text",
    [
        "The man was in Berlin all winter.",
        "Le chat dort sur la table de la cuisine.",
        "Ik heb de hond in het park gezien.",
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
        "asdf jklö qwer fjdk",
        "Кошка спит на столе.",
    ],
)
def test_other_text(text):
    assert german_share(text) <= 0.5


def test_german_share_counts_only_telling_words():
    assert german_share("Obama sagte nicht the 21 x") == 2 / 3
    assert (german_share("Ja."), german_share("Xqzrtl Team 2009")) == (1, 1 / 2)
    assert isnan(german_share("2009"))
