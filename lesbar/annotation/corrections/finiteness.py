"""Many finite forms equal the infinitive, the participle or an adjective. The place in the clause tells them apart."""

import numpy as np

from lesbar.annotation.arcs import (
    after,
    before,
    depends_on,
    follows_head,
    form_matches,
    has_dependent,
    is_root,
    labelled,
    mask_of,
    position,
)
from lesbar.annotation.arrays import Mask
from lesbar.annotation.corrections.retagging import (
    MODAL_LEMMAS,
    can_be,
    has_subject,
    in_sentence_with,
    opens_sentence,
    retag,
)
from lesbar.annotation.corrections.verbs import ALWAYS_SUBJECTS, as_verbs, persons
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
from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import slots

_THIRD = slots("Mood=Ind", "Person=3") | slots("Mood=Sub", "Tense=Past", "Person=3")
_NOMINAL = ("NN", "NE", "PPER", "PDS", "PIS", "PRELS", "PWS")
# An accusative of time is no object.
_TIMES = ("Tag", "Woche", "Monat", "Jahr", "Mal", "Morgen", "Abend", "Nacht", "Sommer", "Winter")
# Of the verbs whose participle equals their infinitive, those that form no passive.
_NO_PASSIVE = (
    *("bekommen", "enthalten", "entfallen", "entkommen", "entlaufen", "entwachsen", "erwachsen", "gefallen", "genesen"),
    *("geraten", "geschehen", "missfallen", "missraten", "verfallen", "verkommen", "verlaufen", "widerfahren"),
    "zerfallen",
)


def correct_finiteness(t: Tokens) -> Tokens:
    t = _closing_clause(_completing_auxiliary(_beside_pronoun(t)))
    return _passive_or_future(_participles(_in_instruction(_in_main_clause(t))))


def _may_be_verb(t: Tokens) -> Mask:
    """Words that are not tagged as finite, and stand where their case and their neighbours allow a finite verb."""
    candidates = can_be(t, dictionary.FINITE) & ~is_finite_verb(t) & ~after(t, t.tag.isin("PTKZU", "APPR", "APPRART"))
    return candidates & opens_sentence(t) | form_matches(t, candidates, "^[a-zäöü]")


def _beside_pronoun(t: Tokens) -> Tokens:
    """A subject pronoun has a verb that agrees with it, and in a main clause it is its neighbour: "Fährst du?"."""
    pronoun = t.form.isin(*ALWAYS_SUBJECTS) | (persons(t) != 0) & t.tag.isin("PPER") & labelled(t, "sb", "ep")
    pronoun |= t.form.isin("Sie", "Ihr", "ihr") & t.tag.isin("PPER") | t.form.isin("Ihr") & opens_sentence(t)
    agreeing = np.where(pronoun, persons(t), 0) & dictionary.FINITE
    starts_clause = opens_sentence(t) | after(t, t.tag.isin("$,", "KON"))
    follows = after(t, pronoun & starts_clause) & can_be(t, np.roll(agreeing, 1))
    follows &= ~(after(t, t.form.isin("Ihr", "ihr")) & t.tag.isin("ADJD", "ADV", "ADJA"))
    precedes = before(t, pronoun) & can_be(t, np.roll(agreeing, -1))
    precedes &= ~after_subordinator(t) | after(t, t.tag.isin("PWAV", "PWS"))
    function_word = t.tag.search("^(?:AP|K|ART|P(?!POSAT))") | t.form.isin("bitte", "Bitte") & ~follows
    verbs = _may_be_verb(t) & (follows | precedes) & ~function_word & ~in_segment_with(t, is_finite_verb(t))
    t = retag(
        t, t.form.isin("du", "Du") & labelled(t, "oa", "da", "nk") & depends_on(t, verbs | is_finite_verb(t)), dep="sb"
    )
    return as_verbs(t, verbs & ~after(t, verbs), "FIN")


def _completing_auxiliary(t: Tokens) -> Tokens:
    """A second finite verb in the clause of an auxiliary is not finite: "Es hat funktioniert", "hätte ... müssen"."""
    auxiliary = t.tag.isin("VAFIN", "VMFIN")
    earlier = preceding(t, is_finite_verb(t))
    in_last_cluster = is_verb(t) & (ends_clause(t) | before(t, is_verb(t) & ~is_finite_verb(t)))
    pronoun = preceding(t, t.form.isin(*ALWAYS_SUBJECTS))
    own_subject = has_subject(t) | (earlier + 1 < pronoun) & (pronoun < position(t))
    joined = (preceding(t, t.tag.isin("KON")) > earlier) & in_segment_before(t, t.tag.isin("KON"))
    under = labelled(t, "oc", "pd") & follows_head(t) & (segments(t)[t.head] == segments(t))
    second = is_finite_verb(t) & auxiliary[earlier] & (earlier < position(t)) & ~after_subordinator(t)
    second &= in_last_cluster | can_be(t, dictionary.PARTICIPLE) & ~joined
    second &= (under | ~joined) & (~own_subject | after(t, t.tag.isin("VAINF", "VVINF")))
    second &= ~after_subordinator(t)[earlier] | t.lemma.isin("haben")[earlier] & t.tag.isin("VMFIN")
    # "dass es funktioniert hat"
    first = is_finite_verb(t) & before(t, auxiliary & ends_clause(t)) & after_subordinator(t)
    governor = np.where(first, position(t) + 1, earlier)
    verbs = second | first
    takes_infinitive = t.lemma.isin("werden", *MODAL_LEMMAS)[governor] | t.lemma.isin("haben")[governor] & after(
        t, is_verb(t)
    )
    participle = verbs & can_be(t, dictionary.PARTICIPLE) & (~t.tag.isin("VMFIN")[governor] | before(t, is_verb(t)))
    infinitive = verbs & can_be(t, dictionary.INFINITIVE) & takes_infinitive & ~participle & (first | in_last_cluster)
    return as_verbs(as_verbs(t, participle, "PP"), infinitive, "INF")


def _closing_clause(t: Tokens) -> Tokens:
    """A dependent clause ends in a finite verb: "wenn sie solche Sätze hören"."""
    tags = t.tag.isin
    waits = after_subordinator(t)
    opener = preceding(t, is_subordinator(t))
    # "dass es geprüft und genehmigt wird"
    auxiliary = t.tag.search("^V[AM]")
    awaited = before(t, auxiliary[following(t, auxiliary)] & (segments(t) == np.roll(segments(t), 1)))
    awaited |= is_finite_verb(t)[following(t, is_finite_verb(t))] & ~before(t, tags("KON"))
    # "weil sie wohnen in Ulm"
    early = before(t, tags("APPR", "APPRART", "CARD", "KOKOM")) & ~before(t, is_verb(t)[following(t, is_verb(t))])
    early &= labelled(t, "rc") | in_segment_before(t, tags("PPER") & (persons(t) != 0))
    last = (ends_clause(t) | early) & ~awaited
    # "wie oben erklärt" and "wenn gewünscht" have no subject, and need no finite verb.
    subject = preceding(t, labelled(t, "sb", "ep") | t.form.isin(*ALWAYS_SUBJECTS))
    complete = has_subject(t) | labelled(t, "rc", "re") | (opener <= subject) & (subject < position(t))
    # After an insertion, only the tree shows that the clause goes on.
    resumed = has_dependent(t, tags("KOUS", "PRELS")) & has_subject(t) & ~in_segment_before(t, is_finite_verb(t))
    governed = labelled(t, "oc", "pd") & follows_head(t) & (opener < t.head) | ~follows_head(t) & labelled(t, "oc")
    candidates = tags("VVINF", "VAINF", "VMINF", "VVPP", "ADJD", "ADJA") & _may_be_verb(t)
    candidates &= is_verb(t) | can_be(t, _THIRD) & (can_be(t, dictionary.PARTICIPLE) | ~can_be(t, dictionary.ADJECTIVE))
    candidates &= ~(governed & is_finite_verb(t)[t.head] & tags("VAFIN", "VMFIN")[t.head])
    # "wo sie feuerten und sechs Menschen erschossen"
    joined = (
        labelled(t, "cj")
        & tags("VVFIN")[preceding(t, is_finite_verb(t))]
        & after_subordinator(t)[preceding(t, is_finite_verb(t))]
    )
    joined &= is_verb(t) & ~in_segment_before(t, tags("VAFIN", "VMFIN"))
    return as_verbs(t, candidates & last & (waits & complete | resumed | joined), "FIN")


def _in_main_clause(t: Tokens) -> Tokens:
    """A subject and a word after it that can be its verb, in a sentence that has no other: "Die Vögel singen"."""
    tags = t.tag.isin
    candidates = _may_be_verb(t) & can_be(t, _THIRD) & ~in_segment_with(t, is_finite_verb(t)) & ~after_subordinator(t)
    if not candidates.any():
        return t
    last = ends_clause(t)
    parsed = is_root(t) & has_subject(t) & (tags("VAINF", "VMINF") | tags("VVINF", "VVPP") & ~last)
    parsed &= ~before(t, is_verb(t) | tags("$("))
    plural = tags("NN", "PIS") & has_morph(t, "Number=Plur") & ~labelled(t, "oa")
    plural &= has_morph(t, "Case=Nom") | labelled(t, "sb")
    plural |= labelled(t, "cj") & (tags("NE") | before(t, has_subject(t)))
    short = after(t, plural) & is_verb(t) & can_be(t, dictionary.INFINITIVE) & before(t, t.form.isin("."))
    other = (
        is_finite_verb(t)
        | tags("APPR", "APPRART", "$,")
        | t.form.isin("bitte", "Bitte")
        | opens_sentence(t) & tags("KON")
    )
    short &= ~in_sentence_with(t, other)
    # "Kam gestern an"
    first = opens_sentence(t) & ~can_be(t, ~(dictionary.FINITE | dictionary.IMPERATIVE)) & ~before(t, tags("NE"))
    return as_verbs(t, candidates & (parsed | short | first), "FIN")


def _in_instruction(t: Tokens) -> Tokens:
    """A sentence's only verb, at its end, with an object and no subject: "Zwiebeln schneiden"."""
    personal = (persons(t) != 0) | t.tag.isin("NE", "PPOSAT", "PIS")
    alone = t.sentences.count(is_verb(t) | is_subordinator(t) | personal)[t.sentences.index] == 1
    verbs = t.tag.isin("VVFIN") & can_be(t, dictionary.INFINITIVE) & alone & ~before(t, ~is_punctuation(t))
    return as_verbs(t, verbs & has_dependent(t, labelled(t, "oa")) & ~has_subject(t), "INF")


def _participles(t: Tokens) -> Tokens:
    """The full verb of a passive, taken for a noun or an adjective: "Betrieben wird der Sender privat"."""
    werden = t.lemma.isin("werden")
    fronted = opens_sentence(t) & before(t, werden & ~has_dependent(t, labelled(t, "oc") & follows_head(t)))
    candidates = t.tag.isin("NN", "NE", "ADJD", "VVFIN") & fronted
    candidates |= (
        t.tag.isin("ADJD") & labelled(t, "oc") & depends_on(t, werden) & ~t.tag.isin("VVPP")[following(t, is_verb(t))]
    )
    t = as_verbs(t, candidates & can_be(t, dictionary.PARTICIPLE), "PP")
    # "Mitzubringen sind"
    with_zu = opens_sentence(t) & ~is_verb(t) & can_be(t, dictionary.ZU_INFINITIVE) & before(t, t.lemma.isin("sein"))
    return as_verbs(retag(t, with_zu, dep="oc"), with_zu, "IZU")


def _passive_or_future(t: Tokens) -> Tokens:
    """In "wird ... vergessen" the verb is an infinitive if it has an object, and else a participle."""
    tags = t.tag.isin
    both = tags("VVINF", "VVPP") & can_be(t, dictionary.INFINITIVE) & can_be(t, dictionary.PARTICIPLE)
    both &= ~after(t, tags("PTKZU"))
    if not both.any():
        return t
    auxiliary = tags("VAFIN", "VMFIN", "VAINF", "VAPP", "VMINF")
    governor = np.where(before(t, auxiliary), position(t) + 1, preceding(t, is_finite_verb(t)))
    governor = np.where((governor == position(t)) & labelled(t, "oc"), t.head, governor)
    both &= auxiliary[governor] & (before(t, auxiliary) | ends_clause(t) & ~labelled(t, "cj"))
    werden = (t.lemma.isin("werden") & is_finite_verb(t) & (has_morph(t, "Tense=Pres") | has_morph(t, "Mood=Sub")))[
        governor
    ]

    argument = tags(*_NOMINAL, "PRF") & ~after(t, tags("APPR")) & ~labelled(t, "nk", "ag", "pnc", "cj", "mo", "app")
    argument &= ~labelled(t, "da", "ep", "ams") & ~has_morph(t, "Case=Gen") | t.form.isin("uns", "euch") | tags("PRF")
    argument &= ~(
        t.form.isin(*_TIMES) & after(t, t.form.isin("jeden", "jede", "jedes", "nächste", "nächstes", "nächsten"))
    )
    clause = np.cumsum(tags("KON") & (before(t, is_finite_verb(t)) | after(t, is_verb(t)))) + segments(t)
    arguments = np.bincount(clause[argument], minlength=clause[-1] + 1)[clause]
    object_pronoun = argument & (t.form.isin("mich", "dich", "ihn") | tags("PRF"))
    has_object = (arguments > 1) | np.isin(clause, clause[object_pronoun])
    has_object |= ~has_morph(t, "Person=3")[governor] & np.isin(clause, clause[labelled(t, "oa") & tags("NN")])
    # "Sie werden erfahren, ob ..."
    personal = mask_of(t, t.head[(persons(t) != 0) & ~t.form.isin("es", "Es") & labelled(t, "sb")])[governor]
    has_object |= personal & before(t, tags("$,") & before(t, tags("PWS", "PWAV") | t.form.isin("dass", "daß", "ob")))
    agent = np.isin(clause, clause[labelled(t, "sbp")]) & ~np.isin(clause, clause[labelled(t, "oa")])
    future = werden & (has_object & ~agent | t.form.isin(*_NO_PASSIVE))
    infinitive = future | tags("VMFIN", "VMINF")[governor]
    t = as_verbs(t, both & infinitive & tags("VVPP"), "INF")
    return as_verbs(t, both & ~infinitive & tags("VVINF"), "PP")
