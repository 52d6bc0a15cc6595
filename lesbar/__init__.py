"""The linguistic feature engine for German."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lesbar.api.featurizing import featurize, featurize_file, list_features
    from lesbar.api.modelling import evaluate, train
    from lesbar.api.reporting import report
    from lesbar.api.scoring import score, score_file
    from lesbar.api.transformer import Featurizer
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
    "api.featurizing": ("featurize", "featurize_file", "list_features"),
    "api.modelling": ("evaluate", "train"),
    "api.reporting": ("report",),
    "api.scoring": ("score", "score_file"),
    "api.transformer": ("Featurizer",),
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
