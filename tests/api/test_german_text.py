"""Real German through the whole pipeline. Expected values are model-labelled, from counting by the definitions."""

import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lesbar
from tests.helpers import example_texts

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def row(text, **options):
    return lesbar.featurize([text], **options).iloc[0]


@pytest.mark.parametrize(
    ("text", "words", "sentences", "syllables"),
    [
        ("Opa holt am Ufer eine Ananas oder einen Igel.", 9, 1, 17),
        ("Der Land·tag plant Straßen.", 4, 1, 6),
        ("Der Land-Tag plant Straßen.", 4, 1, 6),
        ("Der Land\u2011Tag plant Straßen.", 4, 1, 6),
        ("Die An- und Abfahrt zahlt ein EU-Land.", 7, 1, 10),
        ("Die UN zählte 1980 genau 31 Fälle.", 7, 1, 19),
        ("Los! Wer kommt? Keiner weiß es. Na gut.", 8, 4, 9),
        ("Der Hof ist zu.Bitte warten Sie hier.", 8, 2, 10),
        ("Die Kur endete 2019. Seitdem geht es ihm gut.", 9, 2, 16),
        ("Jede:r Mieter:in zahlt einen Anteil.", 5, 1, 10),
        ("„Warten Sie hier!“, bat der Arzt. »Das dauert nicht lang.« Sie blieb.", 12, 3, 14),
        ("Ihr Termin\n\nBitte denken Sie an:\n• den Pass\n• ein Bild\n\nBis bald.", 12, 5, 15),
        ("?!", 0, 0, 0),
    ],
)
def test_counts(text, words, sentences, syllables):
    assert row(text)[["token.words", "sentence.count", "syllable.total"]].tolist() == [words, sentences, syllables]


def test_formulas_have_german_constants():
    # 5 words with 9 syllables; "Nachbarn" and "draußen" are long; "Die" and "gern" have one syllable.
    values = row("Die Nachbarn arbeiten gern draußen.")
    assert values["readability.flesch_amstad"] == pytest.approx(180 - 5 - 58.5 * 9 / 5)
    assert values["readability.lix"] == pytest.approx(5 + 60)
    assert values["readability.wstf1"] == pytest.approx(0.1935 * 20 + 0.1672 * 5 + 0.1297 * 60 - 0.0327 * 40 - 0.875)


CLEAN = "Die Behörde erhöht die Gebühr um 20 Euro."


@pytest.mark.parametrize(
    "variant",
    [
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("Behörde", "Be\u00adhör\u00adde"),
        CLEAN.replace("20 ", "20\u00a0"),
        "\ufeff  " + CLEAN.replace(" die", "   die").replace(" 20", "\r\n20") + " \n",
        CLEAN.replace("Gebühr", "Ge-\nbühr"),
    ],
)
def test_invisible_differences_change_no_feature(variant):
    pd.testing.assert_series_equal(row(variant), row(CLEAN), check_exact=True)


@pytest.mark.parametrize(
    ("written", "plain"),
    [("Land·tage", "Landtage"), *((f"Mieter{mark}innen", "Mieterinnen") for mark in [":", "*", "_", "/-"])],
)
def test_marks_inside_a_word_change_only_the_symbol_family(written, plain):
    marked, unmarked = (row(f"Die {word} beraten die Pläne.") for word in (written, plain))
    differing = marked.compare(unmarked).index
    assert {name.partition(".")[0] for name in differing} == {"symbol"}


def test_an_empty_text_has_counts_of_zero_and_nothing_else():
    matrix = lesbar.featurize(pd.Series(["", "   ", None, np.nan, "Gut."], index=list("abcde")))
    assert matrix.index.tolist() == list("abcde")
    assert len(matrix.iloc[:4].drop_duplicates()) == 1
    empty = matrix.iloc[0]
    assert set(empty.dropna()) == {0}
    assert empty[["token.words", "sentence.count", "clause.finite"]].tolist() == [0, 0, 0]
    assert empty.filter(regex=r"^(pos|tag|diversity)\.|flesch|lix|wstf").isna().all()


@pytest.mark.parametrize(("piece", "sentences"), [("Der Hof ist heute zu. ", 10_000), ("der Hof ist heute zu ", 1)])
def test_a_long_text_goes_through_in_pieces(piece, sentences):
    values = row(piece * 10_000, cache=False)
    assert values[["token.words", "sentence.count"]].tolist() == [50_000, sentences]


ODD = [
    "",
    "?!",
    "• ",
    "1",
    "a" * 300,
    "😀",
    "Ja. Nein. Doch.",
    "=1+1",
    "\x00",
    "der die das",
    "http://a.de/b",
    "\ud800 x",
]


@settings(max_examples=12)
@given(st.lists(st.sampled_from(example_texts() + ODD), min_size=1, max_size=5), st.booleans())
def test_a_row_does_not_depend_on_its_neighbours(texts, joined):
    texts = [*texts, " ".join(texts)] if joined else texts
    together = lesbar.featurize(texts, cache=False).to_numpy()
    alone = np.concatenate([lesbar.featurize([text], cache=False).to_numpy() for text in texts])
    np.testing.assert_array_equal(together, alone)
    assert not np.isinf(together).any()


def test_a_sentence_row_equals_that_sentence_alone():
    texts = example_texts()[10:20]
    sentences = lesbar.featurize([" ".join(texts)], per_sentence=True)
    assert sentences["text"].tolist() == texts
    alone = lesbar.featurize(texts, unit="sentence")
    np.testing.assert_array_equal(sentences[alone.columns].to_numpy(), alone.to_numpy())
