"""The options that all commands on texts share."""

import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, Self, TypedDict, get_args

from lesbar.errors import LesbarError, listed
from lesbar.tables.recipe import RowUnit

OnError = Literal["stop", "skip"]


class TokenOptions(TypedDict, total=False):
    """The keywords of the public functions on texts. `Options` has their defaults."""

    text_column: Hashable | None
    keep: str | Iterable[Hashable] | None
    on_error: OnError
    unit: RowUnit | None
    spacy_model: str | Path | None
    jobs: int | None
    cache: bool


class FeatureOptions(TokenOptions, total=False):
    per_sentence: bool
    plugins: Iterable[str | Path]
    wordnet: str | Path | None


class TokenFileOptions(TokenOptions, total=False):
    sheet: str | None
    input_format: str | None
    scheduler: str | None


class FeatureFileOptions(FeatureOptions, TokenFileOptions):
    pass


@dataclass(frozen=True)
class Options:
    # What is read, and what is copied.
    text_column: Hashable | None = None
    sheet: str | None = None
    input_format: str | None = None
    shard: tuple[int, int] | None = None  # this task's number, and the number of tasks
    keep: tuple[Hashable, ...] | None = None  # None copies every input column
    on_error: OnError = "stop"
    # What the values depend on.
    unit: RowUnit | None = None  # None is the unit of the input matrix, or else "text"
    per_sentence: bool = False
    plugins: tuple[str | Path, ...] = ()
    spacy_model: str | None = None
    wordnet: str | None = None
    # Where the work is done. These change no value.
    jobs: int | None = None
    cache: bool = True
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.unit not in (None, *get_args(RowUnit)):
            raise LesbarError(f"The unit must be 'text' or 'sentence', not {self.unit!r}.")
        if self.on_error not in get_args(OnError):
            raise LesbarError(f"on_error must be 'stop' or 'skip', not {self.on_error!r}.")
        if self.jobs is not None and self.jobs < 1 and self.jobs != -1:
            raise LesbarError(f"The number of jobs must be 1 or more, or -1 for all cores, not {self.jobs}.")

    @classmethod
    def of(cls, arguments: Mapping[str, Any], keywords: Any = None, **more: Any) -> Self:
        """The options among the arguments. With one of the classes above as `keywords`, any other is an error."""
        if keywords and (unknown := arguments.keys() - keywords.__optional_keys__):
            raise TypeError(
                f"There is no option {listed(unknown)}. Choose from {listed(keywords.__annotations__, 20)}."
            )
        arguments = {**arguments, **more}
        given = {field.name: arguments[field.name] for field in fields(cls) if arguments.get(field.name) is not None}
        if isinstance(given.get("keep"), str):
            given["keep"] = [name.strip() for name in given["keep"].split(",") if name.strip()]
        if "shard" in given:
            given["shard"] = _shard(given["shard"])
        if "input_format" in given:
            given["input_format"] = given["input_format"].lower().lstrip(".")
        if isinstance(given.get("plugins"), str | Path):
            given["plugins"] = [given["plugins"]]
        for name in given.keys() & {"keep", "plugins"}:
            given[name] = tuple(given[name])
        for name in given.keys() & {"spacy_model", "wordnet"}:  # workers may have started in another folder
            given[name] = str(Path(given[name]).absolute() if Path(given[name]).exists() else given[name])
        return cls(**given)


def _shard(given: object) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d+)\s*/\s*(\d+)\s*", str(given))
    if not found or int(found[1]) >= int(found[2]):
        raise LesbarError(f"The shard must be I/N with I from 0 to N - 1, such as 0/8, not {given!r}.")
    return int(found[1]), int(found[2])
