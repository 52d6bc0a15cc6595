"""Nouns that stand where a verb could."""

import numpy as np

from lesbar.annotation.arcs import after, before, depends_on, follows_head, has_dependent, labelled, position
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.tokens import Tokens, derived
from lesbar.german.clauses import clause_of
from lesbar.german.expressions import particle_of
from lesbar.german.references import is_name
from lesbar.german.spans import Extent, gathered, selector
from lesbar.german.units import lower
from lesbar.german.word_classes import is_verb, tagged
from lesbar.german.word_formation import is_nominalisation, is_nominalised_infinitive, noun_suffix
from lesbar.lexicon.word_lists import read_list

_FOR_A_CLAUSE = "bei beim nach vor unter durch zur zum zwecks ohne wegen trotz seit mit".split()


@derived
def names_an_action(t: Tokens) -> Mask:
    """Finds: Nach der [Prüfung] der Wohnung kommt die [Übergabe]. | Das [Parken] kostet Geld.
    Ignores: Achtung, der Boden ist nass. | Die Gemeinde Bessungen wächst."""
    things = tuple(read_list("things")["things"])
    made_of_verb = noun_suffix(t).isin("ung") | noun_suffix(t).isin("") & is_nominalisation(t)
    made_of_verb |= tagged(t, "NN") & t.lemma.search("(?:nahme|gabe)$")
    made_of_verb &= ~t.lemma.isin(*read_list("things")["whole words"])
    return made_of_verb & ~t.lemma.map(lambda lemma: lemma.lower().endswith(things), bool) & ~is_name(t)


@derived
def _with_its_noun(t: Tokens) -> Extent:
    arguments = np.flatnonzero(tagged(t, "NN") & labelled(t, "sb", "oa"))
    last_argument = np.full(len(t), -1)
    np.maximum.at(last_argument, clause_of(t)[arguments], arguments)
    noun = last_argument[clause_of(t)]
    empty = t.lemma.isin("erfolgen") | t.lemma.isin("vornehmen", "durchführen") & is_nominalisation(t)[noun]
    verbs = np.flatnonzero(empty & is_verb(t) & (noun >= 0))
    return gathered(t, np.tile(verbs, 3), np.r_[verbs, particle_of(t)[verbs], noun[verbs]])


@selector(extent=_with_its_noun)
def empty_verbs(t: Tokens) -> Mask:
    """Finds: Die [Zahlung erfolgt] im Mai. | Wir [nehmen] eine [Prüfung vor].
    Ignores: Wir nehmen uns eine Reise vor."""
    return _with_its_noun(t).first < _with_its_noun(t).last


def _preposition_or_itself(t: Tokens) -> Indices:
    return np.where(depends_on(t, lower(t).isin(*_FOR_A_CLAUSE)), t.head, position(t))


@selector(partner=_preposition_or_itself)
def hidden_clauses(t: Tokens) -> Mask:
    """A noun for an action that stands for a clause: it has an attribute for its object, or a preposition for "wenn".
    Finds: [Nach] [Prüfung] melden wir uns. | Die [Rückzahlung] der Kaution dauert lange. | [Füttern] der Tiere verboten
    Ignores: Wir fahren zur Prüfung. | Die Prüfung ist schwer. | Das ist die Wohnung der Eltern. | Das gelingt durch
    Erhitzen und Abkühlen."""
    bare = after(t, lower(t).isin("bei", "nach", "vor", "unter", "durch", "zwecks", "ohne")) & ~before(
        t, tagged(t, "KON")
    )
    singular = t.form.search("(?:ung|nahme|gabe)$") | is_nominalised_infinitive(t)
    with_object = has_dependent(t, labelled(t, "ag", "pg") & follows_head(t))
    return names_an_action(t) & singular & (bare | with_object)
