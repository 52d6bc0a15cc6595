"""Topological fields: how long a reader waits for the verb, and what opens the clause."""

from lesbar.features.aggregators import maximum, mean, rate
from lesbar.features.declare import Family
from lesbar.german import fields
from lesbar.german.spans import Spans
from lesbar.german.units import sentences, syllables_between
from lesbar.german.word_classes import finite_verbs

family = Family("field", "The verb bracket and the prefield.", needs=["syntax"], version=2)

for name, place, found in (
    ("bracket", "a finite verb and the rest of its predicate (hat ... geprüft)", fields.verb_brackets),
    ("subordinate", "the word that opens a clause and its verbs (weil ... kam)", fields.subordinate_brackets),
    ("argument", "the head of a subject or object and its full verb", fields.arguments_to_verbs),
    ("subject", "the head of a subject and its finite verb", fields.subjects_to_verbs),
):
    in_words, in_syllables = found.measured(Spans.words_between), found.measured(syllables_between)
    for ending, measure, compute in (
        ("words_mean", "Mean number of words", mean(in_words)),
        ("words_max", "Greatest number of words", maximum(in_words)),
        ("syllables_mean", "Mean number of syllables", mean(in_syllables)),
    ):
        family.add(f"{name}_{ending}", f"{measure} between {place}.", compute, log=True)

_prefield_lengths = fields.prefields.measured(Spans.words)

family.add("bracket_share", "Share of finite verbs that open a verb bracket.", rate(fields.verb_brackets, finite_verbs))
family.add(
    "bracket_syllables_per_sentence",
    "Syllables inside verb brackets, per sentence; 0 without any.",
    rate(fields.verb_brackets.measured(syllables_between), sentences),
    log=True,
)
family.add(
    "verb_final_share",
    "Share of finite clauses with the verb at the end.",
    rate(fields.verb_final_clauses, finite_verbs),
)
family.add(
    "prefield_words_mean",
    'Mean number of words before the finite verb of a verb-second clause, without an opening "und" or "aber".',
    mean(_prefield_lengths),
    log=True,
)
family.add(
    "prefield_words_max",
    "Greatest number of words before the finite verb of a verb-second clause.",
    maximum(_prefield_lengths),
    log=True,
)
family.add(
    "non_subject_prefields",
    "Share of verb-second clauses with neither the subject nor an expletive es before the verb.",
    rate(fields.non_subject_prefields, fields.prefields),
)
family.add(
    "object_prefields",
    "Share of verb-second clauses with an accusative, dative or genitive object before the verb.",
    rate(fields.object_prefields, fields.prefields),
)
