"""Predictors as JSON and named arrays, and back. Nothing here can run code from a file."""

import importlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

# The only classes that a model file can ask for -> module. Their names and fields are part of the file format.
STORED = {
    "Scaler": "scaling",
    "Projection": "scaling",
    "Kernel": "kernels",
    "Prior": "posterior",
    "Calibration": "calibration",
    "ExactPosterior": "posterior",
    "SparsePosterior": "posterior",
    "LinearPredictor": "predictors",
    "LabelPredictor": "labels",
    "TreePredictor": "predictors",
    "AveragePredictor": "predictors",
    "ScorerPredictor": "scorers",
    "Line": "scorers",
    "Network": "scorers",
    "Neighbours": "scorers",
    "FinetunedPredictor": "neural.finetune",
    "MLPPredictor": "neural.mlp",
    "PairwisePredictor": "neural.pairwise",
}
_RENAMED = {"Block": "Kernel", "blocks": "kernels", "by_the_others": "later_anchors_explain"}  # in formats 1 and 2


def encode(value: Any, arrays: dict[str, np.ndarray]) -> Any:
    """The JSON for `value`. Its arrays go into `arrays`."""
    if isinstance(value, np.ndarray):
        name = f"{len(arrays)}.npy"
        arrays[name] = value
        return {"array": name}
    if is_dataclass(value):
        content = {field.name: encode(getattr(value, field.name), arrays) for field in fields(value)}
        return {"class": type(value).__name__, "fields": content}
    if isinstance(value, dict):
        return {"dict": {key: encode(item, arrays) for key, item in value.items()}}
    if isinstance(value, tuple | list):
        return [encode(item, arrays) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def decode(stored: Any, read_array: Callable[[str], np.ndarray]) -> Any:
    match stored:
        case {"array": name}:
            return read_array(name)
        case {"class": name, "fields": content}:
            name = _RENAMED.get(name, name)
            kind = getattr(importlib.import_module(f"lesbar.models.{STORED[name]}"), name)
            return kind(**{_RENAMED.get(key, key): decode(item, read_array) for key, item in content.items()})
        case {"dict": content}:
            return {key: decode(item, read_array) for key, item in content.items()}
        case list():
            return tuple(decode(item, read_array) for item in stored)
    return stored
