"""Sentences: their number, their length and what they hold."""

import numpy as np

from lesbar.features.aggregators import count, maximum, mean, rate, sd, total
from lesbar.features.declare import Family
from lesbar.german import word_shape as shape
from lesbar.german.spans import Spans, select
from lesbar.german.units import sentences, syllables, words
from lesbar.german.word_frequency import norm, rated_words

family = Family("sentence", "Sentences: their number, length and marks.")

_lengths = sentences.measured(Spans.words)
_letters = sentences.measured(lambda spans: spans.within(shape.letters))
_syllables = sentences.measured(lambda spans: spans.within(syllables))

family.add("count", "Number of sentences.", count(sentences))
family.add("length", "Mean length of a sentence, in words.", mean(_lengths), log=True)
family.add("length_sd", "Standard deviation of the length of a sentence, in words.", sd(_lengths), log=True)
family.add("length_max", "Length of the longest sentence, in words.", maximum(_lengths), log=True)
family.add(
    "long_share",
    "Share of sentences with more than 20 words.",
    rate(sentences.such_that(lambda spans: spans.words() > 20), sentences),
)
family.add("letters_mean", "Mean length of a sentence, in letters.", mean(_letters), log=True)
family.add("letters_sd", "Standard deviation of the length of a sentence, in letters.", sd(_letters), log=True)
family.add(
    "syllables_sd",
    "Standard deviation of the length of a sentence, in syllables. The mean is readability.fucks.",
    sd(_syllables),
    log=True,
)
family.add(
    "longest_word",
    "Length of the longest word, in letters and digits.",
    maximum(words.valued(shape.word_length).highest_in_sentence()),
    log=True,
)
family.add("commas", "Number of commas, decimal commas aside.", count(shape.commas))
family.add("commas_mean", "Commas per sentence.", rate(shape.commas, sentences), log=True)
family.add("parentheses", "Number of opening round or square brackets.", count(shape.opening_brackets))
family.add("digits", "Number of digits.", total(select(shape.digits).valued(shape.digits)))
family.add(
    "quotes",
    "Number of quotation marks, opening and closing. An apostrophe is none.",
    count(shape.quotation_marks),
    version=2,
)
family.add(
    "wordrank",
    "Mean log10 of the frequency rank of the words with a letter. An unlisted word ranks last.",
    mean(rated_words.valued(lambda t: np.log10(norm(t, "rank")))),
    needs=["syntax"],
)
