"""Letters and the length of words."""

from functools import partial

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens, is_word
from lesbar.features.declare import Family
from lesbar.german import word_shape as shape
from lesbar.german.units import per_word

family = Family(
    "character",
    "Letters and the length of words, in letters and digits.",
    source="Vladika et al. 2022",
)


@family.feature(log=True, sets=["ctap"], source="CTAP")
def letters(t: Tokens) -> Values:
    """Number of letters."""
    return t.texts.sum(shape.letters(t))


@family.feature(sets=["sebis"])
def per_token(t: Tokens) -> Values:
    """Mean number of characters of a token, punctuation included."""
    return t.texts.mean(shape.character_sums(t, len))


@family.feature(sets=["sebis", "ctap"])
def per_word_mean(t: Tokens) -> Values:
    """Mean length of a word, in letters and digits."""
    return shape.mean_word_length(t)


@family.feature(sets=["ctap"], source="CTAP")
def per_word_sd(t: Tokens) -> Values:
    """Standard deviation of the length of a word, in letters and digits."""
    return t.texts.sd(shape.word_length(t), is_word(t))


def _share_longer_than(t: Tokens, length: int) -> Values:
    return per_word(t, shape.words_longer_than(t, length))


for length in (2, 6, 7, 8, 10):
    family.add(
        f"longer_than_{length}",
        f"Number of words with more than {length} letters and digits.",
        partial(shape.words_longer_than, length=length),
        log=True,
        sets=["sebis"],
    )

for length in (6, 10, 14):
    family.add(
        f"longer_than_{length}_share",
        f"Share of words with more than {length} letters and digits.",
        partial(_share_longer_than, length=length),
    )
