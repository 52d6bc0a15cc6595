"""Expected values are counted from the definitions."""

from math import isnan

import pytest

from benchmarks.refusals import notes
from lesbar.annotation.tokenize import tokenize
from lesbar.features import quality
from lesbar.features.catalog import builtin
from lesbar.scoring.refusals import NO_WORDS, NOT_GERMAN, NOT_PROSE, SENTENCE_GUARDS, sentence_notes
from tests.helpers import RESOURCES, example_texts, values


def of(text):
    return values(quality.family, tokenize(["Ein Text davor.\nEin Text davor.", text], RESOURCES), row=1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Es regnet.\nWir gehen.\n\nEs regnet.\n\nEs regnet.",
            {"repeated_lines": 2 / 4, "repeated_line_characters": 18 / 36, "repeated_paragraphs": 1 / 3},
        ),
        (
            "aa bb cc dd ee ff aa bb cc dd ee gg aa bb",
            {"repeated_5grams": 5 / 14, "repeated_6grams": 0, "top_2gram": 6 / 14, "top_4gram": 8 / 14},
        ),
        (
            "Wir suchen:\n- Brot\n- Milch …\n\n1. Eier\n2. Mehl.",
            {"bullet_lines": 4 / 5, "ellipsis_lines": 1 / 5, "unfinished_lines": 2 / 5, "symbols_per_word": 1 / 6},
        ),
        ("Das ist die Nummer 12 in www.amt.de", {"url_share": 10 / 29, "alphabetic_share": 5 / 6, "stop_words": 4}),
        ("Bild " + "QUJD" * 30, {"data_share": 120 / 124, "url_share": 0}),
        ("<b>Das</b> ist **gut**", {"markup_share": 11 / 20}),
        ("Die GebÃ¼hr", {"mojibake_share": 1 / 9}),
        ("Start | Kontakt | Hilfe | Impressum\n\nWir sind gern für Sie da.", {"menu_share": 4 / 10}),
    ],
)
def test_values(text, expected):
    found = of(text)
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_an_empty_text_has_no_shares():
    assert [name for name, value in of("").items() if not isnan(value)] == ["stop_words"]


def test_a_wrapped_line_is_one_line():
    assert of("Die Gebühr beträgt\n20 Euro.") == of("Die Gebühr beträgt 20 Euro.")


def test_a_sentence_has_the_values_that_it_has_alone():
    parts = ["Das ist **sehr** gut.", "Es gibt es und es gibt es.", "Das ist **sehr** gut."]
    within, alone = tokenize(["\n".join(parts), ""], RESOURCES).by_sentence(), tokenize(parts, RESOURCES)
    assert all(values(quality.family, within, row) == values(quality.family, alone, row) for row in range(3))


EXPECTED_NOTES = {
    "": [
        *[
            "Hinweis",
            "Team",
            "Stopp!",
            "Na los.",
            "Kfz-Steuer",
            "Miet-Zuschuss-Antrag",
            "i. A. Dr. Brzezinka",
            "Du wirst es liben!",
        ],
        "Die Stadt Xian (西安) ist alt.",
        "Kontakt und Impressum",
        "Anna Berg\nAm Hang 7\n12345 Neustadt\nTelefon 030 1234",
        "".join(
            f"- {item}\n" for item in ["Brot", "Milch", "Käse", "Eier", "Mehl", "Salz", "Öl", "Reis", "Tee", "Senf"]
        ),
        "Das ist Tom.\nTom ist krank.\nTom geht zum Arzt.\nDer Arzt hilft Tom.",
        "Hier ist ein Bild: " + "QUJD" * 300,
        *example_texts(),
    ],
    NOT_GERMAN: [
        *["We will win the war.", "Hello world", "Je suis malade.", "Ik ben er niet.", "Bugün hava çok güzel."],
        *["今天天气很好。", "Привет", "asdf jklö qwer", "Asdfgh Jklqw", "THE QUICK BROWN FOX"],
    ],
    NOT_PROSE: [
        "Diese Seite nutzt Cookies, damit alles gut läuft. " * 30,
        "Startseite\nÜber uns\nLeistungen\nKontakt\nImpressum",
        "Damen » Schuhe » Stiefel » Winterstiefel",
        'function zeige(name) { var text = "Hallo " + name; if (text) { ausgabe[0] = text; } return wert; }',
        "Jahr Wert " + " ".join(map(str, range(1990, 2030))),
    ],
    NO_WORDS: ["", "2009", "https://amt.example :-)", "\ud83d"],
}


@pytest.mark.parametrize("note", EXPECTED_NOTES)
def test_which_texts_get_no_score(note):
    texts = EXPECTED_NOTES[note]
    assert dict(zip(texts, notes(texts), strict=True)) == dict.fromkeys(texts, note)


def test_a_line_is_judged_with_its_text():
    texts = [
        "Vielen Dank für deinen Brief. Ciao! This is what the man said to me. Wir sehen uns bald wieder.",
        "We went to the city by train and stayed for the night. Berlin! Das war eine schöne Reise.",
    ]
    t = tokenize(texts, RESOURCES).by_sentence()
    found = sentence_notes({name: builtin()[name](t) for name in SENTENCE_GUARDS}, notes(texts)[t.source])
    assert found.tolist() == ["", "", NOT_GERMAN, "", NOT_GERMAN, NOT_GERMAN, ""]
