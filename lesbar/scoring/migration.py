"""Today's values on the scales that a stored model has learnt."""

from collections.abc import Mapping

import numpy as np

from lesbar.annotation.arrays import Values
from lesbar.models.files import Model
from lesbar.tables.recipe import Recipe

# Version 1 of the word norms had lower ages, and followed frequency more closely. Its values are approached by least
# squares: an offset, the weight of today's value, and the weight of a column of frequencies.
_VERSION_1 = {
    "norms.aoa_mean": (4.262, 0.533, -0.536, "frequency.lemma_zipf_lexical"),
    "norms.aoa_max": (-2.942, 0.479, 1.187, "frequency.hardest_word"),
    "norms.aoa_content_mean": (6.785, 0.471, -0.961, "frequency.lemma_zipf_lexical"),
    "norms.level_mean": (0.260, 0.777, 1.114, "frequency.lemma_zipf_all_below_4"),
    "norms.level_max": (0.038, 0.512, 0.397, "frequency.hardest_word"),
    "norms.level_content_mean": (2.724, 0.711, -0.441, "frequency.lemma_zipf_lexical"),
    "norms.aoa_above_6": (-0.023, 0.643, 0.379, "frequency.lemma_zipf_all_below_4"),
    "norms.aoa_above_8": (-0.014, 0.447, 0.506, "frequency.lemma_zipf_all_below_3"),
    "norms.aoa_above_10": (-0.011, 0.283, 0.433, "frequency.lemma_zipf_all_below_3"),
    "norms.level_above_a1": (-0.008, 0.627, 0.387, "frequency.lemma_zipf_all_below_5"),
    "norms.level_above_a2": (0.017, 0.660, 0.378, "frequency.lemma_zipf_all_below_4"),
    "norms.level_above_b1": (0.008, 0.548, 0.428, "frequency.lemma_zipf_all_below_4"),
    "norms.level_above_b2": (-0.011, 0.462, 0.364, "frequency.lemma_zipf_all_below_4"),
    "norms.level_above_c1": (0.003, 0.312, 0.515, "frequency.lemma_zipf_all_below_3"),
}


def _outdated(model: Model, matrix: Recipe | None) -> list[str]:
    alike = {column.name for column in matrix.columns if column.version == "1"} if matrix else set()
    return [c.name for c in model.recipe.columns if c.version == "1" and c.name in _VERSION_1 and c.name not in alike]


def needed_columns(model: Model, matrix: Recipe | None = None) -> list[str]:
    """The model's own, and those that `model_inputs` reads besides."""
    return list(dict.fromkeys([*model.recipe.names, *(_VERSION_1[name][-1] for name in _outdated(model, matrix))]))


def model_inputs(model: Model, columns: Mapping[str, Values], matrix: Recipe | None = None) -> Values:
    """A row for each of `columns`' rows. Their values are today's, unless they come from a `matrix`."""
    migrated = {}
    for name in _outdated(model, matrix):
        offset, slope, weight, frequencies = _VERSION_1[name]
        migrated[name] = offset + slope * columns[name] + weight * columns[frequencies]
    return np.array([migrated.get(name, columns[name]) for name in model.recipe.names]).T
