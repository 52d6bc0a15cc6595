"""Scrabble scores, which grow with a word's length and with the rarity of its letters."""

from collections.abc import Callable
from functools import cache, partial

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens
from lesbar.features.declare import Family
from lesbar.german.word_shape import character_sums, has_letter

family = Family(
    "scrabble", "German Scrabble scores. ß counts as SS; other characters score 0.", source="Vladika et al. 2022"
)

TILES = {
    "new": {"ADEINRSTU": 1, "GHLO": 2, "BMWZ": 3, "CFKP": 4, "ÄJÜV": 6, "ÖX": 8, "QY": 10},
    "old": {"ADEINRSU": 1, "CGHLOTW": 2, "BFKMZ": 3, "PV": 4, "Ü": 5, "ÄJ": 6, "ÖX": 8, "QY": 10},
}


@cache
def _points(edition: str) -> Callable[[str], int]:
    """What a character is worth."""
    points = {letter: value for letters, value in TILES[edition].items() for letter in letters + letters.lower()}
    return lambda character: 2 * points["S"] if character in "ßẞ" else points.get(character, 0)


def _total(t: Tokens, edition: str) -> Values:
    return t.texts.sum(character_sums(t, _points(edition)))


def _mean(t: Tokens, edition: str) -> Values:
    return t.texts.mean(character_sums(t, _points(edition)), has_letter(t))


for edition in TILES:
    score = f"Scrabble score with the {edition} German tile values"
    family.add(edition, f"{score}, of all words.", partial(_total, edition=edition), log=True, sets=["sebis"])
    family.add(f"{edition}_per_word", f"Mean {score}, of a word with a letter.", partial(_mean, edition=edition))
