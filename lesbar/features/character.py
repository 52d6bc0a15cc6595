"""Letters and the length of words."""

from lesbar.features.aggregators import count, mean, rate, sd, total
from lesbar.features.declare import Family
from lesbar.german import word_shape as shape
from lesbar.german.units import tokens, words

family = Family("character", "Letters and the length of words, in letters and digits.")

_lengths = words.valued(shape.word_length)

family.add("letters", "Number of letters.", total(shape.lettered_words.valued(shape.letters)))
family.add(
    "per_token",
    "Mean number of characters of a token, punctuation included.",
    mean(tokens.valued(lambda t: shape.character_sums(t, len))),
)
family.add("per_word_mean", "Mean length of a word, in letters and digits.", mean(_lengths))
family.add("per_word_sd", "Standard deviation of the length of a word, in letters and digits.", sd(_lengths))
for length in (2, 6, 7, 8, 10):
    definition = f"Number of words with more than {length} letters and digits."
    family.add(f"longer_than_{length}", definition, count(shape.words_longer_than(length)))
for length in (6, 10, 14):
    definition = f"Share of words with more than {length} letters and digits."
    family.add(f"longer_than_{length}_share", definition, rate(shape.words_longer_than(length), words))


family.add(
    "past_eighth",
    "Number of letters past the eighth of a word. A hyphen or a mediopunkt starts the count again.",
    total(shape.lettered_words.valued(shape.letters_past_eighth)),
)
