"""Which verbs form their perfect with "sein"."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from lesbar.annotation.arrays import Mask
from lesbar.lexicon import dictionary
from lesbar.lexicon.word_lists import read_list

_PARTICLES = re.compile(
    "(?:ab|an|auf|aus|auseinander|bei|da|dar|durch|ein|empor|entgegen|entlang|fern|fest|fort|gegen|heim|her|hin|hoch"
    "|hinter|los|mit|nach|nahe|nieder|r|statt|stecken|stehen|über|übrig|um|unter|verloren|von|vor|weg|weiter|wieder|zu"
    "|zurecht|zurück|zusammen|zwischen|kaputt|klar|frei|schief|fremd|zugrunde|zustande)*"
)
# With these, the prefix makes the verb transitive.
_TRANSITIVE = {"überfallen", "hintergehen", "unterwandern", "überrollen", "durchwandern"}


def takes_sein(lemma: str) -> bool:
    with_particles, whole = _verbs_with_sein()
    starts = (lemma[:cut] for cut in range(len(lemma)) if lemma[cut:] in with_particles)
    return lemma in whole or (lemma not in _TRANSITIVE and any(map(_PARTICLES.fullmatch, starts)))


def participles_take_sein(forms: Sequence[str]) -> Mask:
    """A participle that the lexicon lacks is read as a particle and a known one: "über" and "gelaufen"."""
    parts = [["", form] for form in forms] + [re.split("(?<=.)(?=ge)|$", form, maxsplit=1) for form in forms]
    readings = dictionary.verbs([participle for _, participle in parts])
    found = [
        any(slots & dictionary.PARTICIPLE and takes_sein(particle + verb) for verb, slots in verbs.items())
        for (particle, _), verbs in zip(parts, readings, strict=True)
    ]
    whole, split = np.array(found, bool).reshape(2, -1)
    return whole | split


@cache
def _verbs_with_sein() -> list[set[str]]:
    return [set(verbs) for verbs in read_list("takes_sein").values()]
