"""What holds for the default set as a whole."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

import lesbar
from lesbar.annotation.pipeline import annotate
from lesbar.features.catalog import FAMILIES, builtin
from scripts import reference, snapshot
from tests.helpers import RESOURCES, example_texts


def test_every_column_is_declared_once_and_in_full():
    features = [feature for family in FAMILIES for feature in family.features]
    assert len(features) == len(builtin())
    for feature in features:
        assert re.fullmatch(r"[a-z]+\.[a-z0-9_]+", feature.name)
        assert feature.column.definition and feature.source, feature.name


def test_a_column_needs_only_the_layers_that_it_declares():
    whole = annotate(example_texts(), RESOURCES)
    tables = {}
    for feature in builtin().values():
        if "wordnet" not in feature.needs:
            if feature.needs not in tables:
                tables[feature.needs] = annotate(example_texts(), RESOURCES, needs=feature.needs)
            np.testing.assert_array_equal(feature.compute(tables[feature.needs]), feature.compute(whole), feature.name)


def test_values_change_only_with_their_version():
    before, now = snapshot.stored(), snapshot.take()
    assert snapshot.changed_in_silence(before, now) == []
    versions = [{name: version for name, (version, _) in taken.items()} for taken in (before, now)]
    assert versions[0] == versions[1], "run python -m scripts.snapshot"


def test_the_reference_page_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.render(), "run python -m scripts.reference"


def test_columns_vary_on_real_articles_and_no_two_are_alike(data):
    matrix = lesbar.featurize(pd.read_csv(data / "klexikon/articles.csv.gz").text, cache=False)
    varying = matrix.nunique() > 1
    assert varying.drop(matrix.filter(like="meanvector.").columns).sum() >= 400
    assert varying.mean() >= 0.97
    alike = defaultdict(list)
    for name, column in matrix.items():
        alike[column.fillna(-1).round(10).to_numpy().tobytes()].append(name)
    assert [names for names in alike.values() if len(names) > 1] == []
