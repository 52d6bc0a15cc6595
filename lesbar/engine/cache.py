"""Results by content, in one SQLite file. The cache only ever saves time: when it fails, the run goes on without it."""

import hashlib
import os
import sqlite3
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import lz4.block
import platformdirs
from isal.isal_zlib import crc32

from lesbar.errors import LesbarError
from lesbar.lazy import cached_property

DEFAULT_MEGABYTES = 4000
_KEYS_PER_QUERY = 500
_KEY_BYTES = 16


@dataclass(frozen=True)
class Cache:
    folder: Path
    limit: int  # in bytes; with 0, nothing is read or stored

    @classmethod
    def from_environment(cls, enabled: bool = True) -> Self:
        folder = Path(os.environ.get("LESBAR_CACHE") or platformdirs.user_cache_dir("lesbar")).expanduser()
        megabytes = os.environ.get("LESBAR_CACHE_MB") or str(DEFAULT_MEGABYTES)
        if not megabytes.isdecimal():
            raise LesbarError(f"LESBAR_CACHE_MB must be a whole number of megabytes, not '{megabytes}'.")
        return cls(folder.absolute(), int(megabytes) * 10**6 if enabled else 0)

    @property
    def _files(self) -> list[Path]:
        return [self.folder / f"cache.sqlite{suffix}" for suffix in ("", "-wal", "-shm")]

    def get(self, scope: str, texts: Sequence[str]) -> dict[str, bytes]:
        """What is stored for these texts. `scope` identifies all else that the results depend on."""
        found: dict[str, bytes] = {}
        if not self.limit or not texts:
            return found
        text_of = {_key(scope, text): text for text in texts}
        keys = list(text_of)
        with self._tolerating_faults():
            for start in range(0, len(keys), _KEYS_PER_QUERY):
                some = keys[start : start + _KEYS_PER_QUERY]
                query = f"SELECT key, value FROM entries WHERE key IN ({','.join('?' * len(some))})"
                for key, packed in self._database.execute(query, some):
                    if key in text_of and isinstance(packed, bytes) and packed[:4] == _checksum(key, packed[4:]):
                        found[text_of[key]] = lz4.block.decompress(packed[4:])
        return found

    def put(self, scope: str, values: Mapping[str, bytes]) -> None:
        if not self.limit or not values:
            return
        entries = []
        for text, value in values.items():
            key, packed = _key(scope, text), lz4.block.compress(value, mode="fast", acceleration=3)
            entries.append((key, _checksum(key, packed) + packed))
        with self._tolerating_faults(), self._database as database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", entries)
            self._evict_oldest(database)

    def _evict_oldest(self, database: sqlite3.Connection) -> None:
        used = """SELECT (page_count - freelist_count) * page_size
                  FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        oldest = "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries ORDER BY rowid LIMIT 200)"
        while database.execute(used).fetchone()[0] > self.limit and database.execute(oldest).rowcount:
            pass

    def size(self) -> int:
        return sum(file.stat().st_size for file in self._files if file.exists())

    def clear(self) -> None:
        if database := vars(self).pop("_database", None):
            database.close()
        for file in self._files:
            file.unlink(missing_ok=True)

    def __reduce__(self) -> tuple[type, tuple[Path, int]]:
        return Cache, (self.folder, self.limit)

    @cached_property
    def _database(self) -> sqlite3.Connection:
        """Open as long as this object lives, which is one run or, in a worker, one batch."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._files[0].exists():  # closing any handle on an open database would drop this process's locks
            self._files[0].touch(mode=0o600)  # SQLite gives its other files the same mode
        database = sqlite3.connect(self._files[0], timeout=10, check_same_thread=False)
        weakref.finalize(self, database.close)
        # No syncing: the checksums catch what a power cut may damage.
        database.executescript("""
            PRAGMA synchronous = OFF; PRAGMA page_size = 16384; PRAGMA journal_mode = WAL;
            CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB);
        """)
        return database

    @contextmanager
    def _tolerating_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError):  # read-only, full or busy
            pass
        except sqlite3.DatabaseError:  # damaged
            with suppress(OSError):
                self.clear()


def _checksum(key: bytes, packed: bytes) -> bytes:
    return crc32(packed, crc32(key)).to_bytes(4)


def _key(scope: str, text: str) -> bytes:
    annotation = getattr(text, "annotation", "")  # of an `AnnotatedText`
    return hashlib.blake2b(
        f"{scope}{annotation}\0{text}".encode(errors="surrogatepass"), digest_size=_KEY_BYTES
    ).digest()
