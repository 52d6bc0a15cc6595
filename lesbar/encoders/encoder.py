"""A frozen encoder as a provider of columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lesbar.encoders.checkpoint import Checkpoint, model_and_options, slug
from lesbar.encoders.frozen import Frozen
from lesbar.encoders.pieces import tokenizer_version
from lesbar.encoders.pooling import Pooling
from lesbar.errors import LesbarError
from lesbar.resources.home import digest
from lesbar.tables.recipe import Column

_POOLS = {"mean": "token mean", "cls": "first token", "max": "token maximum", "model": "model's own pooling"}
_LAYERS = re.compile(r"last|all|[0-9]{1,3}(-[0-9]{1,3})?")
_USAGE = f"Write embedding:MODEL[:pool={'|'.join(_POOLS)}][:layers=0-6], where MODEL is a hub name or a folder."


@dataclass(frozen=True)
class Encoder:
    model: str  # a hub name, or an absolute path
    pool: str = "model"
    layers: str = "last"

    @classmethod
    def parse(cls, selector: str) -> Self:
        model, options = model_and_options(selector, {"pool", "layers"}, _USAGE)
        layers = options.get("layers", "last")
        pool = options.get("pool", "model" if layers == "last" else "mean")
        if pool not in _POOLS:
            raise LesbarError(f"Cannot read '{selector}'. {_USAGE}")
        groups = layers.split("+")
        if len(set(filter(_LAYERS.fullmatch, groups))) < len(groups):
            raise LesbarError(
                f"Cannot read the layers in '{selector}'. Give a number, a range, 'last' or 'all', "
                "or several different ones side by side: layers=4-8+12."
            )
        if pool == "model" and layers != "last":
            raise LesbarError(f"In '{selector}', the model's own pooling reads the last layer. Use pool=mean.")
        return cls(model, pool, layers)

    @property
    def selector(self) -> str:
        return f"embedding:{self.model}:pool={self.pool}:layers={self.layers}"

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """One family for each group of layers."""
        version, selector, columns = self._checkpoint.version, self.selector, []
        for label, layers in zip(self.layers.split("+"), self._groups, strict=True):
            name = slug(self.model, selector, self.pool, label)
            read = f"layer {layers[0]}" if len(layers) == 1 else f"the mean of layers {layers[0]} to {layers[-1]}"
            for n in range(self._pooling.width(self._checkpoint)):
                definition = f"Dimension {n} of {self.model}: the {_POOLS[self.pool]} of {read}."
                columns.append(
                    Column(f"embedding.{name}_{n}", f"embedding_{name}", definition, version, False, selector)
                )
        return tuple(columns)

    @property
    def fingerprint(self) -> str:
        """Changes when the model's files, the options or the tokenizer's libraries do."""
        return digest(self.selector, self._checkpoint.stamp, tokenizer_version(self.model))

    def encode(self, texts: Sequence[str], jobs: int = 1) -> NDArray[np.float32]:
        """A row per text, NaN for an empty one. A long text gets the mean of its pieces, weighted by tokens."""
        return self._frozen.encode(texts, jobs)

    @cached_property
    def _frozen(self) -> Frozen:
        return Frozen(self._checkpoint, self._groups, self._pooling)

    @cached_property
    def _checkpoint(self) -> Checkpoint:
        return Checkpoint.find(self.model)

    @cached_property
    def _pooling(self) -> Pooling:
        with self._checkpoint.reading():
            return Pooling.own(self._checkpoint) if self.pool == "model" else Pooling((self.pool,))

    @cached_property
    def _groups(self) -> list[range]:
        depth, groups = self._checkpoint.depth, []
        for label in self.layers.split("+"):
            ends = {"last": f"{depth}", "all": f"0-{depth}"}.get(label, label).split("-")
            first, last = int(ends[0]), int(ends[-1])
            if not first <= last <= depth:
                raise LesbarError(f"'{self.model}' has no layers {label}. Choose a rising range within 0-{depth}.")
            groups.append(range(first, last + 1))
        return groups
