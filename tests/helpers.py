"""Token tables, texts and commands for tests."""

import csv
import subprocess
import sys
from pathlib import Path

import spacy.tokens
import spacy.vocab

from lesbar.annotation.docs import from_docs
from lesbar.resources.choice import Resources

RESOURCES = Resources()
ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
LESBAR = [sys.executable, "-m", "lesbar"]


def example_texts():
    with (EXAMPLES / "corpus.csv").open(encoding="utf-8") as file:
        return [row["text"] for row in csv.DictReader(file)]


def distinct_texts(count):
    texts = example_texts()
    return [f"{texts[number % len(texts)]} Das ist Fall {number}." for number in range(count)]


def write_corpus(path, texts):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    return path


def run(*arguments, **options):
    """The command, in a process of its own."""
    command = [*LESBAR, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def hand_built(*texts, resources=RESOURCES):
    """A table from hand-built `Doc`s, so that a test needs no model and states exact values.

    A text has one token per line, `form lemma POS TAG head label [morph] [entity]`. `head` counts from 1 within
    the sentence, and is 0 for the root. `_` skips the morphology. An empty line ends a sentence.
    """
    return from_docs([_doc(text) for text in texts], resources)


def _doc(text):
    rows, heads = [], []
    first = 0
    for line in text.strip().splitlines():
        if not line.strip():
            first = len(rows)
            continue
        fields = line.split()
        row = fields + ["_", "O"][len(fields) - 6 :]
        heads.append(len(rows) if row[4] == "0" else first + int(row[4]) - 1)
        rows.append(row)
    if not rows:
        return spacy.tokens.Doc(spacy.vocab.Vocab())
    words, lemmas, pos, tags, _, deps, morphs, ents = map(list, zip(*rows, strict=True))
    return spacy.tokens.Doc(
        spacy.vocab.Vocab(), words=words, lemmas=lemmas, pos=pos, tags=tags, heads=heads, deps=deps,
        morphs=[morph.strip("_") for morph in morphs], ents=ents,
    )  # fmt: skip


def values(family, tokens, row=0):
    """One text's values of a family, by the name after the dot."""
    return {feature.name.partition(".")[2]: float(feature.compute(tokens)[row]) for feature in family.features}
