"""What each line of a text is, and which of its sentences are the prose that makes its level.

Only the text's layout and grammar decide, so that it has the same level in every file format. This needs no parse.
"""

import re
from typing import NamedTuple

import numpy as np

from lesbar.annotation.arcs import position
from lesbar.annotation.arrays import Groups, Mask, Values
from lesbar.annotation.greetings import is_closing, is_greeting
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.annotation.wordlists import SUBJECT_PRONOUNS
from lesbar.german.page import LINE_BREAK, LIST_MARKER, gaps
from lesbar.german.sentence_shapes import Shape, first_words, is_small, last_marks, shapes
from lesbar.german.units import lower

PROSE, HEADING, ITEM, CELL, FRAME = "prose", "heading", "item", "cell", "frame"

# In words. Without a full stop, a main clause up to this length is a heading, or a value in a list or table.
_LONGEST_HEADING, _LONGEST_VALUE = 7, 4
_LONGEST_FRAME = 25
_BETWEEN_CELLS = re.compile(r"[\t|]|   |<t[dh]\b")
_HEADING_MARK = re.compile(r"#\s|<h[1-6]\b")
# What letterheads, reference lines, signatures and footers say.
_CONTACT = re.compile(
    r"""\b\d{4,5}\ [A-ZÄÖÜ][a-zäöü]+(?:[ /-]\S+){0,3}$ | (?i:stra(?:ß|ss)e|str\.|weg|platz|allee|gasse)\ \d
    | \S@\S | www\.
    | ^(?:\S+,\ (?:den\ )?)?\d\d?\.\ ?(?:\d\d?\.|\w+)\ ?\d{2,4}$
    | \b(?: Tel | Fax | Tele(?:fon|fax) | Durchwahl | Mobil | E-Mail | Postfach | Zimmer | Raum | Datum | Az
        | (?:Akten|Geschäfts|Kassen|Ihr\ |Unser\ |Mein\ )[zZ]eichen | (?:Sprech|Öffnungs|Service)zeit(?:en)?
        | IBAN | BIC | Bankverbindung | Ansprechp\w+ | (?:Sachb|B)earbeiter\w* | Auskunft\ erteilt
        | erreichen\ (?:Sie\ )?uns | Im\ Auftrag | In\ Vertretung | gez | i\.\ ?[AV] )\b""",
    re.VERBOSE,
)
_POSTSCRIPT = re.compile(r"P\.? ?S\b")
_SMALL_PRINT = re.compile(
    r"(?:maschinell|elektronisch|automatisch) (?:erstellt|erzeugt)|ohne Unterschrift (?:gültig|wirksam)"
    r"|Datenschutz.* finden Sie|an die Umwelt|(?:Antwort|Rückfragen|Zahlung)\w* .*an(?:geben)?\W*$"
)


class _Lines(NamedTuple):
    """A line is what stands between two line breaks that end a sentence, or a cell."""

    sentences: Groups
    roles: Values
    is_sentence: Mask  # per sentence


@derived
def has_full_stop(t: Tokens) -> Mask:
    """Per sentence. The stop of an abbreviation and an ellipsis count only after a clause, and "e. V." never."""
    is_shared = last_marks(t).search(r"(?<!\bV)[.…]$") & (shapes(t) >= Shape.DEPENDENT)
    return last_marks(t).search(r"^(?:\.|[!?]+)$") | is_shared


@derived
def _lines(t: Tokens) -> _Lines:
    gap = gaps(t)[1]
    breaks = gap.map(LINE_BREAK.search, bool) | (np.diff(t.sentence_texts.index, prepend=-1) != 0)
    follows_cell = gap.map(_BETWEEN_CELLS.search, bool) & ~breaks & ~(np.roll(has_full_stop(t), 1) & gap.search("^ +$"))
    opens = breaks | follows_cell
    lines = Groups.opened_by(opens)
    texts = t.sentence_texts.index[opens]
    is_cell = follows_cell[opens] | _next(follows_cell[opens], texts) | gap.search(r"\|.*\Z|<t[dh]\b")[opens]
    is_item = gap.map(LIST_MARKER.search, bool)[opens]

    shape, words, has_stop = shapes(t), t.sentences.count(is_word(t)), has_full_stop(t)
    is_main = shape >= Shape.VERB_FIRST
    has_pronoun = t.sentences.any(lower(t).isin(*SUBJECT_PRONOUNS - {"ihr"}))
    is_long = (words > np.where(has_stop, _LONGEST_HEADING, _LONGEST_FRAME)) & (shape > Shape.DEPENDENT)
    starts_small = is_small(t)[first_words(t)]
    is_sentence = is_main & (has_stop | has_pronoun | (words > _LONGEST_VALUE)) & ~(starts_small & ~has_stop) | is_long

    ends_line = np.append(opens[1:], True)[: len(opens)]
    is_short, is_open = lines.sum(words) <= _LONGEST_FRAME, ~has_stop[ends_line]
    wording = _wording(t, lines, is_short)
    is_contact = np.fromiter(map(_CONTACT.search, wording), bool, lines.size)
    is_labelled = lines.any(t.sentences.any(t.form.isin(":")))  # "Anlagen: keine."
    is_prose = ~is_open & (~(is_labelled | is_contact) | ~is_short)
    is_prose |= lines.any(is_main & has_stop | is_long | last_marks(t).isin(";", "{", "}"))  # code is refused
    # Lines that lack their stops are prose if they are long, announce something, come last or follow each other.
    unfinished = lines.any(is_main) & is_open & ~is_contact & ~is_item & ~is_cell
    unfinished &= ~is_labelled | last_marks(t).isin(":")[ends_line] | (lines.sum(words) > 2 * _LONGEST_HEADING)
    goes_on = last_marks(t).isin(":", ",")[ends_line] | (lines.sum(words) > _LONGEST_HEADING)
    is_last = ~_next(np.ones(lines.size, bool), texts)
    is_prose |= unfinished & (goes_on | is_last | _next(unfinished, texts) | _previous(unfinished, texts))
    is_prose &= ~gap.map(_HEADING_MARK.search, bool)[opens]

    roles = np.select([is_cell, is_item, is_prose], [CELL, ITEM, PROSE], HEADING).astype(object)
    has_sentence = (roles == PROSE) | (roles != HEADING) & lines.any(is_sentence)
    roles[_frames(wording, roles, has_sentence, is_open, is_contact, texts)] = FRAME
    role = roles[lines.index]
    is_sentence &= (role != HEADING) | has_stop
    is_sentence |= (role == PROSE) | (role == ITEM) & has_stop & lines.any(is_sentence)[lines.index]
    return _Lines(lines, roles, is_sentence & (role != FRAME))


def _wording(t: Tokens, lines: Groups, wanted: Mask) -> list[str]:
    """Of the wanted lines, with single spaces; "" for the others."""
    tokens, wording = lines[t.sentences.index], [""] * lines.size
    firsts, lasts = (edge(position(t)).astype(np.intp)[wanted] for edge in (tokens.min, tokens.max))
    places = (np.flatnonzero(wanted), t.source[t.texts.index[firsts]], t.start[firsts], t.end[lasts])
    for line, text, start, end in zip(*(each.tolist() for each in places), strict=True):
        wording[line] = " ".join(t.originals[text][start:end].split())
    return wording


def _frames(
    wording: list[str], roles: Values, has_sentence: Mask, is_open: Mask, is_contact: Mask, texts: Values
) -> Mask:
    """The greetings, contact details, and what stands above a salutation or below a closing without being prose."""
    greeting = np.fromiter(map(is_greeting, wording), bool, len(wording))
    closing = greeting & np.fromiter(map(is_closing, wording), bool, len(wording))
    salutation = greeting & ~closing
    outside = _above(closing, greeting, texts) | _below(salutation, greeting, texts) & ~_above(
        greeting, greeting, texts
    )
    small_print = np.fromiter(map(_SMALL_PRINT.search, wording), bool, len(wording))
    is_body = has_sentence & ~greeting
    at_edge = ~_above(is_body, is_body, texts) | ~_below(is_body, is_body, texts)
    is_short = np.fromiter(map(bool, wording), bool, len(wording))
    is_postscript = np.fromiter(map(_POSTSCRIPT.match, wording), bool, len(wording))
    is_note = (outside & (is_contact | small_print | is_open & is_short & (roles != ITEM))) & ~is_postscript
    is_note |= at_edge & is_contact & is_open | small_print & ~_below(is_body, is_body, texts) & is_open
    is_body &= ~is_note

    stops = is_body | greeting
    in_head = ~_above(is_body, is_body, texts) & _below(is_contact & ~is_body, stops | is_contact, texts)
    beside = _above(closing, stops, texts) | _below(salutation, stops, texts) | in_head
    # The subject stands right above the salutation, and an enclosure's heading above its text.
    is_title = (roles == HEADING) & _next(salutation | is_body | (roles == ITEM), texts) & ~_previous(closing, texts)
    return greeting | ~is_body & (has_sentence | (roles != ITEM) & beside & ~is_title | (roles == HEADING) & is_contact)


def _previous(lines: Mask, texts: Values) -> Mask:
    """Whether the line before, in the same text, is one of these."""
    return np.roll(lines, 1) & (np.diff(texts, prepend=-1) == 0)


def _next(lines: Mask, texts: Values) -> Mask:
    return _previous(lines[::-1], texts[::-1])[::-1]


def _above(wanted: Mask, among: Mask, texts: Values) -> Mask:
    """Whether the nearest of the lines `among` above a line, in its text, is a wanted one."""
    nearest = np.maximum.accumulate(np.where(among, np.arange(len(texts)), 0))
    return _previous((wanted & among)[nearest] & (texts[nearest] == texts), texts)


def _below(wanted: Mask, among: Mask, texts: Values) -> Mask:
    return _above(wanted[::-1], among[::-1], texts[::-1])[::-1]


def roles(t: Tokens) -> Values:
    """Per sentence, the role of its line."""
    return _lines(t).roles[_lines(t).sentences.index]


def opens_line(t: Tokens) -> Mask:
    """Per sentence."""
    return np.diff(_lines(t).sentences.index, prepend=-1) != 0


def is_sentence(t: Tokens) -> Mask:
    """Per sentence of the table: whether it is prose, or a heading, item or cell that makes a whole sentence."""
    return _lines(t).is_sentence
