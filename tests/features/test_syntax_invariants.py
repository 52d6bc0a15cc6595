import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.features import clause, dependency, dlt, entity, field, phrase, pos, tag, tree
from tests.trees import random_sentences, trees

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

MODULES = (pos, tag, dependency, entity, tree, clause, phrase, field, dlt)
FEATURES = [feature for module in MODULES for feature in module.family.features]


def matrix(*texts):
    t = trees(*texts)
    return np.column_stack([feature.compute(t) for feature in FEATURES])


@given(st.lists(st.lists(random_sentences(), max_size=2).map("\n".join), min_size=2, max_size=3))
def test_a_row_is_the_same_alone_and_never_negative_or_infinite(texts):
    together = matrix(*texts)
    np.testing.assert_array_equal(together, np.vstack([matrix(text) for text in texts]))
    assert not (np.isinf(together) | (together < 0)).any()


def test_an_empty_text_has_counts_of_zero_and_nothing_else():
    for feature, value in zip(FEATURES, matrix("")[0], strict=True):
        is_count = feature.column.definition.startswith(("Number of", "Total length"))
        assert value == 0 if is_count else np.isnan(value), feature.name
