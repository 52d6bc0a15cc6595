"""Verb groups: passives and their relatives, compound tenses and verb clusters.

A mask selects the non-finite verb of each construction. Its auxiliary is `auxiliary_of` it.
"""

import re

import numpy as np

from lesbar.annotation.arcs import after, before, depends_on, has_dependent, is_root, labelled, mask_of, position
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.stretches import ends_clause
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.german.clauses import clause_of, infinitive_clauses, introduced_clauses, zu_infinitives
from lesbar.german.spans import Spans, running_total
from lesbar.german.word_classes import (
    MODALS,
    is_finite_verb,
    is_infinitive,
    is_participle,
    is_verb,
    tagged,
)

HALF_MODALS = ("scheinen", "drohen", "pflegen", "versprechen", "brauchen", "vermögen", "wissen")

# Verbs of motion and of change, whose perfect takes sein. With any other verb, sein forms a state passive.
_TAKES_SEIN = re.compile(
    r"(?!verfolgen|vertreten|verwachsen|überfallen|erfahren)"
    r"(?:ab|an|auf|aus|bei|da|durch|ein|empor|ent|er|fern|fest|fort|gegen|heim|her|hin|hoch|los|mit|nach|nieder|r|statt"
    r"|über|übrig|um|unter|ver|von|vor|weg|weiter|wieder|zer|zu|zurecht|zurück|zusammen|zwischen)*(?:sein|werden|bleiben|kommen|gehen|fahren|fliegen|laufen|rennen|reisen|wandern|steigen|sinken|fallen"
    r"|springen|schwimmen|kriechen|klettern|fliehen|flüchten|fließen|strömen|gleiten|rutschen|stürzen|eilen|dringen"
    r"|weichen|treten|kehren|landen|tauchen|segeln|reiten|marschieren|rücken|sterben|wachsen|wachen|schwinden"
    r"|schrumpfen|schwellen|platzen|reifen|welken|faulen|frieren|schlüpfen|folgen|scheitern|siedeln)"
    r"|(?:ent|auf|auf?er)stehen|(?:um|ein|aus|weg|fort|weiter)ziehen|(?:aus|ein|auf|zusammen)brechen"
    r"|(?:ein|zusammen)treffen|(?:ab|nieder)brennen|(?:fort|voran)schreiten|einschlafen|ausscheiden|fehlschlagen"
    r"|geschehen|passieren|gelingen|misslingen|glücken|(?:an|ge)langen|geraten|begegnen|erscheinen|erlöschen|erkranken"
    r"|ertrinken|ersticken|erstarren|verhungern|verdursten|verunglücken|genesen|gedeihen|explodieren|emigrieren"
)


@derived
def _lemma_is(t: Tokens, *lemmas: str) -> Mask:
    return t.lemma.isin(*lemmas) & is_verb(t)


@derived
def non_finite_verbs(t: Tokens) -> Mask:
    return is_infinitive(t) | is_participle(t)


@derived
def auxiliary_of(t: Tokens) -> Indices:
    """The head, unless the parser has missed the auxiliary of a participle."""
    werden = _lemma_is(t, "werden")
    adjacent = is_participle(t) & (before(t, werden) & ~werden[t.head] | before(t, tagged(t, "VAINF", "VAPP")))
    # Far from its "wird", a participle often ends up under some other word.
    waiting = werden & is_finite_verb(t) & ~has_dependent(t, labelled(t, "pd") | non_finite_verbs(t))
    waiting &= ~introduced_clauses(t) & ~after(t, adjacent)
    last_waiting = np.maximum.accumulate(np.where(waiting, position(t), 0))
    stray = is_participle(t) & ends_clause(t) & ~is_verb(t)[t.head] & ~labelled(t, "cj", "nk")
    stray |= is_participle(t) & ends_clause(t) & is_root(t)
    stray &= waiting[last_waiting] & (t.sentences.index[last_waiting] == t.sentences.index)
    return np.where(adjacent, position(t) + 1, np.where(stray, last_waiting, t.head))


@derived
def verbal_complements(t: Tokens) -> Mask:
    """Non-finite verbs that form one predicate with the verb above them."""
    linked = labelled(t, "oc", "pd") & depends_on(t, is_verb(t)) | (auxiliary_of(t) != t.head)
    return non_finite_verbs(t) & linked & ~infinitive_clauses(t)


def _under(t: Tokens, auxiliaries: Mask, verbs: Mask) -> Mask:
    """These verbs where they complete one of the auxiliaries; only the first, where several share it."""
    found = np.flatnonzero(verbs & verbal_complements(t) & auxiliaries[auxiliary_of(t)])
    return mask_of(t, found[np.unique(auxiliary_of(t)[found], return_index=True)[1]])


def with_auxiliary(t: Tokens, verbs: Mask) -> Spans:
    return Spans.joining(t, position(t)[verbs], auxiliary_of(t)[verbs])


@derived
def passives(t: Tokens) -> Mask:
    werden = _lemma_is(t, "werden") & ~t.form.isin("geworden")
    future = mask_of(t, auxiliary_of(t)[verbal_complements(t) & tagged(t, "VAINF")]) & is_finite_verb(t)
    return _under(t, werden & ~future, tagged(t, "VVPP"))


def passives_with_agent(t: Tokens) -> Mask:
    return passives(t) & mask_of(t, clause_of(t)[labelled(t, "sbp") & depends_on(t, is_verb(t))])[clause_of(t)]


@derived
def _participles_with_sein(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "sein"), is_participle(t))


@derived
def state_passives(t: Tokens) -> Mask:
    found = np.flatnonzero(_participles_with_sein(t))
    return mask_of(t, found[~t.lemma[found].compact().map(_TAKES_SEIN.fullmatch, bool)])


@derived
def recipient_passives(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "bekommen", "kriegen", "erhalten"), tagged(t, "VVPP"))


@derived
def sich_lassen(t: Tokens) -> Mask:
    reflexive = has_dependent(t, t.form.isin("sich"))
    return _under(t, _lemma_is(t, "lassen"), is_infinitive(t) & (reflexive | reflexive[t.head]))


@derived
def sein_zu(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "sein", "bleiben"), zu_infinitives(t))


@derived
def haben_zu(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "haben"), zu_infinitives(t))


@derived
def half_modals(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, *HALF_MODALS), zu_infinitives(t))


@derived
def _bare_infinitives(t: Tokens) -> Mask:
    return is_infinitive(t) & ~zu_infinitives(t)


def modal_groups(t: Tokens) -> Mask:
    return _under(t, tagged(t, *MODALS), _bare_infinitives(t))


@derived
def _perfect_forms(t: Tokens) -> Mask:
    """Also with an infinitive in place of the participle: "hat lesen wollen"."""
    with_haben = _under(t, _lemma_is(t, "haben"), is_participle(t) | _bare_infinitives(t))
    return with_haben | _participles_with_sein(t) & ~state_passives(t)


def perfects(t: Tokens) -> Mask:
    return _perfect_forms(t) & (is_finite_verb(t) & ~has_morph(t, "Tense=Past"))[auxiliary_of(t)]


def pluperfects(t: Tokens) -> Mask:
    return _perfect_forms(t) & (is_finite_verb(t) & has_morph(t, "Tense=Past"))[auxiliary_of(t)]


@derived
def _werden_with_infinitive(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "werden") & is_finite_verb(t), _bare_infinitives(t))


@derived
def _is_wuerde(t: Tokens) -> Mask:
    return t.form.isin(*(stem + ending for stem in ("würde", "Würde") for ending in ("", "st", "n", "t")))


def futures(t: Tokens) -> Mask:
    return _werden_with_infinitive(t) & ~_is_wuerde(t)[auxiliary_of(t)]


def wuerde_forms(t: Tokens) -> Mask:
    return _werden_with_infinitive(t) & _is_wuerde(t)[auxiliary_of(t)]


@derived
def separated_particles(t: Tokens) -> Mask:
    """The particle of each."""
    return labelled(t, "svp") & depends_on(t, is_finite_verb(t))


def verb_phrases(t: Tokens) -> Mask:
    """Each non-finite verb, and each finite verb that has none."""
    return non_finite_verbs(t) | is_finite_verb(t) & ~mask_of(t, auxiliary_of(t)[verbal_complements(t)])


@derived
def verb_clusters(t: Tokens) -> Spans:
    """Runs of two or more verbs of one predicate, with at most "zu" between them."""
    linked = verbal_complements(t) | mask_of(t, auxiliary_of(t)[verbal_complements(t)])
    member = linked | tagged(t, "PTKZU") & after(t, linked) & before(t, linked)
    # "hat geschlafen" in a main clause is a verb bracket with nothing in it, not a cluster.
    member &= ~(is_finite_verb(t) & ~after(t, member) & before(t, member) & ~introduced_clauses(t))
    joined = member & after(t, member)
    continued = before(t, joined)
    return Spans(t, np.flatnonzero(continued & ~joined), np.flatnonzero(joined & ~continued))


def cluster_sizes(t: Tokens) -> Indices:
    return verb_clusters(t).between(running_total(is_verb(t))) + 2
