"""Findings on single words that are long, rare or above the reader's level, and on too many nouns for actions."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from lesbar.annotation.arcs import labelled, mask_of, position
from lesbar.annotation.arrays import Mask, Values
from lesbar.annotation.tokens import Tokens, derived
from lesbar.editor.advice import Finding, single_words
from lesbar.editor.replacements import offered_words, split_compound
from lesbar.editor.rules import RULE_SETS, Rules
from lesbar.german.clauses import clause_of
from lesbar.german.expressions import particle_of, whole_word
from lesbar.german.nominal_style import names_an_action
from lesbar.german.norms import age_of_acquisition, word_level
from lesbar.german.references import LAW_IN_FULL, is_name
from lesbar.german.word_classes import is_common_noun, is_content_word, tagged
from lesbar.german.word_formation import compound_parts
from lesbar.german.word_frequency import rarest_part_zipf, whole_zipf, word_difficulty
from lesbar.lexicon import dictionary, frequency
from lesbar.lexicon.norms import listed_rows
from lesbar.models.levels import LEVELS

RARE_ZIPF = 2.0  # less than once in ten million words
SHORTEST_RARE_COMPOUND = 12
HARD_WORD_DIFFICULTY = 6.0
LATE_AGE = 10  # years
# Where a word's level is only estimated, the word must also be rarer than this Zipf value for the target.
FAMILIAR_ZIPF = {"A1": 4.4, "A2": 4.0, "B1": 3.5, "B2": 3.2, "C1": 3.0, "C2": 3.0}
# Who knows the word on the right can guess the one on the left.
_RELATIVES = [
    (re.compile(pattern), relative)
    for pattern, relative in {
        "(?<=er)in$": "",  # Musikerin
        r"^(?:mehr|ein|zwei|drei|vier|fünf|sechs|zehn|halb|ganz)\w+ig$": "mehr",  # mehrtägig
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
_PLAIN_NOUN = r"^[A-ZÄÖÜ][a-zäöüß]+(?:[*:_]in(?:nen)?)?$"
_LETTERS = re.compile(r"[^\W\d_]+|$")


@derived
def _is_plain_word(t: Tokens) -> Mask:
    """A content word in letters alone that might be hard. A hyphen or a mediopunkt already shows a word's parts."""
    letters = t.form.search(r"^[^\W\d][a-zäöüß]{2,}$") & ~t.written.search("[-·]")
    return is_content_word(t) & letters & ~is_name(t) & ~t.lemma.isin(*offered_words())


@derived
def _is_learnt_late(t: Tokens) -> Mask:
    """Levels are those of courses, where "Schnabel" comes late. A word that every child knows needs no advice."""
    return age_of_acquisition(t) >= LATE_AGE


@derived
def _letters_in_a_row(t: Tokens) -> Values:
    """A hyphen or a mediopunkt shows a word's parts, so only the longest part counts."""
    return t.written.map(lambda word: len(word) if word.isalpha() else max(map(len, _LETTERS.findall(word))), int)


def long_words(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    """Compound nouns, and any other noun or adjective that is long even by the limit of `einfach`."""
    letters, limit = _letters_in_a_row(t), rules.limits["word_letters"]
    other = tagged(t, "NN", "ADJA", "ADJD") & (letters > RULE_SETS["einfach"].limits["word_letters"])
    return _split(t, rules, kind, ((compound_parts(t) > 1) | other) & (letters > limit) & ~is_name(t))


def rare_compounds(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    letters = _letters_in_a_row(t)
    obvious = (rarest_part_zipf(t) >= FAMILIAR_ZIPF["A2"]) & (letters <= 14)  # "Familienbüro" explains itself
    above = word_level(t) >= LEVELS.index(rules.level) + 3
    rare = (whole_zipf(t) < RARE_ZIPF) & ~obvious | (whole_zipf(t) < FAMILIAR_ZIPF["C1"]) & above
    compounds = _is_plain_word(t) & (compound_parts(t) > 1) & (letters >= SHORTEST_RARE_COMPOUND)
    return _split(t, rules, kind, compounds & rare & _is_learnt_late(t))


def _split(t: Tokens, rules: Rules, kind: str, words: Mask) -> Iterator[Finding]:
    """With a click only for a noun in plain letters, and not for a law, whose name must stay as it is."""
    may_split = is_common_noun(t) & t.written.search(_PLAIN_NOUN) & ~t.form.search(LAW_IN_FULL)
    for word in np.flatnonzero(words).tolist():
        noun, sign = re.split(r"(?=[*:_/(]|$)", t.written.at(word), maxsplit=1)
        split = split_compound(noun, rules) if may_split[word] else ""
        finding = Finding(kind, [(word, word)], int(_letters_in_a_row(t)[word]))
        yield finding._replace(suggestion=split + sign, applicable=True) if split else finding


@derived
def _is_known_simple_word(t: Tokens) -> Mask:
    """No compound, and in the lexicon: what is not may be a name or a typing error."""
    return _is_plain_word(t) & (compound_parts(t) < 2) & t.form.lookup(dictionary.can_be)


def may_be_unknown(t: Tokens, rules: Rules) -> Mask:
    """Too weak a sign for a finding, but enough to say where a hard sentence is hard."""
    real = _is_known_simple_word(t) | _is_plain_word(t) & (compound_parts(t) > 1)
    return real & _is_learnt_late(t) & (word_level(t) > LEVELS.index(rules.level) + 1)


def _unfamiliar(t: Tokens, words: Mask, familiar_zipf: float) -> Mask:
    """Those that are rare, and so are all words from which they could be guessed."""
    whole = particle_of(t) == position(t)  # particles combine freely, and rarely make a verb hard
    found = np.flatnonzero(
        words & whole & (whole_zipf(t) < familiar_zipf) & _is_learnt_late(t) & _is_known_simple_word(t)
    )
    return mask_of(t, found[t.lemma[found].compact().lookup(_zipf_of_relatives) < familiar_zipf])


def _zipf_of_relatives(lemmas: Sequence[str]) -> Values:
    relatives = [pattern.sub(relative, lemma, 1) for pattern, relative in _RELATIVES for lemma in lemmas]
    return frequency.zipf([*relatives, *dictionary.infinitives(lemmas)]).reshape(len(_RELATIVES) + 1, -1).max(axis=0)


def hardest_words(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    above = word_level(t) > max(LEVELS.index(rules.level), LEVELS.index("B1")) + 1  # word levels count from 1
    hard = _unfamiliar(t, above & (word_difficulty(t) >= HARD_WORD_DIFFICULTY), FAMILIAR_ZIPF["B2"])
    return (Finding(kind, whole_word(t, word)) for word in np.flatnonzero(hard).tolist())


def words_above_level(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    """Two levels above, as a reader can guess much of the next one."""
    above = (word_level(t) >= LEVELS.index(rules.level) + 3) & _is_plain_word(t)
    labelled_so = (
        above & (t.lemma.lookup(listed_rows) >= 0) & (whole_zipf(t) < FAMILIAR_ZIPF["A1"]) & _is_learnt_late(t)
    )
    hard = labelled_so | _unfamiliar(t, above, FAMILIAR_ZIPF[rules.level])
    return (Finding(kind, whole_word(t, word)) for word in np.flatnonzero(hard).tolist())


def crowded_actions(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    """Too many nouns for actions in one clause. Those that the user allows do not count."""
    nouns = np.flatnonzero(names_an_action(t) & ~t.lemma.isin(*rules.allowed) & ~labelled(t, "cj")).tolist()
    clause = clause_of(t).item
    for _, group in groupby(sorted(nouns, key=clause), clause):
        if len(words := single_words(group)) > max(rules.limits["nominalisations"], 1):
            yield Finding(kind, words, len(words))
