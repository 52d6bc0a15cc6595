from math import log, sqrt

import pytest
from textstat.backend import metrics

from lesbar.features import readability
from tests.features.words import assert_all_values, flat
from tests.helpers import hand_built, values

# 6 and 4 words; syllables 1 2 2 2 1 2 and 6 1 1 3; letters 3 6 7 5 2 6 and 17 3 3 8.
TEXT = hand_built(flat("Die Kinder spielen heute im/APPRART Garten . | Verwaltungsbeamte , und/KON die/FM Gebühren ."))
SL, ASW, AWL, MS, ES, IW = 5, 2.1, 6.0, 20, 40, 30


def test_every_formula():
    expected = {
        "flesch_amstad": 180 - SL - 58.5 * ASW,
        "wstf1": 0.1935 * MS + 0.1672 * SL + 0.1297 * IW - 0.0327 * ES - 0.875,
        "wstf2": 0.2007 * MS + 0.1682 * SL + 0.1373 * IW - 2.779,
        "wstf3": 0.2963 * MS + 0.1905 * SL - 1.1144,
        "wstf4": 0.2744 * MS + 0.2656 * SL - 1.693,
        "lix": SL + IW,
        "rix": 3 / 2,
        "gsmog": sqrt(30 * 2 / 2) - 2,
        "dickes_steiwer": 235.95993 - 73.021 * log(AWL + 1) - 12.56438 * log(SL + 1) - 50.03293 * 0.9,
        "traenkle_bailer1": 224.6814 - 79.8304 * log(AWL + 1) - 12.24032 * log(SL + 1) - 1.292857 * 10,
        "traenkle_bailer2": 234.1063 - 96.11069 * log(AWL + 1) - 2.05444 * 10 - 1.02805 * 10,
        "fucks": ASW * SL,
        "kuntzsch_tri": 0.449 * 4 - 2.467 * 3 - 0.937 * 1 - 14.417,
        "wheeler_smith": SL * 10 * 0.6,
        "tuldava": ASW * log(SL),
        "easy_words": 8,
        "hard_words": 2,
        "flesch": 206.835 - 1.015 * SL - 84.6 * ASW,
        "gunning_fog": 0.4 * (SL + MS),
        "ari": 4.71 * AWL + 0.5 * SL - 21.43,
        "smog": 1.043 * sqrt(30 * 2 / 2) + 3.1291,
        "forcast": 20 - 60 / 10,
        "linsear": (8 + 3 * 2) / 2 / 2 - 1,
        "flesch_mod": ((1.599 * 100 / 3 - 1.015 * 6) + (1.599 * 50 - 1.015 * 4)) / 2 - 31.517,
        "smog_mod": (3 + 3 + sqrt(2)) / 2,
        "forcast_mod": 19.8,
        "linsear_mod": ((6 / 2 - 1) + (8 / 2 - 1)) / 2,
    }
    assert_all_values(readability.family, TEXT, expected)


def test_linsear_above_twenty_points():
    found = values(readability.family, hand_built(flat("Gebühren " * 7)))
    assert found["linsear"] == found["linsear_mod"] == 21 / 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Die Kinder spielen heute im Garten .", {"flesch_amstad": 76.5, "lix": 22.67, "wstf1": 1.20}),
        ("Oma isst am Abend einen Apfel oder eine Olive .", {"flesch_amstad": 60.5}),
    ],
)
def test_known_scores(text, expected):
    found = values(readability.family, hand_built(flat(text)))
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=0.005)


def test_textstat_agrees_where_its_counts_are_ours():
    """Pyphen, which textstat asks, happens to split all of these words as Duden does."""
    sentences = [
        "Die Kinder spielen heute im Garten",
        "Die Verwaltung prüft den langen Antrag",
        "Wir warten seit Montag",
    ]
    text = ". ".join(sentences) + "."
    expected = {
        "flesch_amstad": metrics.flesch_reading_ease(text, "de_DE"),
        "lix": metrics.lix(text),
        "rix": metrics.rix(text),
        "smog": metrics.smog_index(text, "de_DE"),
        "ari": metrics.automated_readability_index(text) - 4.71 * 3 / 16,  # it counts the full stops as characters
        **{f"wstf{variant}": metrics.wiener_sachtextformel(text, variant, "de_DE") for variant in (1, 2, 3, 4)},
    }
    found = values(readability.family, hand_built(flat(" . | ".join(sentences))))
    assert {name: found[name] for name in expected} == pytest.approx(expected)
