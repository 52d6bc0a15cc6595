import subprocess
import sys
from math import log10

import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from lesbar.german.compounds import split
from lesbar.german.stems import stem
from lesbar.resources.frequency import word_list


def looked_up(column, *forms):
    return getattr(word_list(), column)[word_list().rows(forms)].tolist()


def test_frequencies_are_wordfreqs():
    forms = ["die", "Straße", "STRASSE", "Behörde", "geht's", "Einkommensteuererklärung"]
    assert looked_up("zipf", *forms) == [wordfreq.zipf_frequency(form, "de") for form in forms]


def test_marks_do_not_hide_a_word():
    marked, plain = ("Bundes-Tag", "Abs.", "geht’s", "Ein-"), ("Bundestag", "abs", "geht's", "ein")
    assert looked_up("zipf", *marked) == [wordfreq.zipf_frequency(form, "de") for form in plain]


def test_an_unlisted_word_is_the_rarest():
    assert looked_up("zipf", "Xqzrtl") == [1]
    assert looked_up("rank", "Xqzrtl")[0] > 500_000


def test_ranks_count_words_of_letters():
    top = [word for word in wordfreq.top_n_list("de", 600) if word.isalpha()]
    assert looked_up("rank", *top) == list(range(1, len(top) + 1))


def test_familiarity_and_informativeness():
    frequencies = wordfreq.get_frequency_dict("de")
    neighbours = [share for word, share in frequencies.items() if len(word) == 6 and word.startswith("ant")]
    assert looked_up("familiarity", "Antrag") == pytest.approx([log10(sum(neighbours)) + 9])
    assert looked_up("informativeness", "Antrag") == pytest.approx([log10(len(neighbours))])


@pytest.mark.parametrize(
    ("word", "parts"),
    {
        "Haustür": 2, "Arbeitsamt": 2, "Kindergarten": 2, "Schulhof": 2, "Waschmaschine": 2, "Erdbeben": 2,
        "Fußball": 2, "Wochenende": 2, "Bundestag": 2, "Bundes-Tag": 2, "EU-Gesetz": 2, "Relativitätstheorie": 2,
        "Einkommensteuererklärung": 3, "Donaudampfschiff": 3, "US-Haustür": 3, "Ein-": 1,
        "Haus": 1, "Verwaltung": 1, "Mannschaft": 1, "Entdeckung": 1, "Verbrauch": 1, "Unterschied": 1,
        "Lehrerinnen": 1, "Bäckerei": 1, "Vorsitzende": 1, "Zusammenarbeit": 1, "Universität": 1, "Xqzrtl": 1,
    }.items(),
)  # fmt: skip
def test_number_of_compound_parts(word, parts):
    assert len(split(word)) == parts


def test_parts_lose_their_links():
    assert split("Arbeitsamt") == ("arbeit", "amt")
    assert split("Schulhof") == ("schule", "hof")


def test_an_endless_compound_is_left_whole():
    assert len(split("haus" * 250)) == 1


@given(st.text("abeginrstuäßch", max_size=14))
def test_stems_are_nltks(word):
    from nltk.stem.cistem import Cistem

    assert stem(word) == Cistem(case_insensitive=True).stem(word)


def test_look_ups_import_no_heavy_package():
    split("Haustür")  # builds the indexes
    code = """if True:
        import sys
        from lesbar.german import compounds
        from lesbar.german import stems
        assert stems.stem("Arbeiten") == stems.stem("arbeit") and len(compounds.split("Haustür")) == 2
        assert not [name for name in sys.modules if name.split(".")[0] in ("nltk", "wordfreq", "scipy")]
    """
    subprocess.run([sys.executable, "-c", code], check=True)
