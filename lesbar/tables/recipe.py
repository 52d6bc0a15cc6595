"""What made a matrix. Parquet matrices and model files store it."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, Self

Unit = Literal["text", "sentence"]


@dataclass(frozen=True)
class Column:
    """The declaration of one feature column, without its code."""

    name: str
    family: str
    definition: str = ""
    version: str = "1"
    log: bool = False  # non-negative and skewed, so models take log(1 + x)
    provider: str = ""  # "" if built in, "plugin", or the `embedding:MODEL:...` selector that makes it


@dataclass(frozen=True)
class Recipe:
    """Enough to compute the same columns for new texts, and to notice when that is no longer possible."""

    columns: tuple[Column, ...]
    unit: Unit = "text"  # "sentence" also after --per-sentence: it says what one row is
    text_column: str | None = None
    annotation: str = ""  # the version of tokens, sentences and corrections; "" if unknown
    spacy_model: str = ""  # "NAME-VERSION"; "" if unknown
    wordnet: str = ""  # the id and version of the lexicons; "" if unused or unknown

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "columns": [dict(vars(column)) for column in self.columns]}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        return cls(**{**stored, "columns": tuple(Column(**column) for column in stored["columns"])})

    def to_json(self) -> str:
        return _to_json(self)

    @classmethod
    def from_json(cls, stored: str) -> Self:
        return cls.from_dict(json.loads(stored))


@lru_cache(maxsize=8)
def _to_json(recipe: Recipe) -> str:
    """Remembered, because it takes a tenth of a call that featurizes one sentence."""
    return json.dumps(recipe.to_dict())
