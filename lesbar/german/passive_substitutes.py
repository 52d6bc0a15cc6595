"""Ways to say that something can or must be done without saying who does it, other than the passive and "ist zu"."""

from collections.abc import Sequence

import numpy as np

from lesbar.annotation.arcs import after, form_matches, labelled, mask_of, position
from lesbar.annotation.arrays import Mask
from lesbar.annotation.tokens import Tokens
from lesbar.german import phrases, verbs
from lesbar.german.clauses import clause_of, clauses_with
from lesbar.german.spans import Spans, selector
from lesbar.german.units import lower
from lesbar.german.word_classes import has_lemma, is_adjective, tagged
from lesbar.lexicon import dictionary
from lesbar.lexicon.word_lists import read_list

_DONE_TO_PEOPLE = "beraten fallen gehen helfen impfen krankschreiben operieren scheiden taufen untersuchen".split()
_NO_LONGER_VERBS = read_list("syntax")["adjectives in -bar that replace no passive"]


def _is_about_a_thing(found: Spans) -> Mask:
    t = found.t
    people = tuple(word.lower() for word in read_list("contexts")["people"])
    nouns = t.lemma.map(lambda lemma: lemma.lower().endswith((*people, "erin", "din", "tin")), bool)
    person = labelled(t, "sb") & (lower(t).isin("er", "sie", "man", "wer", "niemand") | tagged(t, "NE") | nouns)
    personal = clauses_with(t, person)[clause_of(t)] | has_lemma(t, *_DONE_TO_PEOPLE)
    return ~personal[found.head]


sich_lassen = verbs.sich_lassen.such_that(_is_about_a_thing)
"""Finds: Der Antrag [lässt] sich nicht [bearbeiten].
Ignores: Die Kundin lässt sich gern überraschen. | Alle lassen sich impfen. | Das Team lässt sich die Haare schneiden. |
Er lässt sich gern überraschen. | Anna lässt sich gern überraschen."""


@selector()
def bar_adjectives(t: Tokens) -> Mask:
    """Adjectives in -bar and -fähig that mean "can be done".

    Finds: Die Kosten sind nicht [erstattbar]. | Wir nennen die [beihilfefähigen] Kosten.
    Ignores: Wir sind dankbar. | Der Nachbar ist unmittelbar betroffen. | Er ist nicht zahlungsfähig.
    """
    found = np.flatnonzero(form_matches(t, is_adjective(t), "bar(?:e[mnrs]?)?$"))
    able = "(?:erstattungs|förder|förderungs|abzugs|beihilfe|zuschuss|genehmigungs|umlage|anrechnungs)fähig"
    return mask_of(t, found[lower(t)[found].compact().lookup(_are_made_of_verbs)]) | form_matches(
        t, is_adjective(t), f"(?i){able}"
    )


@selector(partner=lambda t: position(t) - after(t, lower(t).isin("zu")))
def gerundives(t: Tokens) -> Mask:
    """Finds: Der [zu] [zahlende] Betrag ist hoch.
    Ignores: Es reicht von kurzem bis zu anhaltendem Regen."""
    return phrases.gerundives.at(t) & ~after(t, after(t, lower(t).isin("bis")))


def _are_made_of_verbs(forms: Sequence[str]) -> Mask:
    stems = [form.rpartition("bar")[0] for form in forms]
    stems = [stem if stem.startswith("unter") else stem.removeprefix("un") for stem in stems]
    stems = ["" if stem + "bar" in _NO_LONGER_VERBS else stem for stem in stems]
    spellings = ([stem + "en" for stem in stems], [stem + "n" for stem in stems], [s[:-2] + "nen" for s in stems])
    return np.any([dictionary.can_be(verbs, dictionary.INFINITIVE) for verbs in spellings], axis=0)
