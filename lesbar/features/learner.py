"""Errors that learners of German make. Edited prose has next to none."""

from lesbar.features.aggregators import count, rate
from lesbar.features.declare import Family
from lesbar.german import verb_placement as placement
from lesbar.german.spans import select
from lesbar.german.spelling import garbled_words, misspellings, small_nouns
from lesbar.german.word_classes import is_finite_verb
from lesbar.german.word_shape import lettered_words

family = Family("learner", "Likely misspellings, and verbs out of place.", version=2)

for name, description, found in (
    ("misspellings", 'unknown words that sound like a common word or lie one slip from it ("bekomen")', misspellings),
    ("small_nouns", 'common nouns without their capital ("die wohnung")', small_nouns),
    ("garbled_words", "other unknown words in a sentence with a misspelling or a small noun", garbled_words),
):
    family.add(name, f"Number of {description}.", count(found))
    family.add(f"{name}_per_word", f"Per word with a letter: {description}.", rate(found, lettered_words))

_finite_verbs = select(is_finite_verb)
for name, description, found in (
    ("main_verb_late", 'main clauses whose verb comes after second place ("Morgen ich komme")', placement.late_verbs),
    ("dependent_verb_early", 'dependent clauses whose verb is not last ("weil ich habe Zeit")', placement.early_verbs),
    ("open_brackets", 'infinitives and participles before their object ("will kaufen Brot")', placement.open_brackets),
):
    family.add(name, f"Number of {description}.", count(found), needs=["syntax"])
    family.add(
        f"{name}_per_finite_verb", f"Per finite verb: {description}.", rate(found, _finite_verbs), needs=["syntax"]
    )
