"""The release of the spaCy pipeline that lesbar fetches, and how to recognise it."""

import os
from dataclasses import dataclass
from pathlib import Path

from lesbar.resources.home import checksum, home

# These describe the pipeline, and a packager may touch them.
_NOTES = {"LICENSE", "LICENSES_SOURCES", "README.md", "accuracy.json", "meta.json"}


@dataclass(frozen=True)
class Release:
    name: str
    version: str
    url: str  # of the wheel
    wheel_sha256: str  # as its makers publish it
    # Both are of the pipeline's own files, so they hold for the wheel and for the conda package alike.
    size: int
    sha256: str

    @property
    def label(self) -> str:
        return f"{self.name}-{self.version}"

    @property
    def folder(self) -> Path:
        return home().absolute() / "spacy" / self.label

    def is_fetched(self) -> bool:
        """Quick enough for every start: it notices missing and truncated files."""
        return (self.folder / "meta.json").is_file() and size_of(self.folder) == self.size


def size_of(folder: Path) -> int:
    return sum((folder / name).stat().st_size for name in _files(folder))


def checksum_of(folder: Path) -> str:
    return checksum(folder, _files(folder))


def _files(folder: Path) -> list[str]:
    """With strings, as paths would cost each call of `featurize` some milliseconds."""
    paths = (f"{parent}/{name}" for parent, _, names in os.walk(folder) for name in names if not name.startswith("."))
    return sorted({path[len(str(folder)) + 1 :].replace(os.sep, "/") for path in paths} - _NOTES)


DEFAULT = Release(
    name="de_core_news_lg",
    version="3.8.0",
    url="https://github.com/explosion/spacy-models/releases/download/de_core_news_lg-3.8.0/"
    "de_core_news_lg-3.8.0-py3-none-any.whl",
    wheel_sha256="36fda650e476b54d5e87803635e36dadd1e8e034c4b5962088586d684f4c9fed",
    size=639_221_603,
    sha256="0dbbc72c2f6f349dffe13d434bbc0b12a12ac7c1a04d15159a8b5510bfd7bdf9",
)
