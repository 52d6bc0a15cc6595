"""Likely misspellings: strings that no lexicon has, and that lie very near a common word. They need no parse."""

from functools import lru_cache

from lesbar.annotation.arcs import after, in_sentence_with
from lesbar.annotation.arrays import Labels, Mask
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.spans import selector
from lesbar.lexicon import spelling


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
    """Common German nouns without their capital, which are no other word either.
    Ignores: Die Ein- und Ausgänge, Haus-tür und Auto/fahrrad."""
    return t.form.lookup(spelling.are_small_nouns) & ~after(t, t.form.isin("-", "/", "(", ")"))


@selector()
def garbled_words(t: Tokens) -> Mask:
    """Unknown words that are near no common word, in a sentence with another spelling error: hardly rare vocabulary.
    Finds: Ich bin shnell zum [Fluzoigg] gelaufen. | Die wohnung hat [Fluzoigg]"""
    errors = misspellings.at(t) | small_nouns.at(t)
    found = ~errors & in_sentence_with(t, errors)
    found[found] = t.form[found].compact().lookup(spelling.are_unknown)
    return found


@lru_cache(maxsize=1)  # a batch's texts and its sentences share their forms
def _corrections(forms: Labels) -> dict[str, str]:
    return spelling.corrections(forms.values)
