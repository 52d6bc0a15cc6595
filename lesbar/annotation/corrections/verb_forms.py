"""Which kind of verb a form is: auxiliary, modal or full, and finite, infinitive or participle."""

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
)
from lesbar.annotation.corrections.retagging import (
    AUXILIARIES,
    MODALS,
    finite_morph,
    has_subject,
    keys_of,
    opens_sentence,
    retag,
)
from lesbar.annotation.stretches import (
    after_subordinator,
    ends_clause,
    following,
    in_stretch_before,
    is_finite,
    stretches,
)
from lesbar.annotation.tokens import Tokens
from lesbar.resources import lexicon

_INSEPARABLE = "^(?:be|ver|er|ent|emp|zer|miss|über|unter|hinter|wider)"
_FINITE_OR_PARTICIPLE = rf"{_INSEPARABLE}\w+t$|iert$"
_WEAK_PARTICIPLE = rf"{_FINITE_OR_PARTICIPLE}|ge\w{{2,}}t$"


def correct_verb_classes(t: Tokens) -> Tokens:
    """STTS tells auxiliary, modal and full verbs apart by their lemma alone."""
    full = t.tag.isin("VVFIN", "VVIMP", "VVINF", "VVPP")
    for prefix, lemmas in (("VA", AUXILIARIES), ("VM", MODALS)):
        wrong = full & t.lemma.isin(*lemmas)
        if wrong.any():
            tags = [(prefix + tag[2:]).replace("VMIMP", "VMFIN") for tag in t.tag[wrong].tolist()]
            t = retag(t, wrong, tag=tags, pos="AUX")
    return t


def correct_finiteness(t: Tokens) -> Tokens:
    """Many finite forms equal the infinitive or the participle, and the tagger confuses them."""
    return _find_participles(_find_finite_verbs(_find_non_finite_verbs(t)))


def _find_non_finite_verbs(t: Tokens) -> Tokens:
    """A second finite verb under an auxiliary, with nothing to open a clause for it: "Es hat funktioniert"."""
    tags = t.tag.isin
    completes = tags("VVFIN", "VAFIN") & labelled(t, "oc") & follows_head(t) & depends_on(t, tags("VAFIN", "VMFIN"))
    if not completes.any():
        return t
    completes &= ends_clause(t) & (stretches(t)[t.head] == stretches(t)) & ~has_subject(t) & ~after_subordinator(t)
    participle = form_matches(t, completes & tags("VVFIN") & tags("VAFIN")[t.head], _WEAK_PARTICIPLE)
    infinitive = form_matches(t, completes & ~t.lemma.isin("haben", "sein")[t.head], "n$")
    infinitive &= tags("VVFIN") | t.form.isin("haben", "werden")
    t = retag(t, participle, tag="VVPP", morph="VerbForm=Part")
    return retag(t, infinitive, tag=[tag[:2] + "INF" for tag in t.tag[infinitive].tolist()], morph="VerbForm=Inf")


def _find_finite_verbs(t: Tokens) -> Tokens:
    """A clause that must have a finite verb, and has none: "wenn sie solche Sätze hören"."""
    tags = t.tag.isin
    candidates = tags("VVINF", "VAINF", "VMINF", "VVPP") & ~t.form.isin("sein") & ~after(t, tags("PTKZU"))
    candidates &= ~((stretches(t)[t.head] == stretches(t)) & labelled(t, "oc", "pd"))
    if not candidates.any():
        return t
    waits, last = after_subordinator(t), ends_clause(t)
    relative = labelled(t, "rc") & waits & (last | before(t, tags("KOKOM")))
    introduced = last & (has_dependent(t, tags("KOUS", "PRELS")) & has_subject(t) | labelled(t, "re") & waits)
    introduced &= waits | ~in_stretch_before(t, is_finite(t))
    introduced &= ~(before(t, tags("KON")) & is_finite(t)[following(t, is_finite(t))])  # "dass es geprüft und ... wird"
    main = is_root(t) & has_subject(t) & (tags("VAINF", "VMINF") | tags("VVINF") & ~last)
    shared_auxiliary = before(t, tags("KON")) & tags("VAFIN", "VMFIN")[following(t, is_finite(t))]
    finite = candidates & (relative & ~shared_auxiliary | introduced | main)
    singular = form_matches(t, finite & tags("VVPP"), _FINITE_OR_PARTICIPLE) | form_matches(t, finite & relative, "t$")
    plural = finite & ~singular & ~tags("VVPP")
    past = form_matches(t, finite & relative & tags("VVPP"), "^(?!ge).*n$")
    t = retag(t, plural, tag=[tag[:2] + "FIN" for tag in t.tag[plural].tolist()], morph=finite_morph(3, "Plur"))
    t = retag(t, singular, tag="VVFIN", morph=finite_morph(3, "Sing"))
    tenses = ["Pres" if same else "Past" for same in map(str.__eq__, t.form[past].tolist(), t.lemma[past].tolist())]
    return retag(t, past, tag="VVFIN", morph=[finite_morph(3, "Plur", tense=tense) for tense in tenses])


def _find_participles(t: Tokens) -> Tokens:
    """The participle of a passive, taken for a noun or an adjective: "Betrieben wird der Sender privat"."""
    werden = t.lemma.isin("werden")
    if not werden.any():
        return t
    fronted = opens_sentence(t) & before(t, werden & ~has_dependent(t, labelled(t, "oc") & follows_head(t)))
    candidates = t.tag.isin("NN", "NE", "ADJD", "VVFIN") & fronted
    candidates |= t.tag.isin("ADJD") & labelled(t, "oc") & depends_on(t, werden)
    found = np.flatnonzero(form_matches(t, candidates, rf"(?i){_WEAK_PARTICIPLE}|(?:{_INSEPARABLE}|ge)\w{{3,}}en$"))
    if not len(found):
        return t
    forms = t.form[found].tolist()
    pairs = zip(found.tolist(), forms, lexicon.infinitives(forms), strict=True)
    verbs = {token: verb for token, form, verb in pairs if verb not in ("", form.lower())}
    return retag(t, keys_of(t, verbs), tag="VVPP", pos="VERB", morph="VerbForm=Part", lemma=list(verbs.values()))
