"""Shorthands for the tests of the word-level families."""

import pytest

from tests.helpers import values


def flat(text):
    """For `hand_built`: tokens as `form/TAG/lemma/label/morph`, of which all but the form may be left out.

    " | " ends a sentence. Every token depends on the first of its sentence.
    """
    sentences = []
    for sentence in filter(None, text.split(" | ")):
        lines = []
        for position, token in enumerate(sentence.split()):
            form, tag, lemma, label, morph = [*token.split("/"), "", "", "", ""][:5]
            lines.append(f"{form} {lemma or form} X {tag or 'XY'} {min(position, 1)} {label or 'nk'} {morph or '_'}")
        sentences.append("\n".join(lines))
    return "\n\n".join(sentences)


def assert_all_values(family, tokens, expected, row=0):
    """Comparing whole dictionaries also shows that no column is left out."""
    assert values(family, tokens, row) == pytest.approx(expected, rel=1e-5, nan_ok=True)
