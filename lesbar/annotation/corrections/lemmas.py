"""Corrections to lemmas. spaCy guesses each by an edit rule, which can make up a word: "giben", "Kindergärt"."""

import re
from itertools import compress

import numpy as np

from lesbar.annotation.arcs import after, before, depends_on, follows_head, form_matches, labelled, mask_of
from lesbar.annotation.corrections.retagging import opens_sentence, retag
from lesbar.annotation.tokens import Tokens
from lesbar.lexicon import compounds, dictionary

_UNINFLECTED = ("APPO", "APPR", "APZR", "KOKOM", "KON", "KOUI", "KOUS", "PROAV", "PTKNEG", "PTKVZ", "PTKZU", "PWAV")
# The lemmas of these follow from their forms, so the network need not guess them.
PLAIN_LEMMAS = (*_UNINFLECTED, "$(", "$,", "$.", "ART", "CARD", "VAFIN", "VAINF", "VAPP", "VMFIN", "VMINF", "VVINF")
_ENDING = re.compile("e[mnrs]?$")
_DEGREE = re.compile("(?:er|e?st)$")
_PLAIN_VOWELS = str.maketrans("äöü", "aou")
# After a short vowel. Few words end in a long one and ß, and these are their last letters.
_OLD_SHARP_S = re.compile("(?i)(?<![aeiou][aeiou]|äu|ma|ra|fu|ru|to|fä|sä|mä|sü)(?<!spa|klo|flo|blo|gro)(?<!scho)ß$")
_ARTICLE = re.compile("(?P<der>d(?:as|e[mnrs]|ie))|(?P<ein>ein(?:e[mnrs]?)?)")


def correct_lemmas(t: Tokens) -> Tokens:
    """Verbs have their lemma already.
    Finds: [Liebe ADJA lieb] Silke ich komme morgen."""
    missing = t.lemma.isin("--")
    t = retag(t, missing, lemma=t.form[missing].tolist())
    plain = t.tag.isin(*_UNINFLECTED, "ART")
    t = retag(t, plain, lemma=t.form[plain].compact().transform(_plain_lemma).tolist())
    # In "Liebe Anna", the tagger takes the first word for a noun.
    dear = opens_sentence(t) & t.form.isin("Liebe", "Lieber", "Liebes") & before(t, t.tag.isin("NN", "NE"))
    t = retag(t, dear, tag="ADJA", pos="ADJ", lemma="lieb")
    return _with_present_spelling(_correct_adjectives(_correct_nouns(t)))


def _with_present_spelling(t: Tokens) -> Tokens:
    """One lemma for "Fluss" and "Flüsse", which the network takes to "Fluß", and one for "Strauß" and "Strauss"."""
    swiss = form_matches(t, t.tag.isin("NE") & after(t, t.tag.isin("ART")), "(?:au|ei|ie)ss$")
    nouns = [form[:-2] + "ß" for form in t.form[swiss].tolist()]
    listed = dictionary.are_lemmas(nouns)
    swiss[swiss] = listed
    t = retag(t, swiss, tag="NN", pos="NOUN", lemma=list(compress(nouns, listed)))
    old = t.tag.isin("NN", "ADJA", "ADJD") & t.lemma.isin(*[lemma for lemma in t.lemma.values if lemma[-1:] == "ß"])
    old = form_matches(t, old, "^[^ß]+$")
    return retag(t, old, lemma=[_OLD_SHARP_S.sub("ss", lemma) for lemma in t.lemma[old].tolist()])


def _plain_lemma(form: str) -> str:
    article = _ARTICLE.fullmatch(form.lower())
    return str(article.lastgroup) if article else form.lower()


def _correct_nouns(t: Tokens) -> Tokens:
    """Where spaCy's lemma is no noun of the lexicon, take the lexicon's for the form, or for its last part.
    Finds: [Betteln Betteln] und [Hausieren Hausieren] untersagt.
    Ignores: Das Werk erzeugt [CO2 CO2]."""
    doubtful = t.tag.isin("NN")
    guessed = t.lemma[doubtful].compact()
    doubtful[doubtful] = ~guessed.lookup(dictionary.are_lemmas) | guessed.map(str.islower, bool)
    forms, guesses = t.form[doubtful].tolist(), t.lemma[doubtful].tolist()
    lemmas = []
    neuter = t.morph[doubtful].search("Gender=Neut.*Number=Sing")
    for form, guess, listed, is_neuter in zip(forms, guesses, _noun_lemmas(forms), neuter, strict=True):
        # A neuter singular with a verb as its lemma is that verb used as a noun: "das Rudern" is no form of "Ruder".
        verb = is_neuter and guess == form.lower() and dictionary.is_infinitive(guess)
        # The lexicon has some lemmas in the spelling before 1996.
        if listed and not verb and not form.isupper() and listed.casefold() != guess.casefold():
            lemmas.append(listed)
        elif form.endswith("erinnen"):
            lemmas.append(form[:-3])
        else:
            lemmas.append(guess[:1].upper() + guess[1:] if form[:1].isupper() else guess)
    return retag(t, doubtful, lemma=lemmas)


def _noun_lemmas(forms: list[str]) -> list[str]:
    """The lexicon's lemma of each, or of a compound's last noun; else "".
    Finds: Durch [Dreiecke Dreieck] wird das Gerüst stabil."""
    found = [lemma if lemma[:1].isupper() else "" for lemma in dictionary.lemmas(forms)]
    unlisted = [place for place, form in enumerate(forms) if not found[place] and form.endswith(("e", "n", "r", "s"))]
    splits = compounds.last_nouns([forms[place] for place in unlisted])
    for place, (start, _), head in zip(unlisted, splits, dictionary.lemmas([head for _, head in splits]), strict=True):
        if len(head) > 3 and head[0].isupper():
            found[place] = start + (head if start.endswith("-") else head.lower())
    return found


def _correct_adjectives(t: Tokens) -> Tokens:
    """An adjective's lemma is its positive, and an inflected participle's is the participle.
    Finds: [Besten gut] Dank! | [Nebenher nebenher] jobbt er im Kino. | Das ist der 2. [Lange lang] Marsch."""
    doubtful = t.tag.isin("ADJA", "ADJD", "ADV")
    guessed = t.lemma[doubtful].compact()
    kinds = guessed.lookup(dictionary.readings)
    sound = guessed.lookup(dictionary.are_lemmas) & (kinds & (dictionary.ADJECTIVE | dictionary.OTHER) != 0)
    doubtful[doubtful] = ~sound & (kinds & dictionary.PARTICIPLE == 0)
    forms = [form.lower() for form in t.form[doubtful].tolist()]
    inflected = t.tag[doubtful].isin("ADJA")
    stems = [_ENDING.sub("", form) if has_ending else form for form, has_ending in zip(forms, inflected, strict=True)]
    positives = [_DEGREE.sub("", stem) for stem in stems]
    # In the order of trust, each with what it must be.
    candidates = [
        (stems, dictionary.PARTICIPLE),
        (dictionary.lemmas(forms), dictionary.ADJECTIVE | dictionary.OTHER),
        (positives, dictionary.ADJECTIVE | dictionary.PARTICIPLE),
        ([positive.translate(_PLAIN_VOWELS) for positive in positives], dictionary.ADJECTIVE),
        (stems, dictionary.ADJECTIVE),
    ]
    guesses = zip(t.form[doubtful].tolist(), t.lemma[doubtful].tolist(), stems, strict=True)
    lemmas = np.array([_unlisted_adjective(*facts) for facts in guesses], object)
    for words, reading in reversed(candidates):
        lemmas = np.where(dictionary.can_be(words, reading), np.array(words, object), lemmas)
    return retag(t, doubtful, lemma=lemmas.tolist())


def _unlisted_adjective(form: str, guess: str, stem: str) -> str:
    """Finds: Wir suchen die [klimaschonendste klimaschonend] Lösung.
    Ignores: Das ist die [Ulmer Ulmer] Straße."""
    if form.istitle() and form.endswith("er") and guess.lower() == form.lower():
        return form  # "Berliner Luft"
    return guess.lower() if stem.startswith(guess.lower()) else stem


def join_particles(t: Tokens) -> Tokens:
    """The lemma of "gibst ... ab" is "abgeben". The particle keeps its own.
    Finds: Er [kommt daherkommen] lässig daher. | Du [gibst abgeben] den Antrag morgen ab. | Rollstühle [passen
    durchpassen] dort durch.
    Ignores: [Ist sein] jemand da? | Ich [versichere versichern] dies an Eides statt."""
    finite = t.tag.isin("VVFIN", "VVIMP", "VAFIN") & ~t.lemma.isin("sein")
    particles = np.flatnonzero(labelled(t, "svp") & follows_head(t) & depends_on(t, finite))
    if not len(particles):
        return t
    verbs, first = np.unique(t.head[particles], return_index=True)
    particles = particles[first]
    pairs = zip(t.form[particles].tolist(), t.lemma[verbs].tolist(), strict=True)
    joined = [particle.lower() + verb for particle, verb in pairs]
    # Particles combine freely with a verb that has no prefix, so the lexicon need not know it.
    agreed = t.tag[particles].isin("PTKVZ") & t.tag[verbs].isin("VVFIN", "VVIMP")
    sure = dictionary.are_lemmas(joined) | agreed & ~t.lemma[verbs].compact().search("^(?:be|ent|er|ver|zer).{5}")
    return retag(t, mask_of(t, verbs[sure]), lemma=list(compress(joined, sure)))
