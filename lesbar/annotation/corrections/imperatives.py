"""Imperatives. spaCy learnt from newspapers, which seldom give an order."""

import numpy as np

from lesbar.annotation import arcs
from lesbar.annotation.arcs import (
    after,
    before,
    form_matches,
    has_dependent,
    in_sentence_with,
    labelled,
    mask_of,
    position,
)
from lesbar.annotation.arrays import Mask
from lesbar.annotation.corrections.retagging import opens_sentence, retag
from lesbar.annotation.corrections.verbs import ALWAYS_SUBJECTS, AUXILIARY_LEMMAS, as_verbs
from lesbar.annotation.readings import can_be
from lesbar.annotation.segments import following, is_finite_verb, segments
from lesbar.annotation.tokens import Tokens
from lesbar.lexicon.conjugation import slots
from lesbar.lexicon.dictionary import INFINITIVE, VERB
from lesbar.lexicon.word_lists import read_list

_LISTED = read_list("syntax")
_NO_REMARK = f"^(?!(?i:{'|'.join(_LISTED['no imperatives'])})$).[a-zäöüß]"
_SINGULAR, _PLURAL = slots("Mood=Imp", "Number=Sing"), slots("Mood=Imp", "Number=Plur")


def correct_imperatives(t: Tokens) -> Tokens:
    """A bare verb stem that opens a sentence without a subject, or a later clause of one that addresses the reader.
    Finds: [Rufe VVIMP] mich an. | [Lies VVIMP]! | [Brauch VVFIN] ich nicht. | [Pass VVIMP] auf! | [Lies VVIMP] den Text
    und [schreib VVIMP] eine Antwort. | [Schlaf VVIMP] gut! | [Hab VAIMP] keine Angst! | [Vergleiche VVIMP] den Artikel.
    | [Kaufe VVIMP] dir bitte ein Eis. | Wenn du magst, [komme VVIMP] vorbei. | Anna, [wach VVIMP] auf! | Dann [komm
    VVIMP] her.
    Ignores: Wenn du kommst, [gilt VVFIN] der Preis. | Ich sehe, was du tust, und [lache VVFIN]. | [Frage NN] der Woche
    | [Ruf NN] der Wildnis | Schade eigentlich. | [Weiter ADV] so! | [Schon ADV] bald kam er. | [Eine ART] sehr gute
    Idee. | Nun [fehle VVFIN] das Geld. | Ob das stimmt, [wage VVFIN] ich zu bezweifeln."""
    finite = is_finite_verb(t)
    next_verb = following(t, finite | t.tag.isin("KON"))
    opens = opens_sentence(t) | _follows_lead_in(t)
    first = opens & (finite | ~finite[next_verb]) & ~t.tag.search("^(?:AP|K|ART|P|ADJA|CARD)")
    first &= before(t, ~t.form.isin(*ALWAYS_SUBJECTS, "Sie"))
    first &= ~(finite & _has_own_subject(t) & can_be(t, slots("Person=3")))
    hinted = before(t, t.form.isin(*_LISTED["after imperatives"]))
    hinted |= before(t, t.tag.isin("ADV", "ADJD", "PTKVZ")) & in_sentence_with(t, t.form.isin("!", "."))
    opening = _imperative_forms(t, first & (finite | hinted | ~can_be(t, ~VERB)) | _calls(t))
    # A letter's "Wünsche dir alles Gute" drops "ich".
    first_person = form_matches(t, opening & before(t, t.form.isin("dir", "euch", "Ihnen", "mich")), "[^dt]e$")
    first_person &= ~in_sentence_with(t, t.form.isin("bitte", "Bitte")) & ~has_dependent(t, labelled(t, "svp"))
    first_person |= form_matches(t, t.tag.isin("VVIMP") & before(t, t.form.isin("ich")), "e$")
    t = as_verbs(as_verbs(t, opening, "IMP"), first_person, "FIN")
    addresses = t.tag.isin("VVIMP", "VAIMP") | t.form.isin("du", "Du")
    later = in_sentence_with(t, addresses) & after(t, t.tag.isin("KON", "$,")) & finite & ~_has_own_subject(t)
    t = as_verbs(t, _imperative_forms(t, later & ~in_sentence_with(t, t.form.isin("ich", "Ich"))), "IMP")
    return retag(t, _polite_requests(t), morph="Mood=Imp|Number=Plur|Person=3|VerbForm=Fin")


def _has_own_subject(t: Tokens) -> Mask:
    """The parser also takes a name that is called, or "bitte", for the subject.
    Finds: Bitte [sei VAIMP] leise."""
    lead_in = before(t, t.form.isin(",") & before(t, _follows_lead_in(t))) | t.form.isin("Bitte")
    return has_dependent(t, labelled(t, "sb", "ep") & ~lead_in)


def _follows_lead_in(t: Tokens) -> Mask:
    """After a name and its comma, or a verb after a word such as "dann".
    Finds: Mein Kind, [sei VAIMP] höflich. | Im Verkehr [sei VAIMP] bitte wach.
    Ignores: Der Plan, so der Chef, [sei VAFIN] gut."""
    called = after(t, t.form.isin(",") & after(t, opens_sentence(t) & t.tag.isin("NE")))
    led = after(t, opens_sentence(t) & t.form.isin(*_LISTED["before imperatives"])) & is_finite_verb(t)
    first_comma = t.form.isin(",") & ~arcs.earlier_in_sentence(t, t.form.isin(","))
    led |= t.form.isin("sei") & (after(t, first_comma & after(t, t.tag.isin("NN"))) | before(t, t.form.isin("bitte")))
    return (called | led) & can_be(t, _SINGULAR)


def _calls(t: Tokens) -> Mask:
    """One word before a comma: said twice, or before a name.
    Finds: [Warte VVIMP], [warte VVIMP]! | [Komm VVIMP], Anna! | [Warte VVIMP], Anna!
    Ignores: [Liebe NN], Glück!"""
    called = opens_sentence(t) & before(t, t.form.isin(",")) & can_be(t, _SINGULAR)
    pairs = np.flatnonzero(called[:-2])
    twice = pairs[[t.form.at(at).lower() == t.form.at(at + 2) for at in pairs.tolist()]]
    before_name = before(t, before(t, t.tag.isin("NE"))) & in_sentence_with(t, t.form.isin("!"))
    return mask_of(t, np.r_[twice, twice + 2]) | called & before_name


def _imperative_forms(t: Tokens, candidates: Mask) -> Mask:
    """Finds: [Sei VAIMP] leise! | [Kommt VVIMP] bitte. | [Ruf VVIMP] mich an. | Aber [sei VAIMP] vorsichtig. | [Sei
    VAIMP] froh, dass du hier bist.
    Ignores: [Habe VAFIN] es gekauft! | [Sei VAFIN] n gerade. | Nun [sei VAFIN] klar, dass er lügt."""
    urged = in_sentence_with(t, t.form.isin("!")) | before(t, t.form.isin("bitte"))
    fits = can_be(t, _SINGULAR) | can_be(t, _PLURAL) & is_finite_verb(t) & urged
    # "Habe gewartet" drops "ich", and "Sei n gerade" is a subjunctive.
    described = before(t, t.tag.isin("ADJD", "ADV", "PTKNEG", "APPR", "PPER", "PIAT"))
    urged |= t.form.isin("sei", "Sei") & described
    fits &= ~t.lemma.isin(*AUXILIARY_LEMMAS) | urged & ~has_dependent(t, labelled(t, "oc"))
    return form_matches(t, candidates & fits, _NO_REMARK)


def _polite_requests(t: Tokens) -> Mask:
    """A verb before "Sie" that opens its clause, but no question or condition.
    Finds: [Haben Mood=Ind] Sie Fragen, [rufen Mood=Imp] Sie an. | [Seien Mood=Imp] Sie pünktlich! | Dann [drücken
    Mood=Imp] Sie bitte die Eins. | Drücken Sie die Taste und [warten Mood=Imp] Sie. | Wenn Sie Fragen haben, [rufen
    Mood=Imp] Sie uns an. | Die Vorstellung beginnt in wenigen Minuten, bitte [nehmen Mood=Imp] Sie Ihre Plätze ein. |
    [Nehmen Mood=Imp] Sie Platz, warten Sie kurz.
    Ignores: [Kommen Mood=Ind] Sie morgen? | [Haben Mood=Ind] Sie Fragen, so rufen Sie an. | Wenn Sie bestehen,
    [erhalten Mood=Ind] Sie ein Zeugnis."""
    verbs = t.tag.isin("VVFIN", "VAFIN") & before(t, t.form.isin("Sie"))
    verbs &= (can_be(t, INFINITIVE) | t.form.isin("Seien", "seien")) & ~in_sentence_with(t, t.form.isin("?"))
    if not verbs.any():
        return verbs
    please = t.form.isin("bitte", "Bitte")
    asked = after(t, please) | please[following(t, please)] & (following(t, please) - position(t) <= 4)
    # The next clause opens with its verb, as it does after a condition.
    consequence = after(t, t.form.isin(",")) & (is_finite_verb(t) | t.form.isin("so", "dann"))
    condition = np.isin(segments(t) + 1, segments(t)[consequence & ~verbs])
    condition |= np.isin(segments(t) + 1, segments(t)[consequence]) & ~labelled(t, "ROOT")
    requests = verbs & (opens_sentence(t) & ~condition | asked)
    follows_request = in_sentence_with(t, requests) & after(t, t.tag.isin("KON", "$,"))
    conditional = in_sentence_with(t, opens_sentence(t) & (t.tag.isin("KOUS") | is_finite_verb(t)))
    deeds = verbs & ~t.lemma.isin(*_LISTED["verbs that cannot be asked for"])
    return requests | deeds & (follows_request | conditional & after(t, t.tag.isin("$,")))
