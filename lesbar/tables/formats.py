"""Which format a file's name stands for."""

from pathlib import Path
from typing import Literal

Format = Literal["csv", "tsv", "jsonl", "conllu", "xlsx", "parquet", "txt", "document"]

DOCUMENTS = (".docx", ".odt", ".pdf", ".html", ".htm", ".md", ".markdown", ".eml")
KNOWN = (
    ".csv, .tsv, .jsonl, .conllu, .txt (each also with .gz or .zst), .xlsx, .parquet, .docx, .odt, .pdf, .html, .md "
    "and .eml"
)

_CODECS = {".gz": "gzip", ".zst": "zstd"}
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


def codec_of(path: Path) -> str | None:
    """The file's compression, as Arrow names it."""
    return _CODECS.get(path.suffix.lower())


def format_of(path: Path) -> Format | None:
    if codec_of(path):
        return _COMPRESSED.get(Path(path.stem).suffix.lower())
    return "document" if path.suffix.lower() in DOCUMENTS else _PLAIN.get(path.suffix.lower())


def is_text(path: Path) -> bool:
    """The whole file is one text."""
    return format_of(path) in ("txt", "document")


def is_table(path: Path) -> bool:
    return format_of(path) is not None and not is_text(path)


def stem(path: Path) -> str:
    """The name without its format: `news.2024` for `news.2024.csv.gz`."""
    return Path(path.stem).stem if codec_of(path) else path.stem
