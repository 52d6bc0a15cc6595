"""A wordnet in WN-LMF, read once through `wn` into arrays, which threads and processes can share."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lesbar.errors import LesbarError, log
from lesbar.resources import wordnet_index
from lesbar.resources.hashing import hash_strings, positions
from lesbar.resources.home import Arrays, digest, home, index

ODENET = "odenet:1.4"
_PAIRS_AT_ONCE = 20_000  # bounds the memory for a very long text

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Wordnet:
    """An entry is a lower-cased lemma in one of `wordnet_index.WORD_CLASSES`."""

    fingerprint: str
    arrays: Arrays

    @property
    def name(self) -> str:
        """The ids and versions of its lexicons."""
        return str(self.arrays["name"][0])

    def entries(self, lemmas: Sequence[str]) -> Rows:
        """For each lower-cased lemma, its entry in each word class, or -1."""
        return self.arrays["entries"][positions(self.arrays["keys"], hash_strings(lemmas))]

    def measure(self, name: str, entries: Rows) -> NDArray[np.float64]:
        """One of `wordnet_index.MEASURES` for each entry; NaN for -1."""
        return self.arrays["measures"][entries, wordnet_index.MEASURES.index(name)]

    def path_lengths(self, first: Rows, second: Rows) -> NDArray[np.float64]:
        """The fewest steps between the first senses of two entries, by way of a common hypernym."""
        cuts = range(_PAIRS_AT_ONCE, len(first), _PAIRS_AT_ONCE)
        return np.concatenate(list(map(self._path_lengths, np.split(first, cuts), np.split(second, cuts))))

    def _path_lengths(self, first: Rows, second: Rows) -> NDArray[np.float64]:
        (keys, up), (other_keys, down) = self._ancestors(first), self._ancestors(second)
        common, here, there = np.intersect1d(keys, other_keys, assume_unique=True, return_indices=True)
        lengths = np.full(len(first), np.inf)
        np.minimum.at(lengths, common >> 32, (up[here] + down[there]).astype(float))
        return lengths

    def _ancestors(self, entries: Rows) -> tuple[Rows, Rows]:
        """For all entries' ancestors: the position in `entries` and the ancestor in one key, and the steps up to it."""
        starts, ends = self.arrays["ancestor_spans"][entries].T
        owner = np.repeat(np.arange(len(entries)), ends - starts)
        rows = np.arange(len(owner)) + (ends - np.cumsum(ends - starts))[owner]
        ancestor, steps = self.arrays["ancestors"][rows].T
        return owner << 32 | ancestor, steps


def load(path: str | Path | None) -> Wordnet:
    """The wordnet in a WN-LMF file, which may be compressed. None is OdeNet, which is fetched on first use."""
    file = _fetch_odenet() if path is None else Path(path).expanduser()
    if not file.is_file():
        raise LesbarError(f"There is no wordnet file '{file}'. Give --wordnet a WN-LMF file (.xml, .gz or .xz).")
    fingerprint = digest(file.read_bytes())
    return Wordnet(fingerprint, index("wordnet", fingerprint, lambda: wordnet_index.build(file)))


def fetched() -> bool:
    """Whether OdeNet is there already."""
    return _odenet_file().is_file()


def _odenet_file() -> Path:
    return home() / "wordnet" / f"{ODENET.replace(':', '-')}.tar.xz"


def _fetch_odenet() -> Path:
    file = _odenet_file()
    if not fetched():
        from filelock import FileLock

        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_name("fetch.lock")), tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            if not fetched():
                _download(Path(scratch)).replace(file)
    return file


def _download(folder: Path) -> Path:
    import wn

    log.info("Fetching the Open German WordNet (%s, CC BY-SA 4.0).", ODENET)
    # wn's folder is a global setting, and the caller may be using wn too.
    users_folder, wn.config.data_directory = wn.config.database_path.parent, folder
    try:
        downloaded = wn.download(ODENET, add=False)
        list(wn.project.iterpackages(downloaded))  # so that an error page is never kept
    except Exception as error:  # wn lets its HTTP client's errors through
        cause = str(error).partition("\n")[0]
        raise LesbarError(
            f"Could not fetch the wordnet {ODENET} ({cause}). Check the connection, or download it from "
            "https://github.com/hdaSprachtechnologie/odenet and pass the file with --wordnet."
        ) from error
    finally:
        wn.config.data_directory = users_folder
    return downloaded
