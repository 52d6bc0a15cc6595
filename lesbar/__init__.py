"""The linguistic feature engine for German."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lesbar.api.evaluate import evaluate
    from lesbar.api.featurize import featurize, featurize_file, list_features
    from lesbar.api.featurizer import Featurizer
    from lesbar.api.report import report
    from lesbar.api.score import score, score_file
    from lesbar.api.train import train
    from lesbar.errors import LesbarError
    from lesbar.features.plugins import feature

__version__ = "0.1.0"
__all__ = [
    "Featurizer",
    "LesbarError",
    "evaluate",
    "feature",
    "featurize",
    "featurize_file",
    "list_features",
    "report",
    "score",
    "score_file",
    "train",
]

# Imported on first use, so that `--help` and worker processes start at once.
_HOMES = {
    "api.featurize": ("featurize", "featurize_file", "list_features"),
    "api.evaluate": ("evaluate",),
    "api.train": ("train",),
    "api.report": ("report",),
    "api.score": ("score", "score_file"),
    "api.featurizer": ("Featurizer",),
    "errors": ("LesbarError",),
    "features.plugins": ("feature",),
}


def __getattr__(name: str) -> Any:
    if name == "models":
        return importlib.import_module("lesbar.models")
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"lesbar.{module}"), name)
    raise AttributeError(f"module 'lesbar' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "models"]
