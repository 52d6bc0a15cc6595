"""Verbs out of place. A parser that learnt from correct text is lost here, so these rules read tags and positions."""

import numpy as np

from lesbar.annotation.arcs import after, before, continues_sentence, position
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.segments import following, in_segment_before, preceding, segments
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.annotation.wordlists import SUBJECT_PRONOUNS
from lesbar.german.spans import selector
from lesbar.german.units import lower
from lesbar.german.word_classes import is_finite_verb, is_preposition, is_verb, tagged
from lesbar.lexicon.word_lists import read_list

_NOMINAL = ("ART", "PPOSAT", "PIAT", "PDAT", "PPER", "PRF", "PIS", "NN", "ADJA", "CARD")
_LISTED = read_list("syntax")


@derived
def _is_subordinator(t: Tokens) -> Mask:
    return tagged(t, "KOUS", "PRELS", "PRELAT")


@derived
def _opener(t: Tokens) -> Indices:
    """The subordinator that still waits for its verb at each token; the token itself if there is none."""
    last = preceding(t, _is_subordinator(t) | is_finite_verb(t))
    return np.where(_is_subordinator(t)[last], last, position(t))


@derived
def _is_dependent(t: Tokens) -> Mask:
    return is_finite_verb(t) & (_opener(t) < position(t))


@derived
def _is_subject_pronoun(t: Tokens) -> Mask:
    return lower(t).isin(*SUBJECT_PRONOUNS - {"ihr"})


@selector(partner=_opener)
def early_verbs(t: Tokens) -> Mask:
    """In a dependent clause, before what it should follow.
    Finds: Ich frage, [ob] du [hast] Zeit. | Ich bleibe, [weil] sie [wohnen] in Ulm.
    Ignores: Wenn ich komme das wird schön. | Wenn du kommst wir essen Kuchen. | Er ging, weil sie vergessen hatte mich
    zu holen. | Ich weiß, dass er hat kommen wollen. | Er tat, als hätte er keine Zeit. | Er ist alt, das beweisen die
    Funde. | Weil ich habe Zeit wenn du kommst. | Der Kurs, der dauerte zwei Stunden, war gut. | Als gesetzgebende
    Gewalt hat sie die Aufgabe, Gesetze zu erlassen."""
    after_subject = after(t, _is_subject_pronoun(t) & after(t, _is_subordinator(t)))
    # Only a prepositional phrase or a comparison may follow the verb, and only if the clause has more than a subject.
    goes_on = before(t, tagged(t, *_NOMINAL, "ADV", "ADJD", "PTKNEG", "VVINF", "VVPP"))
    goes_on |= after_subject & before(t, is_preposition(t))
    # After a missing comma, the next clause's verb or subordinator soon follows.
    next_clause = is_finite_verb(t) | _is_subordinator(t)
    nearest = following(t, next_clause)
    lacks_comma = before(t, next_clause[nearest] & (nearest <= position(t) + 2))
    is_pair = is_verb(t) & before(t, is_verb(t))
    turned = t.lemma.isin("haben", "werden") & before(t, is_pair[following(t, is_pair)])
    goes_on &= ~after(t, is_verb(t) | tagged(t, "PRELS"))
    return _is_dependent(t) & goes_on & ~lacks_comma & ~turned & ~lower(t).isin("als", "wie")[_opener(t)]


@selector()
def late_verbs(t: Tokens) -> Mask:
    """In a main clause, after both the subject and something else.
    Finds: Und morgen ich [komme]. | Ich ein Auto [kaufe]. | Morgen ich [fahre] nach Bonn. | Leider meine Mutter [ist]
    krank. | Wenn es regnet, wir [bleiben] hier. | Im Moment wir [haben] viel Arbeit.
    Ignores: Ich hoffe alles ist gut. | Wir alle wissen es. | Auch ich weiß es. | Für sie koche ich. | Ich und meine
    Kinder sind gesund. | Wir – das sind mein Mann und ich. | Kaum dass er saß, klingelte das Telefon. | Je mehr wir
    üben, desto besser wird es. | Für wen ich koche, ist egal. | Ich weiß, dass es hieß, er habe Geld."""
    opens_clause = _is_subordinator(t) | tagged(t, "PWS", "PWAV", "PWAT", "KOUI", "KOKOM")
    opens_clause |= lower(t).isin("je") & before(t, lower(t).search("er$|^mehr$"))
    is_main = is_finite_verb(t) & ~in_segment_before(t, opens_clause | is_finite_verb(t))
    in_first_segment = segments(t) == segments(t)[t.sentences.min(position(t)).astype(int)][t.sentences.index]

    is_filler = tagged(t, "KON", "ITJ", "PTKANT") | lower(t).isin(*_LISTED["before the clause"])
    fronted = tagged(t, "ADV", "PROAV", "ADJD", "APPR", "APPRART") | lower(t).isin(*_LISTED["sentence adverbs"])
    first_word = is_word(t) & ~is_filler & ~in_segment_before(t, is_word(t) & ~is_filler)
    subject = _is_subject_pronoun(t) & t.form.map(str.islower, bool) & ~after(t, tagged(t, "APPR", "KON"))
    third = after(t, subject & in_segment_before(t, first_word & fronted))
    last = in_segment_before(t, first_word & lower(t).isin("ich", "du", "er", "wir", "man"))
    last &= ~after(t, first_word) & ~in_segment_before(t, tagged(t, "KON") & continues_sentence(t))
    last &= ~after(t, after(t, first_word))

    # Other adverbs may belong to the noun after them.
    before_noun = first_word & lower(t).isin(*_LISTED["sentence adverbs"]) & before(t, tagged(t, "ART", "PPOSAT", "NE"))
    third |= in_segment_before(t, before_noun) & after(t, tagged(t, "NN", "NE"))
    in_first_segment &= ~in_segment_before(t, t.form.isin("-", "–", "—"))

    after_clause = after(t, t.form.isin(",") & after(t, _is_dependent(t) & ~continues_sentence(t)[_opener(t)]))
    return is_main & (((third | last) & in_first_segment) | after(t, subject & after_clause))


@selector()
def open_brackets(t: Tokens) -> Mask:
    """An infinitive or participle before its object.
    Finds: Ich möchte [kaufen] ein Auto.
    Ignores: Weiterhin sind zu nennen die Spiele."""
    auxiliary = tagged(t, "VMFIN", "VAFIN")
    last_verb = preceding(t, is_verb(t) | tagged(t, "KON", "KOKOM", "KOUI", "PTKZU"))
    next_verb = following(t, is_verb(t))
    is_last_verb = before(t, ~is_verb(t)[next_verb])
    before_object = before(t, tagged(t, *_NOMINAL) & t.space[position(t) - 1])
    return tagged(t, "VVINF", "VVPP") & auxiliary[last_verb] & before_object & is_last_verb
