"""Imperatives. spaCy learnt from newspapers, which seldom give an order."""

import numpy as np

from lesbar.annotation.arcs import after, before, form_matches, has_dependent, labelled, position
from lesbar.annotation.arrays import Mask
from lesbar.annotation.corrections.retagging import (
    AUXILIARY_LEMMAS,
    can_be,
    has_subject,
    in_sentence_with,
    opens_sentence,
    retag,
)
from lesbar.annotation.corrections.verbs import ALWAYS_SUBJECTS, as_verbs
from lesbar.annotation.segments import following, is_finite_verb, is_punctuation, segments
from lesbar.annotation.tokens import Tokens
from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import slots

# What follows an imperative, but not a noun that opens a heading: "Ruf mich an", but "Ruf der Wildnis".
_AFTER_IMPERATIVE = (
    *("mich", "mir", "dich", "dir", "ihn", "ihm", "uns", "euch", "es", "bitte", "mal", "doch", "nicht"),
    *("dein", "deine", "deinen", "deinem", "den", "einen", "das", "die", "ein", "eine"),
)
# "Wenn Sie bestehen, erhalten Sie ein Zeugnis" states a consequence: nobody can be asked to do these.
_NO_DEEDS = (
    *(
        "bekommen",
        "benötigen",
        "brauchen",
        "erfahren",
        "erhalten",
        "erreichen",
        "finden",
        "gelangen",
        "gelten",
        "haben",
    ),
    *("haften", "riskieren", "sehen", "sein", "sparen", "verlieren", "werden", "wissen", "zahlen"),
)
_SINGULAR, _PLURAL = slots("Mood=Imp", "Number=Sing"), slots("Mood=Imp", "Number=Plur")


def correct_imperatives(t: Tokens) -> Tokens:
    """A bare verb stem that opens a sentence without a subject, or a later clause of one that addresses the reader."""
    finite = is_finite_verb(t)
    next_verb = following(t, finite | t.tag.isin("KON"))
    first = opens_sentence(t) & (finite | ~finite[next_verb]) & ~t.tag.search("^(?:AP|K|ART|P|ADJA|CARD)")
    first &= before(t, ~is_punctuation(t) | t.form.isin("!")) & ~(
        finite & has_subject(t) & can_be(t, slots("Person=3"))
    )
    first &= ~before(t, t.form.isin(*ALWAYS_SUBJECTS, "Sie"))
    hinted = before(t, t.form.isin(*_AFTER_IMPERATIVE)) | has_dependent(t, labelled(t, "svp"))
    hinted |= before(t, t.tag.isin("ADV", "ADJD", "NN")) & in_sentence_with(t, t.form.isin("!")) & ~t.form.isin("Liebe")
    hinted |= before(t, t.tag.isin("ADV")) & in_sentence_with(t, t.form.isin(".")) & ~can_be(t, dictionary.ATTRIBUTE)
    other_word = can_be(t, dictionary.NOUN | dictionary.ADJECTIVE | dictionary.ATTRIBUTE | dictionary.OTHER)
    opening = _imperative_forms(t, first & (finite | hinted | ~other_word))
    # A letter's "Wünsche dir alles Gute" drops "ich".
    dropped = form_matches(t, opening & before(t, t.form.isin("dir", "euch", "Ihnen", "mich")), "[^dt]e$")
    dropped &= ~in_sentence_with(t, t.form.isin("bitte", "Bitte")) & ~has_dependent(t, labelled(t, "svp"))
    t = as_verbs(as_verbs(t, opening & ~dropped, "IMP"), dropped, "FIN")
    addresses = t.tag.isin("VVIMP", "VAIMP") | t.form.isin("du", "Du")
    later = in_sentence_with(t, addresses) & after(t, t.tag.isin("KON", "$,")) & finite & ~has_subject(t)
    later &= ~before(t, t.form.isin(*ALWAYS_SUBJECTS)) & ~in_sentence_with(t, t.form.isin("ich", "Ich"))
    t = as_verbs(t, _imperative_forms(t, later), "IMP")
    return retag(t, _polite_requests(t), morph="Mood=Imp|Number=Plur|Person=3|VerbForm=Fin")


def _imperative_forms(t: Tokens, candidates: Mask) -> Mask:
    exclaimed = in_sentence_with(t, t.form.isin("!"))
    urged = exclaimed | before(t, t.form.isin("bitte"))
    fits = can_be(t, _SINGULAR) | can_be(t, _PLURAL) & is_finite_verb(t) & urged
    # "Habe gewartet" drops "ich", and "Sei n gerade" is a subjunctive.
    auxiliary = t.lemma.isin(*AUXILIARY_LEMMAS) | t.form.isin("Habe", "Hab", "Sei", "Werde")
    fits &= ~auxiliary | urged & ~has_dependent(t, labelled(t, "oc"))
    return form_matches(t, candidates & fits, "^(?!(?:[Bb]itte|[Dd]anke)$).[a-zäöüß]")


def _polite_requests(t: Tokens) -> Mask:
    """The verb before "Sie" in "Bringen Sie den Pass mit", but not in a question or in "Haben Sie Fragen, so ..."."""
    verbs = t.tag.isin("VVFIN", "VAFIN") & before(t, t.form.isin("Sie"))
    verbs &= (can_be(t, dictionary.INFINITIVE) | t.form.isin("Seien", "seien")) & ~in_sentence_with(t, t.form.isin("?"))
    if not verbs.any():
        return verbs
    please = t.form.isin("bitte", "Bitte")
    asked = after(t, please) | please[following(t, please)] & (following(t, please) - position(t) <= 4)
    # The next clause opens with its verb, as it does after a condition.
    consequence = after(t, t.form.isin(",")) & (is_finite_verb(t) | t.form.isin("so", "dann"))
    condition = _before_segment(t, consequence) & ~labelled(t, "ROOT") | _before_segment(t, consequence & ~verbs)
    condition |= _before_segment(t, consequence) & t.tag.isin("VAFIN")
    requests = verbs & (opens_sentence(t) & ~condition | asked)
    follows_request = in_sentence_with(t, requests) & after(t, t.tag.isin("KON", "$,"))
    conditional = in_sentence_with(t, opens_sentence(t) & (t.tag.isin("KOUS") | is_finite_verb(t)))
    after_condition = conditional & after(t, t.tag.isin("$,")) & ~t.lemma.isin(*_NO_DEEDS)
    return requests | verbs & (follows_request & ~t.lemma.isin(*_NO_DEEDS) | after_condition)


def _before_segment(t: Tokens, tokens: Mask) -> Mask:
    return np.isin(segments(t) + 1, segments(t)[tokens])
