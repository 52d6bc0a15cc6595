"""Scrabble scores, which grow with a word's length and with the rarity of its letters."""

from functools import partial

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.features.declare import Family
from lesbar.features.word_shape import has_letter

family = Family(
    "scrabble", "German Scrabble scores. ß counts as SS; other characters score 0.", source="Vladika et al. 2022"
)

TILES = {
    "new": {"ADEINRSTU": 1, "GHLO": 2, "BMWZ": 3, "CFKP": 4, "ÄJÜV": 6, "ÖX": 8, "QY": 10},
    "old": {"ADEINRSU": 1, "CGHLOTW": 2, "BFKMZ": 3, "PV": 4, "Ü": 5, "ÄJ": 6, "ÖX": 8, "QY": 10},
}
# The points of each byte of Latin-1, which holds all tiles.
_POINTS = {
    edition: bytes(sum(points for letters, points in tiles.items() if chr(byte) in letters) for byte in range(256))
    for edition, tiles in TILES.items()
}


@derived
def _scores(t: Tokens, edition: str) -> Values:
    points = _POINTS[edition]
    return t.form.map(lambda form: sum(form.casefold().upper().encode("latin-1", "ignore").translate(points)))


def _total(t: Tokens, edition: str) -> Values:
    return t.texts.sum(_scores(t, edition))


def _mean(t: Tokens, edition: str) -> Values:
    return t.texts.mean(_scores(t, edition), has_letter(t))


for edition in TILES:
    score = f"Scrabble score with the {edition} German tile values"
    family.add(edition, f"{score}, of all words.", partial(_total, edition=edition), log=True, sets=["sebis"])
    family.add(f"{edition}_per_word", f"Mean {score}, of a word with a letter.", partial(_mean, edition=edition))
