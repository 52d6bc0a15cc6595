"""Verbs out of place. A parser that learnt from correct text is lost here, so these rules read tags and positions."""

from lesbar.annotation.arcs import after, before, continues_sentence, position
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.segments import following, in_segment_before, preceding, segments
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.annotation.wordlists import SUBJECT_PRONOUNS
from lesbar.german.spans import selector
from lesbar.german.units import lower
from lesbar.german.word_classes import is_finite_verb, is_verb, tagged

_NOMINAL = ("ART", "PPOSAT", "PIAT", "PDAT", "PPER", "PRF", "PIS", "NN", "ADJA", "CARD")
_PREPOSITIONS = ("APPR", "APPRART")
# These may stand before a main clause without filling its first place.
_BEFORE_THE_CLAUSE = ("aber", "also", "ach", "auch", "doch", "jedoch", "ja", "nein", "nur", "selbst", "sogar", "hallo")
_SENTENCE_ADVERBS = """
    außerdem danach dann darum deshalb deswegen gestern heute hoffentlich jetzt leider manchmal morgen natürlich später
    trotzdem vielleicht zuerst
""".split()


@derived
def _is_subordinator(t: Tokens) -> Mask:
    return tagged(t, "KOUS", "PRELS", "PRELAT") | lower(t).isin("weil", "dass", "daß", "wenn", "obwohl", "ob")


@derived
def _opener(t: Tokens) -> Indices:
    """The subordinator that still waits for its verb at each token; the token itself if there is none."""
    last = preceding(t, _is_subordinator(t) | is_finite_verb(t))
    return position(t) + (last - position(t)) * _is_subordinator(t)[last]


@derived
def _is_dependent(t: Tokens) -> Mask:
    return is_finite_verb(t) & (_opener(t) < position(t))


@derived
def _is_subject_pronoun(t: Tokens) -> Mask:
    return lower(t).isin(*SUBJECT_PRONOUNS - {"ihr"})


@selector(partner=_opener)
def early_verbs(t: Tokens) -> Mask:
    """In a dependent clause, before what it should follow: "weil ich habe keine Zeit"."""
    after_subject = after(t, _is_subject_pronoun(t) & after(t, _is_subordinator(t)))
    # Only a prepositional phrase or a comparison may follow the verb, and only if the clause has more than a subject.
    goes_on = before(t, tagged(t, *_NOMINAL, "ADV", "ADJD", "PTKNEG", "VVINF", "VVPP"))
    goes_on |= after_subject & before(t, tagged(t, *_PREPOSITIONS, "NE"))
    next_clause = following(t, is_finite_verb(t) | _is_subordinator(t))  # after a missing comma
    lacks_comma = before(t, (next_clause <= position(t) + 2) & (is_finite_verb(t) | _is_subordinator(t))[next_clause])
    is_pair = is_verb(t) & ~is_finite_verb(t) & before(t, is_verb(t) & ~is_finite_verb(t))
    turned = t.lemma.isin("haben", "werden") & before(t, is_pair[following(t, is_pair)])  # "weil er hat gehen müssen"
    as_if = lower(t).isin("als", "wie")[_opener(t)]  # "als hätte er", "wie gesagt"
    demonstrative = after(t, tagged(t, "PRELS"))  # "..., das beweisen die Funde"
    goes_on &= ~after(t, is_verb(t)) & ~demonstrative
    return _is_dependent(t) & goes_on & ~lacks_comma & ~turned & ~as_if


@selector()
def late_verbs(t: Tokens) -> Mask:
    """In a main clause, after both the subject and something else: "Morgen ich komme", "Wenn es regnet, ich bleibe"."""
    sentence_start = ~continues_sentence(t)
    opens_clause = _is_subordinator(t) | tagged(t, "PWS", "PWAV", "PWAT", "KOUI", "KOKOM")
    is_main = is_finite_verb(t) & ~in_segment_before(t, opens_clause | is_finite_verb(t))
    in_first_segment = segments(t) == segments(t)[t.sentences.min(position(t)).astype(int)][t.sentences.index]

    is_filler = tagged(t, "KON", "ITJ", "PTKANT") | lower(t).isin(*_BEFORE_THE_CLAUSE) | ~is_word(t)
    fronted = tagged(t, "ADV", "PROAV", "ADJD", *_PREPOSITIONS) | lower(t).isin(*_SENTENCE_ADVERBS)
    first_word = is_word(t) & ~is_filler & ~in_segment_before(t, is_word(t) & ~is_filler)
    subject = _is_subject_pronoun(t) & t.form.map(str.islower, bool) & ~after(t, tagged(t, *_PREPOSITIONS, "KON"))
    third = after(t, subject & in_segment_before(t, first_word & fronted))
    last = in_segment_before(t, first_word & lower(t).isin("ich", "du", "er", "wir", "man"))
    last &= ~after(t, first_word) & ~in_segment_before(t, tagged(t, "KON") & ~sentence_start)
    last &= ~after(t, after(t, first_word))  # "Wir alle kommen", "Er selbst kommt"

    # Other adverbs may belong to the noun after them: "Besonders meine Mutter freut sich".
    before_noun = first_word & lower(t).isin(*_SENTENCE_ADVERBS) & before(t, tagged(t, "ART", "PPOSAT", "NE"))
    third |= in_segment_before(t, before_noun) & after(t, tagged(t, "NN", "NE"))
    in_first_segment &= ~in_segment_before(t, t.form.isin("-", "–", "—"))

    after_clause = after(t, t.form.isin(",") & after(t, _is_dependent(t) & sentence_start[_opener(t)]))
    return is_main & (((third | last) & in_first_segment) | after(t, subject & after_clause))


@selector()
def open_brackets(t: Tokens) -> Mask:
    """An infinitive or participle before its object: "Ich möchte kaufen ein Auto"."""
    auxiliary = tagged(t, "VMFIN", "VAFIN") & ~_is_dependent(t)
    last_verb = preceding(t, is_verb(t) | tagged(t, "KON", "KOKOM", "KOUI", "PTKZU"))
    next_verb = following(t, is_verb(t))
    is_last_verb = before(t, ~is_verb(t)[next_verb])
    before_object = before(t, tagged(t, *_NOMINAL) & t.space[position(t) - 1])
    return tagged(t, "VVINF", "VVPP") & auxiliary[last_verb] & before_object & is_last_verb
