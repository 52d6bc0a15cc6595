"""Finds the entries of the editor's word lists, which inflect, come apart and may depend on the words around them.

    erteilen                      a word in any form; for a verb, also its participle before a noun
    in der Regel                  words that stand together exactly so
    grün- Licht                   an adjective with any ending, and its noun in any form
    in Kraft … treten|setzen      parts that stand anywhere in one clause, and alternatives for one word
    ruhen + Anspruch @official    only with one of these words, or of this group in `contexts.txt`
    Zuwendung - Liebe             not in a sentence with one of these words

After "+" and "-", a noun also stands for the compounds that end in it. For a lone verb, the word after "+" must be in
its clause, and a noun must be its subject or object. For any other entry it may be anywhere in the sentence.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arcs import before, depends_on, has_dependent, labelled, position
from lesbar.annotation.arrays import Labels, Mask
from lesbar.annotation.segments import segments
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.clauses import clause_of
from lesbar.german.expressions import may_have_capital, particle_of, whole_word
from lesbar.german.spans import Stretch
from lesbar.german.units import whole_sentence
from lesbar.german.verbs import verbal_complements
from lesbar.german.word_classes import is_adjective, is_noun, is_preposition, is_verb, tagged
from lesbar.lexicon import dictionary
from lesbar.lexicon.word_lists import read_list

_CONDITION = re.compile(" ([+-]) ")
_REACH = 40  # tokens to either side, so that an endless sentence costs no more than others

Part = list[list[str]]  # words in a row, each with its alternatives


class Match(NamedTuple):
    heading: str
    value: str
    places: list[Stretch]


class Patterns:
    def __init__(self, sections: Mapping[str, Mapping[str, str]]) -> None:
        self._entries = [(heading, *entry) for heading, entries in sections.items() for entry in entries.items()]
        self._by_anchor = defaultdict(list)
        for number, (_, entry, _) in enumerate(self._entries):
            for anchor in _anchor(entry).casefold().split("|"):
                self._by_anchor[anchor].append(number)

    def find(self, t: Tokens) -> list[Match]:
        """In the order of the list. They may overlap."""
        text, found = _text(t), []
        anchors = np.any([labels.map(self._by_anchor.__contains__, bool) for labels in _spellings(t)], axis=0)
        for token in np.flatnonzero(anchors).tolist():
            spellings = {text.form[token], text.lemma[token], text.verb[token]}
            for number in {number for spelling in spellings for number in self._by_anchor.get(spelling, ())}:
                heading, entry, value = self._entries[number]
                if places := text.places(_pattern(entry), token):
                    found.append((number, Match(heading, value, places)))
        return [match for _, match in sorted(found)]


def _anchor(entry: str) -> str:
    """The word by which an entry is looked up: its longest noun or else its longest word, as that is rare."""
    return max(_CONDITION.split(entry)[0].split(), key=lambda word: (word[0].isupper(), len(word)))


class _Context(NamedTuple):
    nouns: tuple[str, ...]
    others: frozenset[str]


class _Pattern(NamedTuple):
    anchored: Part
    offset: int  # of the anchor in its part
    others: list[Part]
    conditions: dict[str, _Context]  # by "+" and "-"


@cache
def _pattern(entry: str) -> _Pattern:
    words, *conditions = _CONDITION.split(entry.replace("ß", "ss"))
    parts = [[word.split("|") for word in part.split()] for part in words.split(" … ")]
    anchor = _anchor(entry).replace("ß", "ss").split("|")
    anchored = next(part for part in parts if anchor in part)
    contexts = dict(zip(conditions[::2], map(_context, conditions[1::2]), strict=True))
    return _Pattern(anchored, anchored.index(anchor), [part for part in parts if part is not anchored], contexts)


def _context(listed: str) -> _Context:
    groups = (read_list("contexts")[word[1:]] if word[0] == "@" else [word] for word in listed.split())
    words = [word for group in groups for word in group]
    nouns = tuple(word.casefold() for word in words if word[0].isupper())
    return _Context(nouns, frozenset(word.casefold() for word in words if not word[0].isupper()))


@derived
def _spellings(t: Tokens) -> tuple[Labels, Labels, Labels]:
    """Casefolded: the form, the lemma, and the verb of an adjective that is a participle, or else the lemma again."""
    lemma, adjectives = t.lemma.transform(str.casefold), np.flatnonzero(is_adjective(t))
    plurals = np.flatnonzero(tagged(t, "NE", "FM") & t.lemma.search("[^s]s$"))  # "Tools" is taken for a name
    lemma = lemma.replaced(plurals, [word[:-1] for word in lemma[plurals].tolist()])
    bases = t.lemma[adjectives].compact()
    verbs = [
        base[:-1] if base.endswith("end") else verb or base
        for base, verb in zip(bases.values, dictionary.infinitives(bases.values), strict=True)
    ]
    verb = lemma.replaced(adjectives, [verbs[code].casefold() for code in bases.codes.tolist()])
    return t.form.transform(str.casefold), lemma, verb


@derived
def has_attribute(t: Tokens) -> Mask:
    """Finds: Das steht im [Rahmen] des Plans. | Er kommt zum [Abschluss] unserer Tochter."""
    return has_dependent(t, labelled(t, "ag", "pg")) | before(t, t.form.isin("des", "eines", "von", "vom"))


class _Text:
    """The columns that matching needs, as lists: it looks at a few tokens at a time, which is slow in an array."""

    def __init__(self, t: Tokens) -> None:
        self.t = t
        self.form, self.lemma, self.verb = (labels.tolist() for labels in _spellings(t))
        self.tag, self.head, self.capital = t.tag.tolist(), t.head.tolist(), t.form.search("^[A-ZÄÖÜ]").tolist()
        self.clause, self.segment = clause_of(t).tolist(), segments(t).tolist()
        self.first = np.maximum(whole_sentence(t).first, position(t) - _REACH).tolist()
        self.last = np.minimum(whole_sentence(t).last, position(t) + _REACH).tolist()
        self.is_noun = (is_noun(t) | tagged(t, "FM", "XY")).tolist()
        self.verbs_so_far = np.cumsum(is_verb(t)).tolist()
        governed = labelled(t, "ag") | depends_on(t, is_preposition(t))
        self.is_argument = (~governed & ~(labelled(t, "cj") & governed[t.head[t.head]])).tolist()
        self.is_auxiliary = (has_dependent(t, verbal_complements(t)) & t.tag.search("^VA")).tolist()
        # "Die Maßnahme trifft uns" and "Fragen zur Folge 3 haben" only look like phrases with a verb.
        self.acts = (labelled(t, "sb") & depends_on(t, has_dependent(t, labelled(t, "oa")))).tolist()
        self.is_described = (has_attribute(t) | before(t, tagged(t, "CARD"))).tolist()

    def places(self, pattern: _Pattern, anchor: int) -> list[Stretch]:
        """Where the pattern stands, if its anchor is this token."""
        first = anchor - pattern.offset
        last = first + len(pattern.anchored) - 1
        if not self._stands_at(pattern.anchored, first):
            return []
        if pattern.others and self.is_noun[last] and not self._may_join_a_verb(first, last):
            return []
        starts = [start for part in pattern.others if (start := self._nearest(part, anchor)) is not None]
        lone_verb = first == last and not starts and (self.tag[anchor][0] == "V" or self._is_participle(anchor))
        wanted, unwanted = pattern.conditions.get("+"), pattern.conditions.get("-")
        if len(starts) < len(pattern.others) or (unwanted and self._has(unwanted, self._sentence(anchor))):
            return []
        if wanted and not self._has(wanted, self._arguments(anchor) if lone_verb else self._sentence(anchor)):
            return []
        places = {(first, last)} if first < last else set(whole_word(self.t, first))
        for start, part in zip(starts, pattern.others, strict=True):
            places.update(whole_word(self.t, start) if len(part) == 1 else [(start, start + len(part) - 1)])
        return sorted(places)

    def _may_join_a_verb(self, first: int, last: int) -> bool:
        return self.is_argument[last] and not self.acts[last] if first == last else not self.is_described[last]

    def _is_participle(self, token: int) -> bool:
        return self.verb[token] != self.lemma[token] and not self.lemma[token].endswith("end")

    def _sentence(self, token: int) -> range:
        return range(self.first[token], self.last[token] + 1)

    def _clause(self, token: int) -> list[int]:
        """Also what stands between the same commas with no verb in between, as the tree is often wrong."""
        return [
            other
            for other in self._sentence(token)
            if self.clause[other] == self.clause[token]
            or (
                self.segment[other] == self.segment[token]
                and self.verbs_so_far[max(other, token) - 1] == self.verbs_so_far[min(other, token)]
            )
        ]

    def _arguments(self, verb: int) -> list[int]:
        """The words of its clause but those of other phrases, and the noun that it or its clause describes."""
        own = [token for token in self._clause(verb) if self.is_argument[token]]
        return [*own, self.head[verb], self.head[self.clause[verb]]]

    def _has(self, context: _Context, tokens: Iterable[int]) -> bool:
        nouns, others = context
        form, lemma, is_noun = self.form, self.lemma, self.is_noun
        return any(
            (is_noun[token] and (lemma[token].endswith(nouns) or form[token].endswith(nouns)))
            or lemma[token] in others
            or form[token] in others
            for token in tokens
        )

    def _nearest(self, part: Part, anchor: int) -> int | None:
        starts = (token for token in self._clause(anchor) if token != anchor and self._stands_at(part, token))
        return min(starts, key=lambda start: abs(start - anchor), default=None)

    def _stands_at(self, part: Part, first: int) -> bool:
        if len(part) == 1:
            return any(self._is(word, first) for word in part[0])
        last = first + len(part) - 1
        if not 0 <= first <= last <= self.last[first]:
            return False
        inflects = part[0][0].endswith("-") and self.tag[first] == "ADJA"
        for token, words in enumerate(part, first):
            if not any(self._is_spelt(word.casefold(), token, inflects) for word in words):
                return False
        # The adjective of "des weiteren Verlaufs" is not the noun of "des Weiteren".
        return not (part[-1][0][0].isupper() and not self.capital[last] and self.tag[last] == "ADJA")

    def _is_spelt(self, word: str, token: int, inflects: bool) -> bool:
        if inflects and word.endswith("-"):
            return re.fullmatch(f"{word[:-1]}e?[mnrs]?", self.form[token]) is not None
        return word == self.form[token] or (inflects and word == self.lemma[token])

    def _is(self, word: str, token: int) -> bool:
        """Whether the token is a form of the word, and of its class: a noun if the word has a capital."""
        tag, spelling = self.tag[token], word.casefold()
        if spelling not in (self.form[token], self.lemma[token], self.verb[token]) or self.is_auxiliary[token]:
            return False
        if word[0].isupper():
            return self.is_noun[token] and self.capital[token]
        if tag == "NN" or (self.capital[token] and self.is_noun[token] and not may_have_capital(self.t)[token]):
            return False
        if tag == "ADJA" and self.capital[token] and not may_have_capital(self.t)[token]:
            return False  # a name: "der Globale Fonds"
        by_form = tag != "ADJA" and particle_of(self.t)[token] == token
        return by_form or spelling in (self.lemma[token], self.verb[token])


_text = derived(_Text)
