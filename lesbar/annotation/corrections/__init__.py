"""Our corrections to spaCy's analysis. Each depends on the sentence alone, and none changes a head."""

from lesbar.annotation.corrections.finiteness import correct_finiteness
from lesbar.annotation.corrections.imperatives import correct_imperatives
from lesbar.annotation.corrections.lemmas import correct_lemmas, join_particles
from lesbar.annotation.corrections.pronouns import correct_relative_pronouns
from lesbar.annotation.corrections.punctuation import correct_punctuation
from lesbar.annotation.corrections.verbs import correct_subjunctives, correct_verbs
from lesbar.annotation.tokens import Tokens

STEPS = (
    *(correct_punctuation, correct_verbs, correct_relative_pronouns, correct_finiteness, correct_imperatives),
    *(correct_subjunctives, correct_lemmas, join_particles),
)


def correct(t: Tokens) -> Tokens:
    for step in STEPS:
        t = step(t)
    return t
