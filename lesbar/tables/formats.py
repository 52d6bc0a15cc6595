"""Which format a file's name stands for."""

from pathlib import Path
from typing import Literal

from lesbar import documents
from lesbar.errors import LesbarError
from lesbar.files.opening import codec_of

Format = Literal["csv", "tsv", "jsonl", "conllu", "xlsx", "parquet", "txt", "document"]

KNOWN = ".csv, .tsv, .jsonl, .conllu, .txt (each also with .gz or .zst), .xlsx, .parquet, " + ", ".join(
    suffix for suffix in documents.SUFFIXES if suffix != ".txt"
)

_LINES: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".conllu": "conllu",
    ".txt": "txt",
}
# Web corpora name their JSON Lines `.json.gz`. A bare `.json` beside shards describes them.
_COMPRESSED: dict[str, Format] = {**_LINES, ".json": "jsonl"}
_PLAIN: dict[str, Format] = {**_LINES, ".xlsx": "xlsx", ".parquet": "parquet", ".pq": "parquet"}


def format_of(path: Path) -> Format | None:
    if codec_of(path):
        return _COMPRESSED.get(Path(path.stem).suffix.lower())
    return _PLAIN.get(path.suffix.lower(), "document" if path.suffix.lower() in documents.SUFFIXES else None)


def named_format(name: str) -> Format:
    """What `--input-format` stands for: a suffix without its dot."""
    if not (kind := "jsonl" if name.lower() == "json" else format_of(Path(f"input.{name}"))):
        raise LesbarError(f"There is no input format '{name}'. Give one of {KNOWN.replace(' .', ' ').lstrip('.')}.")
    return kind


def is_text(path: Path) -> bool:
    """The whole file is one text."""
    return format_of(path) in ("txt", "document")


def is_table(path: Path) -> bool:
    return format_of(path) is not None and not is_text(path)


def stem(path: Path) -> str:
    """The name without its format: `news.2024` for `news.2024.csv.gz`."""
    return Path(path.stem).stem if codec_of(path) else path.stem
