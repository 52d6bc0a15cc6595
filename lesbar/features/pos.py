"""Shares of word classes: the Universal POS tags, and CTAP's groups of STTS tags."""

from lesbar.annotation.segments import FINITE_VERBS
from lesbar.features.aggregators import rate
from lesbar.features.declare import Family
from lesbar.german import word_classes as classes
from lesbar.german.units import tokens, tokens_with
from lesbar.tables.tagsets import MEANINGS

family = Family("pos", "Shares of word classes.", "Vladika et al. 2022", needs=["syntax"])

for tag, meaning in MEANINGS["universal"].items():
    family.add(
        tag.lower(),
        f"Share of tokens with the Universal POS tag {tag} ({meaning}).",
        rate(tokens_with("pos", tag), tokens),
    )

# CTAP's groups of a single tag are in the family `tag`.
STTS_GROUPS = {
    "nouns": classes.NOUNS,
    "adjectives": classes.ADJECTIVES,
    "modifiers": (*classes.ADJECTIVES, "ADV"),
    "verbs": classes.VERBS,
    "full_verbs": classes.FULL_VERBS,
    "auxiliary_verbs": classes.AUXILIARIES,
    "modal_verbs": classes.MODALS,
    "finite_verbs": FINITE_VERBS,
    "non_finite_verbs": (*classes.INFINITIVES, *classes.PARTICIPLES),
    "infinitives": classes.INFINITIVES,
    "past_participles": classes.PARTICIPLES,
    "determiners": classes.DETERMINERS,
    "pronouns": classes.PRONOUNS,
    "demonstrative_pronouns": ("PDAT", "PDS"),
    "indefinite_pronouns": ("PIAT", "PIDAT", "PIS"),
    "relative_pronouns": classes.RELATIVE_PRONOUNS,
    "interrogative_pronouns": ("PWAT", "PWAV", "PWS"),
    "conjunctions": classes.CONJUNCTIONS,
    "subordinating_conjunctions": ("KOUS", "KOUI"),
    "adpositions": classes.ADPOSITIONS,
    "particles": classes.PARTICLES,
}

for name, tags in STTS_GROUPS.items():
    family.add(
        name,
        f"Share of tokens that are {name.replace('non_', 'non-').replace('_', ' ')} by STTS: {', '.join(tags)}.",
        rate(tokens_with("tag", *tags), tokens),
    )


family.add(
    "lexical_words",
    "Share of tokens that are nouns, adjectives, adverbs, full or modal verbs, foreign words or non-words (XY).",
    rate(classes.lexical_words, tokens),
)
family.add(
    "function_words",
    "Share of tokens that are words, but neither lexical words nor numbers nor truncated compounds.",
    rate(classes.function_words, tokens),
)
