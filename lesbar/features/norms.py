"""Estimated age of acquisition and CEFR level of the words. `german/data/norms.md` says how they are estimated."""

from lesbar.features.aggregators import maximum, mean, share
from lesbar.features.declare import OURS, Family
from lesbar.german.norms import LEVELS, age_of_acquisition, estimated_words, word_level
from lesbar.german.word_classes import is_lexical_word, tagged

family = Family(
    "norms",
    "Estimated age of acquisition and CEFR level (1 for A1 to 6 for C2) of the words with a letter.",
    source="CTAP",
    needs=["vectors"],
    sets=["ctap"],
)

_content_words = estimated_words.where(lambda t: is_lexical_word(t) & ~tagged(t, "NE"))
_CONTENT = "lexical words other than names"

for name, meaning, values, origin in (
    ("aoa", "age of acquisition, in years", age_of_acquisition, {}),
    ("level", "CEFR level, from 1 (A1) to 6 (C2)", word_level, OURS),
):
    _words, _content = estimated_words.valued(values), _content_words.valued(values)
    family.add(f"{name}_mean", f"Mean estimated {meaning}, of the words.", mean(_words), version=1, **origin)
    family.add(f"{name}_max", f"Highest estimated {meaning}, of a word.", maximum(_words), version=1, **origin)
    family.add(
        f"{name}_content_mean",
        f"Mean estimated {meaning}, of {_CONTENT}.",
        mean(_content),
        version=1,
        needs=["vectors", "syntax"],
        **origin,
    )

for age in (6, 8, 10):
    family.add(
        f"aoa_above_{age}",
        f"Share of words with an estimated age of acquisition above {age} years.",
        share(lambda t, age=age: age_of_acquisition(t) > age, estimated_words),
        version=1,
        **OURS,
    )

for number, level in enumerate(LEVELS[:-1], 1):
    family.add(
        f"level_above_{level.lower()}",
        f"Share of words with an estimated CEFR level above {level}.",
        share(lambda t, number=number: word_level(t) > number, estimated_words),
        version=1,
        **OURS,
    )
