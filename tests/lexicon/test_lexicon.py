import pytest

from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import slots


def test_lemmas_of_listed_and_unlisted_forms():
    assert dictionary.lemmas(["Häuser", "Xqzrt", "", "nahm"]) == ["Haus", "", "", "nehmen"]
    assert dictionary.lemmas([]) == []


def test_lemmas_are_told_from_other_forms():
    assert dictionary.are_lemmas(["geben", "gibst", "giben", "Haus"]).tolist() == [True, False, False, True]


def test_infinitives_ignore_letter_case_and_other_word_classes():
    assert dictionary.infinitives(["Lies", "bist", "selbst", "Häuser"]) == ["lesen", "sein", "", ""]


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("Häuser", {"NOUN"}),
        ("Füsse", {"NOUN"}),
        ("häuser", set()),
        ("wüssten", {"FINITE"}),
        ("vergessen", {"FINITE", "INFINITIVE", "PARTICIPLE"}),
        ("bezahlt", {"FINITE", "IMPERATIVE", "PARTICIPLE"}),
        ("angerufen", {"PARTICIPLE"}),
        ("anzurufen", {"ZU_INFINITIVE"}),
        ("liebe", {"FINITE", "IMPERATIVE", "ATTRIBUTE"}),
        ("geprüfte", {"ATTRIBUTE"}),
        ("offen", {"ADJECTIVE"}),
        ("gestern", {"OTHER"}),
    ],
)
def test_readings(form, expected):
    names = ("FINITE", "IMPERATIVE", "INFINITIVE", "PARTICIPLE", "ZU_INFINITIVE", "NOUN", "ATTRIBUTE", "OTHER")
    names += () if "PARTICIPLE" in expected else ("ADJECTIVE",)
    found = {name for name in names if dictionary.can_be([form], getattr(dictionary, name))[0]}
    assert found - ({"ATTRIBUTE"} if "PARTICIPLE" in expected else set()) == expected


@pytest.mark.parametrize(
    ("form", "verb", "features"),
    [
        ("könnte", "können", "Mood=Sub Tense=Past Number=Sing"),
        ("bräuchten", "brauchen", "Mood=Sub Tense=Past Number=Plur"),
        ("einbehielt", "einbehalten", "Mood=Ind Tense=Past Number=Sing"),
        ("aussieht", "aussehen", "Mood=Ind Tense=Pres Person=3"),
        ("hältst", "halten", "Mood=Ind Tense=Pres Person=2"),
        ("nimm", "nehmen", "Mood=Imp Number=Sing"),
        ("begleitete", "begleiten", "Tense=Past Number=Sing"),
    ],
)
def test_a_verb_form_fills_only_its_own_slots(form, verb, features):
    filled = dictionary.verbs([form])[0][verb]
    assert filled
    assert not filled & ~slots(*features.split())


def test_a_form_of_two_verbs_has_both():
    assert list(dictionary.verbs(["fällt"])[0]) == ["fallen", "fällen"]
    assert dictionary.verbs(["Xqzrt"]) == [{}]


def test_an_unlisted_word_follows_its_last_part():
    assert list(dictionary.verbs(["zusammengegrübelt"])[0]) == ["zusammengrübeln"]
