"""Verb groups: passives and their relatives, compound tenses and verb clusters.

Each rule picks the non-finite verb of a construction. Its span is that verb and its auxiliary.
"""

import re

import numpy as np

from lesbar.annotation.arcs import (
    after,
    before,
    depends_on,
    first_of_each,
    has_dependent,
    is_root,
    labelled,
    mask_of,
    position,
)
from lesbar.annotation.arrays import Indices, Mask
from lesbar.annotation.stretches import ends_clause
from lesbar.annotation.tokens import Tokens, derived, has_morph
from lesbar.german.clauses import clause_of, introduced_clauses, is_infinitive_clause, is_zu_infinitive
from lesbar.german.spans import Extent, its_head, runs, selector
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
    return non_finite_verbs(t) & linked & ~is_infinitive_clause(t)


def _under(t: Tokens, auxiliaries: Mask, verbs: Mask) -> Mask:
    """These verbs where they complete one of the auxiliaries; only the first, where several share it."""
    return first_of_each(t, verbs & verbal_complements(t) & auxiliaries[auxiliary_of(t)], auxiliary_of(t))


@selector(partner=auxiliary_of)
def passives(t: Tokens) -> Mask:
    werden = _lemma_is(t, "werden") & ~t.form.isin("geworden")
    future = mask_of(t, auxiliary_of(t)[verbal_complements(t) & tagged(t, "VAINF")]) & is_finite_verb(t)
    return _under(t, werden & ~future, tagged(t, "VVPP"))


@selector(partner=auxiliary_of)
def passives_with_agent(t: Tokens) -> Mask:
    return passives.at(t) & mask_of(t, clause_of(t)[labelled(t, "sbp") & depends_on(t, is_verb(t))])[clause_of(t)]


@derived
def _participles_with_sein(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "sein"), is_participle(t))


@selector(partner=auxiliary_of)
def state_passives(t: Tokens) -> Mask:
    found = np.flatnonzero(_participles_with_sein(t))
    return mask_of(t, found[~t.lemma[found].compact().map(_TAKES_SEIN.fullmatch, bool)])


@selector(partner=auxiliary_of)
def recipient_passives(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "bekommen", "kriegen", "erhalten"), tagged(t, "VVPP"))


@selector(partner=auxiliary_of)
def sich_lassen(t: Tokens) -> Mask:
    reflexive = has_dependent(t, t.form.isin("sich"))
    return _under(t, _lemma_is(t, "lassen"), is_infinitive(t) & (reflexive | reflexive[t.head]))


@selector(partner=auxiliary_of)
def sein_zu(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "sein", "bleiben"), is_zu_infinitive(t))


@selector(partner=auxiliary_of)
def haben_zu(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "haben"), is_zu_infinitive(t))


@selector(partner=auxiliary_of)
def half_modals(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, *HALF_MODALS), is_zu_infinitive(t))


@derived
def _bare_infinitives(t: Tokens) -> Mask:
    return is_infinitive(t) & ~is_zu_infinitive(t)


@selector(partner=auxiliary_of)
def modal_groups(t: Tokens) -> Mask:
    return _under(t, tagged(t, *MODALS), _bare_infinitives(t))


@derived
def _perfect_forms(t: Tokens) -> Mask:
    """Also with an infinitive in place of the participle: "hat lesen wollen"."""
    with_haben = _under(t, _lemma_is(t, "haben"), is_participle(t) | _bare_infinitives(t))
    return with_haben | _participles_with_sein(t) & ~state_passives.at(t)


@selector(partner=auxiliary_of)
def perfects(t: Tokens) -> Mask:
    return _perfect_forms(t) & (is_finite_verb(t) & ~has_morph(t, "Tense=Past"))[auxiliary_of(t)]


@selector(partner=auxiliary_of)
def pluperfects(t: Tokens) -> Mask:
    return _perfect_forms(t) & (is_finite_verb(t) & has_morph(t, "Tense=Past"))[auxiliary_of(t)]


@derived
def _werden_with_infinitive(t: Tokens) -> Mask:
    return _under(t, _lemma_is(t, "werden") & is_finite_verb(t), _bare_infinitives(t))


@derived
def _is_wuerde(t: Tokens) -> Mask:
    return t.form.isin(*(stem + ending for stem in ("würde", "Würde") for ending in ("", "st", "n", "t")))


@selector(partner=auxiliary_of)
def futures(t: Tokens) -> Mask:
    return _werden_with_infinitive(t) & ~_is_wuerde(t)[auxiliary_of(t)]


@selector(partner=auxiliary_of)
def wuerde_forms(t: Tokens) -> Mask:
    return _werden_with_infinitive(t) & _is_wuerde(t)[auxiliary_of(t)]


@selector(partner=its_head)
def separated_particles(t: Tokens) -> Mask:
    """The particle of each."""
    return labelled(t, "svp") & depends_on(t, is_finite_verb(t))


@selector()
def verb_phrases(t: Tokens) -> Mask:
    """Each non-finite verb, and each finite verb that has none."""
    return non_finite_verbs(t) | is_finite_verb(t) & ~mask_of(t, auxiliary_of(t)[verbal_complements(t)])


@derived
def _continues_cluster(t: Tokens) -> Mask:
    linked = verbal_complements(t) | mask_of(t, auxiliary_of(t)[verbal_complements(t)])
    member = linked | tagged(t, "PTKZU") & after(t, linked) & before(t, linked)
    # "hat geschlafen" in a main clause is a verb bracket with nothing in it, not a cluster.
    member &= ~(is_finite_verb(t) & ~after(t, member) & before(t, member) & ~introduced_clauses(t))
    return member & after(t, member)


@derived
def _whole_cluster(t: Tokens) -> Extent:
    return runs(t, _continues_cluster(t))


@selector(extent=_whole_cluster)
def verb_clusters(t: Tokens) -> Mask:
    """The first verb of each run of two or more of one predicate, with at most "zu" between them."""
    return before(t, _continues_cluster(t)) & ~_continues_cluster(t)


modal_clusters = verb_clusters.such_that(
    lambda run: tagged(run.t, *MODALS)[np.array([run.first, run.last])].any(axis=0)
)
