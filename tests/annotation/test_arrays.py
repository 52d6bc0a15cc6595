import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lesbar.annotation.arrays import Groups, Labels


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-9, 9) | st.none(), st.booleans()), max_size=20))
def test_groups_agree_with_plain_python(items):
    groups = Groups(np.array([group for group, _, _ in items], np.intp), 4)
    values, where = np.array([value for _, value, _ in items], float), np.array([item[2] for item in items], bool)
    members = [[v for g, v, chosen in items if g == group and chosen and v is not None] for group in range(4)]
    assert groups.sum(values, where).tolist() == list(map(sum, members))
    for name, function in {"mean": statistics.mean, "sd": statistics.pstdev, "max": max, "min": min}.items():
        expected = [function(member) if member else np.nan for member in members]
        assert getattr(groups, name)(values, where).tolist() == pytest.approx(expected, nan_ok=True)


@given(st.lists(st.lists(st.sampled_from("abAB")), max_size=3))
def test_labels_stand_for_their_strings(parts):
    strings = [string for part in parts for string in part]
    labels = Labels.join([Labels.of(part) for part in parts])
    assert labels.tolist() == strings
    assert labels.transform(str.lower).isin("a").tolist() == [string in "aA" for string in strings]
    assert Groups(np.zeros(len(strings), np.intp), 1).firsts(labels).sum() == len(set(strings))
