"""Texts to an annotated token table: tokens and sentences, spaCy's layers, our corrections."""

from collections.abc import Collection, Sequence

from lesbar.annotation.parsing import add_layers
from lesbar.annotation.tokenize import tokenize
from lesbar.annotation.tokens import LAYERS, Tokens
from lesbar.resources.choice import Resources
from lesbar.tables.recipe import RowUnit

# Stored with matrices and models. Raise it when tokens, sentences or corrections change.
VERSION = "3"
GIVEN = "given"  # stands in its place if the tokens came from CoNLL-U or a `Doc`


def annotate(
    texts: Sequence[str], resources: Resources, unit: RowUnit = "text", needs: Collection[str] = tuple(LAYERS)
) -> Tokens:
    return add_layers(tokenize(texts, resources, unit), needs)
