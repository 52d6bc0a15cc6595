"""The resources that a run has chosen. Each loads on first use."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lesbar.lazy import cached_property
from lesbar.resources.home import stamp
from lesbar.resources.vectors import WordVectors, load_vectors

if TYPE_CHECKING:
    from lesbar.resources.wordnet import Wordnet


@dataclass(frozen=True)
class Resources:
    spacy_model: str | None = None  # a package name or a folder; None is de_core_news_lg
    wordnet_path: str | None = None  # a WN-LMF file; None is OdeNet

    @cached_property
    def pipeline_folder(self) -> Path:
        from lesbar.resources.spacy_model import locate

        return locate(self.spacy_model)

    @cached_property
    def pipeline_stamp(self) -> str:
        return stamp(f"{folder}/{name}" for folder, _, names in os.walk(self.pipeline_folder) for name in names)

    @cached_property
    def vectors(self) -> WordVectors:
        return load_vectors(self.pipeline_folder, self.pipeline_stamp)

    @cached_property
    def wordnet(self) -> "Wordnet":
        from lesbar.resources.wordnet import load

        return load(self.wordnet_path)
