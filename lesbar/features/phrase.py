"""Noun, prepositional, verb and coordinate phrases, and what makes them heavy."""

from dataclasses import replace

from lesbar.annotation.arcs import depends_on, subtree_words
from lesbar.annotation.arrays import Values, ratio
from lesbar.annotation.tokens import Tokens, is_word
from lesbar.features.declare import Family
from lesbar.features.units import CLAUSE, SENTENCE, T_UNIT, WORD, Unit, add_count, add_ratios
from lesbar.german import clauses, phrases, verbs
from lesbar.german.units import per_sentence
from lesbar.german.word_classes import MODALS, is_verb, tagged

family = Family("phrase", "Phrases and their attributes.", "CTAP; Weiss 2016", needs=["syntax"], sets=["ctap"])

NP = Unit.of("np", "noun phrases (nouns and substituting pronouns, a name counting once)", phrases.noun_phrases)
COMPLEX_NP = Unit.of("complex_np", "noun phrases with an attribute besides a determiner", phrases.complex_noun_phrases)
PP = Unit.of("pp", "prepositional phrases with a noun or pronoun", phrases.prepositional_phrases)
COMPLEX_PP = Unit.of("complex_pp", "prepositions with a complex noun phrase", phrases.complex_prepositional_phrases)
VP = Unit.of("vp", "verb phrases (non-finite verbs, and finite verbs that have none)", verbs.verb_phrases)
CLUSTER = Unit(
    "verb_cluster", "runs of two or more verbs of a predicate", lambda t: verbs.verb_clusters(t).texts.count()
)
COORDINATE = Unit.of("coordinate", "coordinations of anything but finite clauses", phrases.coordinate_phrases)
PRENOMINAL = Unit.of("prenominal", "adjectives, participles and numbers before a noun", phrases.prenominal_modifiers)
POSTNOMINAL = Unit.of(
    "postnominal", "genitives, prepositions and appositions after a noun", phrases.postnominal_modifiers
)

PER_NP = replace(NP, description="noun phrase")

for unit in (NP, COMPLEX_NP, PP, COMPLEX_PP, VP, CLUSTER, COORDINATE):
    add_count(family, unit)
    add_ratios(family, unit, SENTENCE, T_UNIT, CLAUSE)

for unit in (PRENOMINAL, POSTNOMINAL):
    add_count(family, unit)
    add_ratios(family, unit, replace(COMPLEX_NP, description="complex noun phrase"))

add_ratios(
    family, WORD, PER_NP, replace(PP, description="prepositional phrase"), replace(CLUSTER, description="verb cluster")
)

ATTRIBUTES = (
    PRENOMINAL,
    Unit.of("genitive", "genitive attributes", phrases.genitive_attributes),
    Unit.of("prepositional_attribute", "prepositions that depend on a noun", phrases.prepositional_attributes),
    Unit.of("apposition", "loose appositions", phrases.appositions),
    Unit.of("clausal_attribute", "clauses and infinitives that depend on a noun", phrases.clausal_attributes),
    Unit.of("dependents", "words that depend directly on a noun phrase's head", phrases.noun_dependents),
)

for unit in ATTRIBUTES:
    add_ratios(family, unit, PER_NP)

HEAVY_PHRASES = (
    Unit.of(
        "extended_attribute",
        "adjectives before a noun with a phrase of their own, and participles with any (der gestern geprüfte Antrag)",
        phrases.extended_attributes,
    ),
    Unit.of("genitive_chain", "chains of two or more genitive attributes", phrases.genitive_chains),
    Unit.of(
        "pp_chain", "chains of prepositional phrases, each under the last one's noun", phrases.prepositional_chains
    ),
)

for unit in HEAVY_PHRASES:
    add_count(family, unit)
    add_ratios(family, unit, SENTENCE)

add_ratios(family, Unit.of("zu_infinitive", "infinitives with zu", clauses.zu_infinitives), CLAUSE)


@family.feature(log=True)
def np_length_mean(t: Tokens) -> Values:
    """Mean number of words in a noun phrase, with all that depends on it."""
    return t.texts.mean(subtree_words(t), phrases.noun_phrases(t))


@family.feature(log=True)
def np_length_max(t: Tokens) -> Values:
    """Words in the longest noun phrase, with all that depends on it."""
    return t.texts.max(subtree_words(t), phrases.noun_phrases(t))


@family.feature(log=True)
def pp_length_mean(t: Tokens) -> Values:
    """Mean number of words in a prepositional phrase, with all that depends on it."""
    return t.texts.mean(subtree_words(t), phrases.prepositional_phrases(t))


@family.feature(log=True)
def extended_attribute_words(t: Tokens) -> Values:
    """Words in extended attributes, from the first to the adjective or participle, per sentence."""
    spans = phrases.extended_attribute_spans(t)
    return per_sentence(t, spans.texts.sum(spans.words()))


@family.feature(log=True)
def genitive_chain_max(t: Tokens) -> Values:
    """Greatest number of genitive attributes in a row, each under the last; 0 without any."""
    return t.texts.max(phrases.genitive_chain_lengths(t), is_word(t))


@family.feature(log=True)
def pp_chain_max(t: Tokens) -> Values:
    """Greatest number of prepositional phrases in a row, each under the last one's noun; 0 without any."""
    return t.texts.max(phrases.prepositional_chain_lengths(t), is_word(t))


@family.feature(log=True)
def conjuncts_mean(t: Tokens) -> Values:
    """Mean number of conjuncts in a coordinate phrase."""
    return 1 + ratio(t.texts.count(phrases.later_conjuncts(t)), COORDINATE.count(t))


@family.feature()
def cluster_size_mean(t: Tokens) -> Values:
    """Mean number of verbs in a verb cluster."""
    return verbs.verb_clusters(t).texts.mean(verbs.cluster_sizes(t))


@family.feature()
def cluster_size_sd(t: Tokens) -> Values:
    """Standard deviation of the number of verbs in a verb cluster."""
    return verbs.verb_clusters(t).texts.sd(verbs.cluster_sizes(t))


@family.feature()
def modal_cluster_share(t: Tokens) -> Values:
    """Share of verb clusters that begin or end with a modal verb."""
    clusters, modal = verbs.verb_clusters(t), tagged(t, *MODALS)
    return clusters.texts.mean(modal[clusters.first] | modal[clusters.last])


@family.feature(log=True)
def verb_dependents_mean(t: Tokens) -> Values:
    """Words that depend directly on a verb, per verb."""
    return ratio(t.texts.count(is_word(t) & depends_on(t, is_verb(t))), t.texts.count(is_verb(t)))
