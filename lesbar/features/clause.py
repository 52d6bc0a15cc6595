"""Clauses: their kinds and their nesting, passives and other ways to hide the agent, tenses and negation."""

import numpy as np

from lesbar.features import token
from lesbar.features.aggregators import Formula, count, counts_and_rates, maximum, mean, rate, share
from lesbar.features.declare import Family
from lesbar.german import clauses, infinitives, negation, phrases, verbs
from lesbar.german.units import sentences, words
from lesbar.german.word_classes import finite_verbs, is_finite_verb

family = Family("clause", "Clauses, nesting, passives, tenses and negation.", needs=["syntax"], version=3, log=True)

# The name in a column, the words in its definition, and the selector.
COUNTED = {
    "all": ("clauses (finite, or a zu-infinitive with um or set off by a comma)", clauses.clauses),
    "finite": ("finite clauses (finite verbs, imperatives included)", finite_verbs),
    "t_units": ("T-units (main clauses, each with all that depends on it)", clauses.t_units),
    "complex_t_units": ("T-units with a dependent clause", clauses.complex_t_units),
    "dependent": ("clauses that depend on another", clauses.dependent_clauses),
    "relative": ("clauses opened by a relative pronoun", clauses.relative_clauses),
    "passive": ("passives with werden (one for each auxiliary)", verbs.passives),
    "words": ("words", words),
    "coordinated": ("finite clauses that are a later conjunct", clauses.coordinated_clauses),
    "complement": ("clauses with dass or ob, but not so dass, ohne dass or als ob", clauses.complement_clauses),
    "adverbial": ("clauses with a subordinating conjunction other than a bare dass or ob", clauses.adverbial_clauses),
    "conditional": ("clauses with wenn, falls or sofern", clauses.conditional_clauses),
    "verb_first_conditional": ("fronted conditions that open with their verb", clauses.verb_first_conditionals),
    "relative_adverb": ("relative clauses opened by an adverb such as wo", clauses.relative_adverb_clauses),
    "w_clause": ("indirect questions and free relatives (wer, was, wie, ...)", clauses.w_clauses),
    "unintroduced": ("finite dependent clauses without a word to open them", clauses.unintroduced_clauses),
    "infinitive": ("zu-infinitives with um, ohne or statt, or set off by a comma", clauses.infinitive_clauses),
    "centre_embedded": ("clauses that interrupt the clause they depend on", clauses.centre_embedded_clauses),
    "negation": ("negating words (nicht, kein, nie, nichts, niemand, weder, ...)", negation.negations),
    "multiple_negation": ("groups of negations that work on one another", negation.multiple_negations),
    "state_passive": ("state passives (ist geöffnet)", verbs.state_passives),
    "recipient_passive": ("passives with bekommen, kriegen or erhalten", verbs.recipient_passives),
    "man": ("uses of the pronoun man", clauses.man),
    "sich_lassen": ("uses of sich lassen with an infinitive", verbs.sich_lassen),
    "sein_zu": ("uses of sein or bleiben with a zu-infinitive", infinitives.sein_zu),
    "haben_zu": ("uses of haben with a zu-infinitive", infinitives.haben_zu),
    "half_modal": (f"zu-infinitives under {', '.join(infinitives.HALF_MODALS)}", infinitives.half_modals),
    "participial_attribute": ("participles before a noun (der geprüfte Antrag)", phrases.participial_attributes),
    "gerundive": ("gerundives (der zu prüfende Antrag)", phrases.gerundives),
    "agent_passive": ("passives with werden that name their agent", verbs.passives_with_agent),
    "perfect": ("perfect forms (hat geprüft, ist gekommen)", verbs.perfects),
    "pluperfect": ("pluperfect forms (hatte geprüft, wäre gekommen)", verbs.pluperfects),
    "future": ("future forms (wird prüfen)", verbs.futures),
    "wuerde": ("subjunctives with würde and an infinitive", verbs.wuerde_forms),
    "modal": ("modal verbs with an infinitive", verbs.modal_groups),
    "separated_particle": ("particles apart from their verb (gibt ... ab)", verbs.separated_particles),
}
KINDS = """coordinated complement adverbial conditional verb_first_conditional relative_adverb w_clause unintroduced
    infinitive centre_embedded negation multiple_negation""".split()
HIDDEN_AGENTS = """passive state_passive recipient_passive man sich_lassen sein_zu haben_zu half_modal
    participial_attribute gerundive""".split()
VERB_FORMS = ("perfect", "pluperfect", "future", "wuerde", "modal", "separated_particle")
# Those whose version is not the family's.
VERSIONS = {"negation": 2, "man": 1}

# The columns, in order: NAME for a count, and NAME_per_UNIT for a rate.
COLUMNS = (
    *((name, "count") for name in ("all", "finite", "t_units", "complex_t_units", "dependent", "relative", "passive")),
    ("all", "sentence"),  # per T-unit, it would be 1 + dependent_per_t_unit
    ("finite", "sentence"),
    ("t_units", "sentence"),
    ("complex_t_units", "sentence t_unit"),
    ("dependent", "sentence t_unit clause"),
    ("relative", "sentence t_unit clause"),
    ("passive", "sentence"),
    ("words", "clause t_unit complex_t_unit"),
    *((name, "clause") for name in (*KINDS, *HIDDEN_AGENTS, "agent_passive")),
    *((name, "finite_verb") for name in VERB_FORMS),
)
UNITS = {
    "sentence": ("sentence", sentences),
    "t_unit": ("T-unit", clauses.t_units),
    "complex_t_unit": ("complex T-unit", clauses.complex_t_units),
    "clause": ("clause", clauses.clauses),
    "finite_verb": ("finite verb", finite_verbs),
}
for name, units in COLUMNS:
    description, found = COUNTED[name]
    for column in counts_and_rates(name, description, found, units, UNITS):
        family.add(*column, version=VERSIONS.get(name))

_depths = clauses.clauses.valued(clauses.embedding_depth)

family.add(
    "hidden_agent_coverage",
    "Share of ten ways to hide the agent that occur: three passives, man, sich lassen, sein zu, haben zu, half modals, "
    "participial attributes and gerundives.",
    Formula(
        lambda n, *ways: np.where(n > 0, np.count_nonzero(ways, axis=0) / len(ways), np.nan),
        token.family["words"],
        *(count(COUNTED[name][1]) for name in HIDDEN_AGENTS),
    ),
    length_dependent=True,
    log=False,
)
family.add(
    "depth_mean",
    "Mean depth of embedding of a clause: 0 for a main clause, 1 for a clause that depends on one, and so on.",
    mean(_depths),
)
family.add("depth_max", "Greatest depth of embedding of a clause; 0 if all are main clauses.", maximum(_depths))
family.add(
    "centre_depth_max",
    "Greatest number of centre-embedded clauses within one another.",
    maximum(clauses.clauses.valued(clauses.centre_embedding_depth)),
)
family.add(
    "centre_embedded_words",
    "Share of words that stand in a centre-embedded clause.",
    share(lambda t: clauses.centre_embedding_depth(t) > 0, of=words),
)
family.add(
    "verbless_sentences",
    "Share of sentences without a finite verb, such as headings and list items.",
    rate(sentences.such_that(lambda each: each.within(is_finite_verb) == 0), sentences),
    log=False,
)
