"""Corrections to the tags of verbs. spaCy learnt from newspapers, which seldom say "du" or give an order."""

import re

import numpy as np

from lesbar.annotation.arcs import (
    after,
    among,
    before,
    continues_sentence,
    depends_on,
    has_dependent,
    labelled,
    position,
)
from lesbar.annotation.arrays import Mask
from lesbar.annotation.retagging import (
    after_subordinator,
    ends_clause,
    following,
    in_stretch_before,
    is_finite,
    is_punctuation,
    retag,
    stretches,
)
from lesbar.annotation.tokens import Tokens, derived
from lesbar.resources import lexicon

AUXILIARIES = ("sein", "haben", "werden")
MODALS = ("dürfen", "können", "mögen", "möchten", "müssen", "sollen", "wollen")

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
_PARTICIPLE_OR_FINITE = r"^(?:be|ver|er|ent|emp|zer|miss|über|unter|hinter|wider)\w+t$|iert$"
_PARTICIPLE = _PARTICIPLE_OR_FINITE + r"|ge\w{2,}t$"


@derived
def _has_subject(t: Tokens) -> Mask:
    return has_dependent(t, labelled(t, "sb", "ep"))


@derived
def _opens_sentence(t: Tokens) -> Mask:
    """The first word, or the first after a colon, an opening quotation mark or "Bitte"."""
    start = ~continues_sentence(t) | after(t, t.form.isin(":"))
    return start | after(t, start & (is_punctuation(t) | t.form.isin("Bitte")))


def correct_addressed_verbs(t: Tokens) -> Tokens:
    return _correct_imperatives(_correct_persons(t))


def _correct_persons(t: Tokens) -> Tokens:
    """Verbs beside "du" or with it as their subject, and verbs that open a question: "Fährst du", "Brauch ich"."""
    du, ihr = t.form.isin("du", "Du"), t.form.isin("ihr", "Ihr") & t.tag.isin("PPER") & labelled(t, "sb")
    alone = ~is_finite(t)[following(t, is_finite(t))]
    opens_question = (
        _opens_sentence(t) & before(t, t.form.isin("ich", "wir", "Sie", "ihr") & t.tag.isin("PPER")) & alone
    )
    with_du = before(t, du) | after(t, du) | has_dependent(t, du) | is_finite(t) & in_stretch_before(t, du)
    with_ihr = is_finite(t) & has_dependent(t, ihr)
    found = np.flatnonzero(with_du | with_ihr | opens_question)
    if not len(found):
        return t
    morphs, verbs = {}, {}
    for token, verb in zip(found.tolist(), lexicon.infinitives(t.form[found].tolist()), strict=True):
        form = t.form.at(token)
        if is_finite(t)[token]:
            verb = verb or t.lemma.at(token).lower()
        elif not (form.islower() or _opens_sentence(t)[token]) or (t.tag.at(token) == "VVPP" and form.islower()):
            continue
        subject = "du" if with_du[token] else "ihr" if with_ihr[token] else t.form.at(token + 1)
        if verb and _agrees(form.lower(), subject):
            morphs[token], verbs[token] = _finite_morph(form.lower(), verb, subject), verb
    changed = among(t, np.array(list(verbs), np.intp))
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


def _finite_morph(form: str, verb: str, subject: str) -> str:
    stem = _blur(_stem(verb))
    present = form in _IRREGULAR_PRESENT or _blur(form) in {_blur(stem + end) for end in _PRESENT_ENDINGS}
    umlaut = not present and bool(re.search("[äöü]", form)) and (verb in MODALS or not re.search("[äöü]", verb))
    return _morph(*_SUBJECTS[subject], mood="Sub" if umlaut else "Ind", tense="Pres" if present else "Past")


def _morph(person: int, number: str, mood: str = "Ind", tense: str = "Pres") -> str:
    return f"Mood={mood}|Number={number}|Person={person}|Tense={tense}|VerbForm=Fin"


def _stem(verb: str) -> str:
    return re.sub("e?n$", "", verb)


def _blur(form: str) -> str:
    """Without the changes that a stem undergoes within the present tense: fahr, fähr; nehm, nimm; les, lies."""
    form = re.sub("ie?", "e", form.translate(str.maketrans("äöü", "aou", "h")))
    return re.sub(r"(.)\1", r"\1", form)


def _correct_imperatives(t: Tokens) -> Tokens:
    """A bare verb stem that opens a sentence without a subject, and those coordinated with it."""
    finite = is_finite(t)
    next_verb = following(t, finite | t.tag.isin("KON"))
    first = _opens_sentence(t) & (finite | ~finite[next_verb]) & ~t.tag.isin("ART", "APPR", "PPER", "ADJA", "KOUS")
    first &= before(t, ~is_punctuation(t) | t.form.isin("!")) & ~(finite & _has_subject(t))
    first &= ~before(t, t.form.isin("ich", "du", "er", "wir", "Sie", "man"))
    if not first.any():
        return t
    exclaimed = t.sentences.count(t.form.isin("!"))[t.sentences.index] > 0
    hinted = before(t, t.form.isin(*_AFTER_IMPERATIVE)) | has_dependent(t, labelled(t, "svp"))
    t, imperative = _retag_imperatives(t, first, hinted, exclaimed)
    if not imperative.any():
        return t
    later = (t.sentences.count(imperative)[t.sentences.index] > 0) & after(t, t.tag.isin("KON", "$,"))
    return _retag_imperatives(t, later & finite & ~_has_subject(t), later, exclaimed)[0]


def _retag_imperatives(t: Tokens, candidates: Mask, hinted: Mask, exclaimed: Mask) -> tuple[Tokens, Mask]:
    found = np.flatnonzero(candidates)
    forms = t.form[found].tolist()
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
        plural = form in (stem + "t", stem + "et", "seid") and finite and exclaimed[token]
        could_be_noun = listed[:1].isupper() or (t.tag.at(token) in ("NE", "ADJD", "ADV") and form.endswith("e"))
        if (singular or plural) and form != "bitte" and (finite or hinted[token] or not could_be_noun):
            morphs[token], verbs[token] = f"Mood=Imp|Number={'Sing' if singular else 'Plur'}|Person=2", verb
    changed = among(t, np.array(list(verbs), np.intp))
    t = retag(t, changed, tag="VVIMP", pos="VERB", morph=list(morphs.values()), lemma=list(verbs.values()))
    return t, changed


def _raises_vowel(form: str, stem: str) -> bool:
    """Whether it is an imperative like gib, nimm or lies."""
    return "i" in form and "ei" not in stem[-4:] and "ie" not in stem and _blur(form) == _blur(stem)


def correct_verb_classes(t: Tokens) -> Tokens:
    """STTS tells auxiliary, modal and full verbs apart by their lemma alone."""
    full = t.tag.isin("VVFIN", "VVIMP", "VVINF", "VVPP")
    for prefix, lemmas in (("VA", AUXILIARIES), ("VM", MODALS)):
        wrong = full & t.lemma.isin(*lemmas)
        if wrong.any():
            tags = [(prefix + tag[2:]).replace("VMIMP", "VMFIN") for tag in t.tag[wrong].tolist()]
            t = retag(t, wrong, tag=tags, pos="AUX")
    return t


def correct_finiteness(t: Tokens) -> Tokens:
    """Many finite forms equal the infinitive or the participle. At the end of a clause the tagger confuses them."""
    tags = t.tag.isin
    last, subordinate = ends_clause(t), after_subordinator(t)
    same_stretch = stretches(t)[t.head] == stretches(t)

    # "Es hat immer funktioniert": a second finite verb under an auxiliary, with nothing to open a clause for it.
    completes = tags("VVFIN") & labelled(t, "oc") & (t.head < position(t)) & tags("VAFIN", "VMFIN")[t.head]
    completes &= last & same_stretch & ~_has_subject(t) & ~subordinate

    # "wenn sie solche Sätze hören": a clause that must end in a finite verb, and has none.
    opens = has_dependent(t, tags("KOUS", "PRELS")) & _has_subject(t) | labelled(t, "rc") & subordinate
    ends = tags("VVINF", "VAINF", "VMINF", "VVPP") & last & opens & ~after(t, tags("PTKZU"))
    ends &= ~in_stretch_before(t, is_finite(t)) & ~(same_stretch & is_finite(t)[t.head])
    ends &= ~(before(t, tags("KON")) & is_finite(t)[following(t, is_finite(t))])

    found = np.flatnonzero(completes | ends)
    if not len(found):
        return t
    forms = t.form[found].compact()
    participle = among(t, found[forms.search(_PARTICIPLE)]) & completes & tags("VAFIN")[t.head]
    infinitive = among(t, found[forms.search("n$")]) & completes & ~participle & ~t.lemma.isin("haben", "sein")[t.head]
    singular = among(t, found[forms.search(_PARTICIPLE_OR_FINITE)]) & ends & tags("VVPP")
    plural = ends & ~tags("VVPP") & ~t.form.isin("sein")
    t = retag(t, participle, tag="VVPP", morph="VerbForm=Part")
    t = retag(t, infinitive, tag="VVINF", morph="VerbForm=Inf")
    t = retag(t, singular, tag="VVFIN", morph=_morph(3, "Sing"))
    return retag(t, plural, tag=[tag[:2] + "FIN" for tag in t.tag[plural].tolist()], morph=_morph(3, "Plur"))
