"""What made a matrix. Parquet matrices and model files store it."""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal, Self

from lesbar.errors import LesbarError

RowUnit = Literal["text", "sentence"]
PLUGIN = "plugin"
_OTHER_MEANING = {"spacy_model": "the spaCy model", "wordnet": "the wordnet"}
_CORRECTED = {"annotation": "the annotation", "word_lists": "the data of the word lists"}


@dataclass(frozen=True)
class Column:
    """The declaration of one feature column, without its code."""

    name: str
    family: str
    definition: str = ""
    version: str = "1"
    log: bool = False  # non-negative and skewed, so models take log(1 + x)
    provider: str = ""  # "" if built in, "plugin", or the `embedding:MODEL:...` selector that makes it
    sets: tuple[str, ...] = field(default=(), compare=False)  # the named sets that it belongs to


@dataclass(frozen=True)
class Recipe:
    """Enough to compute the same columns for new texts, and to notice when that is no longer possible."""

    columns: tuple[Column, ...]
    unit: RowUnit = "text"  # "sentence" also after --per-sentence: it says what one row is
    text_column: str | None = None
    annotation: str = ""  # the version of tokens, sentences and corrections; "" if unknown
    spacy_model: str = ""  # "NAME-VERSION"; "" if unknown
    wordnet: str = ""  # the id and version of the lexicons; "" if unused or unknown
    word_lists: str = ""  # the versions of wordfreq and simplemma; "" if unknown

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "columns": [dict(vars(column)) for column in self.columns]}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        columns = (Column(**{**column, "sets": tuple(column.get("sets", ()))}) for column in stored["columns"])
        return cls(**{**stored, "columns": tuple(columns)})

    def to_json(self) -> str:
        return _to_json(self)

    @classmethod
    def from_json(cls, stored: str) -> Self:
        return cls.from_dict(json.loads(stored))

    def extended(self, added: "Recipe") -> "Recipe":
        """The recipe of this matrix once more columns are added. It keeps the earlier versions of the tools."""
        if conflicts := _changed_tools(self, added, _OTHER_MEANING | {"unit": "the unit"}):
            raise LesbarError(
                f"The input has features that were made in another way: {'; '.join(conflicts)}. "
                "Give the same options as then, or leave those features out with --keep."
            )
        earlier = {name: value for name in _OTHER_MEANING | _CORRECTED if (value := getattr(self, name))}
        return replace(added, columns=self.columns + added.columns, **earlier)


def differences(trained: Recipe, current: Recipe) -> list[str]:
    """In words, every way in which `current` does not give the columns of `trained`."""
    return [*other_meanings(trained, current), *corrections(trained, current)]


def other_meanings(trained: Recipe, current: Recipe) -> list[str]:
    """The differences under which a model's input would mean something else."""
    present = set(current.names)
    missing = [name for name in trained.names if name not in present]
    return [
        *([f"missing are {_some(missing)}"] if missing else []),
        *_changed_columns([column for column in trained.columns if column.provider], current),
        *_changed_tools(trained, current, _OTHER_MEANING),
    ]


def corrections(trained: Recipe, current: Recipe) -> list[str]:
    """The differences that only bring values closer to the same definitions."""
    built_in = [column for column in trained.columns if not column.provider]
    return [*_changed_columns(built_in, current), *_changed_tools(trained, current, _CORRECTED)]


def _changed_columns(columns: list[Column], current: Recipe) -> list[str]:
    versions = {column.name: column.version for column in current.columns}
    changed = [
        f"{column.name} (version {column.version}, now {now})"
        for column in columns
        if _differ(column.version, now := versions.get(column.name, ""))
    ]
    return [f"changed are {_some(changed)}"] if changed else []


def _changed_tools(trained: Recipe, current: Recipe, tools: dict[str, str]) -> list[str]:
    pairs = {words: (getattr(trained, name), getattr(current, name)) for name, words in tools.items()}
    return [f"{words} was {then} and is now {now}" for words, (then, now) in pairs.items() if _differ(then, now)]


def _differ(then: str, now: str) -> bool:
    """An unknown version passes."""
    return bool(then and now) and then != now


def _some(names: list[str], shown: int = 4) -> str:
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if len(names) > shown else "")


@lru_cache(maxsize=8)
def _to_json(recipe: Recipe) -> str:
    """Remembered, because it takes a tenth of a call that featurizes one sentence."""
    return json.dumps(recipe.to_dict())
