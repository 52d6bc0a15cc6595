"""Which columns share a kernel in `gp`."""

from collections.abc import Sequence

import numpy as np

from lesbar.models.columns import EMBEDDING
from lesbar.models.kernels import Block
from lesbar.tables.recipe import Column

# Length and vocabulary say the most about difficulty. In a block of their own, hundreds of others cannot drown them.
CORE = (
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


def make_blocks(columns: Sequence[Column]) -> list[Block]:
    """The core, all linguistic features, and each vector. Dividing by the root of the width makes them comparable."""
    members: dict[str, list[int]] = {}
    for index, column in enumerate(columns):
        is_vector = column.family == "meanvector" or column.name.startswith(EMBEDDING)
        members.setdefault(column.family if is_vector else "", []).append(index)
    core = [index for index, column in enumerate(columns) if column.name in CORE]
    groups = [core, *members.values()] if core and core not in members.values() else members.values()
    return [Block(np.array(group), len(group) ** -0.5) for group in groups]
