import subprocess
import sys
from math import log10

import numpy as np
import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from lesbar.lexicon.compounds import split
from lesbar.lexicon.frequency import frequencies
from lesbar.lexicon.stems import stem
from lesbar.resources.hashing import positions


def looked_up(column, *forms):
    return frequencies(forms)[column].tolist()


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


@given(st.text("abdegimnrstuäßchG", max_size=14))
def test_stems_are_nltks(word):
    from nltk.stem.cistem import Cistem

    assert stem(word) == Cistem(case_insensitive=True).stem(word)


def test_look_ups_import_no_heavy_package():
    split("Haustür")  # builds the indexes
    code = """if True:
        import sys
        from lesbar.lexicon import compounds
        from lesbar.lexicon import stems
        assert stems.stem("Arbeiten") == stems.stem("arbeit") and len(compounds.split("Haustür")) == 2
        assert not [name for name in sys.modules if name.split(".")[0] in ("nltk", "wordfreq", "scipy")]
    """
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("size", [0, 1, 50, 100_000])
@pytest.mark.parametrize("highest", [40, 2**64 - 1], ids=["crowded", "even"])
def test_positions_are_those_of_a_dictionary(size, highest):
    random = np.random.default_rng(0)
    keys = np.sort(random.integers(highest, size=size, dtype=np.uint64))
    hashes = np.concatenate([keys[::7], keys[-1:], random.integers(highest, size=99, dtype=np.uint64)])
    hashes = np.append(hashes, np.array([0, 2**64 - 1], np.uint64))
    first = {key: place for place, key in reversed(list(enumerate(keys.tolist())))}
    assert positions(keys, hashes).tolist() == [first.get(key, -1) for key in hashes.tolist()]
