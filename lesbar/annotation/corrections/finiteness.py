"""Many finite forms equal the infinitive, the participle or an adjective. The place in the clause tells them apart."""

import numpy as np

from lesbar.annotation import arcs
from lesbar.annotation.arcs import (
    after,
    before,
    follows_head,
    has_dependent,
    in_sentence_with,
    is_root,
    labelled,
    mask_of,
    position,
)
from lesbar.annotation.arrays import Mask
from lesbar.annotation.corrections.retagging import has_subject, opens_sentence, retag
from lesbar.annotation.corrections.verbs import ALWAYS_SUBJECTS, MODAL_LEMMAS, as_verbs, persons
from lesbar.annotation.readings import THIRD_PERSON, can_be, likely_finite
from lesbar.annotation.segments import (
    after_subordinator,
    ends_clause,
    following,
    in_segment_before,
    in_segment_with,
    is_finite_verb,
    is_punctuation,
    is_subordinator,
    is_verb,
    preceding,
    segments,
)
from lesbar.annotation.tokens import Tokens, has_morph
from lesbar.lexicon.conjugation import slots
from lesbar.lexicon.dictionary import ADJECTIVE, ATTRIBUTE, FINITE, IMPERATIVE, INFINITIVE, PARTICIPLE, ZU_INFINITIVE
from lesbar.lexicon.word_lists import read_list

_SECOND = slots("Mood=Ind", "Person=2", "Number=Sing")
_LISTED = read_list("syntax")


def correct_finiteness(t: Tokens) -> Tokens:
    t = _closing_clause(_completing_auxiliary(_beside_pronoun(t)))
    return _passive_or_future(_participles(_in_instruction(_in_reported_speech(_in_main_clause(t)))))


def _as_finite(t: Tokens, tokens: Mask) -> Tokens:
    return as_verbs(t, likely_finite(t, tokens & can_be(t, FINITE), opens_sentence(t)), "FIN")


def _beside_pronoun(t: Tokens) -> Tokens:
    """A subject pronoun has a verb that agrees with it, and in a main clause it is its neighbour.
    Finds: Du [nervst VVFIN]. | [Zahlen VVFIN] Sie SOFORT. | Er ass, wir [essen VVFIN]. | Ihr [fahrt VVFIN] morgen ab. |
    [Fragen VVFIN] Sie Frau Morgenthaler-Eschenbach. | [Könntst VMFIN] du mir helfen?
    Ignores: Das kam so, [weil KOUS] ich zu spät. | Ich möchte [wissen VVINF] wir fahren."""
    pronoun = t.form.isin(*ALWAYS_SUBJECTS) | t.tag.isin("PPER")
    pronoun |= t.form.isin("Ihr") & opens_sentence(t)
    agreeing = np.where(pronoun, persons(t), 0) & FINITE
    starts_clause = opens_sentence(t) | after(t, t.tag.isin("$,", "KON"))
    follows = after(t, pronoun & starts_clause) & can_be(t, np.roll(agreeing, 1))
    precedes = before(t, pronoun) & can_be(t, np.roll(agreeing, -1)) & ~t.tag.search("^(?:AP|K)")
    verbs = (follows | precedes) & ~in_segment_with(t, is_finite_verb(t))
    t = retag(t, t.form.isin("du", "Du") & labelled(t, "oa", "da", "nk"), dep="sb")
    return _as_finite(t, verbs)


def _completing_auxiliary(t: Tokens) -> Tokens:
    """A second finite verb in the clause of an auxiliary is a participle or an infinitive.
    Finds: Sie dürfen kleine Tiere [haben VAINF]. | Die Wachen, die ihn hätten aufhalten [sollen VMINF], liefen weg. |
    Auf Antrag kann das Finanzamt Ihnen die Nachzahlung [stunden VVINF]. | Er ist Arzt und [besucht VVFIN] Kranke. |
    Heute werden Holz oder Stahl [verwendet VVPP].
    Ignores: Was ist gestern in Bonn [passiert VVPP]? | Wenn Sie fertig sind [besucht VVFIN] uns der Chef."""
    earlier = preceding(t, is_finite_verb(t))
    joined = (preceding(t, t.tag.isin("KON")) > earlier) & in_segment_before(t, t.tag.isin("KON"))
    second = is_finite_verb(t) & t.tag.isin("VAFIN", "VMFIN")[earlier] & (earlier < position(t))
    second &= labelled(t, "oc", "pd") & follows_head(t) | ~joined
    double_infinitive = t.lemma.isin("haben")[earlier] & after(t, is_verb(t))
    closes_clause = after_subordinator(t) & ~after(t, is_subordinator(t))
    second &= ~closes_clause[earlier] | double_infinitive & t.tag.isin("VMFIN")
    takes_infinitive = t.lemma.isin("werden", *MODAL_LEMMAS)[earlier] | double_infinitive
    infinitive = second & can_be(t, INFINITIVE) & takes_infinitive & (ends_clause(t) | before(t, is_verb(t)))
    return as_verbs(as_verbs(t, infinitive, "INF"), second & can_be(t, PARTICIPLE), "PP")


def _closing_clause(t: Tokens) -> Tokens:
    """A dependent clause ends in a finite verb, unless it has no subject.
    Finds: Ich bin froh dass sie [kommen VVFIN]. | Ruf an, wenn es dich [interessiert VVFIN]. | Sie sagt, dass sie
    lieber [reisen VVFIN] als arbeiten. | Es gibt Leute, die nichts tun [können VMFIN] ohne Hilfe. | Wir wissen, dass
    Hefte, Stifte usw. Geld [kosten VVFIN]. | Das sind Kinder, die hier wohnen und gern [spielen VVFIN]. | Das ist ein
    Projekt, von dem Jugendliche [profitieren VVFIN]. | Kinder (die gern [lesen VVFIN]) lernen schneller. | Es ist gut,
    dass Kinder draußen [spielen VVFIN] und das Wetter hält.
    Ignores: Das ist ein Wort, das „[verzaubert VVPP]“ bedeutet. | Ich hoffe, dass du kannst [kommen VVINF]. | Es sind
    Pflanzen, die sich vom Süden aus im übrigen Europa [verbreiteten VVFIN], jedoch langsam."""
    tags, finite, auxiliary = t.tag.isin, is_finite_verb(t), t.tag.search("^V[AM]")
    awaited = before(t, auxiliary[following(t, auxiliary)] & (segments(t) == np.roll(segments(t), 1)))
    awaited |= finite[following(t, finite)] & ~before(t, tags("KON") | t.form.isin(")"))
    # A prepositional phrase or a comparison may follow the verb.
    early = before(t, tags("APPR", "APPRART", "CARD", "KOKOM")) & (
        labelled(t, "rc") | in_segment_before(t, tags("PPER"))
    )
    subject = preceding(t, labelled(t, "sb", "ep"))
    complete = labelled(t, "rc", "re") | (preceding(t, is_subordinator(t)) <= subject) & (subject < position(t))
    # After an insertion, only the tree shows that the clause goes on.
    resumed = has_dependent(t, tags("KOUS", "PRELS")) & has_subject(t) & ~in_segment_before(t, finite)
    joined = labelled(t, "cj") & is_verb(t) & (tags("VVFIN") & after_subordinator(t))[preceding(t, finite)]
    adjective = tags("ADJD", "ADJA") & can_be(t, THIRD_PERSON) & (can_be(t, PARTICIPLE) | ~can_be(t, ADJECTIVE))
    candidates = (tags("VVINF", "VAINF", "VMINF", "VVPP") | adjective) & (ends_clause(t) | early) & ~awaited
    return _as_finite(t, candidates & (after_subordinator(t) & complete | resumed | joined))


def _in_main_clause(t: Tokens) -> Tokens:
    """A word that can be the verb of a clause that has no other: after its subject, or in first place.
    Finds: Katzen [schnurren VVFIN]. | [Kam VVFIN] gestern an. | Anna und Tom [heiraten VVFIN]. | [Kannste VMFIN]
    helfen? | Auf diesem [werden VAFIN] im Sommer verschiedene Kunststücke gezeigt. | Die Firma Roth [überzeugt VVFIN]
    durch umfassende Kompetenz auf vielen Gebieten.
    Ignores: Er wollte – warum nicht? – Bäcker [werden VAINF]. | Baden [untersagt VVPP]. | Bitte [warten VVINF]. | Mit
    Salz würzen, zehn Minuten [kochen VVINF]. | BEIM BADEN [VERLETZT VVPP]. | [Trat NE] ist ein Ort."""
    tags = t.tag.isin
    parsed = is_root(t) & has_subject(t) & (tags("VAINF", "VMINF") | tags("VVINF", "VVPP") & ~ends_clause(t))
    plural = tags("NN", "PIS") & has_morph(t, "Number=Plur") | labelled(t, "cj") & tags("NE")
    short = after(t, plural) & is_verb(t) & can_be(t, INFINITIVE) & before(t, t.form.isin("."))
    short &= ~in_sentence_with(t, is_finite_verb(t) | tags("APPR", "APPRART", "$,"))
    first = opens_sentence(t) & ~can_be(t, ~(FINITE | IMPERATIVE))
    verbs = (parsed | short | first) & can_be(t, THIRD_PERSON) | can_be(t, _SECOND) & ~can_be(t, ~_SECOND)
    return _as_finite(t, verbs & ~in_segment_with(t, is_finite_verb(t)))


def _in_reported_speech(t: Tokens) -> Tokens:
    """A Konjunktiv I after "das" looks like a noun or an adjective after its article.
    Finds: Sie behauptet, das [stimme VVFIN Mood=Sub] nicht. | Er sagt, das [schade VVFIN] niemandem.
    Ignores: Er sagt, das [gleiche ADJA] Auto."""
    subject = t.form.isin("das", "dies") & after(t, t.form.isin(",") & arcs.earlier_in_sentence(t, is_finite_verb(t)))
    verbs = after(t, subject) & can_be(t, slots("Mood=Sub", "Tense=Pres", "Person=3", "Number=Sing"))
    verbs = arcs.form_matches(t, verbs & ~can_be(t, ATTRIBUTE), "^[a-zäöü]")
    t = retag(as_verbs(t, verbs, "FIN"), before(t, verbs), tag="PDS", pos="PRON", dep="sb")
    return retag(t, verbs, morph="Mood=Sub|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin")


def _in_instruction(t: Tokens) -> Tokens:
    """A sentence's only verb is an infinitive if it stands last, with an object and no subject.
    Finds: Zwiebeln [schneiden VVINF].
    Ignores: In Bayern [beginnen VVFIN] heute die Sommerferien. | Wenn viele Nein [sagen VVFIN], dann nicht."""
    alone = t.sentences.count(is_verb(t))[t.sentences.index] == 1
    verbs = t.tag.isin("VVFIN") & can_be(t, INFINITIVE) & alone & ~before(t, ~is_punctuation(t))
    return as_verbs(t, verbs & has_dependent(t, labelled(t, "oa")) & ~has_subject(t), "INF")


def _participles(t: Tokens) -> Tokens:
    """The full verb of a passive or of "sein zu", which the tagger takes for a noun or an adjective.
    Finds: [Betrieben VVPP] wird der Sender privat. | Das Muttermal wurde am Rücken [entfernt VVPP].
    Ignores: [Verhalten NN] wird gelernt."""
    werden = t.lemma.isin("werden")
    fronted = opens_sentence(t) & before(t, werden & ~has_dependent(t, labelled(t, "oc") & follows_head(t)))
    last = t.tag.isin("ADJD") & labelled(t, "oc") & werden[t.head]
    t = as_verbs(t, (t.tag.isin("NN", "NE", "ADJD", "VVFIN") & fronted | last) & can_be(t, PARTICIPLE), "PP")
    with_zu = opens_sentence(t) & can_be(t, ZU_INFINITIVE) & before(t, t.lemma.isin("sein"))
    return as_verbs(retag(t, with_zu, dep="oc"), with_zu, "IZU")


def _passive_or_future(t: Tokens) -> Tokens:
    """After "wird", a verb such as "vergessen" is an infinitive if it has an object, and else a participle.
    Finds: Du wirst es [vergessen VVINF]. | Ich hoffe, dass du mich nicht [vergessen VVINF] wirst. | Ihr werdet
    [vergessen VVINF], wo das war. | Er wird [vergessen VVINF], dass wir warten.
    Ignores: Sie werden [erfahren VVINF], wer gewinnt. | Was wird dann [geschehen VVINF]? | Ich würde das Geld [bekommen
    VVINF]. | Sie werden [erfahren VVINF], ob es klappt. | Es wird [vergessen VVPP], dass er krank ist. | Die Wohnung
    ist besenrein zu [übergeben VVINF]. | Sie müssen nur [wiederkommen VVINF], wenn die Beschwerden zunehmen. | Meinen
    Text [behalten VVINF]"""
    tags = t.tag.isin
    both = tags("VVINF", "VVPP") & can_be(t, INFINITIVE) & can_be(t, PARTICIPLE) & ~after(t, tags("PTKZU"))
    if not both.any():
        return t
    auxiliary = tags("VAFIN", "VMFIN", "VAINF", "VAPP", "VMINF")
    governor = np.where(before(t, auxiliary), position(t) + 1, preceding(t, is_finite_verb(t)))
    governor = np.where((governor == position(t)) & labelled(t, "oc"), t.head, governor)
    both &= auxiliary[governor] & (before(t, auxiliary) | ends_clause(t))
    werden = t.lemma.isin("werden") & (has_morph(t, "Tense=Pres") | has_morph(t, "Mood=Sub"))
    # With a personal subject, a clause after the verb is its object.
    personal = mask_of(t, t.head[(persons(t) != 0) & ~t.form.isin("es", "Es") & labelled(t, "sb")])[governor]
    before_clause = before(t, tags("$,") & before(t, tags("PWS", "PWAV") | t.form.isin("dass", "ob")))
    active = _has_object(t) | personal & before_clause | t.form.isin(*_LISTED["futures, never passives"])
    infinitive = werden[governor] & active | tags("VMFIN", "VMINF")[governor]
    t = as_verbs(t, both & infinitive & tags("VVPP"), "INF")
    return as_verbs(t, both & ~infinitive & tags("VVINF"), "PP")


def _has_object(t: Tokens) -> Mask:
    """The parser gives the one argument of a passive any label, so only a second argument is surely an object.
    Ignores: Sie wird uns [verraten VVINF]. | Das wird jeden Tag [vergessen VVPP]. | Der Hund wird im Garten
    [begraben VVPP]. | Die Schulden werden ihm [erlassen VVPP]. | Ihr werdet die Wahrheit [erfahren VVINF]."""
    argument = t.tag.isin("NN", "NE", "PPER", "PDS", "PIS", "PRELS", "PWS", "PRF")
    argument &= ~labelled(t, "nk", "ag", "pnc", "cj", "mo", "app", "ep", "ams")
    argument &= ~labelled(t, "da") | t.form.isin("uns", "euch")
    argument &= ~(t.form.isin(*_LISTED["nouns of time"]) & after(t, t.lemma.isin("jeder", "nächster", "nächst")))
    clause = segments(t) + np.cumsum(t.tag.isin("KON") & after(t, is_verb(t)))
    return np.bincount(clause, argument)[clause] > 1
