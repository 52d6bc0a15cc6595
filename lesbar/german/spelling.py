"""Likely misspellings: strings that no lexicon has, and that lie very near a common word. They need no parse."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from lesbar.annotation.arcs import after
from lesbar.annotation.arrays import Labels, Mask
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import selector
from lesbar.lexicon import dictionary, spelling
from lesbar.lexicon.compounds import is_closed_compound
from lesbar.lexicon.frequency import word_list

_PLAIN_WORD = re.compile(f"[A-Za-zÄÖÜäöü][a-zäöüßé]{{2,{spelling.LONGEST - 1}}}")
_OLD_SPELLING = re.compile("(?:mu|mü|lä|da|wu|wü|pa|fa|bi)ß")
_ENDING = re.compile("(?:e[mnrs]?|[sn]|in|innen)?$")
# In Zipf: a string this frequent is a word whatever the lexicon says, and so is one that comes near its correction.
_ESTABLISHED, _LEAD_OF_CORRECTION = 4.4, 1.2
_RARE = 2
# The shorter a string, the more words lie one slip away. Capitals ask for more, as they may be names.
_SHORTEST_SLIP, _SHORTEST_SLIP_WITH_CAPITAL = 4, 6


@derived
def corrected(t: Tokens) -> Labels:
    """The forms, with each likely misspelling replaced by the word that was probably meant."""
    changes = _corrections(t.form)
    return t.form.transform(lambda form: changes.get(form, form)) if changes else t.form


@selector()
def misspellings(t: Tokens) -> Mask:
    """By the form alone, so a wrong word that exists ("das" for "dass") is not found."""
    return t.form.isin(*_corrections(t.form))


@selector()
def small_nouns(t: Tokens) -> Mask:
    """Common German nouns without their capital, which are no other word either."""

    def is_noun(forms: Sequence[str]) -> Mask:
        listed = word_list()
        rows = listed.rows(forms)
        is_common = (listed.zipf[rows] >= 3.5) & (listed.zipf[rows] > listed.foreign_zipf[rows] - 0.3)
        return is_common & dictionary.can_be([form.capitalize() for form in forms], dictionary.NOUN)

    def is_unknown(forms: Sequence[str]) -> Mask:
        found = np.array([form.islower() and len(form) > 2 for form in forms], bool)
        found[found] = ~dictionary.can_be([form.replace("ß", "ss") for form in compress(forms, found)])
        return found

    found = t.form.lookup(is_unknown) & ~after(t, t.form.isin("-", "/", "(", ")"))
    found[found] = t.form[found].compact().lookup(is_noun)
    return found


@selector()
def garbled_words(t: Tokens) -> Mask:
    """Unknown words that are near no common word, in a sentence with another spelling error: hardly rare vocabulary."""

    def is_unknown(forms: Sequence[str]) -> Mask:
        listed = word_list()
        unknown = listed.zipf[listed.rows(forms)] < _RARE
        for spelt in (str, str.lower, str.capitalize):
            unknown &= ~dictionary.can_be(list(map(spelt, forms)))
        unknown[unknown] = [form.isalpha() and not is_closed_compound(form) for form in compress(forms, unknown)]
        return unknown

    errors = misspellings.at(t) | small_nouns.at(t)
    found = ~errors & (t.sentences.count(errors) > 0)[t.sentences.index]
    found[found] = t.form[found].compact().lookup(is_unknown)
    return found


@lru_cache(maxsize=1)  # a batch's texts and its sentences share their forms
def _corrections(labels: Labels) -> dict[str, str]:
    """The word that was probably meant, for each likely misspelling. It has "ss" for "ß", as the word list does."""
    forms = labels.values
    unknown = list(filter(_PLAIN_WORD.fullmatch, compress(forms, ~dictionary.can_be(forms))))
    unknown = list(compress(unknown, ~dictionary.can_be([form[0].swapcase() + form[1:] for form in unknown])))
    unknown = [form for form in unknown if not _OLD_SPELLING.search(form)]
    listed = word_list()
    rows = listed.rows(unknown)
    zipf, foreign = listed.zipf[rows], listed.foreign_zipf[rows]
    folded = [form.casefold() for form in unknown]
    is_capital = np.array([form[0].isupper() for form in unknown], bool)
    # A string that other languages use is a name or a foreign word, unless it merely lacks an umlaut: "fur".
    is_used = (foreign > 2.5) | (is_capital & (zipf > 2.5))
    long_enough = np.array(list(map(len, unknown))) >= np.where(is_capital, _SHORTEST_SLIP_WITH_CAPITAL, _SHORTEST_SLIP)

    meant = np.array(spelling.sounding_like(folded), object)
    slipped = np.flatnonzero((meant == "") & long_enough & ~is_used)
    meant[slipped] = spelling.one_slip_from([folded[number] for number in slipped.tolist()])
    lead = listed.zipf[listed.rows(meant.tolist())] - np.maximum(zipf, np.where(is_capital, foreign, foreign - 1))
    likely = (meant != "") & (zipf < _ESTABLISHED) & (lead >= _LEAD_OF_CORRECTION)
    return {
        form: word.capitalize() if form[0].isupper() else word
        for form, word in zip(compress(unknown, likely), meant[likely].tolist(), strict=True)
        if not _may_be_right(form, word)
    }


def _may_be_right(form: str, meant: str) -> bool:
    """The lexicon lacks many compounds, and some inflected forms of names and nouns."""
    if form[0].isupper() and (form[0].lower() != meant[0].lower() and meant[0].lower() not in "äöü"):
        return True
    if form[0].isupper() and _ENDING.sub("", form.casefold()) == _ENDING.sub("", meant.casefold()):
        return True
    return len(form) > 7 and is_closed_compound(form) and not is_closed_compound(meant)
