"""The families that count letters, syllables, words, sentences and symbols."""

from statistics import pstdev

import pytest
import wordfreq

from lesbar.annotation.pipeline import annotate
from lesbar.features import character, common, scrabble, sentence, syllable, symbol, token
from lesbar.german.units import syllables
from tests.features.words import assert_all_values, flat
from tests.helpers import RESOURCES, hand_built, values

TEXT = hand_built(
    flat("Die//der Ministerin , die//der „ EU-Gesetze “ prüfte , ging . | Verwaltungsbeamte zahlen ( 21 ) Gebühren .")
)
LENGTHS = [3, 10, 3, 9, 6, 4, 17, 6, 2, 8]
SYLLABLES = [1, 4, 1, 5, 2, 1, 6, 2, 4, 3]


def tokenized(*texts):
    return annotate(texts, RESOURCES, needs=())


def test_character():
    expected = {
        "letters": 66,
        "per_token": (68 + 1 + 8) / 18,
        "past_eighth": 2 + 9,  # Ministerin, Verwaltungsbeamte; the hyphen divides EU-Gesetze
        "per_word_mean": 6.8,
        "per_word_sd": pstdev(LENGTHS),
        **{f"longer_than_{length}": count for length, count in {2: 9, 6: 4, 7: 4, 8: 3, 10: 1}.items()},
        **{f"longer_than_{length}_share": share for length, share in {6: 0.4, 10: 0.1, 14: 0.1}.items()},
    }
    assert_all_values(character.family, TEXT, expected)


def test_token():
    expected = {"words": 10, "count": 18, "types": 9, "lemmas": 9, "carroll_ttr": 9 / 20**0.5}
    assert_all_values(token.family, TEXT, expected | {"numbers": 1, "numbers_per_word": 0.1})


def test_lemma_types_are_of_words_only():
    assert values(token.family, hand_built(flat("geht//gehen ,//-- ging//gehen !//--")))["lemmas"] == 1


def test_syllable():
    expected = {
        "total": 29,
        "per_word_mean": 2.9,
        "per_word_sd": pstdev(SYLLABLES),
        "per_word_max": 6,
        "monosyllables": 3,
        "polysyllables": 7,
        "polysyllable_share": 0.7,
        "polysyllable_types": 7,
        "polysyllable_type_share": 7 / 9,
        "three_or_more_share": 0.5,
        "five_or_more_share": 0.2,
    }
    assert_all_values(syllable.family, TEXT, expected)


def test_sentence():
    expected = {
        "count": 2,
        "length": 5,
        "length_sd": 1,
        "length_max": 6,
        "long_share": 0,
        "letters_mean": 33,
        "letters_sd": pstdev([35, 31]),
        "syllables_sd": pstdev([14, 15]),
        "longest_word": 17,
        "commas": 2,
        "commas_mean": 1,
        "parentheses": 1,
        "digits": 2,
        "quotes": 2,
    }
    found = values(sentence.family, TEXT)
    del found["wordrank"]  # see the next test
    assert found == pytest.approx(expected)
    assert values(sentence.family, hand_built(flat("so " * 21 + "| " + "so " * 20)))["long_share"] == 0.5


def test_ranks():
    top = [word for word in wordfreq.top_n_list("de", 2000) if word.isalpha()]
    text = hand_built(flat(f"{top[0].title()} {top[9]} {top[99]} {top[999]} 21 ."))
    assert values(sentence.family, text)["wordrank"] == pytest.approx((0 + 1 + 2 + 3) / 4)
    assert_all_values(common.family, text, {"count": 3, "share": 3 / 4, "score": (500 + 491 + 401) / 500})
    assert values(common.family, hand_built(flat(f"{top[499]} {top[500]}")))["count"] == 1


def test_marks_within_words_are_no_commas_or_quotes():
    found = values(sentence.family, hand_built(flat("geht's 1,5 ' so '")))
    assert (found["commas"], found["quotes"]) == (0, 2)


def test_scrabble():
    new, old = (3 + 1 + 1 + 1) + (10 + 1 + 6 + 2 + 1), (3 + 1 + 1 + 1) + (10 + 1 + 6 + 2 + 2)
    new, old = new + (4 + 6 + 3), old + (4 + 5 + 2)
    expected = {"new": new, "old": old, "new_per_word": new / 3, "old_per_word": old / 3}
    assert_all_values(scrabble.family, hand_built(flat("Maß quält püw 21 !")), expected)


def test_symbol():
    text = (
        "Lehrer:innen der EU zahlen z. B. 5 % nach § 3 Abs. 2: an die GmbH – oder den US-Staat; "
        "warum? Frag den Bundes·tag, Ludwig XIV. und jede*r MitarbeiterIn!"
    )
    words = 26
    expected = {"rare": 2, "abbreviations": 3, "acronyms": 3}
    expected |= {f"{name}_per_word": count / words for name, count in expected.items()}
    expected |= {"section_signs": 1, "gender_inclusive": 3, "divided_words": 2 / words, "colons": 2 / words}
    expected |= {"dashes": 1 / words, "questions_and_exclamations": 2 / words}
    assert_all_values(symbol.family, tokenized(text), expected)


@pytest.mark.parametrize("mark", [":", "*", "_", "/-", "/"])
def test_every_gender_mark_counts_alike(mark):
    tokens = tokenized(f"Die Lehrer{mark}innen beraten die Eltern.")
    found = values(symbol.family, tokens)
    assert (found["gender_inclusive"], found["rare"], syllables(tokens).sum()) == (1, 0, 11)


@pytest.mark.parametrize(
    ("text", "words", "total"),
    [
        ("Oma isst am Abend einen Apfel oder eine Olive.", 9, 17),
        ("Die EU zahlte 1990 genau 21 Euro.", 7, 19),
        ("Die USA kauften 1867 für 7 Dollar Land.", 8, 21),
        ("Der Bundes·tag macht Gesetze.", 4, 8),
        ("Der Bundes-Tag macht Gesetze.", 4, 8),
        ("Der Bundes\u2011Tag macht Gesetze.", 4, 8),
        ("Die Ein- und Ausfuhr regelt ein EU-Gesetz.", 7, 12),
        ("Die Gebu\u0308hren fu\u0308r Bu\u0308cher sind zu fru\u0308h.", 7, 10),
        ("Die Ver\u00adwal\u00adtung prüft den An\u00adtrag.", 5, 8),
        ("„Kommen Sie morgen wieder!“, sagte die Beamtin. »Das geht leider nicht.« Er ging nach Hause.", 15, 23),
    ],
)
def test_words_and_syllables_of_running_text(text, words, total):
    tokens = tokenized(text)
    assert (token.family["words"](tokens)[0], syllable.family["total"](tokens)[0]) == (words, total)
