"""What stands around the sentences changes no clause count."""

import csv
import gzip
import random
from itertools import islice

import numpy as np
import pytest

from lesbar.annotation.pipeline import annotate
from lesbar.features import clause
from tests.helpers import RESOURCES

COUNTS = [feature for feature in clause.family.features if feature.aggregate_name == "count"]


def clause_counts(texts):
    t = annotate(texts, RESOURCES, needs=["syntax"])
    return np.column_stack([feature(t) for feature in COUNTS])


@pytest.fixture(scope="module")
def plain(data):
    with gzip.open(data / "klexikon" / "sentences.csv.gz", "rt", encoding="utf-8", newline="") as file:
        texts = [row["text"] for row in islice(csv.DictReader(file), 300)]
    return texts, clause_counts(texts)


def with_footnotes(text, rng):
    """One mark after a word or comma, and one after the stop."""
    words = text.split(" ")
    places = [number for number, word in enumerate(words) if len(word) > 2 and word.rstrip(",").isalpha()]
    for number in rng.sample(places, min(len(places), 1)):
        words[number] += rng.choice(["¹", "²³", "[4]", "[12]"])
    return " ".join(words) + rng.choice(["¹", "⁴⁵", "[7]", "[1][2]", "[Anm. 3]", "12"])


def with_greeting(text, rng):
    greeting = rng.choice(["Sehr geehrte Damen und Herren,", "Liebe Frau Dr. Berg,", "Hallo Tom!", "Guten Tag,"])
    return greeting + rng.choice(["\n", "\n\n"]) + text


@pytest.mark.parametrize("change", [with_footnotes, with_greeting])
def test_clause_counts_stay(plain, change):
    (texts, expected), rng = plain, random.Random(0)
    same = (clause_counts([change(text, rng) for text in texts]) == expected).all(axis=1)
    assert same.mean() >= 0.98
