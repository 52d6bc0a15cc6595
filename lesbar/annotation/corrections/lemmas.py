"""Corrections to lemmas. spaCy guesses each by an edit rule, which can make up a word: "giben", "Kindergärt"."""

from itertools import compress

import numpy as np

from lesbar.annotation.arcs import depends_on, follows_head, labelled, mask_of
from lesbar.annotation.corrections.retagging import retag
from lesbar.annotation.tokens import Tokens
from lesbar.resources import lexicon


def correct_lemmas(t: Tokens) -> Tokens:
    """Where spaCy's lemma is not a lemma of its word class in the lexicon, take the lexicon's for the form."""
    missing = t.lemma.isin("--")
    t = retag(t, missing, lemma=t.form[missing].tolist())
    noun, adjective, verb = t.tag.isin("NN"), t.tag.isin("ADJA", "ADJD", "ADV"), t.tag.search("^V")
    doubtful = (noun | adjective | verb) & (
        ~t.lemma.lookup(lexicon.are_lemmas) | (t.lemma.map(str.islower, bool) == noun)
    )
    doubtful[verb] |= ~t.lemma[verb].compact().map(lexicon.is_infinitive, bool)
    found = np.flatnonzero(doubtful)
    forms, guesses, tags = t.form[found].tolist(), t.lemma[found].tolist(), t.tag[found].tolist()
    listed = lexicon.lemmas([form if tag == "NN" else form.lower() for form, tag in zip(forms, tags, strict=True)])
    # A neuter singular with a verb as its lemma is that verb used as a noun: "das Rudern" is no form of "Ruder".
    for place in np.flatnonzero(t.morph[found].search("Gender=Neut.*Number=Sing")):
        if guesses[place] == forms[place].lower() and lexicon.is_infinitive(guesses[place]):
            listed[place] = ""
    guess_is_form = [bool(lemma) for lemma in lexicon.lemmas(guesses)]
    return retag(t, doubtful, lemma=list(map(_choose, forms, tags, guesses, listed, guess_is_form)))


def _choose(form: str, tag: str, guess: str, listed: str, guess_is_form: bool) -> str:
    if tag.startswith("V"):
        return listed if lexicon.is_infinitive(listed) else guess.lower()
    if tag == "NN":
        # The lexicon has some lemmas in the spelling before 1996.
        if listed[:1].isupper() and not form.isupper() and listed.casefold() != guess.casefold():
            return listed
        return guess[:1].upper() + guess[1:] if form[:1].isupper() else guess
    if tag in ("ADJA", "ADJD", "ADV") and listed.islower() and "-" not in form and not guess_is_form:
        # The lexicon takes a participle to its verb, but "geprüfte" is the adjective "geprüft".
        return guess if lexicon.is_infinitive(listed) else listed
    return guess.lower() if tag in ("ADJD", "ADV") and guess.istitle() else guess


def join_particles(t: Tokens) -> Tokens:
    """The lemma of "gibst ... ab" is "abgeben". The particle keeps its own."""
    finite = t.tag.isin("VVFIN", "VVIMP", "VAFIN") & ~t.lemma.isin("sein")
    particles = np.flatnonzero(labelled(t, "svp") & follows_head(t) & depends_on(t, finite))
    if not len(particles):
        return t
    verbs, first = np.unique(t.head[particles], return_index=True)
    particles = particles[first]
    pairs = zip(t.form[particles].tolist(), t.lemma[verbs].tolist(), strict=True)
    joined = [particle.lower() + verb for particle, verb in pairs]
    # Particles combine freely, so where tagger and parser agree the lexicon need not know the verb.
    sure = lexicon.are_lemmas(joined) | t.tag[particles].isin("PTKVZ") & t.tag[verbs].isin("VVFIN", "VVIMP")
    return retag(t, mask_of(t, verbs[sure]), lemma=list(compress(joined, sure)))
