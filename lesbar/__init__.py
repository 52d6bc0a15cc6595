"""The linguistic feature engine for German."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lesbar.api.annotate import annotate as annotate
    from lesbar.api.annotate import annotate_file as annotate_file
    from lesbar.api.check import check as check
    from lesbar.api.evaluate import evaluate as evaluate
    from lesbar.api.explain import explain as explain
    from lesbar.api.explain import explain_file as explain_file
    from lesbar.api.featurize import featurize as featurize
    from lesbar.api.featurize import featurize_file as featurize_file
    from lesbar.api.featurize import list_features as list_features
    from lesbar.api.featurizer import Featurizer as Featurizer
    from lesbar.api.report import report as report
    from lesbar.api.score import score as score
    from lesbar.api.score import score_file as score_file
    from lesbar.api.serve import serve as serve
    from lesbar.api.train import train as train
    from lesbar.errors import LesbarError as LesbarError
    from lesbar.features.plugins import feature as feature
    from lesbar.german.selection import select as select

__version__ = "0.3.0"

# Imported on first use, so that `--help` and worker processes start at once.
_HOMES = {
    "api.annotate": ("annotate", "annotate_file"),
    "api.check": ("check",),
    "api.evaluate": ("evaluate",),
    "api.explain": ("explain", "explain_file"),
    "api.featurize": ("featurize", "featurize_file", "list_features"),
    "api.featurizer": ("Featurizer",),
    "api.report": ("report",),
    "api.score": ("score", "score_file"),
    "api.serve": ("serve",),
    "api.train": ("train",),
    "errors": ("LesbarError",),
    "features.plugins": ("feature",),
    "german.selection": ("select",),
}
__all__ = sorted(name for names in _HOMES.values() for name in names)


def __getattr__(name: str) -> Any:
    if name == "models":
        return importlib.import_module("lesbar.models")
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"lesbar.{module}"), name)
    raise AttributeError(f"module 'lesbar' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "models"]
