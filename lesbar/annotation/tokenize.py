"""Texts to tokens and sentences, by rules."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from lesbar.annotation.arrays import Groups, Indices, Labels, Mask
from lesbar.annotation.layout import read_layout
from lesbar.annotation.markup import ADDRESS, BLOB, EMOTICON, UNSPACED
from lesbar.annotation.normalise import GENDER_ENDING, GENDER_PAIR, clean, token_form
from lesbar.annotation.respelling import close_compounds, restore_case
from lesbar.annotation.sentences import find_stops
from lesbar.annotation.tokens import WORD, Tokens
from lesbar.resources.choice import Resources
from lesbar.tables.recipe import RowUnit

_PART = rf"[^\W_{UNSPACED}]+(?:[\u0300-\u036f]+[^\W_]*)*+"
_SPACE = "[ \u00a0\u2007\u2009\u202f]"
_TOKEN = re.compile(
    rf"""(?=\S)(
      [A-Za-zäöüßÄÖÜ]++(?=[\s,]|\.\s) | , | \.(?=\s)                   # most tokens, quickly
    | {BLOB} | {ADDRESS} | {EMOTICON} | [{UNSPACED}]+
    | (?:(?<!\d{_SPACE})|(?<=\b[12]\d{{3}}{_SPACE}))(?<![\d/+-])       # 250 000, but no telephone number
      [1-9]\d{{0,2}}(?:{_SPACE}\d{{3}}){{1,4}}+(?:,\d+)?(?!\w|{_SPACE}\d\d?\b)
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


def tokenize(texts: Sequence[str], resources: Resources, unit: RowUnit = "text") -> Tokens:
    # All texts are split as one string, with a line break after each.
    cleaned = list(map(clean, texts))
    layouts = [read_layout(text) for text, _ in cleaned]
    origins = np.cumsum([0, *(len(layout.text) + 1 for layout in layouts)])
    joined = "".join([f"{layout.text}\n" for layout in layouts])
    pieces = _TOKEN.split(joined)  # gap, token, gap, ..., gap
    offsets = np.fromiter(map(len, pieces), np.intp, len(pieces)).cumsum()
    words, start, end = pieces[1::2], offsets[0:-1:2], offsets[1::2]
    initials = np.frombuffer(joined.encode("utf-32-le"), "<i4")[start]

    # These masks have one more entry, for the end of the last text.
    opens_text, opens, runs_on = np.zeros((3, len(words) + 1), bool)
    opens_text[np.searchsorted(start, origins)] = True
    placed = list(zip(origins.tolist(), layouts, strict=False))
    opens[np.searchsorted(start, [origin + at for origin, layout in placed for at in layout.starts])] = True
    runs_on[np.searchsorted(start, [origin + at for origin, layout in placed for at in layout.running_on])] = True
    space = np.append(start[1:], origins[-1:])[: len(end)] > end
    attached, starts = find_stops(words, initials, space, opens | opens_text)
    opens[starts] = True
    space &= ~opens_text[1:]

    stops = np.array(attached, np.intp)
    for stop in attached:
        words[stop - 1] += "."
    end[stops - 1], space[stops - 1] = end[stops], space[stops]
    kept = np.ones(len(words), bool)
    kept[stops] = False
    written, start, end = Labels.of(list(compress(words, kept.tolist()))), start[kept], end[kept]
    form = forms_of(written)
    text_of = np.searchsorted(origins, start, "right") - 1
    opens = opens_text[:-1][kept] | (_between_words(opens[:-1][kept], form.search(WORD), text_of) & (unit == "text"))

    start, end = start - origins[text_of], end - origins[text_of]
    bounds = np.searchsorted(text_of, np.arange(len(texts) + 1)).tolist()
    for number, text in enumerate(cleaned):
        if text.edits:
            own = slice(bounds[number], bounds[number + 1])
            start[own], end[own] = text.original(start[own], end[own])
    tokens = Tokens(
        form=form,
        written=written,
        space=space[kept],
        start=start,
        end=end,
        sentences=Groups.opened_by(opens),
        sentence_texts=Groups(text_of[opens], len(texts)),
        originals=texts,
        resources=resources,
        runs_on=(runs_on & ~opens_text)[:-1][kept][opens],
    )
    return restore_case(tokens)


def forms_of(written: Labels) -> Labels:
    """The tokens as the parser and the look-ups see them."""
    return Labels.of(close_compounds(list(map(token_form, written.values))))[written.codes]


def _between_words(opens: Mask, is_word: Mask, text_of: Indices) -> Mask:
    """Of the sentence starts between two words of one text, the first: stray marks make no sentence."""
    words, starts = np.flatnonzero(is_word), np.flatnonzero(opens)
    texts = np.concatenate([[-1], text_of[words], [-2]])
    next_word, first = np.unique(np.searchsorted(words, starts), return_index=True)
    kept = np.zeros_like(opens)
    kept[starts[first][texts[next_word] == texts[next_word + 1]]] = True
    return kept
