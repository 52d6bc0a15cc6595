"""Scrabble scores, which grow with a word's length and with the rarity of its letters."""

from lesbar.features.aggregators import mean, total
from lesbar.features.declare import Family
from lesbar.german.spans import Selector
from lesbar.german.word_shape import character_sums, lettered_words

family = Family("scrabble", "German Scrabble scores. ß counts as SS; other characters score 0.")
TILES = {
    "new": {"ADEINRSTU": 1, "GHLO": 2, "BMWZ": 3, "CFKP": 4, "ÄJÜV": 6, "ÖX": 8, "QY": 10},
    "old": {"ADEINRSU": 1, "CGHLOTW": 2, "BFKMZ": 3, "PV": 4, "Ü": 5, "ÄJ": 6, "ÖX": 8, "QY": 10},
}


def _scores(tiles: dict[str, int]) -> Selector:
    points = {letter: value for letters, value in tiles.items() for letter in letters + letters.lower()}

    def worth(character: str) -> int:
        return 2 * points["S"] if character in "ßẞ" else points.get(character, 0)

    return lettered_words.valued(lambda t: character_sums(t, worth))


for edition, tiles in TILES.items():
    score, scores = f"Scrabble score with the {edition} German tile values", _scores(tiles)
    family.add(edition, f"{score}, of all words.", total(scores))
    family.add(f"{edition}_per_word", f"Mean {score}, of a word with a letter.", mean(scores))
