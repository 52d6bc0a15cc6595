"""Which marks end a sentence."""

import re
from collections.abc import Sequence

import numpy as np

from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.full_stops import CONTINUATIONS, Ends, goes_on, judge_full_stop, opens_sentence
from lesbar.annotation.main_clauses import REACH, Passage
from lesbar.annotation.markup import EMOTICON
from lesbar.annotation.readings import form_can_be, is_likely_finite, look_up
from lesbar.annotation.wordlists import COORDINATORS, OPENERS, POLITE_FORMS
from lesbar.lexicon.conjugation import slots

_SMILEY = re.compile(rf"{EMOTICON}|[\u2600-\u27bf\U0001f300-\U0001faff]")
_MARK = re.compile(rf"[.!?…]|(?:{_SMILEY.pattern})$")
_CLOSERS = frozenset("\"'“”‘’»«›‹)]")
_QUOTES, _BRACKETS, _DASHES = frozenset("\"'„“‚‘»«›‹"), frozenset("(["), frozenset("-–—")
_BEFORE_FIRST_WORD = _QUOTES | _BRACKETS | _DASHES
_THIRD_PERSON = slots("Person=3", "Mood=Ind")


def find_stops(words: Sequence[str], initials: Indices, space: Mask, breaks: Mask) -> tuple[list[int], list[int]]:
    """The full stops that belong to the token before them, and the tokens that start a new sentence.

    `initials` is the code point that each token starts with. `breaks` marks the tokens that no sentence reaches across
    to, and has one more entry for the end.
    """
    candidates = np.flatnonzero(np.isin(initials, list(map(ord, ".!?…:;^<x–—"))) | (initials >= 0x2600))
    marks = [mark for mark in candidates.tolist() if _MARK.match(words[mark]) or _breaks_off(words, mark)]
    edges = np.flatnonzero(breaks)
    units = np.searchsorted(edges, marks, "right")
    # This only saves time.
    inner = [mark for mark in marks if not breaks[mark + 1] and words[mark + 1] not in OPENERS]
    look_up([form for mark in inner for form in (words[mark - 1], words[mark + 1], words[mark + 1].lower())])
    attached, starts, after = [], [0], 0
    for mark, first, limit in zip(marks, edges[units - 1].tolist(), edges[units].tolist(), strict=True):
        if mark >= after:
            passage = Passage(words, space, max(first, starts[-1]), limit)
            after = _after_closers(passage, mark)
            belongs, ends = _judge(passage, mark, after)
            if belongs:
                attached.append(mark)
            if ends:
                starts.append(after)
    return attached, starts


def _breaks_off(words: Sequence[str], mark: int) -> bool:
    """A dash before a closing quote, or the second of two.
    Finds: „Aber ich –“ // Er stand auf. | Er wollte noch – – // Dann ging er."""
    closes_speech = mark + 1 < len(words) and words[mark + 1] in _CLOSERS - {")", "]"}
    return words[mark] in _DASHES and (closes_speech or (mark > 0 and words[mark - 1] in _DASHES))


def _after_closers(p: Passage, mark: int) -> int:
    """The first token after the mark and the closing quotes and emoticons that end its sentence with it.
    Finds: „Er kam.“ // Dann ging er. | Er kam. // "Dann ging er." | Das ist gut. :-) // Wir kommen."""
    after = mark + 1
    while (p.near(after) in _CLOSERS and not p.space[after - 1]) or _SMILEY.fullmatch(p.near(after)):
        after += 1
    return after


def _judge(p: Passage, mark: int, after: int) -> tuple[bool, bool]:
    """Whether the mark belongs to the token before it, and whether a sentence starts at `after`.
    Finds: Halt! // Wer da? // Ich. | Er kam … // Dann ging er. | Das ist gut 😀 // Wir kommen. | Er kam. // 20 Gäste
    warteten. | Er kam am [3] [.] // Kinder warten.
    Ignores: Auf Sat.1 lief ein Film. | Er kam … und ging. | Geh weg!, rief sie. | Das war ein großes (!) Haus. | Das
    ist die Alexander-I.-Insel."""
    word = next((at for at in range(after, after + 3) if p.near(at) not in _BEFORE_FIRST_WORD), after + 3)
    following, belongs, clause_end = p.near(word), False, mark
    if p.words[mark] == "." and mark > p.first and not p.space[mark - 1]:
        belongs, ends = judge_full_stop(p, mark - 1, following)
    elif p.words[mark][0] in "!?":
        clause_end = _start_of_insertion(p, mark, after)
        ends = _after_insertion(following) if clause_end < mark else _after_question(p, after, following)
    elif p.words[mark] == ".":
        ends = Ends.MAYBE if goes_on(p, following) else Ends.YES
    elif p.words[mark] in _DASHES and after > mark + 1:
        ends = Ends.YES if following[:1].isupper() else Ends.NO
    else:  # an ellipsis, an emoticon or two dashes
        ends = Ends.YES if opens_sentence(following) else Ends.HARDLY if following[:1].isupper() else Ends.NO

    if ends is Ends.NO or not following or following in CONTINUATIONS:
        return belongs, False
    if not p.space[after - 1] and (p.words[after][0] in "-–.!?" or p.words[after][0].isdigit()):
        return belongs, False
    start = after if p.words[after] == "(" else word
    return belongs, ends is Ends.YES or p.divides(clause_end, start, strict=ends is Ends.HARDLY)


def _start_of_insertion(p: Passage, mark: int, after: int) -> int:
    """Where the title or aside begins that the mark closes within a sentence; the mark's own place if none.
    Finds: Wir lasen „Wer war es?“ // Kinder mögen es. | Er rief: „Komm her!“ // Keine Antwort.
    Ignores: Sie hat (endlich!) Urlaub bekommen. | Er wollte – warum nicht? – Bäcker werden."""
    if after > mark + 1 and p.words[mark + 1] in _CLOSERS:
        openings = _BRACKETS if p.words[mark + 1] in ")]" else _QUOTES
    else:
        openings = _DASHES if p.near(after) in _DASHES else frozenset()
    found = next((at for at in range(mark - 1, max(p.first, mark - REACH), -1) if p.words[at] in openings), mark)
    return mark if p.near(found - 1) == ":" else found


def _after_insertion(following: str) -> Ends:
    """Ignores: Er lachte – „Der ist weg!“ war sein Kommentar."""
    if following[:1].islower():
        return Ends.NO
    return Ends.YES if opens_sentence(following) and following not in POLITE_FORMS else Ends.MAYBE


def _after_question(p: Passage, after: int, following: str) -> Ends:
    """Or after an exclamation. A small letter opens a sentence too, unless its verb reports the speech before it.
    Finds: Kommst du? // wir warten. | Kommt er? // hat er Zeit? | Super! // freue mich schon.
    Ignores: Wer da? fragte er. | Wir nutzen Yahoo! und Google. | Komm! – dann gehen wir. | Er las Yahoo! news."""
    if not goes_on(p, following):
        return Ends.YES
    if p.words[after] != following:
        return Ends.NO
    if following in COORDINATORS or not form_can_be(following):
        return Ends.MAYBE
    next_mark = next((word[0] for word in p.words[after : min(p.limit, after + REACH)] if word[0] in ".!?"), ".")
    reports = is_likely_finite("", following, p.near(after + 1)) and form_can_be(following, _THIRD_PERSON)
    return Ends.NO if reports and next_mark == "." else Ends.YES
