"""Expected values are model-labelled, from German spelling and word order."""

import pytest

from lesbar.annotation.pipeline import annotate
from lesbar.features import learner
from lesbar.german.spelling import corrected
from tests.helpers import RESOURCES, example_texts


def counts(*texts):
    t = annotate(texts, RESOURCES, needs=["syntax"])
    names = ("misspellings", "small_nouns", "garbled_words", "main_verb_late", "dependent_verb_early", "open_brackets")
    return {name: total for name in names if (total := learner.family[name](t).sum())}


def test_misspellings_are_read_as_the_word_that_was_meant():
    t = annotate(["Naturlich mochten wir zum Geburstag fharen, es ist shnell und interesant"], RESOURCES, needs=())
    meant = "Natürlich mochten wir zum Geburtstag fahren , es ist schnell und interessant"
    assert corrected(t).tolist() == meant.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ich habe eine wohnung bekomen.", {"misspellings": 1, "small_nouns": 1}),
        ("Ich bin shnell zum Fluzoigg gelaufen.", {"misspellings": 1, "garbled_words": 1}),
    ],
)
def test_errors(text, expected):
    assert counts(text) == expected


def test_correct_german_has_none():
    assert not counts(
        "Frau Kowalczyk aus Oberwiesenthal isst Quittengelee mit Gurkensteuerberatern.",
        "Die Strasse ist gross, und er weiß, daß es so sein muß.",
        "Aber ich komme, weil er hat gehen müssen.",
        "Er tat, als hätte er keine Zeit, weil sie schneller läuft als er.",
        "Wir alle wissen es. Auch ich weiß es. Besonders meine Mutter freut sich.",
        *example_texts(),
    )
