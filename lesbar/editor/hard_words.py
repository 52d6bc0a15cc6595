"""Findings on single words that are long, rare or above the reader's level, and on special characters."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np

from lesbar.annotation.arcs import after, before, labelled
from lesbar.annotation.arrays import Mask, Values
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.editor.advice import Finding, single_words
from lesbar.editor.rules import Rules
from lesbar.german.clauses import clause_of
from lesbar.german.expressions import whole_word
from lesbar.german.nominal_style import names_an_action
from lesbar.german.norms import word_level
from lesbar.german.references import is_name
from lesbar.german.word_classes import is_common_noun, is_content_word
from lesbar.german.word_formation import compound_parts
from lesbar.german.word_frequency import norm, rarest_part_zipf, word_difficulty, zipf
from lesbar.lexicon import dictionary
from lesbar.lexicon.compounds import written_parts
from lesbar.lexicon.frequency import word_list
from lesbar.lexicon.word_lists import read_list
from lesbar.models.levels import LEVELS

RARE_ZIPF = 2.0  # less than once in ten million words
SHORTEST_RARE_COMPOUND = 12
HARD_WORD_DIFFICULTY = 6.0
# A word's level is an estimate. So it must lie two levels above the target, and be rarer than this Zipf value.
FAMILIAR_ZIPF = {"A1": 4.4, "A2": 4.0, "B1": 3.5, "B2": 3.2, "C1": 3.0, "C2": 3.0}
# Who knows the word on the right can guess the one on the left.
_RELATIVES = [
    (re.compile(pattern), relative)
    for pattern, relative in {
        "(?<=er)in$": "",  # Musikerin
        "ung$": "en",  # Abmeldung
        "(?<=en)de?[mnrs]?$": "",  # die zu meldenden Personen
        "(?<=...)isch$": "ien",  # serbisch
        "(?:an|es)isch$": "",  # peruanisch
        "isch$": "land",  # finnisch
        "(?<=....)ig$": "en",  # schattig
        "(?:frei|los|voll|bereit)$": "",  # fehlerfrei
        "(?:e[nr]?)?$": "en",  # another form may be the usual one: elektronischen, Beteiligten
        "^(?:zurück|herunter|hinunter|heraus|hinaus|weiter|zusammen|darauf)": "",
    }.items()
]
_LETTERS = re.compile(r"[^\W\d_]+|$")
_DOUBTFUL_S = re.compile("(?<!ung|ion|tät)(?<!heit|keit|haft)s$")
_SIGNS = {"%": "Prozent", "€": "Euro", "$": "Dollar", "&": "und", "§": "Paragraf", "§§": "Paragrafen"}
_OTHER_SIGNS = ("(", "[", ";", "„", "»", "…", "...", "+", "=", "<", ">")


@derived
def _is_plain_word(t: Tokens) -> Mask:
    """A content word in letters alone that might be hard. A hyphen or a mediopunkt already shows a word's parts."""
    letters = t.form.search(r"^[^\W\d][a-zäöüß]{2,}$") & ~t.written.search("[-·]")
    return is_content_word(t) & letters & ~is_name(t) & ~t.lemma.isin(*read_list("everyday")["everyday"])


def compounds(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    shortest = min(SHORTEST_RARE_COMPOUND, rules.limits["word_letters"] + 1)
    nouns = np.flatnonzero(is_common_noun(t) & ~is_name(t) & (t.end - t.start >= shortest))
    rare = _is_plain_word(t) & (np.maximum(zipf(t), norm(t, "zipf", "lemma")) < RARE_ZIPF)
    rare &= ~(rarest_part_zipf(t) >= FAMILIAR_ZIPF["A2"]) | (t.end - t.start > 14)  # "Familienbüro" explains itself
    for noun in nouns.tolist():
        written = t.written.at(noun)
        # A gender mark stays as it is, and so does a part that is set off already.
        longest = max(_LETTERS.findall(written), key=len)
        hard = len(longest) > rules.limits["word_letters"]
        if kind == "rare_compound":
            hard = not hard and rare[noun] and len(longest) >= SHORTEST_RARE_COMPOUND
        if hard and len(written_parts(longest)) > 1:
            split = _split(longest, rules)
            suggestion = written.replace(longest, split, 1) if split else None
            yield Finding(kind, [(noun, noun)], sum(map(str.isalpha, written)), "message", suggestion, bool(split))


@lru_cache(maxsize=1 << 14)
def _split(word: str, rules: Rules) -> str:
    """The word with the rules' separator in it; "" unless it is surely a noun and its seams are sure."""
    parts = written_parts(word)
    if not word[0].isupper() or not dictionary.can_be([parts[-1].capitalize()], dictionary.NOUN)[0]:
        return ""
    pieces = list(_pieces(parts, rules))
    if len(pieces) == 1 or any(_s_could_move(left, right) for left, right in pairwise(pieces)):
        return ""
    return rules.separator.join(each[0].upper() + each[1:] if rules.separator == "-" else each for each in pieces)


def _s_could_move(left: str, right: str) -> bool:
    """As in "Baums-Orten" and "Baum-Sorten". An office is never velvet: "Verkehrs-Amt"."""
    return bool(_DOUBTFUL_S.search(left)) and right != "amt" and _zipf("s" + right) > RARE_ZIPF + 1


def _pieces(parts: tuple[str, ...], rules: Rules) -> Iterator[str]:
    """Cuts between the two most familiar halves, and again in a half that is still hard: "Haushalts-Plan"."""
    cuts = [(parts[:seam], parts[seam:]) for seam in range(1, len(parts))]
    halves = max(cuts, key=lambda halves: sorted(map(_familiarity, halves)))
    if _familiarity(halves[1]) < min(_familiarity(parts), FAMILIAR_ZIPF["C1"]):
        yield "".join(parts)  # "Voll-Streckung" would be harder than the whole
        return
    for half in halves:
        unfamiliar = rules.every_seam and _familiarity(half) < FAMILIAR_ZIPF["B1"]
        hard = unfamiliar or sum(map(len, half)) > rules.limits["word_letters"]
        yield from _pieces(half, rules) if hard and len(half) > 1 else ["".join(half)]


@lru_cache(maxsize=1 << 14)
def _familiarity(parts: tuple[str, ...]) -> float:
    word = "".join(parts)
    return _zipf(word, word.removesuffix("s"))


def _zipf(*spellings: str) -> float:
    return float(word_list().zipf[word_list().rows(spellings)].max())


@derived
def _is_known_simple_word(t: Tokens) -> Mask:
    """No compound, and in the lexicon: what is not may be a name or a typing error."""
    return _is_plain_word(t) & (compound_parts(t) < 2) & t.form.lookup(dictionary.can_be)


def may_be_unknown(t: Tokens, rules: Rules) -> Mask:
    """Too weak a sign for a finding, but enough to say where a hard sentence is hard."""
    real = _is_known_simple_word(t) | _is_plain_word(t) & (compound_parts(t) > 1)
    return real & (word_level(t) > LEVELS.index(rules.level) + 1)


def _unfamiliar(t: Tokens, kind: str, words: Mask, familiar_zipf: float) -> Iterator[Finding]:
    rare = np.maximum(zipf(t), norm(t, "zipf", "lemma")) < familiar_zipf
    found = np.flatnonzero(words & rare & _is_known_simple_word(t))
    unfamiliar = found[t.lemma[found].compact().lookup(_zipf_of_relatives) < familiar_zipf]
    return (Finding(kind, whole_word(t, word)) for word in unfamiliar.tolist())


def _zipf_of_relatives(lemmas: Sequence[str]) -> Values:
    relatives = [pattern.sub(relative, lemma, 1) for pattern, relative in _RELATIVES for lemma in lemmas]
    rows = word_list().rows([*relatives, *dictionary.infinitives(lemmas)])
    return word_list().zipf[rows].reshape(len(_RELATIVES) + 1, -1).max(axis=0)


def hardest_words(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    hard = (word_difficulty(t) >= HARD_WORD_DIFFICULTY) & ~(word_level(t) <= LEVELS.index(rules.level) + 1)
    return _unfamiliar(t, kind, hard, FAMILIAR_ZIPF["B2"])


def words_above_level(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    above = word_level(t) >= LEVELS.index(rules.level) + 3  # word levels count from 1
    return _unfamiliar(t, kind, above, FAMILIAR_ZIPF[rules.level])


def crowded_actions(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    """Too many nouns for actions in one clause. Those that the user allows do not count."""
    nouns = np.flatnonzero(names_an_action(t) & ~t.lemma.isin(*rules.allowed) & ~labelled(t, "cj")).tolist()
    clause = clause_of(t).item
    for _, group in groupby(sorted(nouns, key=clause), clause):
        if len(words := single_words(group)) > max(rules.limits["nominalisations"], 1):
            yield Finding(kind, words, len(words))


def special_characters(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    counted = after(t, t.form.search(r"\d$"))
    glued_left, glued_right = after(t, is_word(t) & ~t.space), ~t.space & before(t, is_word(t))
    dialled = before(t, t.form.search(r"^(?:0\d|\+$)")) | t.form.isin("+") & before(t, t.form.isin("41", "43", "49"))
    for sign in np.flatnonzero(t.form.isin(*_SIGNS) | t.form.isin(*_OTHER_SIGNS) & ~dialled).tolist():
        word = _SIGNS.get(t.form.at(sign))
        fits = bool(word and (counted[sign] or t.form.at(sign) not in "%€$"))  # a unit follows its number
        if fits:
            word = f"{' ' * bool(glued_left[sign])}{word}{' ' * bool(glued_right[sign])}"
        yield Finding(kind, [(sign, sign)], suggestion=word, applicable=fits)
