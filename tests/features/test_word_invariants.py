"""What holds for every word-level feature."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lesbar.annotation.pipeline import annotate
from lesbar.features.catalog import builtin
from tests.helpers import RESOURCES

FAMILIES = {
    "character", "token", "common", "sentence", "vector", "syllable", "readability", "scrabble", "diversity",
    "frequency", "morphology", "cohesion", "symbol", "meanvector",
}  # fmt: skip
FEATURES = [feature for feature in builtin().values() if feature.column.family in FAMILIES]
PIECES = [
    "Das Amt prüft den Bauantrag, weil er fehlt. ",
    "Du gibst z. B. die Prüfung am 3. Mai ab! ",
    "Die Lehrer:innen der EU zahlen nach § 5 genau 1.250,50 €. " * 6,
    "Xqzrtl ",
    "- ",
    "?!\n\n",
]

pytestmark = pytest.mark.filterwarnings("error")


def matrix(texts, features=FEATURES, needs=("syntax",)):
    tokens = annotate(texts, RESOURCES, needs=needs)
    return np.column_stack([feature.compute(tokens) for feature in features])


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map("".join), min_size=2, max_size=3))
def test_a_row_does_not_depend_on_its_neighbours(texts):
    together = matrix(texts)
    assert not np.isinf(together).any()
    assert not (together[:, [feature.column.log for feature in FEATURES]] < 0).any()
    np.testing.assert_array_equal(together, np.vstack([matrix([text]) for text in texts]))


def test_an_empty_text_has_counts_of_zero_and_nothing_else():
    for feature, value in zip(FEATURES, matrix([""])[0], strict=True):
        is_count = feature.column.definition.startswith(("Number", "Sum", "Scrabble score"))
        assert value == 0 if is_count and "per sentence" not in feature.column.definition else np.isnan(value), feature


def test_no_formula_rates_a_text_without_words():
    formulas = [
        feature for feature in FEATURES if feature.column.family == "readability" and "_words" not in feature.name
    ]
    assert np.isnan(matrix(["?!"], formulas)).all()


def test_features_that_declare_no_syntax_need_none():
    plain = [feature for feature in FEATURES if "syntax" not in feature.needs]
    np.testing.assert_array_equal(matrix(PIECES, plain, needs=()), matrix(PIECES, plain))
