"""Findings on what stands for a word: abbreviations and special characters, each written out where that is safe."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from lesbar.annotation.arcs import after, before, continues_sentence, later_in_sentence
from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.editor.advice import Finding
from lesbar.editor.replacements import replacing
from lesbar.editor.rules import Rules
from lesbar.german.expressions import Expressions
from lesbar.german.references import LAW, is_part_of_name
from lesbar.german.word_classes import DETERMINERS, is_finite_verb, is_noun, tagged
from lesbar.german.word_frequency import written_zipf
from lesbar.lexicon.word_lists import read_list

_SIGNS = {"%": "Prozent", "€": "Euro", "$": "Dollar", "&": "und", "§": "Paragraf", "§§": "Paragrafen"}
_OTHER_SIGNS = ("(", "[", ";", "„", "»", "…", "...", "+", "=", "<", ">", "/", "#", "°")
_KNOWN_ACRONYM_ZIPF = 3.6  # "WC" and "PKW" lie above it, and readers from B1 on know them


@cache
def _listed() -> dict[str, tuple[str, str, bool]]:
    """For each abbreviation: its full form, where that fits, and whether it may end a sentence."""
    return {
        entry: (value.partition(" | ")[0], value.partition(" | ")[2], heading in ("closing", "without a stop"))
        for heading, section in read_list("abbreviations").items()
        for entry, value in section.items()
        if value
    }


@cache
def _expressions() -> Expressions:
    return Expressions(_listed())


@derived
def _is_number(t: Tokens) -> Mask:
    return tagged(t, "CARD") | t.form.search(r"^\d")


@derived
def _places(t: Tokens) -> dict[str, tuple[Mask, Mask]]:
    """Where a full form fits, by the marks of the list: what must hold of the first token, and of the last."""
    anywhere, described = np.ones(len(t), bool), after(t, tagged(t, *DETERMINERS, "APPRART", "ADJA"))
    numbered = before(t, _is_number(t) | t.form.search("^ein"))
    several = before(t, t.form.search("[-–]") | before(t, t.form.isin("und", "oder", "bis", "sowie", ",", "-", "–")))
    opening = ~after(t, is_word(t)) | after(t, is_finite_verb(t) | tagged(t, "PPER", "PRF", "ADV", "KOUS", "PRELS"))
    return {
        "fixed": (~described, anywhere),  # "die lt. Plan" may be right, but "die insg. Kosten" is not
        "anywhere": (anywhere, anywhere),
        "before numbers": (anywhere, numbered),
        "before one number": (~(described & several), before(t, t.form.search(r"^\d"))),
        "after numbers": (after(t, _is_number(t) | t.form.search("^M(?:io|rd|illi)")), anywhere),
        "in a citation": (~described, before(t, t.form.search(r"^(?:\d.*|[a-zA-Z]\.?|[IVX]+)$"))),
        "after a verb": (opening, before(t, is_word(t) & ~t.form.isin("des", "der"))),
        "after a noun": (after(t, is_noun(t) | _is_number(t) | t.form.isin("(", ",", "€")), anywhere),
    }


def abbreviations(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    for entry, (first, last) in _expressions().find(t):
        full, use, closes = _listed()[entry]
        fits = use in _places(t) and _places(t)[use][0][first] and _places(t)[use][1][last]
        if fits or entry != "Art.":  # without a number it is the word
            advice = Finding(kind, [(first, last)], suggestion=full)
            yield replacing(t, rules, advice, _punctuated(t, last, full, closes) if fits else None)


def _punctuated(t: Tokens, last: int, full: str, closes: bool) -> str | None:
    """With the stop that the abbreviation shared with its sentence; None where it is unsure whether it did."""
    if not t.form.at(last).endswith("."):
        return full
    if not _is_followed(t)[last]:
        ends_sentence = last + 1 == len(t) or not continues_sentence(t)[last + 1]
        return full + "." if closes and ends_sentence else None
    if closes and _is_before_capital(t)[last]:
        return None
    return full + " " * bool(not t.space[last] and is_word(t)[last + 1])


@derived
def _is_followed(t: Tokens) -> Mask:
    return later_in_sentence(t, is_word(t) | tagged(t, "$.", "$,"))


@derived
def _is_before_capital(t: Tokens) -> Mask:
    capital = t.form.search("^[A-ZÄÖÜ]")
    return before(t, capital | tagged(t, "$(") & before(t, capital))


def unlisted_abbreviations(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    """What is shaped like a law's abbreviation, a clipped word, or a rare acronym outside a line in capitals."""
    capitals = t.written.search("^[A-ZÄÖÜ]{2,}$")
    acronyms = t.form.search("^(?![IVXLC]+$)[A-ZÄÖÜ]{2,5}$") & ~after(t, capitals) & ~before(t, capitals)
    acronyms &= ((written_zipf(t) < _KNOWN_ACRONYM_ZIPF) | (rules.level <= "A2")) & ~is_part_of_name(t)
    clipped = (
        t.form.search(r"^(?!(?:Dr|St|Prof|Tel|Str|Hd|gez)\.)\w[a-zäöü]+\.$") & ~t.form.search(r"\d") & _is_followed(t)
    )
    return (Finding(kind, [(word, word)]) for word in np.flatnonzero(t.form.search(LAW) | acronyms | clipped).tolist())


def special_characters(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    glued_left, glued_right = after(t, is_word(t) & ~t.space), ~t.space & before(t, is_word(t))
    dialled = before(t, t.form.search(r"^(?:0\d|\+$)")) | t.form.isin("+") & before(t, t.form.isin("41", "43", "49"))
    dialled |= t.form.isin("/") & after(t, t.form.search(r"\d")) & before(t, t.form.search(r"\d"))
    capital = t.form.search("^[A-ZÄÖÜ]")
    fits = t.form.isin("%", "€", "$") & _places(t)["after numbers"][0] & ~glued_right  # not "5%ige"
    fits |= t.form.isin("&") & ~glued_left & ~(after(t, capital) & before(t, capital))  # not "Müller & Söhne"
    fits |= t.form.isin("§", "§§") & before(t, _is_number(t)) & ~after(t, t.form.isin("des", "eines", "§"))
    signs = t.form.isin(*_SIGNS) & ~is_part_of_name(t) | t.form.isin(*_OTHER_SIGNS) & ~dialled
    for sign in np.flatnonzero(signs).tolist():
        advice = Finding(kind, [(sign, sign)], suggestion=_SIGNS.get(t.form.at(sign)))
        spaced = f"{' ' * bool(glued_left[sign])}{advice.suggestion}{' ' * bool(glued_right[sign])}"
        yield replacing(t, rules, advice, spaced if fits[sign] else None)
