"""Texts to tokens and sentences, by rules."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arrays import Groups, Indices, Labels, Mask
from lesbar.annotation.layout import read_layout
from lesbar.annotation.normalise import GENDER_ENDING, GENDER_PAIR, clean, plain_form
from lesbar.annotation.sentences import find_stops
from lesbar.annotation.tokens import WORD, Tokens
from lesbar.resources.choice import Resources
from lesbar.tables.recipe import Unit

_PART = r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*+"
_TOKEN = re.compile(
    rf"""(
      [A-Za-zäöüßÄÖÜ]++(?=[ ,]|\.?$)                                   # most words, quickly
    | (?:https?://|www\.)[^\s<>"„“»«]*[\w/]
    | \w[\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
    | [\w-]{{2,63}}\.(?:de|at|ch|com|org|net|eu|info|pdf|html|docx?)\b(?:/[^\s<>"„“»«]*[\w/])?
    | (?:[^\W\d_]\.){{1,6}}(?:[^\W\d_]|Chr|Bsp|Zt|Sc)(?=\.)            # z.B, before its last stop
    | (?:Dipl|Dr)\.-[A-Z][a-z]+
    | {GENDER_PAIR}
    | (?:(?<!\S)-(?=[a-zäöüß]))?{_PART}
      (?: [-'’·&]{_PART} | (?<=\d)[.,:/–](?=\d){_PART} | {GENDER_ENDING} )*+
      (?: -(?<=[^\W\d]-)(?=[\s,/]) )?                                  # Ein- und Ausfuhr
    | \.{{2,}} | [!?]+ | '' | -{{2,}} | §§ | \S
    )""",
    re.VERBOSE,
)


class _Split(NamedTuple):
    words: list[str]
    firsts: list[int]  # the original position of each token's first character
    lasts: list[int]
    spaces: list[str]  # the white space after each token
    sentence_starts: list[int]


def tokenize(texts: Sequence[str], resources: Resources, unit: Unit = "text") -> Tokens:
    splits = [_split(text) for text in texts]
    lengths = np.array([len(split.words) for split in splits], np.intp)
    text_of = np.repeat(np.arange(len(texts)), lengths)
    written = Labels.of(list(chain.from_iterable(split.words for split in splits)))

    text_starts = np.cumsum(lengths) - lengths
    opens = np.zeros(len(written), bool)
    if unit == "text":
        inner = (
            first + start
            for first, split in zip(text_starts.tolist(), splits, strict=True)
            for start in split.sentence_starts
        )
        opens[list(inner)] = True
        opens = _between_words(opens, written.search(WORD), text_of)
    opens[text_starts[lengths > 0]] = True

    return Tokens(
        form=written.transform(plain_form),
        written=written,
        space=np.fromiter(map(bool, chain.from_iterable(split.spaces for split in splits)), bool),
        start=np.fromiter(chain.from_iterable(split.firsts for split in splits), np.intp),
        end=np.fromiter(chain.from_iterable(split.lasts for split in splits), np.intp) + 1,
        sentences=Groups(np.cumsum(opens) - 1, int(opens.sum())),
        sentence_texts=Groups(text_of[opens], len(texts)),
        originals=texts,
        resources=resources,
    )


def _split(text: str) -> _Split:
    cleaned = clean(text)
    unlisted, unit_starts = read_layout(cleaned.text)
    pieces = _TOKEN.split(unlisted.rstrip())  # gap, token, gap, ..., gap
    words, gaps = pieces[1::2], pieces[0::2]
    offsets = list(accumulate(map(len, pieces)))
    firsts, ends = offsets[0:-1:2], offsets[1::2]

    attached, starts = find_stops(words, gaps)
    starts += [bisect_left(firsts, position) for position in unit_starts]
    spaces = gaps[1:]
    if attached:
        for stop in attached:
            words[stop - 1], ends[stop - 1], spaces[stop - 1] = words[stop - 1] + ".", ends[stop], spaces[stop]
        kept = sorted(set(range(len(words))).difference(attached))
        words, spaces = [words[i] for i in kept], [spaces[i] for i in kept]
        firsts, ends = [firsts[i] for i in kept], [ends[i] for i in kept]
        starts = [bisect_left(kept, start) for start in starts]
    lasts = [end - 1 for end in ends]
    starts = [start for start in starts if start < len(words)]
    return _Split(words, cleaned.original(firsts), cleaned.original(lasts), spaces, starts)


def _between_words(opens: Mask, is_word: Mask, text_of: Indices) -> Mask:
    """Of the sentence starts between two words of one text, the first: stray marks make no sentence."""
    words, starts = np.flatnonzero(is_word), np.flatnonzero(opens)
    next_word, first = np.unique(np.searchsorted(words, starts), return_index=True)
    texts = np.concatenate([[-1], text_of[words], [-2]])
    kept = np.zeros_like(opens)
    kept[starts[first][texts[next_word] == texts[next_word + 1]]] = True
    return kept
