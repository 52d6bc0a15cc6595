"""Which format a file's name stands for."""

from pathlib import Path
from typing import Literal

Format = Literal["csv", "tsv", "jsonl", "txt", "xlsx", "parquet"]

_TEXT: dict[str, Format] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".txt": "txt",
}
_BINARY: dict[str, Format] = {".xlsx": "xlsx", ".parquet": "parquet", ".pq": "parquet"}


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def format_of(path: Path) -> Format | None:
    if is_gzipped(path):
        return _TEXT.get(Path(path.stem).suffix.lower())
    return (_TEXT | _BINARY).get(path.suffix.lower())


def is_table(path: Path) -> bool:
    return format_of(path) not in (None, "txt")


def stem(path: Path) -> str:
    """The name without its format: `news.2024` for `news.2024.csv.gz`."""
    return Path(path.stem).stem if is_gzipped(path) else path.stem
