"""What holds for the default set as a whole."""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import lesbar
from benchmarks import lengths
from lesbar.annotation.pipeline import annotate
from lesbar.features import clause
from lesbar.features.aggregators import count
from lesbar.features.catalog import FAMILIES, builtin
from lesbar.features.sets import PUBLISHED
from lesbar.german.units import words
from scripts import reference, snapshot
from tests.helpers import RESOURCES, example_texts


def test_every_column_is_declared_once_and_in_full():
    features = [feature for family in FAMILIES for feature in family.features]
    assert len(features) == len(builtin())
    for feature in features:
        assert re.fullmatch(r"[a-z]+\.[a-z0-9_]+", feature.name)
        assert feature.column.definition and feature.source, feature.name


def test_the_published_sets_are_closed():
    assert {name for columns in PUBLISHED.values() for name in columns} <= set(builtin())
    family = replace(clause.family)
    family.add("new", "A new column.", count(words), version=1)
    assert (family["new"].source, set(family["new"].column.sets)) == ("lesbar", {"default"})


def test_a_column_needs_only_the_layers_that_it_declares():
    whole = annotate(example_texts(), RESOURCES)
    tables = {}
    for feature in builtin().values():
        if "wordnet" not in feature.needs:
            if feature.needs not in tables:
                tables[feature.needs] = annotate(example_texts(), RESOURCES, needs=feature.needs)
            np.testing.assert_array_equal(feature.compute(tables[feature.needs]), feature.compute(whole), feature.name)


@pytest.fixture(scope="module")
def sampled():
    return snapshot.annotated()


def test_the_snapshot_sees_every_column(sampled):
    """But for the shares of single labels, some of which the parser gives too seldom."""
    unseen = [name for name, feature in builtin().items() if not np.nan_to_num(feature(sampled)).any()]
    assert [name for name in unseen if not name.startswith(("tag.", "pos.", "dependency."))] == []


def test_values_change_only_with_their_version(sampled):
    before, now = snapshot.stored(), snapshot.take(sampled)
    assert snapshot.changed_in_silence(before, now) == []
    assert now == before, "run python -m scripts.snapshot, and read the diff"


def test_the_reference_page_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.render(), "run python -m scripts.reference"


def test_columns_declared_free_of_length_are(data):
    shifts = lengths.shifts(data, every=13)
    free = [entry["name"] for entry in lesbar.list_features("length_free")]
    assert shifts[free][shifts > 1].to_dict() == {}
    assert (shifts.drop(free) > 1).mean() > 0.7


def test_columns_vary_on_real_texts_and_no_two_are_alike(data):
    articles, essays = (pd.read_csv(data / name).text for name in ("klexikon/articles.csv.gz", "merlin/essays.csv.gz"))
    matrix = lesbar.featurize([*articles[::3], *essays[::3]], cache=False)
    matrix = matrix.drop(columns=matrix.filter(like="quality.").columns)  # rightly 0 on prose
    varying = matrix.nunique() > 1
    assert varying.drop(matrix.filter(like="meanvector.").columns).sum() >= 400
    assert varying.mean() >= 0.97
    alike = defaultdict(list)
    for name, column in matrix.items():
        alike[column.fillna(-1).round(10).to_numpy().tobytes()].append(name)
    assert [names for names in alike.values() if len(names) > 1] == []
