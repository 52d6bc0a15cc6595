"""The 500 most frequent words."""

from lesbar.features.aggregators import count, rate, total
from lesbar.features.declare import Family
from lesbar.german.word_frequency import norm, rated_words

family = Family("common", "The 500 most frequent German word forms in wordfreq.", needs=["syntax"], version=2)

_common = rated_words.where(lambda t: norm(t, "rank") <= 500)

family.add("count", "Number of words among the 500 most frequent forms.", count(_common))
family.add(
    "share", "Share of words with a letter that are among the 500 most frequent forms.", rate(_common, rated_words)
)
family.add(
    "score",
    "Sum of (501 - rank) / 500 over the words among the 500 most frequent forms.",
    total(_common.valued(lambda t: (501 - norm(t, "rank")) / 500)),
)
