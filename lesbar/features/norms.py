"""Word norms: from a model-labelled list, or estimated from it. `lexicon/data/norms.md` is their card."""

from lesbar.features.aggregators import Aggregate, maximum, mean, share
from lesbar.features.declare import Family
from lesbar.german.norms import LEVELS, age_of_acquisition, concreteness, estimated_words, valence, word_level
from lesbar.german.spans import PerToken
from lesbar.german.word_classes import is_lexical_word, tagged

family = Family(
    "norms",
    "Estimated age of acquisition, CEFR level, concreteness and valence of the words with a letter.",
    needs=["vectors", "syntax"],
    version=2,
)

_content_words = estimated_words.where(lambda t: is_lexical_word(t) & ~tagged(t, "NE"))


def _share_above(values: PerToken, limit: int) -> Aggregate:
    return share(lambda t: values(t) > limit, of=estimated_words)


for name, meaning, values in (
    ("aoa", "age of acquisition, in years", age_of_acquisition),
    ("level", "CEFR level, from 1 (A1) to 6 (C2)", word_level),
):
    _words = estimated_words.valued(values)
    family.add(f"{name}_mean", f"Mean estimated {meaning}, of the words.", mean(_words))
    family.add(f"{name}_max", f"Highest estimated {meaning}, of a word.", maximum(_words))
    family.add(
        f"{name}_content_mean",
        f"Mean estimated {meaning}, of lexical words other than names.",
        mean(_content_words.valued(values)),
    )

for age in (6, 8, 10):
    definition = f"Share of words with an estimated age of acquisition above {age} years."
    family.add(f"aoa_above_{age}", definition, _share_above(age_of_acquisition, age))

for number, level in enumerate(LEVELS[:-1], 1):
    definition = f"Share of words with an estimated CEFR level above {level}."
    family.add(f"level_above_{level.lower()}", definition, _share_above(word_level, number))

for name, scale, values in (
    ("concreteness", "1 (abstract) to 9 (concrete)", concreteness),
    ("valence", "1 (unpleasant) to 9 (pleasant)", valence),
):
    definition = f"Mean estimated {name} of the words, from {scale}."
    family.add(f"{name}_mean", definition, mean(estimated_words.valued(values)), version=1)
