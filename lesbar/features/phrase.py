"""Noun, prepositional, verb and coordinate phrases, and what makes them heavy."""

from lesbar.annotation.arcs import depends_on, subtree_words
from lesbar.features import clause
from lesbar.features.aggregators import counts_and_rates, maximum, mean, rate, sd
from lesbar.features.declare import Family
from lesbar.german import clauses, phrases, verbs
from lesbar.german.spans import Spans, select
from lesbar.german.units import sentences, words
from lesbar.german.word_classes import is_verb

family = Family("phrase", "Phrases and their attributes.", needs=["syntax"], version=3, log=True)

# The name in a column, the words in its definition, and the selector.
COUNTED = {
    "np": ("noun phrases (nouns and substituting pronouns, a name counting once)", phrases.noun_phrases),
    "complex_np": ("noun phrases with an attribute besides a determiner", phrases.complex_noun_phrases),
    "pp": ("prepositional phrases with a noun or pronoun", phrases.prepositional_phrases),
    "complex_pp": ("prepositions with a complex noun phrase", phrases.complex_prepositional_phrases),
    "vp": ("verb phrases (non-finite verbs, and finite verbs that have none)", verbs.verb_phrases),
    "verb_cluster": ("runs of two or more verbs of a predicate", verbs.verb_clusters),
    "coordinate": ("coordinations of anything but finite clauses", phrases.coordinate_phrases),
    "prenominal": ("adjectives, participles and numbers before a noun", phrases.prenominal_modifiers),
    "postnominal": ("genitives, prepositions and appositions after a noun", phrases.postnominal_modifiers),
    "words": ("words", words),
    "genitive": ("genitive attributes", phrases.genitive_attributes),
    "prepositional_attribute": ("prepositions that depend on a noun", phrases.prepositional_attributes),
    "apposition": ("loose appositions", phrases.appositions),
    "clausal_attribute": ("clauses and infinitives that depend on a noun", phrases.clausal_attributes),
    "dependents": ("words that depend directly on a noun phrase's head", phrases.noun_dependents),
    "extended_attribute": (
        "adjectives before a noun with a phrase of their own, and participles with any (der gestern geprüfte Antrag)",
        phrases.extended_attributes,
    ),
    "genitive_chain": ("chains of two or more genitive attributes", phrases.genitive_chains),
    "pp_chain": ("chains of prepositional phrases, each under the last one's noun", phrases.prepositional_chains),
    "zu_infinitive": ("infinitives with zu", clauses.zu_infinitives),
}
PHRASES = ("np", "complex_np", "pp", "complex_pp", "vp", "verb_cluster", "coordinate")
ATTRIBUTES = ("prenominal", "genitive", "prepositional_attribute", "apposition", "clausal_attribute", "dependents")

# The columns, in order: NAME for a count, and NAME_per_UNIT for a rate.
COLUMNS = (
    *((name, "count sentence t_unit clause") for name in PHRASES),
    *((name, "count complex_np") for name in ("prenominal", "postnominal")),
    ("words", "np pp verb_cluster"),
    *((name, "np") for name in ATTRIBUTES),
    *((name, "count sentence") for name in ("extended_attribute", "genitive_chain", "pp_chain")),
    ("zu_infinitive", "clause"),
)
UNITS = clause.UNITS | {
    "np": ("noun phrase", phrases.noun_phrases),
    "complex_np": ("complex noun phrase", phrases.complex_noun_phrases),
    "pp": ("prepositional phrase", phrases.prepositional_phrases),
    "verb_cluster": ("verb cluster", verbs.verb_clusters),
}
for name, units in COLUMNS:
    description, found = COUNTED[name]
    for column in counts_and_rates(name, description, found, units, UNITS):
        # A short text with one cluster caps this rate at its own length, and one with none has no value.
        capped = column[0] == "words_per_verb_cluster"
        family.add(*column, length_dependent=capped or None)

_np_lengths = phrases.noun_phrases.valued(subtree_words)
_cluster_sizes = verbs.verb_clusters.measured(lambda clusters: clusters.between(is_verb) + 2)

family.add("np_length_mean", "Mean number of words in a noun phrase, with all that depends on it.", mean(_np_lengths))
family.add("np_length_max", "Words in the longest noun phrase, with all that depends on it.", maximum(_np_lengths))
family.add(
    "pp_length_mean",
    "Mean number of words in a prepositional phrase, with all that depends on it.",
    mean(phrases.prepositional_phrases.valued(subtree_words)),
)
family.add(
    "extended_attribute_words",
    "Words in extended attributes, from the first to the adjective or participle, per sentence.",
    rate(phrases.extended_attributes.measured(Spans.words), sentences),
)
family.add(
    "genitive_chain_max",
    "Greatest number of genitive attributes in a row, each under the last; 0 without any.",
    maximum(words.valued(phrases.genitive_chain_lengths).highest_in_sentence()),
)
family.add(
    "pp_chain_max",
    "Greatest number of prepositional phrases in a row, each under the last one's noun; 0 without any.",
    maximum(words.valued(phrases.prepositional_chain_lengths).highest_in_sentence()),
)
family.add(
    "conjuncts_mean",
    "Mean number of conjuncts in a coordinate phrase.",
    mean(phrases.coordinate_phrases.valued(phrases.conjunct_counts)),
)
family.add("cluster_size_mean", "Mean number of verbs in a verb cluster.", mean(_cluster_sizes), log=False)
family.add(
    "cluster_size_sd",
    "Standard deviation of the number of verbs in a verb cluster.",
    sd(_cluster_sizes),
    length_dependent=True,
    log=False,
)
family.add(
    "modal_cluster_share",
    "Share of verb clusters that begin or end with a modal verb.",
    rate(verbs.modal_clusters, verbs.verb_clusters),
    log=False,
)
family.add(
    "verb_dependents_mean",
    "Words that depend directly on a verb, per verb.",
    rate(words.where(lambda t: depends_on(t, is_verb(t))), select(is_verb)),
)
