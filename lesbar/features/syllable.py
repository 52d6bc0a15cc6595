"""Syllables, as Duden splits words and as numbers and abbreviations are read aloud."""

from lesbar.features.aggregators import count, maximum, mean, rate, sd, total
from lesbar.features.declare import Family
from lesbar.german.units import syllables, types, words
from lesbar.german.word_shape import words_with_syllables

family = Family("syllable", "Syllables, with numbers as they are read aloud.", version=2)

_counts = words.valued(syllables)
_long = words_with_syllables(2)
_long_types = types.where(lambda t: syllables(t) >= 2)

family.add("total", "Number of syllables.", total(_counts))
family.add("per_word_mean", "Mean number of syllables of a word.", mean(_counts))
family.add("per_word_sd", "Standard deviation of the number of syllables of a word.", sd(_counts))
family.add("per_word_max", "The most syllables of any word.", maximum(_counts), log=True)
family.add("monosyllables", "Number of words with one syllable.", count(words_with_syllables(1, 1)))
family.add("polysyllables", "Number of words with two or more syllables.", count(_long))
family.add("polysyllable_share", "Share of words with two or more syllables.", rate(_long, words))
family.add("polysyllable_types", "Number of distinct lower-cased words with two or more syllables.", count(_long_types))
family.add(
    "polysyllable_type_share",
    "Share of the distinct lower-cased words that have two or more syllables.",
    rate(_long_types, types),
    length_dependent=True,
)
for number, fewest in (("three", 3), ("five", 5)):
    definition = f"Share of words with {number} or more syllables."
    family.add(f"{number}_or_more_share", definition, rate(words_with_syllables(fewest), words))
