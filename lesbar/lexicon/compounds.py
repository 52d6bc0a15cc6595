"""Split German compounds at their seams.

A compound is a first part, perhaps with a linking element, and a last part. The last part is a noun or a long
adjective. The first is a noun, an adjective, a verb stem or itself a compound. The lexicon says what is a word of these
classes. Of several readings, the one wins whose parts are the most frequent, alone and in other compounds. Then each
part is split in turn.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, compress, pairwise
from math import log10
from typing import NamedTuple

import numpy as np

from lesbar.lexicon import dictionary, frequency
from lesbar.lexicon.frequent import tabulated
from lesbar.lexicon.index import stored
from lesbar.lexicon.word_lists import read_list
from lesbar.resources.home import Arrays

Parts = tuple[str, ...]

_LISTS = read_list("compound_parts")
_NO_PARTS = frozenset(_LISTS["no parts"])
_PREFIXES = tuple(_LISTS["prefixes"])
_NO_COMPOUNDS = frozenset(
    word + ending for word in _LISTS["no compounds"] for ending in ("", "e", "n", "s", "en", "es", "er", "ern")
)
_LONGEST_WORD = 80
# By a word's length, the slices that may be its last part.
_ENDS = [[slice(seam, None) for seam in range(2, length - 1) if length > 4] for length in range(_LONGEST_WORD + 1)]
_LINKS = ("s", "n", "e", "es", "en", "er", "ns", "ens", "innen")  # Arbeit-s-amt, Kind-er-garten
_SUFFIX_AND_LINK = ("ungs", "heits", "keits", "schafts", "täts", "ions", "lings", "tums")  # sure signs of a seam
_VERBAL_ENDINGS = ("ungen", "ung", "erinnen", "erin", "ern", "ers", "er")
_VOWELS = "aeiouyäöü"

# All in Zipf. The shorter a rare word, the likelier it turns up in another by chance.
_LOWEST_BY_LENGTH = {4: 2.2, 5: 2.0}
_LOWEST = 1.6
_NAMED = 4.0  # the least that a part named in the lists is worth
_PRICE_OF_FORM = 0.3  # for an inflected last part, or a first part with a link or without its -e
_PRICE_OF_NEW_FORM = 1.5  # for such a first part that listed compounds do not have: Chef-etage, not Chefe-tage
_PRICE_OF_CLASS = 0.5  # for a first part that is no noun
_FOREIGN_LEAD = 2.0
_SURE = 5.5  # a first part so common needs no common last part: Augen-braue
_LEAD_OF_WHOLE = 0.4  # over a short part: "Generation" is far more frequent than "Ration"


class _Known(NamedTuple):
    """Casefolded words, with their Zipf less any price."""

    last_parts: dict[str, float]  # nouns in any form
    nouns: dict[str, float]
    verbs: dict[str, float]
    other_first_parts: dict[str, float]  # adjectives, plurals with an umlaut, and those named in the lists
    # Added to the Zipf: log10 of the number of listed compounds that begin or end with these very letters.
    start_bonus: dict[str, float]
    end_bonus: dict[str, float]


@lru_cache(maxsize=1 << 16)
def split(word: str) -> Parts:
    """The casefolded parts without their links: ("arbeit", "amt"). A word that is no compound is its only part."""
    word = word.casefold()
    return tuple([part for piece in word.split("-") if piece for _, part in _reading(piece)]) or (word,)


@tabulated
def part_measures(words: Sequence[str]) -> np.ndarray:
    """For each word: the number of its "parts", and the Zipf of the "rarest"."""
    parts = list(map(split, words))
    measures = np.zeros(len(words), [("parts", np.int32), ("rarest", np.float64)])
    measures["parts"] = sizes = np.fromiter(map(len, parts), np.intp, len(parts))
    zipf = frequency.zipf(list(chain.from_iterable(parts)))
    measures["rarest"] = np.minimum.reduceat(zipf, np.cumsum(sizes) - sizes)
    return measures


def written_parts(word: str) -> Parts:
    """The parts as the word writes them, with their links: ("Öffnungs", "zeiten"). Hyphens are dropped."""
    parts = []
    for piece in filter(None, word.split("-")):
        # Casefolding makes two letters of "ß".
        places = [place for place, letter in enumerate(piece) for _ in letter.casefold()] + [len(piece)]
        seams = accumulate((length for length, _ in _reading(piece.casefold())), initial=0)
        parts += [piece[places[start] : places[end]] for start, end in pairwise(seams)]
    return tuple(parts)


def is_closed_compound(word: str) -> bool:
    """Whether the word's last piece, after any hyphen, is made of several German words."""
    return len(split(word.rpartition("-")[2])) > 1


@lru_cache(maxsize=1 << 16)
def _reading(word: str) -> tuple[tuple[int, str], ...]:
    """For each part of a casefolded word: how many letters it takes up with its link, and the part alone."""
    last_parts, _, _, _, start_bonus, end_bonus = _known()
    best, first, last = 0.0, "", ""
    if len(word) <= _LONGEST_WORD and word not in _NO_COMPOUNDS:
        for end in filter(last_parts.__contains__, map(word.__getitem__, _ENDS[len(word)])):
            zipf, base = _first_part(start := word[: -len(end)])
            if base:
                start_worth, end_worth = zipf + start_bonus.get(start, 0), last_parts[end] + end_bonus.get(end, 0)
                if start_worth + end_worth > best and _is_plausible(start, end, start_worth, end_worth):
                    best, first, last = start_worth + end_worth, base, end
    if not first or (word.startswith(_PREFIXES) and _is_prefixed(word)):
        return ((len(word), word),)
    *earlier, (_, before_seam) = _reading(first)
    with_link = len(word) - len(last) - (sum(length for length, _ in earlier) if earlier else 0)
    return (*earlier, (with_link, before_seam), *_reading(last))


@lru_cache(maxsize=1 << 16)
def _first_part(start: str) -> tuple[float, str]:
    """The Zipf of the most frequent word that the start of a compound may stand for, and that word; or 0 and ""."""
    _, nouns, verbs, others, start_bonus, _ = _known()
    if start in _NO_PARTS:
        return 0, ""
    if start.endswith(_SUFFIX_AND_LINK) and len(start) > 6:
        return nouns.get(start[:-1], _LOWEST), start[:-1]
    found = [(known[start], start) for known in (nouns, others) if start in known]
    unlinked = _unlinked(start) if start.endswith(_LINKS) else []
    found += [(nouns[noun] - _PRICE_OF_FORM, noun) for noun in unlinked if noun in nouns]
    if len(start) > 3 or start in others:
        for noun in (start + "e", start.removesuffix("s") + "e") if len(start) > 5 else (start + "e",):
            if noun in nouns and start[-1] not in _VOWELS:  # Schul(e)-hof, Gebirg(e)-s-kette
                found.append((nouns[noun] - _PRICE_OF_FORM, noun))
        if start + "en" in verbs:  # Wasch(en)-maschine
            found.append((verbs[start + "en"], start + "en"))
        elif start + "n" in verbs:  # Bade(n)-wanne, Wander(n)-weg
            found.append((verbs[start + "n"], start + "n"))
    if found or len(start) < 7:
        zipf, word = max(found, default=(0, ""))
        return zipf - _PRICE_OF_NEW_FORM * (word != start and start not in start_bonus), word
    if any(len(rest) > 4 and _is_verb_stem(rest) for rest in _without_prefix(start)):  # Zuliefer-betrieb
        return _LOWEST, start
    # An unlisted compound links as its last part does: Olivenbaum-sorten, not Olivenbaums-orten.
    for word in (*unlinked, start):
        if len(reading := _reading(word)) > 1:
            with_link = start[len(word) - reading[-1][0] :]
            return frequency.UNLISTED_ZIPF - _PRICE_OF_NEW_FORM * (with_link not in start_bonus), word
    return 0, ""


def _unlinked(start: str) -> list[str]:
    """What is left without a link. -n follows only -e, -el and -er, and a link with an e follows no -e."""
    pairs = [(start[: -len(link)], link) for link in filter(start.endswith, _LINKS) if len(start) > len(link) + 2]
    return [
        noun
        for noun, link in pairs
        if link == "s" or (noun.endswith(("e", "el", "er")) if link[0] == "n" else noun[-1] != "e")
    ]


def _is_plausible(start: str, last: str, start_worth: float, last_worth: float) -> bool:
    known = _known()
    if last in ("ende", "enden"):  # Reis-ende and Vorsitz-ende are participles; Wochen-ende and Kriegs-ende are not
        return start[-1] in "ns" and start + "en" not in known.verbs
    if last in ("ei", "eier", "eiern"):  # the suffix, as in Bäcker-ei
        return start.endswith(("en", *_LISTS["eggs"]))
    rare = known.last_parts.get(start + last, 0) - _LEAD_OF_WHOLE
    if start_worth > _SURE and max(len(start), len(last)) > 4 and start in known.start_bonus:
        return True
    return (len(start) > 5 or start_worth > rare) and (len(last) > 6 or last_worth > rare)


def _is_prefixed(word: str) -> bool:
    """Whether the word is made of a prefixed verb (Erbring-er), or a prefix and a verb or common noun (Ge-halt)."""
    if any(_is_verb_stem(word[: -len(ending)]) for ending in _VERBAL_ENDINGS if word.endswith(ending)):
        return True
    _, nouns, verbs, *_ = _known()
    rests = _without_prefix(word)
    return any(rest in verbs or (nouns.get(rest, 0) >= 3.5 and len(_reading(rest)) == 1) for rest in rests)


def _without_prefix(word: str) -> list[str]:
    return [word[len(prefix) :] for prefix in filter(word.startswith, _PREFIXES)] if word.startswith(_PREFIXES) else []


def _is_verb_stem(stem: str) -> bool:
    return stem + "en" in _known().verbs or stem + "n" in _known().verbs


@cache
def _known() -> _Known:
    arrays = stored("compounds", _build)
    words = (arrays[kind].tobytes().decode().split() for kind in _Known._fields)
    zipfs = (arrays[f"{kind}_zipf"].tolist() for kind in _Known._fields)
    return _Known(*map(dict, map(zip, words, zipfs)))


def _build() -> Arrays:
    known = _Known({}, {}, {}, {}, {}, {})
    _add_listed_words(known)
    _drop_short_names(known)
    _add_derived_nouns(known)
    _add_named_words(known)
    compounds = _add_bonuses(known)
    arrays = {}
    for kind, table in known._asdict().items():
        # Rare compounds are found by their parts. Without them, workers start sooner.
        kept = {word: zipf for word, zipf in table.items() if zipf > 2.6 or word not in compounds or "bonus" in kind}
        arrays[kind] = np.frombuffer(" ".join(kept).encode(), np.uint8)
        arrays[f"{kind}_zipf"] = np.array(list(kept.values()))
    return arrays


def _add_listed_words(known: _Known) -> None:
    zipf_of = _possible_parts()
    # The frequency list writes ss for ß, and the lexicon does not.
    for words in (list(zipf_of), [word.replace("ss", "ß") for word in zipf_of if "ss" in word]):
        nouns = [word.capitalize() for word in words]
        for word, noun, is_noun, is_other, is_adjective in zip(
            map(str.casefold, words),
            dictionary.lemmas(nouns),
            dictionary.are_lemmas(nouns),
            dictionary.are_lemmas(words),
            dictionary.can_be(words, dictionary.ADJECTIVE | dictionary.ATTRIBUTE),
            strict=True,
        ):
            zipf = zipf_of[word]
            # The lexicon takes some nouns for a form of their verb: Klingel.
            if is_noun or (word.endswith("el") and noun == word + "n"):
                known.nouns[word] = known.last_parts[word] = zipf
            elif noun.istitle() and (noun.casefold() in zipf_of or noun.lower() in _LISTS["short nouns"]):
                known.last_parts.setdefault(word, zipf - _PRICE_OF_FORM)
                if not word.startswith(noun.casefold()) and word.endswith(("e", "er", "el", "en")):  # Gäste, Firmen
                    known.other_first_parts[word] = zipf - _PRICE_OF_FORM
            elif is_adjective and len(word) > 7 and zipf >= 3:
                known.last_parts.setdefault(word, zipf - _PRICE_OF_CLASS)
            if is_other and dictionary.is_infinitive(word):
                known.verbs[word] = zipf - _PRICE_OF_CLASS
            elif is_other and zipf >= 3:
                known.other_first_parts[word] = zipf - _PRICE_OF_CLASS


def _drop_short_names(known: _Known) -> None:
    """A noun of four letters that has no German plural or dative is mostly a name, and no last part: Laus-cher."""
    short = [noun.capitalize() for noun in known.nouns if len(noun) == 4]
    inflected = zip(
        *(dictionary.lemmas([noun + ending for noun in short]) for ending in ("e", "n", "en", "es")), strict=True
    )
    for noun, lemmas in zip(short, inflected, strict=True):
        if noun not in lemmas:
            del known.last_parts[noun.lower()]


def _add_derived_nouns(known: _Known) -> None:
    """Nouns in -er and -erin that are rare alone, or unlisted: Dosen-öffner, Sach-bearbeiterin."""
    agents = [verb.removesuffix("n").removesuffix("e") + "er" for verb, zipf in known.verbs.items() if zipf > 2]
    for agent in compress(agents, dictionary.are_lemmas([agent.capitalize() for agent in agents])):
        if agent not in _NO_PARTS:
            known.last_parts.setdefault(agent, _LOWEST)
    for noun, zipf in list(known.last_parts.items()):
        if noun.endswith("er") and len(noun) > 4 and zipf > 2.5:
            known.last_parts.setdefault(noun + "in", _LOWEST)
            known.last_parts.setdefault(noun + "innen", _LOWEST)


def _add_named_words(known: _Known) -> None:
    def listed(heading: str, least: float) -> dict[str, float]:
        return dict(zip(_LISTS[heading], frequency.zipf(list(_LISTS[heading])).clip(least), strict=True))

    known.nouns.update(listed("short nouns", _LOWEST))
    known.last_parts.update(listed("short nouns", _LOWEST) | listed("last parts", _NAMED + 1))
    known.other_first_parts.update(listed("first parts", _NAMED))
    for word in _LISTS["no last parts"]:
        known.last_parts.pop(word, None)
    for word in _LISTS["no first parts"]:
        known.nouns.pop(word, None)
        known.other_first_parts.pop(word, None)


def _add_bonuses(known: _Known) -> set[str]:
    """Count where the other part is a noun too long to be there by chance. Gives the compounds that were counted."""
    starts: Counter[str] = Counter()
    ends: Counter[str] = Counter()
    compounds = set()
    for word in known.last_parts:
        for seam in range(2, len(word) - 1):
            start, end = word[:seam], word[seam:]
            if len(end) > 4 and end in known.nouns and word in known.nouns:
                starts[start] += 1
            if len(start) > 4 and end in known.last_parts and (start in known.nouns or start[:-1] in known.nouns):
                ends[end] += len(start) > 5
                compounds.add(word)
    known.start_bonus.update({start: log10(count) for start, count in starts.items() if count > 1})
    known.end_bonus.update({end: log10(count) for end, count in ends.items() if count > 1})
    return compounds


def _possible_parts() -> dict[str, float]:
    """The words of four letters or more that are frequent enough, and if short, not far more so in other languages."""
    words, zipfs = frequency.read_list()
    words = words[: np.count_nonzero(zipfs >= _LOWEST)]
    return {
        word: zipf
        for word, zipf, foreign in zip(
            words, zipfs.tolist(), frequency.frequencies(words)["foreign_zipf"], strict=False
        )
        if len(word) > 3
        and word.isalpha()
        and word not in _NO_PARTS
        and zipf >= _LOWEST_BY_LENGTH.get(len(word), _LOWEST)
        and (len(word) > 5 or zipf > _NAMED or foreign < zipf + _FOREIGN_LEAD)
    }
