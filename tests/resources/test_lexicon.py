from lesbar.resources import lexicon


def test_lemmas_of_listed_and_unlisted_forms():
    assert lexicon.lemmas(["Häuser", "Xqzrt", "", "nahm"]) == ["Haus", "", "", "nehmen"]
    assert lexicon.lemmas([]) == []


def test_lemmas_are_told_from_other_forms():
    assert lexicon.are_lemmas(["geben", "gibst", "giben", "Haus"]).tolist() == [True, False, False, True]


def test_infinitives_ignore_letter_case_and_other_word_classes():
    assert lexicon.infinitives(["Lies", "bist", "selbst", "Häuser"]) == ["lesen", "sein", "", ""]
