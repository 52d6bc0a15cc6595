"""Cuts a text into pieces that HTML can nest, although its marks overlap and have gaps."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from lesbar.editor.scored import ScoredSentence, ScoredText

PART = 2000  # characters
LONGEST_PART = 10_000
LONGEST_QUOTE = 70
BROAD = 100  # characters; a full line under so long a stretch would drown the other marks


class Reason(NamedTuple):
    """A mark, numbered within its text."""

    number: int
    kind: str
    reason: str
    quote: str


class Underline(NamedTuple):
    kind: str
    broad: bool
    numbers: list[int]  # of the marks that it stands for


class Piece(NamedTuple):
    text: str
    underlines: list[Underline]  # one per kind, that of the longest mark first


@dataclass(frozen=True)
class Passage:
    """A sentence, or what lies between two."""

    number: int | None  # of the sentence, from 1
    sentence: ScoredSentence | None
    pieces: list[Piece]
    reasons: list[Reason]  # the marks that begin in it


def passages(scored: ScoredText) -> list[Passage]:
    """The whole text, in order."""
    text, sentences = scored.text, scored.sentences
    marks = sorted(scored.marks, key=lambda mark: min(mark.spans))
    extent = [sum(end - start for start, end in mark.spans) for mark in marks]
    starting, beginning = defaultdict(list), defaultdict(list)
    for number, mark in enumerate(marks):
        quote = _quote([text[start:end] for start, end in sorted(mark.spans)])
        beginning[min(mark.spans)[0]].append(Reason(number, mark.kind, mark.reason, quote))
        for start, end in mark.spans:
            starting[start].append((number, end))

    starts = [sentence.start for sentence in sentences]
    cuts = {0, len(text), *starts, *(sentence.end for sentence in sentences)}
    cuts.update(edge for mark in marks for span in mark.spans for edge in span)

    def sentence_at(stretch: tuple[int, int]) -> int | None:
        number = bisect_right(starts, stretch[0])
        return number if number and stretch[0] < sentences[number - 1].end else None

    result = []
    active: list[tuple[int, int]] = []
    for sentence, stretches in groupby(pairwise(sorted(cuts)), sentence_at):
        passage = Passage(sentence, sentences[sentence - 1] if sentence else None, [], [])
        for start, end in stretches:
            active = [(number, until) for number, until in active + starting[start] if until > start]
            by_kind = defaultdict(list)
            for number in sorted({number for number, _ in active}, key=lambda number: (-extent[number], number)):
                by_kind[marks[number].kind].append(number)
            underlines = [Underline(kind, extent[numbers[-1]] > BROAD, numbers) for kind, numbers in by_kind.items()]
            passage.pieces.append(Piece(text[start:end], underlines))
            passage.reasons.extend(beginning[start])
        result.append(passage)
    return result


def parts(whole: list[Passage]) -> list[list[Passage]]:
    """Stretches of about a screen, which a browser lays out one by one. They end with a line, if one ends in time."""
    result: list[list[Passage]] = []
    length, at_line_end = 0, False
    for passage in whole:
        if not result or (passage.sentence and length > (PART if at_line_end else LONGEST_PART)):
            result.append([])
            length = 0
        result[-1].append(passage)
        length += sum(len(piece.text) for piece in passage.pieces)
        at_line_end = passage.pieces[-1].text.endswith("\n")
    return result


def _quote(parts: list[str]) -> str:
    quote = " ".join(" … ".join(parts).split())
    half = LONGEST_QUOTE // 2
    if len(quote) <= LONGEST_QUOTE or " " not in quote:
        return quote
    return f"{quote[:half].rsplit(' ', 1)[0]} … {quote[-half:].split(' ', 1)[-1]}"
