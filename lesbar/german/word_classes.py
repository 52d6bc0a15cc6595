"""Word classes, as groups of STTS tags. Each `is_` rule gives one truth value per token."""

from lesbar.annotation.arrays import Mask
from lesbar.annotation.segments import is_finite_verb, is_verb
from lesbar.annotation.tokens import Tokens, derived, has_morph, is_word
from lesbar.german.spans import Rule, select

NOUNS = ("NN", "NE", "NNE")
ADJECTIVES = ("ADJA", "ADJD")
FULL_VERBS = ("VVFIN", "VVIMP", "VVINF", "VVIZU", "VVPP")
AUXILIARIES = ("VAFIN", "VAIMP", "VAINF", "VAPP")
MODALS = ("VMFIN", "VMINF", "VMPP")
VERBS = (*FULL_VERBS, *AUXILIARIES, *MODALS)
INFINITIVES = ("VVINF", "VVIZU", "VAINF", "VMINF")
PARTICIPLES = ("VVPP", "VAPP", "VMPP")
LEXICAL_WORDS = (*NOUNS, *ADJECTIVES, "ADV", *FULL_VERBS, *MODALS, "FM", "XY")

SUBSTITUTING_PRONOUNS = ("PPER", "PRF", "PPOSS", "PDS", "PIS", "PRELS", "PWS")
ATTRIBUTIVE_PRONOUNS = ("PPOSAT", "PDAT", "PIAT", "PIDAT", "PRELAT", "PWAT")
PRONOUNS = (*SUBSTITUTING_PRONOUNS, *ATTRIBUTIVE_PRONOUNS)
RELATIVE_PRONOUNS = ("PRELS", "PRELAT")
DETERMINERS = ("ART", *ATTRIBUTIVE_PRONOUNS)
ADPOSITIONS = ("APPR", "APPRART", "APPO", "APZR")
CONJUNCTIONS = ("KON", "KOUS", "KOUI", "KOKOM")
PARTICLES = ("PTKZU", "PTKNEG", "PTKVZ", "PTKANT", "PTKA")


@derived
def tagged(t: Tokens, *tags: str) -> Mask:
    return t.tag.isin(*tags)


@derived
def is_lexical_word(t: Tokens) -> Mask:
    """Nouns, adjectives, adverbs, full and modal verbs, foreign words, and non-words with a letter or digit."""
    return tagged(t, *LEXICAL_WORDS) & is_word(t)


def is_content_word(t: Tokens) -> Mask:
    """Lexical words other than names.
    Finds: [Frau] Kaya"""
    return is_lexical_word(t) & ~tagged(t, "NE")


@derived
def is_function_word(t: Tokens) -> Mask:
    """Every other word but numbers and truncated compounds ("Ein- und Ausfuhr").
    Finds: [Die] Ein- [und] Ausfuhr kostet 3 Euro."""
    return is_word(t) & ~tagged(t, *LEXICAL_WORDS, "CARD", "TRUNC")


@derived
def has_lemma(t: Tokens, *lemmas: str) -> Mask:
    return t.lemma.isin(*lemmas)


def is_imperative(t: Tokens) -> Mask:
    """Finds: [Kreuzen] Sie an."""
    # No example can show the tags: only annotation that comes with a text may lack the mood.
    return has_morph(t, "Mood=Imp") | tagged(t, "VVIMP", "VAIMP")


def _any_of(*tags: str) -> Rule:
    return lambda t: tagged(t, *tags)


is_noun = _any_of(*NOUNS)
is_nominal = _any_of(*NOUNS, *SUBSTITUTING_PRONOUNS)  # a noun, or a pronoun that stands for one
is_preposition = _any_of("APPR", "APPRART", "APPO")
is_common_noun = _any_of("NN")
is_adjective = _any_of(*ADJECTIVES)
is_adverb = _any_of("ADV")
is_modifier = _any_of(*ADJECTIVES, "ADV")
is_full_verb = _any_of(*FULL_VERBS)
is_lexical_verb = _any_of(*FULL_VERBS, *MODALS)
is_infinitive = _any_of(*INFINITIVES)
is_participle = _any_of(*PARTICIPLES)
is_pronoun = _any_of(*PRONOUNS)

lexical_words = select(is_lexical_word)
function_words = select(is_function_word)
nouns = select(is_noun)
common_nouns = select(is_common_noun)
adjectives = select(is_adjective)
verbs = select(is_verb)
finite_verbs = select(is_finite_verb)
"""Finds: SIE [SOLLTEN] AN IHR KÖNNEN GLAUBEN."""
