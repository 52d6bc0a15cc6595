"""Which verbs form their perfect with "sein"."""

import re
from collections.abc import Sequence

import numpy as np

from lesbar.annotation.arrays import Mask
from lesbar.lexicon import dictionary
from lesbar.lexicon.word_lists import read_list

_WITH_PARTICLES, _AS_THEY_STAND, _SEPARABLE, _TRANSITIVE = read_list("takes_sein").values()
_PARTICLES = re.compile(f"(?:{'|'.join(_SEPARABLE)})*")


def takes_sein(lemma: str) -> bool:
    starts = (lemma[:cut] for cut in range(len(lemma)) if lemma[cut:] in _WITH_PARTICLES)
    return lemma in _AS_THEY_STAND or (lemma not in _TRANSITIVE and any(map(_PARTICLES.fullmatch, starts)))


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
