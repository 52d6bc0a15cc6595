"""The options of a run, resolved: which columns, from which code and resources."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Self

import numpy as np

from lesbar.annotation import pipeline
from lesbar.annotation.arrays import Values
from lesbar.annotation.tokens import Tokens
from lesbar.encoders import Provider, is_provider, provider_of
from lesbar.engine.options import Options
from lesbar.engine.process import computing
from lesbar.errors import LesbarError
from lesbar.features import catalog, plugins
from lesbar.features.declare import Feature
from lesbar.features.plugins import Plugin
from lesbar.lazy import cached_property
from lesbar.lexicon import dictionary, frequency
from lesbar.resources import spacy_model
from lesbar.resources.choice import Resources
from lesbar.resources.home import digest, stamp
from lesbar.tables.recipe import Column, Recipe, RowUnit

_PACKAGE = Path(__file__).parents[1]
# Read on import, so that it describes the code that this process runs.
CODE = digest(
    *(
        path.read_bytes()
        for folder in ("annotation", "encoders", "engine", "features", "german", "lexicon", "resources")
        for path in sorted((_PACKAGE / folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    )
)
_PIPELINE_NEEDS = {"syntax", "entities", "vectors"}


@dataclass(frozen=True)
class Selection:
    """What `--features` and `--plugin` name."""

    columns: tuple[Column, ...] = ()
    plugins: tuple[Plugin, ...] = ()
    encoder_selectors: tuple[str, ...] = ()  # `embedding:` and `surprisal:`

    @property
    def encoders(self) -> list[Provider]:
        return list(map(_encoder, self.encoder_selectors))

    def __or__(self, other: "Selection") -> "Selection":
        """Each column once. Of two plug-ins for the same columns, the second runs."""
        columns = {column.name: column for column in self.columns + other.columns}
        running = {tuple(plugin.names): plugin for plugin in self.plugins + other.plugins}
        encoders = dict.fromkeys(self.encoder_selectors + other.encoder_selectors)
        return Selection(tuple(columns.values()), tuple(running.values()), tuple(encoders))

    @classmethod
    def of(cls, features: catalog.Selectors, plugin_files: Iterable[str | Path] = ()) -> Self:
        given = {name: plugin for path in plugin_files for name, plugin in plugins.load_file(path).items()}
        builtin = {name: feature.column for name, feature in catalog.builtin().items()}
        columns: list[Column] = []
        encoders: list[Provider] = []
        known = dict(given)
        for selector in catalog.split(features):
            if is_provider(selector):
                encoders.append(_encoder(selector))
                columns += encoders[-1].columns
            elif selector in builtin:
                columns.append(builtin[selector])
            elif found := catalog.matching(selector, builtin.values()):
                columns += found
            else:
                known = plugins.available() | given
                columns += catalog.expand(selector, [*builtin.values(), *plugins.columns_of(known)])
        chosen = {column.name: column for column in [*columns, *plugins.columns_of(given)]}
        used = tuple(dict.fromkeys(plugin for name, plugin in known.items() if name in chosen))
        return cls(tuple(chosen.values()), used, tuple(dict.fromkeys(encoder.selector for encoder in encoders)))


@cache
def _word_resources() -> str:
    """Once per process, like the loading of these resources."""
    versions = (np.__version__, unicodedata.unidata_version)
    runtime = find_spec("onnxruntime")  # importing it takes time that a run without a parser need not spend
    runtime_stamp = stamp([runtime.origin] if runtime and runtime.origin else [])
    return digest(frequency.fingerprint(), dictionary.fingerprint(), runtime_stamp, *versions)


@cache
def _word_lists() -> str:
    from importlib.metadata import version

    return " ".join(f"{name}-{version(name)}" for name in ("wordfreq", "simplemma"))


def _encoder(selector: str) -> Provider:
    encoder = provider_of(selector)
    return _loaded_encoder(encoder, encoder.fingerprint)


@lru_cache(maxsize=4)
def _loaded_encoder(encoder: Provider, fingerprint: str) -> Provider:
    """The first of equal encoders, which keeps its weights loaded between calls."""
    return encoder


@dataclass(frozen=True, eq=False)
class ColumnGroup:
    """Columns that are computed and cached together: all built-in ones, or one plug-in's."""

    names: list[str]
    key: str | None  # in the cache; None if they are not cached
    plugin: Plugin | None = None


@dataclass(frozen=True)
class Plan:
    """Workers get a copy. It finds and identifies their resources anew, as they may be on another machine."""

    selection: Selection
    options: Options
    more_needs: frozenset[str] = frozenset()  # besides those of the columns
    # Makes the table that the columns are about from that of the texts. With `per_sentence`, a text may get no row.
    view: Callable[[Tokens], Tokens] | None = None
    # With `per_sentence`: further columns, named as these functions, that see each sentence within its text.
    in_context: tuple[Callable[[Tokens], Values], ...] = ()
    through_lists: bool = False  # whether a sentence that runs through a list stays one, and is not split at the items
    code: str = CODE

    @classmethod
    def of(cls, features: catalog.Selectors, options: Options | None = None) -> Self:
        options = options or Options()
        return cls(Selection.of(features, options.plugins), options)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Plan, tuple(getattr(self, field.name) for field in fields(self))

    @property
    def unit(self) -> RowUnit:
        return self.options.unit or "text"

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.selection.columns] + [each.__name__ for each in self.in_context]

    @cached_property
    def features(self) -> list[Feature]:
        """The built-in ones."""
        return [catalog.builtin()[column.name] for column in self.selection.columns if not column.provider]

    @cached_property
    def needs(self) -> set[str]:
        needs = set(self.more_needs).union(*(feature.needs for feature in self.features))
        return needs | _PIPELINE_NEEDS if self.selection.plugins else needs

    @cached_property
    def resources(self) -> Resources:
        return Resources(self.options.spacy_model, self.options.wordnet)

    def key(self, needs: Iterable[str], *details: str) -> str:
        """A digest of all that a result with these needs depends on, apart from the text."""
        if self.code != CODE:
            raise LesbarError("A worker runs other code than this process. Install the same lesbar everywhere.")
        needs = set(needs)
        with computing:
            return digest(
                CODE,
                _word_resources(),
                self.resources.pipeline_stamp if needs & _PIPELINE_NEEDS else "",
                self.resources.wordnet.fingerprint if "wordnet" in needs else "",
                f"{self.unit}, through lists: {self.through_lists}",
                *details,
            )

    def column_groups(self) -> list[ColumnGroup]:
        """The built-in columns come first. A plug-in's are cached only if it states a version."""
        names = [feature.name for feature in self.features] + [each.__name__ for each in self.in_context]
        rows = f"per sentence: {self.options.per_sentence}, view: {self.view and self.view.__name__}"
        needs = {need for feature in self.features for need in feature.needs}
        groups = [ColumnGroup(names, self.key(needs, rows, " ".join(names)) if self.names else None)]
        for plugin in self.selection.plugins:
            key = plugin.key and self.key(_PIPELINE_NEEDS, rows, plugin.key)
            groups.append(ColumnGroup(plugin.names, key, plugin))
        return groups

    def fingerprint(self) -> str | None:
        """Changes whenever the values may. None with a plug-in that states no version, where nothing tells."""
        keys = [plugin.key for plugin in self.selection.plugins]
        encoders = [encoder.fingerprint for encoder in self.selection.encoders]
        return None if None in keys else self.key(self.needs, *map(str, keys), *encoders, *self.names)

    def recipe(self, text_column: str | None = None) -> Recipe:
        """Fetches the resources that are missing, so a failure comes before any work."""
        with computing:
            parsed = self.needs & _PIPELINE_NEEDS
            return Recipe(
                columns=self.selection.columns,
                unit="sentence" if self.options.per_sentence else self.unit,
                text_column=text_column,
                annotation=pipeline.VERSION,
                spacy_model=spacy_model.describe(self.resources.pipeline_folder) if parsed else "",
                wordnet=self.resources.wordnet.name if "wordnet" in self.needs else "",
                word_lists=_word_lists(),
            )
