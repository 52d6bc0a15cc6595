"""Stems by Cistem, the algorithm of Weissweiler and Fraser (2017), in its case-insensitive variant."""

import re
from functools import lru_cache

_PLAIN_LETTERS = str.maketrans({"ä": "a", "ö": "o", "ü": "u", "ß": "ss"})
_DOUBLED = re.compile(r"(.)\1")
_MASKED_DOUBLE = re.compile(r"(.)\*")


@lru_cache(maxsize=1 << 13)
def stem(word: str) -> str:
    """The stem in lower case and without umlauts: "Arbeit" and "arbeiten" have the same one."""
    word = word.lower().translate(_PLAIN_LETTERS)
    if len(word) > 5:
        word = word.removeprefix("ge")
    # Masked, these letter groups count as one letter and are never taken for an ending.
    word = word.replace("sch", "$").replace("ei", "%").replace("ie", "&")
    word = _DOUBLED.sub(lambda double: double[1] + "*", word)
    end = len(word)
    while end > 3:
        if end > 5 and word.endswith(("em", "er", "nd"), 0, end):
            end -= 2
        elif word[end - 1] in "tesn":
            end -= 1
        else:
            break
    word = _MASKED_DOUBLE.sub(lambda double: double[1] * 2, word[:end])
    return word.replace("%", "ei").replace("&", "ie").replace("$", "sch")
