"""The sets that are lists of columns."""

import tomllib
from pathlib import Path
from typing import Any


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


CORE: dict[str, str] = _read("core.toml")  # each column with the reason for it
# For each published set, its columns and the source that each credits.
PUBLISHED = {
    published: {column: source for source, columns in by_source.items() for column in columns.split()}
    for published, by_source in _read("published.toml").items()
}

# These say the most about difficulty.
LENGTH_AND_RARITY = (
    "token.words",
    "character.letters",
    "character.per_word_mean",
    "sentence.longest_word",
    "morphology.nominalisations",
    "frequency.zipf_all",
    "frequency.lemma_zipf_lexical",
    "frequency.lemma_zipf_noun",
    "frequency.by_parts_lexical",
    "frequency.rare_words",
    "frequency.rarity_load",
    "frequency.surprisal",
    "frequency.hardest_word",
)
CHOSEN = {"length_and_rarity": LENGTH_AND_RARITY, "core": tuple(CORE)}

ENCODERS = (
    "embedding:FacebookAI/xlm-roberta-base:pool=mean:layers=4-6",
    "embedding:sentence-transformers/distiluse-base-multilingual-cased-v1:pool=mean:layers=2",
)

# The set `best` has all that the scorer of this name reads.
BEST = ("default", *ENCODERS)
