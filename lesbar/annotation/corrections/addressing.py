"""Second persons, questions and imperatives. spaCy learnt from newspapers, which seldom say "du" or give an order."""

import re

import numpy as np

from lesbar.annotation.arcs import after, before, depends_on, has_dependent, labelled
from lesbar.annotation.arrays import Mask
from lesbar.annotation.corrections.retagging import (
    AUXILIARIES,
    MODALS,
    finite_morph,
    has_subject,
    keys_of,
    opens_sentence,
    retag,
)
from lesbar.annotation.stretches import following, in_stretch_before, is_finite, is_punctuation
from lesbar.annotation.tokens import Tokens
from lesbar.resources import lexicon

_SUBJECTS = {"ich": (1, "Sing"), "du": (2, "Sing"), "wir": (1, "Plur"), "Sie": (3, "Plur"), "ihr": (2, "Plur")}
_IRREGULAR_PRESENT = (
    *("bin", "bist", "sind", "seid", "hast", "wirst", "weiß", "weißt"),
    *("darf", "darfst", "kann", "kannst", "mag", "magst", "will", "willst"),
)
# What follows an imperative, but not a noun that opens a heading: "Ruf mich an", but "Ruf der Wildnis".
_AFTER_IMPERATIVE = (
    *("mich", "mir", "dich", "dir", "ihn", "ihm", "uns", "euch", "es", "bitte", "mal", "doch", "nicht"),
    *("dein", "deine", "deinen", "deinem", "den", "einen", "das", "die", "ein", "eine"),
)
_PRESENT_ENDINGS = ("", "e", "st", "est", "t", "et", "n", "en")


def correct_addressed_verbs(t: Tokens) -> Tokens:
    return _correct_imperatives(_correct_persons(t))


def _correct_persons(t: Tokens) -> Tokens:
    """Verbs beside "du" or with it as their subject, and verbs that open a question: "Fährst du", "Brauch ich"."""
    du, ihr = t.form.isin("du", "Du"), t.form.isin("ihr", "Ihr") & t.tag.isin("PPER") & labelled(t, "sb")
    alone = ~is_finite(t)[following(t, is_finite(t))]
    opens_question = opens_sentence(t) & before(t, t.form.isin("ich", "wir", "Sie", "ihr") & t.tag.isin("PPER")) & alone
    with_du = before(t, du) | after(t, du) | has_dependent(t, du) | is_finite(t) & in_stretch_before(t, du)
    with_ihr = is_finite(t) & has_dependent(t, ihr)
    with_ihr |= after(t, opens_sentence(t) & t.form.isin("Ihr")) & alone & ~t.tag.isin("ADJD", "ADV")
    found = np.flatnonzero(with_du | with_ihr | opens_question)
    if not len(found):
        return t
    morphs, verbs = {}, {}
    for token, verb in zip(found.tolist(), lexicon.infinitives(t.form[found].tolist()), strict=True):
        form = t.form.at(token)
        if is_finite(t)[token]:
            verb = verb or t.lemma.at(token).lower()
        elif not (form.islower() or opens_sentence(t)[token]) or (t.tag.at(token) == "VVPP" and form.islower()):
            continue
        subject = "du" if with_du[token] else "ihr" if with_ihr[token] else t.form.at(token + 1)
        if verb and _agrees(form.lower(), subject):
            morphs[token], verbs[token] = _morph_by_spelling(form.lower(), verb, subject), verb
    changed = keys_of(t, verbs)
    t = retag(t, changed & ~is_finite(t), tag="VVFIN", pos="VERB")
    t = retag(t, changed & t.tag.isin("VVIMP"), tag="VVFIN")
    t = retag(t, du & labelled(t, "oa", "da", "nk") & depends_on(t, changed), dep="sb")
    return retag(t, changed, morph=list(morphs.values()), lemma=list(verbs.values()))


def _agrees(form: str, subject: str) -> bool:
    if subject == "du":
        return form.endswith(("st", "ßt", "zt", "xt")) and form != "ist"
    if subject == "ihr":
        return form.endswith(("t", "seid"))
    return form.endswith(("n", "sind")) == (subject != "ich") or form in ("bin", "kann")


def _morph_by_spelling(form: str, verb: str, subject: str) -> str:
    stem = _blur(_stem(verb))
    present = form in _IRREGULAR_PRESENT or _blur(form) in {_blur(stem + end) for end in _PRESENT_ENDINGS}
    umlaut = not present and bool(re.search("[äöü]", form)) and (verb in MODALS or not re.search("[äöü]", verb))
    return finite_morph(*_SUBJECTS[subject], mood="Sub" if umlaut else "Ind", tense="Pres" if present else "Past")


def _stem(verb: str) -> str:
    return re.sub("e?n$", "", verb)


def _blur(form: str) -> str:
    """Without the changes that a stem undergoes within the present tense: fahr, fähr; nehm, nimm; les, lies."""
    form = re.sub("ie?", "e", form.translate(str.maketrans("äöü", "aou", "h")))
    return re.sub(r"(.)\1", r"\1", form)


def _correct_imperatives(t: Tokens) -> Tokens:
    """A bare verb stem that opens a sentence without a subject, or a later clause of one that addresses the reader."""
    finite = is_finite(t)
    next_verb = following(t, finite | t.tag.isin("KON"))
    first = opens_sentence(t) & (finite | ~finite[next_verb]) & ~t.tag.isin("ART", "APPR", "PPER", "ADJA", "KOUS")
    first &= before(t, ~is_punctuation(t) | t.form.isin("!")) & ~(finite & has_subject(t))
    first &= ~before(t, t.form.isin("ich", "du", "er", "wir", "Sie", "man"))
    exclaimed = t.sentences.count(t.form.isin("!"))[t.sentences.index] > 0
    hinted = before(t, t.form.isin(*_AFTER_IMPERATIVE)) | has_dependent(t, labelled(t, "svp"))
    t, imperative = _retag_imperatives(t, first, hinted, exclaimed)
    addresses = imperative | t.form.isin("du", "Du")
    later = (t.sentences.count(addresses)[t.sentences.index] > 0) & after(t, t.tag.isin("KON", "$,"))
    return _retag_imperatives(t, later & finite & ~has_subject(t), later, exclaimed)[0]


def _retag_imperatives(t: Tokens, candidates: Mask, hinted: Mask, exclaimed: Mask) -> tuple[Tokens, Mask]:
    found = np.flatnonzero(candidates)
    if not len(found):
        return t, candidates
    forms = t.form[found].tolist()
    asked = before(t, t.form.isin("bitte"))
    has_verb = has_dependent(t, labelled(t, "oc"))
    morphs, verbs = {}, {}
    for token, form, verb, listed in zip(
        found.tolist(), forms, lexicon.infinitives(forms), lexicon.lemmas(forms), strict=True
    ):
        if not verb or verb in MODALS or not form[1:].islower():
            continue
        stem, form, finite = _stem(verb), form.lower(), is_finite(t)[token]
        # "Habe gewartet" drops "ich", and "Sei n gerade" is a subjunctive.
        if verb in AUXILIARIES and (not exclaimed[token] or has_verb[token]):
            continue
        singular = form in (stem, stem + "e", "sei") or _raises_vowel(form, stem)
        plural = form in (stem + "t", stem + "et", "seid") and finite and (exclaimed[token] or asked[token])
        could_be_noun = listed[:1].isupper() or (t.tag.at(token) in ("NE", "ADJD", "ADV") and form.endswith("e"))
        if (singular or plural) and form != "bitte" and (finite or hinted[token] or not could_be_noun):
            morphs[token], verbs[token] = f"Mood=Imp|Number={'Sing' if singular else 'Plur'}|Person=2", verb
    changed = keys_of(t, verbs)
    t = retag(t, changed, tag="VVIMP", pos="VERB", morph=list(morphs.values()), lemma=list(verbs.values()))
    return t, changed


def _raises_vowel(form: str, stem: str) -> bool:
    """Whether it is an imperative like gib, nimm or lies."""
    return "i" in form and "ei" not in stem[-4:] and "ie" not in stem and _blur(form) == _blur(stem)
