"""Word classes, as groups of STTS tags. Each `is_` rule gives one truth value per token."""

from lesbar.annotation.arrays import Mask
from lesbar.annotation.segments import is_finite_verb, is_verb
from lesbar.annotation.tokens import Tokens, derived, has_morph, is_word
from lesbar.german.spans import select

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


def is_noun(t: Tokens) -> Mask:
    return tagged(t, *NOUNS)


def is_nominal(t: Tokens) -> Mask:
    """A noun, or a pronoun that stands for one."""
    return tagged(t, *NOUNS, *SUBSTITUTING_PRONOUNS)


def is_preposition(t: Tokens) -> Mask:
    return tagged(t, "APPR", "APPRART", "APPO")


@derived
def has_lemma(t: Tokens, *lemmas: str) -> Mask:
    return t.lemma.isin(*lemmas)


def is_common_noun(t: Tokens) -> Mask:
    return tagged(t, "NN")


def is_adjective(t: Tokens) -> Mask:
    return tagged(t, *ADJECTIVES)


def is_adverb(t: Tokens) -> Mask:
    return tagged(t, "ADV")


def is_modifier(t: Tokens) -> Mask:
    return tagged(t, *ADJECTIVES, "ADV")


def is_full_verb(t: Tokens) -> Mask:
    return tagged(t, *FULL_VERBS)


def is_lexical_verb(t: Tokens) -> Mask:
    return tagged(t, *FULL_VERBS, *MODALS)


def is_infinitive(t: Tokens) -> Mask:
    return tagged(t, *INFINITIVES)


def is_participle(t: Tokens) -> Mask:
    return tagged(t, *PARTICIPLES)


def is_imperative(t: Tokens) -> Mask:
    """Finds: [Kreuzen] Sie an."""
    return has_morph(t, "Mood=Imp")


def is_pronoun(t: Tokens) -> Mask:
    return tagged(t, *PRONOUNS)


lexical_words = select(is_lexical_word)
function_words = select(is_function_word)
nouns = select(is_noun)
common_nouns = select(is_common_noun)
adjectives = select(is_adjective)
verbs = select(is_verb)
finite_verbs = select(is_finite_verb)
