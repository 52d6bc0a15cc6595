import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lesbar.models.levels import LEVELS, between, level

CUTS = (1.5, 2.0, 2.5, 3.5, 4.5)


def test_a_level_is_the_stretch_between_two_cuts():
    assert level(CUTS, [1, 1.5, 2.4, 3, 4, 7, np.nan]).tolist() == [*LEVELS, ""]


def test_only_a_text_near_a_cut_or_a_very_short_one_lies_between_two_levels():
    scores = [1.0, 1.45, 1.75, 2.05, 2.6, 3.0, 4.6, 7, np.nan]
    assert between(CUTS, scores, 200).tolist() == ["", "A1-A2", "", "A2-B1", "B1-B2", "", "C1-C2", "", ""]
    assert between(CUTS, [1.0, 1.8, 7, np.nan], 5).tolist() == ["A1-A2", "A2-B1", "C1-C2", ""]


@given(st.floats(1, 7), st.integers(1, 100))
def test_the_two_levels_include_the_texts_own(score, words):
    pair = between(CUTS, [score], [words])[0]
    assert not pair or level(CUTS, [score])[0] in pair.split("-")
