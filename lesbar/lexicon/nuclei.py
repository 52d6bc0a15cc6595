"""Count the vowel nuclei of a word, which are its syllables as Duden splits them.

Every vowel is a nucleus, but a diphthong or a doubled vowel is one. `data/syllables.txt` lists the exceptions.
"""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain, groupby, product, repeat

from lesbar.lexicon.word_lists import read_list

_VOWEL = "[aeiouyäöüàáâãåæāăąèéêëēėęěìíîïīıòóôõøōőœùúûūůűýÿαάεέηήιίοόυύωώаеёиоуыэюяії]"
_DIPHTHONG = "a[aiuy]|e[eiuy]|o[ouy]|äu|ée|ie|uy"
_START, _END = "<", ">"
_ONES = repeat(1)


def count_nuclei(word: str) -> int:
    """For a word in lower case; 0 if it has no vowel."""
    pattern, syllables = _rules()
    return sum(map(syllables.get, pattern.findall(f"{_START}{word}{_END}"), _ONES))


@cache
def _rules() -> tuple[re.Pattern[str], dict[str, int]]:
    """A pattern that finds each exception and each other nucleus, and the syllables of the exceptions."""
    sections = dict(read_list("syllables"))
    before_seam = rf"(?:e|a(?!u))(?<=\w{{4}})(?={_any_of(sections.pop('second parts'))})"
    syllables = {"qu": 0}
    entries = list(chain.from_iterable(sections.values()))
    word_starts = tuple(entry.strip("-").replace("|", "") for entry in entries if entry[0] != "-")
    for entry in entries:
        letters = entry.strip("-").replace("|", "")
        # A match that takes up the start is found first, so -home|page- needs one to be longer than home-.
        starts = ([_START] if letters.startswith(word_starts) else []) + ([""] if entry[0] == "-" else [])
        ends = [""] if entry[-1] == "-" else [_END, "s" + _END]
        syllables |= {start + letters + end: entry.count("|") + 1 for start, end in product(starts, ends)}
    return re.compile(f"{_any_of(syllables)}|{before_seam}|{_DIPHTHONG}|{_VOWEL}"), syllables


def _any_of(strings: Iterable[str]) -> str:
    """A pattern for the longest of these strings. It branches letter by letter, so a long list costs little time."""
    branches = [
        letter + _any_of(string[1:] for string in group) if letter else ""
        for letter, group in groupby(sorted(set(strings), reverse=True), key=lambda string: string[:1])
    ]
    return branches[0] if len(branches) == 1 else f"(?:{'|'.join(branches)})"
