"""Letters and the length of words."""

from lesbar.features.aggregators import count, mean, rate, sd, total
from lesbar.features.declare import Family
from lesbar.german.units import tokens, words
from lesbar.german.word_shape import (
    character_sums,
    lettered_words,
    letters,
    letters_past_eighth,
    word_length,
    words_longer_than,
)

family = Family("character", "Letters and the length of words, in letters and digits.")

_lengths = words.valued(word_length)

family.add("letters", "Number of letters.", total(lettered_words.valued(letters)))
family.add(
    "per_token",
    "Mean number of characters of a token, punctuation included.",
    mean(tokens.valued(lambda t: character_sums(t, len))),
)
family.add("per_word_mean", "Mean length of a word, in letters and digits.", mean(_lengths))
family.add("per_word_sd", "Standard deviation of the length of a word, in letters and digits.", sd(_lengths))
for length in (2, 6, 7, 8, 10):
    definition = f"Number of words with more than {length} letters and digits."
    family.add(f"longer_than_{length}", definition, count(words_longer_than(length)))
for length in (6, 10, 14):
    definition = f"Share of words with more than {length} letters and digits."
    family.add(f"longer_than_{length}_share", definition, rate(words_longer_than(length), words))


family.add(
    "past_eighth",
    "Number of letters past the eighth of a word. A hyphen or a mediopunkt starts the count again.",
    total(lettered_words.valued(letters_past_eighth)),
)
