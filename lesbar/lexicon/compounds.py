"""Split German compounds at their seams.

A compound is a first part, perhaps with a linking element, and a last part. The last part is a noun or a long
adjective. The first is a noun, an adjective, a verb stem or itself a compound. The lexicon says what is a word of these
classes. Of several readings, the one wins whose parts are the most frequent, alone and in other compounds. Then each
part is split in turn.
"""

import re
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
_NO_GUESSES = frozenset(_LISTS["only after known parts"]) | frozenset(_LISTS["bound parts"])
_SUFFIXES = tuple(_LISTS["suffixes of adjectives"])
_BOUND = frozenset(_LISTS["bound parts"])
_SPEAKABLE = re.compile(rf"(?=.*[{_VOWELS}])[^\W\d_]{{4,}}")
_PREFIX_CHAIN = re.compile(f"(?:{'|'.join([*_PREFIXES, *_NO_PARTS])})+")
_INFLECTED_ADJECTIVE = re.compile("(?:isch|ig|lich|t|en|nd|bar|voll|reich|arm|fest|los|sam|iv|al|ell|är)e[mnrs]?$")

# All in Zipf. The shorter a rare word, the likelier it turns up in another by chance.
_LOWEST_BY_LENGTH = {4: 2.2, 5: 2.0}
_LOWEST = 1.6
_COMMON = 2.6
_NAMED = 4.0  # the least that a part named in the lists is worth
_PRICE_OF_FORM = 0.3  # for an inflected last part, or a first part with a link or without its -e
_PRICE_OF_NEW_FORM = 1.5  # for such a first part that listed compounds do not have: Chef-etage, not Chefe-tage
_PRICE_OF_CLASS = 0.5  # for a first part that is no noun
_FOREIGN_LEAD = 2.0
_DOUBT = 1.5  # a reading that comes this near the best one may be the right one
_SURE = 5.5  # a first part so common needs no common last part: Augen-braue
_LEAD_OF_WHOLE = 0.4  # over a short part: "Generation" is far more frequent than "Ration"


class _Seam(NamedTuple):
    worth: float  # the Zipf of both parts, with their prices and bonuses
    first: str  # without its link
    last: str


class _Known(NamedTuple):
    """Casefolded words, with their Zipf less any price."""

    last_parts: dict[str, float]  # nouns in any form
    nouns: dict[str, float]
    verbs: dict[str, float]
    other_first_parts: dict[str, float]  # adjectives, plurals with an umlaut, and those named in the lists
    # Added to the Zipf: log10 of the number of listed compounds that begin or end with these very letters.
    start_bonus: dict[str, float]
    end_bonus: dict[str, float]


@lru_cache(maxsize=1 << 13)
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


def last_nouns(forms: Sequence[str]) -> list[tuple[str, str]]:
    """Each form as a beginning and its last part, with a capital. That is "" unless it is a compound's last noun."""
    lasts = [parts[-1] if len(parts := written_parts(form)) > 1 and form.endswith(parts[-1]) else "" for form in forms]
    is_noun = dictionary.can_be([last.capitalize() for last in lasts], dictionary.NOUN)
    found = zip(forms, lasts, is_noun, strict=True)
    return [(form.removesuffix(last), last.capitalize()) if noun else (form, "") for form, last, noun in found]


def main_joint(word: str) -> int | None:
    """Where the second half of a closed compound begins: 11 in "Krankenhausbehandlung". None unless that is sure."""
    parts = written_parts(word)
    if not word.isalpha() or len(parts) < 2 or not (seams := _seams(word.casefold())):
        return None
    cuts = list(accumulate(map(len, parts[:-1])))
    last_lengths = {len(word[cut:].casefold()) for cut in cuts}
    if any(len(seam.last) not in last_lengths and seam.worth > seams[0].worth - _DOUBT for seam in seams):
        return None  # Wach-stube or Wachs-tube
    # A half must be a word by itself. Of several parts, the first two or the last two may belong together.
    halves = [(_first_part(word[:cut].casefold())[1], word[cut:].casefold()) for cut in cuts]
    worths = [min(map(_zipf_alone, pair)) for pair in halves]
    second, best = sorted([0.0, *worths])[-2:]
    return cuts[worths.index(best)] if best >= _COMMON and second < _LOWEST else None


def _zipf_alone(word: str) -> float:
    """0 for what is only part of words, such as "-lieger" or "Rück-"."""
    is_word = word not in _LISTS["no words alone"] and dictionary.can_be([word, word.capitalize()]).any()
    return float(frequency.zipf([word])[0]) if is_word else 0


def is_closed_compound(word: str) -> bool:
    """Whether the word's last piece, after any hyphen, is made of several German words."""
    return len(split(word.rpartition("-")[2])) > 1


@lru_cache(maxsize=1 << 13)
def _reading(word: str) -> tuple[tuple[int, str], ...]:
    """For each part of a casefolded word: how many letters it takes up with its link, and the part alone."""
    seams = _seams(word) or _guessed_seams(word)
    if not seams:
        return ((len(word), word),)
    _, first, last = seams[0]
    *earlier, (_, before_seam) = _reading(first)
    with_link = len(word) - len(last) - sum(length for length, _ in earlier)
    return (*earlier, (with_link, before_seam), *_reading(last))


@lru_cache(maxsize=1 << 13)
def _seams(word: str) -> list[_Seam]:
    """The ways to read a casefolded word as two known parts, the likeliest first."""
    last_parts, _, _, _, start_bonus, end_bonus = _known()
    seams = []
    for end in _last_parts_of(word):
        zipf, base = _first_part(start := word[: -len(end)])
        if base:
            start_worth, end_worth = zipf + start_bonus.get(start, 0), last_parts[end] + end_bonus.get(end, 0)
            if _is_plausible(start, end, start_worth, end_worth):
                seams.append(_Seam(start_worth + end_worth, base, end))
    seams.sort(key=lambda seam: -seam.worth)
    return [] if seams and _is_derived(word, seams[0].last) else seams


def _guessed_seams(word: str) -> list[_Seam]:
    """The first part may be unknown if the last is too long or too common to be there by chance: Atacama-wohnung."""
    known = _known()
    least = max(_COMMON, known.last_parts.get(word, 0))
    for last in _last_parts_of(word):
        start = word[: -len(last)]
        evidence = len(last) - 3 * (last[0] in _VOWELS) + 2 * known.end_bonus.get(last, 0) * (len(last) > 3)
        is_common = (last in known.nouns or len(last) > 7) and known.last_parts[last] >= least
        if evidence >= 6 and is_common and last not in _NO_GUESSES and last not in known.verbs:
            is_word = _SPEAKABLE.fullmatch(start) and not _PREFIX_CHAIN.fullmatch(start)
            return [_Seam(0, start, last)] if is_word and not _is_derived(word, last) else []
    return []


def _last_parts_of(word: str) -> list[str]:
    """The longest first."""
    if len(word) > _LONGEST_WORD or word in _NO_COMPOUNDS:
        return []
    return list(filter(_known().last_parts.__contains__, map(word.__getitem__, _ENDS[len(word)])))


@lru_cache(maxsize=1 << 13)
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
        if _seams(word):
            with_link = start[len(word) - _reading(word)[-1][0] :]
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
    if last in _BOUND:
        return start.endswith(("s", *_LISTS["before bound parts"]))
    if (
        min(len(start), len(last)) > 3
        and start + "en" in known.verbs
        and last[0] not in _VOWELS
        and last in known.nouns
    ):
        return True  # Gieß-kanne
    rare = known.last_parts.get(start + last, 0) - _LEAD_OF_WHOLE
    if start_worth > _SURE and max(len(start), len(last)) > 4 and start in known.start_bonus:
        return True
    return (len(start) > 5 or start_worth > rare) and (len(last) > 6 or last_worth > rare)


def _is_derived(word: str, last: str) -> bool:
    """By a prefix or a suffix: Ge-halt, Erfolg-reiche. Adjectives may only seem to end in a noun: Roman-tische."""
    if word.startswith(_PREFIXES) and _is_prefixed(word):
        return True
    if not _INFLECTED_ADJECTIVE.search(word):
        return False
    is_adjective, ends_in_adjective = dictionary.can_be([word, last], dictionary.ATTRIBUTE)
    return bool(is_adjective and (not ends_in_adjective or len(last) < 6 or last.startswith(_SUFFIXES)))


def _is_prefixed(word: str) -> bool:
    """Whether the word is made of a prefixed verb (Erbring-er), or a prefix and a verb or common noun (Ge-halt)."""
    if any(_is_verb_stem(word[: -len(ending)]) for ending in _VERBAL_ENDINGS if word.endswith(ending)):
        return True
    _, nouns, verbs, *_ = _known()
    rests = _without_prefix(word)
    return any(rest in verbs or (nouns.get(rest, 0) >= 3.5 and not _seams(rest)) for rest in rests)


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
        kept = {
            word: zipf for word, zipf in table.items() if zipf > _COMMON or word not in compounds or "bonus" in kind
        }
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
    known.last_parts.update(listed("bound parts", _NAMED))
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
