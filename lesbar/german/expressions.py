"""Finds words and phrases that are written exactly as they are listed, and the parts of a separated verb."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from lesbar.annotation.arcs import after, continues_sentence, position
from lesbar.annotation.arrays import Indices, Labels, Mask
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.german.spans import Stretch
from lesbar.german.verbs import separated_particles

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
        continues, opens = continues_sentence(t), may_have_capital(t)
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
def may_have_capital(t: Tokens) -> Mask:
    """The first word of a sentence, or one after a colon, a quotation mark or a paragraph's number."""
    return ~after(t, is_word(t) | t.form.isin(","))


@derived
def particle_of(t: Tokens) -> Indices:
    particles = separated_particles(t).head
    found = position(t).copy()
    found[t.head[particles]] = particles
    return found


def whole_word(t: Tokens, token: int) -> list[Stretch]:
    """A token, with its particle if it is a separated verb: "gilt ... fort"."""
    return [(part, part) for part in sorted({token, int(particle_of(t)[token])})]
