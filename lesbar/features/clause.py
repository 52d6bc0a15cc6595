"""Clauses: their kinds and their nesting, passives and other ways to hide the agent, tenses and negation."""

from dataclasses import replace

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens, is_word
from lesbar.features.declare import Family
from lesbar.features.units import CLAUSE, FINITE_VERB, SENTENCE, T_UNIT, WORD, Unit, add_count, add_ratios
from lesbar.german import clauses, phrases, verbs
from lesbar.german.units import lower, sentence_lengths, word_count
from lesbar.german.word_classes import is_finite_verb

family = Family(
    "clause", "Clauses, nesting, passives, tenses and negation.", "CTAP; Weiss 2016", needs=["syntax"], sets=["ctap"]
)

ALL = replace(CLAUSE, name="all", description="clauses (finite, or a zu-infinitive with um or set off by a comma)")
FINITE = replace(FINITE_VERB, name="finite", description="finite clauses (finite verbs, imperatives included)")
T_UNITS = replace(T_UNIT, name="t_units", description="T-units (main clauses, each with all that depends on it)")
COMPLEX_T_UNITS = Unit.of("complex_t_units", "T-units with a dependent clause", clauses.complex_t_units)
DEPENDENT = Unit.of("dependent", "clauses that depend on another", clauses.dependent_clauses)
RELATIVE = Unit.of("relative", "clauses opened by a relative pronoun", clauses.relative_clauses)
PASSIVE = Unit.of("passive", "passives with werden (one for each auxiliary)", verbs.passives)

for unit in (ALL, FINITE, T_UNITS, COMPLEX_T_UNITS, DEPENDENT, RELATIVE, PASSIVE):
    add_count(family, unit)

add_ratios(family, ALL, SENTENCE)  # per T-unit, it would be 1 + dependent_per_t_unit
add_ratios(family, FINITE, SENTENCE)
add_ratios(family, T_UNITS, SENTENCE)
add_ratios(family, COMPLEX_T_UNITS, SENTENCE, T_UNIT)
add_ratios(family, DEPENDENT, SENTENCE, T_UNIT, CLAUSE)
add_ratios(family, RELATIVE, SENTENCE, T_UNIT, CLAUSE)
add_ratios(family, PASSIVE, SENTENCE)
add_ratios(family, WORD, CLAUSE, T_UNIT, replace(COMPLEX_T_UNITS, name="complex_t_unit", description="complex T-unit"))

KINDS = (
    Unit.of("coordinated", "finite clauses that are a later conjunct", clauses.coordinated_clauses),
    Unit.of("complement", "clauses with dass or ob", clauses.complement_clauses),
    Unit.of("adverbial", "clauses with a subordinating conjunction other than dass or ob", clauses.adverbial_clauses),
    Unit.of("conditional", "clauses with wenn, falls or sofern", clauses.conditional_clauses),
    Unit.of("verb_first_conditional", "fronted conditions that open with their verb", clauses.verb_first_conditionals),
    Unit.of("relative_adverb", "relative clauses opened by an adverb such as wo", clauses.relative_adverb_clauses),
    Unit.of("w_clause", "indirect questions and free relatives (wer, was, wie, ...)", clauses.w_clauses),
    Unit.of("unintroduced", "finite dependent clauses without a word to open them", clauses.unintroduced_clauses),
    Unit.of("infinitive", "zu-infinitives with um, ohne or statt, or set off by a comma", clauses.infinitive_clauses),
    Unit.of("centre_embedded", "clauses that interrupt the clause they depend on", clauses.centre_embedded_clauses),
    Unit.of("negation", "negating words (nicht, kein, nie, nichts, niemand, weder, ...)", clauses.negations),
    Unit.of("multiple_negation", "clauses with two or more negating words", clauses.multiply_negated_clauses),
)
HIDDEN_AGENTS = (
    PASSIVE,
    Unit.of("state_passive", "state passives (ist geöffnet)", verbs.state_passives),
    Unit.of("recipient_passive", "passives with bekommen, kriegen or erhalten", verbs.recipient_passives),
    Unit.of("man", "uses of the pronoun man", lambda t: lower(t).isin("man")),
    Unit.of("sich_lassen", "uses of sich lassen with an infinitive", verbs.sich_lassen),
    Unit.of("sein_zu", "uses of sein or bleiben with a zu-infinitive", verbs.sein_zu),
    Unit.of("haben_zu", "uses of haben with a zu-infinitive", verbs.haben_zu),
    Unit.of("half_modal", f"zu-infinitives under {', '.join(verbs.HALF_MODALS)}", verbs.half_modals),
    Unit.of("participial_attribute", "participles before a noun (der geprüfte Antrag)", phrases.participial_attributes),
    Unit.of("gerundive", "gerundives (der zu prüfende Antrag)", phrases.gerundives),
)
AGENT_PASSIVE = Unit.of("agent_passive", "passives with werden that name their agent", verbs.passives_with_agent)

for unit in (*KINDS, *HIDDEN_AGENTS, AGENT_PASSIVE):
    add_ratios(family, unit, CLAUSE)

VERB_FORMS = (
    Unit.of("perfect", "perfect forms (hat geprüft, ist gekommen)", verbs.perfects),
    Unit.of("pluperfect", "pluperfect forms (hatte geprüft, wäre gekommen)", verbs.pluperfects),
    Unit.of("future", "future forms (wird prüfen)", verbs.futures),
    Unit.of("wuerde", "subjunctives with würde and an infinitive", verbs.wuerde_forms),
    Unit.of("modal", "modal verbs with an infinitive", verbs.modal_groups),
    Unit.of("separated_particle", "particles apart from their verb (gibt ... ab)", verbs.separated_particles),
)

for unit in VERB_FORMS:
    add_ratios(family, unit, FINITE_VERB)


@family.feature()
def hidden_agent_coverage(t: Tokens) -> Values:
    """Share of ten ways to hide the agent that occur: three passives, man, sich lassen, sein zu, haben zu, half modals,
    participial attributes and gerundives."""
    used = sum(unit.count(t) > 0 for unit in HIDDEN_AGENTS)
    return np.where(word_count(t) > 0, used / len(HIDDEN_AGENTS), np.nan)


@family.feature(log=True)
def depth_mean(t: Tokens) -> Values:
    """Mean depth of embedding of a clause: 0 for a main clause, 1 for a clause that depends on one, and so on."""
    return t.texts.mean(clauses.embedding_depth(t), clauses.clauses(t))


@family.feature(log=True)
def depth_max(t: Tokens) -> Values:
    """Greatest depth of embedding of a clause; 0 if all are main clauses."""
    return t.texts.max(clauses.embedding_depth(t), clauses.clauses(t))


@family.feature(log=True)
def centre_depth_max(t: Tokens) -> Values:
    """Greatest number of centre-embedded clauses within one another."""
    return t.texts.max(clauses.centre_embedding_depth(t), clauses.clauses(t))


@family.feature(log=True)
def centre_embedded_words(t: Tokens) -> Values:
    """Share of words that stand in a centre-embedded clause."""
    return t.texts.mean(clauses.centre_embedding_depth(t) > 0, is_word(t))


@family.feature(sets=[])
def verbless_sentences(t: Tokens) -> Values:
    """Share of sentences without a finite verb, such as headings and list items."""
    return t.sentence_texts.mean(t.sentences.count(is_finite_verb(t)) == 0, sentence_lengths(t) > 0)
