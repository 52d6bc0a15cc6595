"""Finds the entries of a word list in texts: words, phrases, abbreviations, and phrases with a verb that moves."""

import re
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from lesbar.annotation.arcs import after, continues_sentence, has_dependent, is_root, labelled, position
from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.segments import segments
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.clauses import clause_of
from lesbar.german.spans import Stretch
from lesbar.german.verbs import separated_particles
from lesbar.german.word_classes import is_finite_verb, is_verb, tagged

_PIECE = re.compile(r"\.|[^\s.]+")


class Expressions:
    """Letter case counts, but a sentence may begin with a capital. Spaces around a full stop do not count."""

    def __init__(self, entries: Iterable[str]) -> None:
        written = {variant: entry for entry in entries for variant in (entry[:1].upper() + entry[1:], entry)}
        self._entries = {_pieces(variant): entry for variant, entry in written.items()}
        self._beginnings = {pieces[:size] for pieces in self._entries for size in range(1, len(pieces) + 1)}
        self._firsts = {pieces[0] for pieces in self._entries if pieces}

    def find(self, t: Tokens) -> Iterator[tuple[str, Stretch]]:
        """The longest entry that begins at each token, with its first and last token."""
        continues, opens = continues_sentence(t), _may_have_capital(t)
        for first in np.flatnonzero(_first_pieces(t).isin(*self._firsts)).tolist():
            pieces: tuple[str, ...] = ()
            found = None
            for last in range(first, len(t)):
                pieces += _pieces(t.form.at(last))
                if pieces not in self._beginnings or (last > first and not continues[last]):
                    break
                if (entry := self._entries.get(pieces)) and (opens[first] or entry[0] == pieces[0][0]):
                    found = entry, (first, last)
            if found:
                yield found


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(_PIECE.findall(text))


@derived
def _first_pieces(t: Tokens) -> Labels:
    return t.form.transform(lambda form: form.partition(".")[0])


@derived
def _may_have_capital(t: Tokens) -> Mask:
    """The first word of a sentence, or one after a colon, a quotation mark or a paragraph's number."""
    return ~after(t, is_word(t) | t.form.isin(","))


def by_lemma(t: Tokens, lemmas: Iterable[str]) -> Iterator[tuple[str, list[Stretch]]]:
    """Nouns, verbs and inflected adjectives with these lemmas."""
    inflects = tagged(t, "NN", "ADJA") | is_verb(t)
    for token in np.flatnonzero(t.lemma.isin(*lemmas) & inflects).tolist():
        if tagged(t, "ADJA")[token] and t.lemma.at(token).endswith("en"):
            continue  # a participle before a noun needs another alternative than its verb
        yield t.lemma.at(token), whole_word(t, token)


@derived
def particle_of(t: Tokens) -> Indices:
    particles = separated_particles(t).head
    found = position(t).copy()
    found[t.head[particles]] = particles
    return found


def whole_word(t: Tokens, token: int) -> list[Stretch]:
    """A token, with its particle if it is a separated verb: "gilt ... fort"."""
    return [(part, part) for part in sorted({token, int(particle_of(t)[token])})]


class VerbPhrases:
    """Phrases that end in a verb, which may stand anywhere in the clause and in any form.

    In a `fixed` phrase the other words stand together as listed: "zur Anwendung kommen". In one of `objects` a noun
    in any form is the verb's object, or the subject of its passive: "Entscheidung treffen".
    """

    def __init__(self, fixed: Iterable[str], objects: Iterable[str]) -> None:
        self._fixed, self._objects = _verbs_by_rest(fixed), _verbs_by_rest(objects)
        self._expressions = Expressions(self._fixed)

    def find(self, t: Tokens) -> Iterator[tuple[str, list[Stretch]]]:
        for words, (first, last) in self._expressions.find(t):
            if (verb := _nearest_verb(t, last, self._fixed[words])) is not None:
                yield f"{words} {t.lemma.at(verb)}", sorted([(first, last), (verb, verb)])
        free = labelled(t, "oa", "sb") & ~is_root(t)
        for noun in np.flatnonzero(t.lemma.isin(*self._objects) & free).tolist():
            verb = _nearest_verb(t, noun, self._objects[t.lemma.at(noun)])
            if verb is not None and (labelled(t, "oa")[noun] or _lacks_object(t)[verb]):
                yield f"{t.lemma.at(noun)} {t.lemma.at(verb)}", sorted([(noun, noun), (verb, verb)])


def _verbs_by_rest(phrases: Iterable[str]) -> Mapping[str, set[str]]:
    verbs: dict[str, set[str]] = {}
    for phrase in phrases:
        rest, _, verb = phrase.rpartition(" ")
        verbs.setdefault(rest, set()).add(verb)
    return verbs


@derived
def _lacks_object(t: Tokens) -> Mask:
    return ~is_finite_verb(t) & ~has_dependent(t, labelled(t, "oa"))


def _nearest_verb(t: Tokens, token: int, lemmas: set[str]) -> int | None:
    """In the token's clause, or between the same commas, as the tree of a long sentence is often wrong."""
    around = slice(max(token - 40, 0), token + 40)
    near = (clause_of(t)[around] == clause_of(t)[token]) | (segments(t)[around] == segments(t)[token])
    verbs = (around.start + np.flatnonzero(near & is_verb(t)[around])).tolist()
    return min((verb for verb in verbs if t.lemma.at(verb) in lemmas), key=lambda v: abs(v - token), default=None)
