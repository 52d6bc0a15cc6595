"""Whether the features that a model reads can be computed, and still mean what they did in training."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from lesbar.encoders import is_provider
from lesbar.engine.options import Options
from lesbar.engine.plan import Plan, Selection
from lesbar.errors import LesbarError, listed, log
from lesbar.features import catalog, plugins
from lesbar.features.plugins import Plugin
from lesbar.lazy import cached_property
from lesbar.models.files import Model
from lesbar.scoring.migration import needed_columns
from lesbar.scoring.refusals import WORDS
from lesbar.tables.recipe import PLUGIN, Column, Recipe, corrections, other_meanings

_DIGEST_OF_0_1 = re.compile("[0-9a-f]{8}")


@dataclass(frozen=True)
class ModelFeatures:
    model: Model
    options: Options
    notices: list[str]  # that were given

    @cached_property
    def obstacle(self) -> str:
        """Why the model cannot score raw text; "" if it can."""
        columns = self.model.recipe.columns
        if own := [column.name for column in columns if not column.version and column.name not in catalog.builtin()]:
            return (
                f"The model reads columns that cannot be computed from text: {listed(own, 5)}. "
                "Score a matrix that has them, or train on a Parquet matrix from `featurize`."
            )
        if lacking := [c.name for c in columns if c.provider == PLUGIN and c.name not in self._plugins]:
            return f"The model needs the plug-in features {listed(lacking, 5)}. Give their file with --plugin."
        return ""

    @cached_property
    def _plugins(self) -> dict[str, Plugin]:
        if not any(column.provider == PLUGIN for column in self.model.recipe.columns):
            return {}
        for path in self.options.plugins:
            plugins.load_file(path)
        return plugins.available()

    @cached_property
    def selection(self) -> Selection:
        """Fails if they cannot be computed, or would mean something else."""
        if self.obstacle:
            raise LesbarError(self.obstacle)
        selectors = (c.provider if is_provider(c.provider) else c.name for c in self.model.recipe.columns)
        known = [s for s in selectors if is_provider(s) or s in catalog.builtin() or s in self._plugins]
        besides = filter(catalog.builtin().__contains__, needed_columns(self.model))
        selection = Selection.of([*dict.fromkeys([*known, *besides]), WORDS])
        self.check(Plan(selection, self.options).recipe(), self._plugins)
        return selection

    def check(self, current: Recipe, running: Mapping[str, Plugin]) -> None:
        """Stop where the model's input would mean something else. Otherwise give at most one notice."""
        model, now = self.model, {column.name: column for column in current.columns}
        theirs = [column for column in model.recipe.columns if column.provider == PLUGIN and column.name in now]
        unknown = {c.name for c in theirs if _cannot_compare(c, now[c.name], running.get(c.name))}
        columns = tuple(replace(c, version="") if c.name in unknown else c for c in model.recipe.columns)
        command = f"lesbar train MATRIX --target {model.target} --model {model.name} -o MODEL"
        retrain = f"featurize the rated texts and run `{command}`"
        if changes := other_meanings(replace(model.recipe, columns=columns), current):
            same = " If a plug-in's values are as they were, give it the model's version: version=\"...\"."
            raise LesbarError(
                f"The model was trained on other features: {'; '.join(changes)}. Use what it was trained with, "
                f"or {retrain}.{same if theirs else ''}"
            )
        doubts = []
        if changes := corrections(model.recipe, current):
            doubts.append(
                f"The features differ by corrections from the model's, so scores may drift: {'; '.join(changes)}."
            )
        if unstated := unknown | {c.name for c in theirs if c.name in running and not running[c.name].key}:
            doubts.append(
                f"The plug-in of {listed(sorted(unstated), 3)} states no version, so lesbar cannot tell whether "
                "its word lists or other data have changed since training."
            )
        if doubts and not self.notices:
            self.notices.extend(doubts)
            # Only the bundled scorers have levels, and their rated texts are not the user's.
            advice = (
                "Featurize old matrices again, and keep lesbar up to date"
                if model.level_cuts
                else f"To retrain, {retrain}"
            )
            log.warning("%s %s.", " ".join(doubts), advice)


def _cannot_compare(trained: Column, current: Column, running: Plugin | None) -> bool:
    """Release 0.1 gave a plug-in without a version a digest of its function alone, docstring included."""
    old, new = (bool(_DIGEST_OF_0_1.fullmatch(column.version)) for column in (trained, current))
    if running:
        reworded = trained.definition != current.definition
        return not running.key and (trained.version == running.version_in_0_1 or (old and reworded))
    return (old and current.version.startswith("code-")) or (new and trained.version.startswith("code-"))
