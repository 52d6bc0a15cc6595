"""Constructions that hold a reader up, narrowed to the cases that punctuation and word order confirm.

A column can bear a wrong parse now and then, but an editor who is shown one stops trusting the rest.
"""

import numpy as np

from lesbar.annotation.arcs import after, before, depends_on, labelled, nearest, position
from lesbar.annotation.arrays import Mask
from lesbar.annotation.segments import following, preceding, segments
from lesbar.annotation.tokens import Tokens, derived, has_morph, is_word
from lesbar.german import clauses, fields, infinitives, phrases, verbs
from lesbar.german.expressions import particle_of
from lesbar.german.references import is_address, is_name
from lesbar.german.spans import Extent, Selector, Spans, gathered, selector
from lesbar.german.units import lower, sentences
from lesbar.german.word_classes import is_finite_verb, is_infinitive, is_noun, is_verb, tagged

_NO_DUTY = ("tun", "bieten", "sagen", "verlieren", "verdanken", "kämpfen", "leiden", "befürchten", "essen", "trinken")
_WITH_GENITIVE = ("wegen", "während", "trotz", "innerhalb", "außerhalb", "aufgrund", "anhand", "statt", "anstelle")

_no_letterheads = sentences.such_that(lambda s: (s.within(is_verb) > 0) | (s.within(is_address) == 0))
sentence_lengths = _no_letterheads.measured(Spans.words)
statement_counts = sentences.measured(lambda s: s.within(clauses.heads_clause)).such_that(lambda s: s.value > 1)


@derived
def _with_conjuncts(t: Tokens) -> Extent:
    first, last, _ = clauses.own_edges(t)
    last = last.copy()
    conjuncts = np.flatnonzero(clauses.coordinated_clauses.at(t) & ~clauses.introduced_clauses(t))
    np.maximum.at(last, nearest(t, ~labelled(t, "cj", "cd"))[conjuncts], last[conjuncts])
    return Extent(first, last)


def _is_whole_clause(t: Tokens) -> Mask:
    """It stands between punctuation marks, ends in a verb and has no second opener."""
    first, last, _ = _with_conjuncts(t)
    openers = np.cumsum(clauses.subordinators(t))
    whole = after(t, ~is_word(t))[first] & is_verb(t)[last] & ~before(t, is_word(t) & ~tagged(t, "KON"))[last]
    return whole & (openers[last] == openers[np.minimum(first + 1, last)])


@selector(extent=_with_conjuncts)
def interrupting_clauses(t: Tokens) -> Mask:
    """Finds: Der Ausweis, [den Sie beantragt haben], ist fertig."""
    goes_on = before(t, ~is_word(t) & ~tagged(t, "$."))[_with_conjuncts(t).last]
    return clauses.centre_embedded_clauses.at(t) & goes_on & _is_whole_clause(t)


@selector(extent=_with_conjuncts)
def deep_clauses(t: Tokens) -> Mask:
    """Finds: Er sagt, dass er den Brief sucht, [den wir geschickt haben]."""
    deep = clauses.heads_clause(t) & (clauses.embedding_depth(t) >= 2) & ~labelled(t, "cj") & _is_whole_clause(t)
    return deep & (clauses.introduced_clauses(t) | clauses.is_infinitive_clause(t))[clauses.clause_of(t)[t.head]]


@derived
def _to_next_comma(t: Tokens) -> Extent:
    return Extent(position(t), following(t, before(t, t.form.isin(","))))


@selector(extent=_to_next_comma)
def clauses_between_commas(t: Tokens) -> Mask:
    """Interrupting clauses, found without the tree: what comes before them still waits for its verb.

    Finds: Er sagt, dass er, [wenn es regnet], nicht kommt. | Kinder, [die krank sind], bleiben zu Hause.
    """
    opens, last = after(t, t.form.isin(",")) & tagged(t, "KOUS", "PRELS", "PRELAT"), _to_next_comma(t).last
    waiting = opens & (following(t, is_verb(t)) == position(t))
    interrupts = after(t, after(t, waiting[preceding(t, opens)]))
    first_verb = t.sentences.min(position(t), is_verb(t))[t.sentences.index]
    resumes = before(t, before(t, is_finite_verb(t)))[last]
    interrupts |= after(t, after(t, is_noun(t))) & (first_verb > position(t)) & resumes
    return opens & interrupts & is_finite_verb(t)[last]


def _are_sound(brackets: Spans) -> Mask:
    """The tree is wrong if a modal has no infinitive, or if the bracket reaches over a comma to one with "zu"."""
    t = brackets.t
    end = following(t, ~before(t, is_verb(t) | tagged(t, "PTKZU")))[brackets.last]
    sound = ~is_address(t)[end] & (is_infinitive(t)[end] | ~tagged(t, "VMFIN")[brackets.head])
    sound &= ~(clauses.is_zu_infinitive(t)[brackets.last] & (segments(t)[brackets.head] != segments(t)[end]))
    duties = np.append(infinitives.sein_zu(t).first, infinitives.haben_zu(t).first)
    return sound & ~t.form.isin("geboren")[brackets.last] & ~np.isin(brackets.head, duties)


verb_brackets = fields.verb_brackets.such_that(_are_sound).measured(Spans.words_between)
"""Finds: Sie [gibt] den Brief [ab].
Ignores: Der Brief ist morgen abzugeben. | Er wurde in Bonn geboren."""

passives = verbs.passives.where(lambda t: ~t.form.isin("geboren"))


def _with_zu(found: Selector) -> Selector:
    def extent(t: Tokens) -> Extent:
        heads, with_zu = found(t).head, found(t).head[after(t, tagged(t, "PTKZU"))[found(t).head]]
        return gathered(t, np.r_[heads, heads, with_zu], np.r_[heads, verbs.auxiliary_of(t)[heads], with_zu - 1])

    return selector(extent=derived(extent))(found.at)


sein_zu = _with_zu(infinitives.sein_zu)
haben_zu = _with_zu(infinitives.haben_zu).where(lambda t: ~t.lemma.isin(*_NO_DUTY))

# A chain that does not begin with its noun usually holds a dative, which "der" may also be.
_chains = phrases.genitive_chains.such_that(lambda s: (s.first == s.head) & tagged(s.t, "NN")[s.head])
genitive_chains = _chains.valued(lambda t: phrases.genitive_chain_lengths(t) + 1)

# Directly after a noun, the words may as well belong to that noun or to the verb.
extended_attributes = phrases.extended_attributes.such_that(
    lambda s: ~(after(s.t, is_noun(s.t)) | s.t.form.isin("des", "eines"))[s.first]
).measured(Spans.words)


@selector(extent=lambda t: Extent(position(t), t.head))
def genitives(t: Tokens) -> Mask:
    """Finds: Das ist die Nummer [des Amtes]. | Wir sind innerhalb [einer Woche] hier."""
    genitive = has_morph(t, "Case=Gen")
    articles = genitive & tagged(t, "ART", "PPOSAT", "PDAT", "PIAT") & depends_on(t, genitive & tagged(t, "NN"))
    governed = labelled(t, "ag", "og") | depends_on(t, tagged(t, "APPR") & lower(t).isin(*_WITH_GENITIVE))
    return articles & (governed[t.head] | t.form.search("es$")) & (position(t) < t.head) & ~is_name(t)[t.head]


def _may_be_subjunctive(t: Tokens) -> Mask:
    return is_finite_verb(t) & has_morph(t, "Mood=Sub") & ~lower(t).search("^möcht")


@selector(partner=particle_of)
def subjunctives(t: Tokens) -> Mask:
    """Not "möchte", nor a form that looks like the indicative and nearly always is one.

    Finds: Morgen [könnte] es regnen.
    Ignores: Ich möchte ein Eis. | Sie sagten, ich habe Zeit.
    """
    distinct = has_morph(t, "Person=3") | has_morph(t, "Tense=Past") | lower(t).search("^sei")
    distinct &= ~lower(t).search("^(?!sollt)[^äöü]{3,}ten?$") | has_morph(t, "Tense=Pres")
    return _may_be_subjunctive(t) & distinct


@selector(partner=particle_of)
def preterites(t: Tokens) -> Mask:
    """Of full verbs, since spoken German has the simple past of the others."""
    return tagged(t, "VVFIN") & has_morph(t, "Tense=Past") & ~_may_be_subjunctive(t)
