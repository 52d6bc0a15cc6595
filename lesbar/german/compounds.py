"""Split German compounds into frequent words, after Koehn and Knight (2003).

Of all ways to read a word as listed words and linking letters, the one with the highest mean Zipf wins, less a price
for each part. The list knows no word classes, so the tables here keep affixes, particles and debris out.
"""

from functools import cache, lru_cache
from itertools import repeat

import numpy as np

from lesbar.resources import frequency
from lesbar.resources.home import Arrays, index

Parts = tuple[str, ...]

_PRICE_OF_PART = 0.3
_PRICE_OF_WHOLE = 1.0  # "Fußball" is more frequent than its parts, and a compound all the same
_LONGEST_WORD = 80
_LINKS = ("s", "n", "e", "es", "en", "er", "ens")  # Arbeit-s-amt, Kind-er-garten
_NOUN_AND_LINK = ("ungs", "heits", "keits", "schafts", "täts", "ions")  # sure signs of a seam, listed word or not

# The shorter a string, the likelier it is listed by accident or as a foreign word. The shortest parts are named.
_LOWEST_ZIPF = 2.6
_LOWEST_ZIPF_BY_LENGTH = {4: 3.3, 5: 3.0, 6: 2.8}
_FOREIGN_LEAD = 1.2
_SHORT_PARTS = """
    aal akt all alt amt arm art bad bar bau bär box bug bus ehe eis erz fan fee gas gut hai heu hof hut job kuh kur lob
    mai mut neu not ohr oma opa ost ort öl rad rat reh roh rot ruf see sex ski süd tag tal tat tee tod ton top tor
    tür typ uhr weg wut zoo zug"""
_SHORT_STEMS = {"eck", "elb", "end", "erb", "erd", "ess", "geh", "hör", "les", "mal", "ost", "seh"}
_NO_PARTS = frozenset("""
    aber alle allen aller alles also andere auch aufs auseinander beim dabei dafür damit dann dass dein denen denn deren
    dies diese doch dort durch eine einem einen einer eines entgegen etwa fort gegen gegenüber haben herab heran herauf
    heraus herein herum hervor hier hinaus hinein hinter hinzu ihre immer inne kann kein keine mein meine mich nach nein
    nicht nieder noch oder ohne schon sehr seid sein seine seit sich sind soll über unser unter voran voraus vorbei
    vorher waren warum weil wenn wider wieder will wird zurück zusammen zwischen
    anti chen enden ender erin erte haft heit innen inter isch ische ismus keit lein lich liche ling linge logie
    kont loge logen miss misst nahme native ness nisse pole rinnen schaft schaften scher sion tion
    trans ungen verb verd""".split())  # noqa: SIM905  # fmt: skip


@lru_cache(maxsize=1 << 16)
def split(word: str) -> Parts:
    """The casefolded parts without their links: ("arbeit", "amt"). A word that is no compound is its only part."""
    word = word.casefold()
    if "-" in word:
        return tuple(part for piece in word.split("-") if piece for part in split(piece))
    return (_best_reading(word) if len(word) <= _LONGEST_WORD else ()) or (word,)


def is_closed_compound(word: str) -> bool:
    """Whether the word's last piece, after any hyphen, is made of several German words."""
    return len(split(word.rpartition("-")[2])) > 1


@lru_cache(maxsize=1 << 16)
def _best_reading(word: str) -> Parts:
    """Empty if the word is not made of one or more listed parts."""
    zipf = _parts()
    whole = (word,) if word in zipf else ()
    if not (heads := [head for seam in range(2, len(word) - 1) if (head := word[seam:]) in zipf]):
        return whole
    readings: list[Parts] = [whole] if whole else []
    for head in heads:
        start = word[: -len(head)]
        if not _is_participle(start, head):
            readings += [(*modifier, head) for modifier in map(_best_reading, _modifiers(start)) if modifier]
            if start.endswith(_NOUN_AND_LINK) and not _best_reading(start[:-1]):
                readings.append((start[:-1], head))
    return max(readings, key=_score) if len(readings) > 1 else readings[0] if readings else ()


def _score(parts: Parts) -> float:
    price = _PRICE_OF_PART * len(parts) if len(parts) > 1 else _PRICE_OF_WHOLE
    return sum(map(_parts().get, parts, repeat(_LOWEST_ZIPF))) / len(parts) - price


def _is_participle(start: str, head: str) -> bool:
    """Reis-ende and Vorsitz-ende are; Wochen-ende and Kriegs-ende are not."""
    return head == "ende" and (start[-1] not in "ns" or start + "en" in _parts())


def _modifiers(start: str) -> list[str]:
    """The words that the start of a compound may stand for."""
    if start in _NO_PARTS:
        return []
    if start.endswith(_NOUN_AND_LINK):
        return [start[:-1]]
    words = [start]
    if start.endswith(_LINKS):
        words += [start.removesuffix(link) for link in _LINKS if start.endswith(link)]
    if (len(start) > 3 and start[-1] not in "aeiouy") or start in _SHORT_STEMS:
        # Schul(e)-hof, Gebirg(e)-s-bach, Wasch(en)-maschine
        words += filter(_parts().__contains__, (start + "e", start.removesuffix("s") + "e", start + "en"))
    return words


@cache
def _parts() -> dict[str, float]:
    stored = index("compounds", frequency.fingerprint(), _build)
    return dict(zip(stored["words"].tobytes().decode().split(), stored["zipf"].tolist(), strict=True))


def _build() -> Arrays:
    words, zipf = frequency.read_list()
    words = words[: np.count_nonzero(zipf >= _LOWEST_ZIPF)]
    listed = frequency.word_list()
    foreign_zipf = listed.foreign_zipf[listed.rows(words)]
    short = set(_SHORT_PARTS.split())

    def is_part(word: str, german: float, foreign: float) -> bool:
        if len(word) < 4:
            return word in short
        frequent = german >= _LOWEST_ZIPF_BY_LENGTH.get(len(word), _LOWEST_ZIPF)
        native = len(word) > 5 or foreign < german + _FOREIGN_LEAD
        return frequent and native and word.isalpha() and word not in _NO_PARTS

    kept = [row for row, word in enumerate(words) if is_part(word, zipf[row], foreign_zipf[row])]
    return {"words": np.frombuffer(" ".join(words[row] for row in kept).encode(), np.uint8), "zipf": zipf[kept]}
