"""Our corrections to spaCy's analysis. Each depends on the sentence alone, and none changes a head."""

from lesbar.annotation.corrections.addressing import correct_addressed_verbs
from lesbar.annotation.corrections.lemmas import correct_lemmas, join_particles
from lesbar.annotation.corrections.pronouns import correct_relative_pronouns
from lesbar.annotation.corrections.punctuation import correct_punctuation
from lesbar.annotation.corrections.verb_forms import correct_finiteness, correct_verb_classes
from lesbar.annotation.tokens import Tokens


def correct(t: Tokens) -> Tokens:
    for correction in (
        correct_punctuation,
        correct_relative_pronouns,
        correct_addressed_verbs,
        correct_lemmas,
        correct_verb_classes,
        correct_finiteness,
        join_particles,
    ):
        t = correction(t)
    return t
