"""The options of a run, resolved: which columns, from which code and resources."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Self, get_args

import numpy as np

from lesbar.annotation import pipeline
from lesbar.encoders import Encoder
from lesbar.errors import LesbarError
from lesbar.features import catalog, plugins
from lesbar.features.declare import Feature
from lesbar.features.plugins import Plugin
from lesbar.german import stems
from lesbar.resources import frequency, lexicon, spacy_model
from lesbar.resources.choice import Resources
from lesbar.resources.home import digest
from lesbar.tables.recipe import Column, Recipe, Unit

_PACKAGE = Path(__file__).parents[1]
# Read on import, so that it describes the code that this process runs.
CODE = digest(
    *(
        path.read_bytes()
        for folder in ("annotation", "encoders", "engine", "features", "german", "resources")
        for path in sorted((_PACKAGE / folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    )
)
_PIPELINE_NEEDS = {"syntax", "entities", "vectors"}


@dataclass(frozen=True)
class Selection:
    """What `--features` and `--plugin` name."""

    columns: tuple[Column, ...]
    plugins: tuple[Plugin, ...]
    encoder_selectors: tuple[str, ...]

    @property
    def encoders(self) -> list[Encoder]:
        return list(map(_encoder, self.encoder_selectors))

    @classmethod
    def of(cls, features: catalog.Selectors, plugin_files: Iterable[str | Path] = ()) -> Self:
        plugin_files = [plugin_files] if isinstance(plugin_files, str | Path) else plugin_files
        given = {plugin.column.name: plugin for path in plugin_files for plugin in plugins.load_file(path)}
        builtin = {name: feature.column for name, feature in catalog.builtin().items()}
        columns: list[Column] = []
        encoders: list[Encoder] = []
        known = dict(given)
        for selector in catalog.split(features):
            if catalog.is_encoder(selector):
                encoders.append(_encoder(selector))
                columns += encoders[-1].columns
            elif selector in builtin:
                columns.append(builtin[selector])
            elif found := catalog.matching(selector, builtin.values()):
                columns += found
            else:
                known = plugins.available() | given
                columns += catalog.expand(selector, [*builtin.values(), *(plugin.column for plugin in known.values())])
        chosen = {column.name: column for column in [*columns, *(plugin.column for plugin in given.values())]}
        used = tuple(plugin for name, plugin in known.items() if name in chosen)
        return cls(tuple(chosen.values()), used, tuple(dict.fromkeys(encoder.selector for encoder in encoders)))


@cache
def _word_resources() -> str:
    """Once per process, like the loading of these resources."""
    versions = (np.__version__, unicodedata.unidata_version)
    return digest(frequency.fingerprint(), lexicon.fingerprint(), stems.fingerprint(), *versions)


def _absolute(name: str | Path | None) -> str | None:
    """Workers may have started in another folder."""
    return None if name is None else str(Path(name).absolute() if Path(name).exists() else name)


def _encoder(selector: str) -> Encoder:
    encoder = Encoder.parse(selector)
    return _loaded_encoder(encoder, encoder.fingerprint)


@lru_cache(maxsize=4)
def _loaded_encoder(encoder: Encoder, fingerprint: str) -> Encoder:
    """The first of equal encoders, which keeps its weights loaded between calls."""
    return encoder


@dataclass(frozen=True)
class Plan:
    """Workers get a copy. It finds and identifies their resources anew, as they may be on another machine."""

    selection: Selection
    unit: Unit = "text"
    per_sentence: bool = False
    spacy_model: str | None = None
    wordnet: str | None = None
    code: str = CODE

    @classmethod
    def of(
        cls,
        features: catalog.Selectors,
        plugin_files: Iterable[str | Path] = (),
        unit: Unit = "text",
        per_sentence: bool = False,
        spacy_model: str | Path | None = None,
        wordnet: str | Path | None = None,
    ) -> Self:
        if unit not in get_args(Unit):
            raise LesbarError(f"The unit must be 'text' or 'sentence', not {unit!r}.")
        return cls(Selection.of(features, plugin_files), unit, per_sentence, _absolute(spacy_model), _absolute(wordnet))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Plan, (self.selection, self.unit, self.per_sentence, self.spacy_model, self.wordnet, self.code)

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.selection.columns]

    @cached_property
    def features(self) -> list[Feature]:
        """The built-in ones."""
        return [catalog.builtin()[column.name] for column in self.selection.columns if not column.provider]

    @cached_property
    def needs(self) -> set[str]:
        needs: set[str] = set().union(*(feature.needs for feature in self.features))
        return needs | _PIPELINE_NEEDS if self.selection.plugins else needs

    @cached_property
    def resources(self) -> Resources:
        return Resources(self.spacy_model, self.wordnet)

    def key(self, needs: Iterable[str], *options: str) -> str:
        """Identifies everything but the text that a result with these needs depends on."""
        if self.code != CODE:
            raise LesbarError("A worker runs other code than this process. Install the same lesbar everywhere.")
        needs = set(needs)
        return digest(
            CODE,
            _word_resources(),
            self.resources.pipeline_stamp if needs & _PIPELINE_NEEDS else "",
            self.resources.wordnet.fingerprint if "wordnet" in needs else "",
            self.unit,
            *options,
        )

    def recipe(self, text_column: str | None = None) -> Recipe:
        """Fetches the resources that are missing, so a failure comes before any work."""
        return Recipe(
            columns=self.selection.columns,
            unit="sentence" if self.per_sentence else self.unit,
            text_column=text_column,
            annotation=pipeline.VERSION,
            spacy_model=spacy_model.describe(self.resources.pipeline_folder) if self.needs & _PIPELINE_NEEDS else "",
            wordnet=self.resources.wordnet.name if "wordnet" in self.needs else "",
        )
