"""Where a file is: on this machine, or at a URL that fsspec reaches with the user's usual credentials."""

import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from lesbar.errors import LesbarError, require

# `pathlib` makes one slash of the two. A single letter is a drive on Windows.
_URL = re.compile(r"([a-z][a-z0-9]+)://?(?=.)")
_SECRET = re.compile(r"\w+://?[^/]*:[^/]*@|https?:.*\?")
_reached: set[str] = set()

T = TypeVar("T")


def as_path(name: str | os.PathLike[str]) -> Path:
    """A URL gives a `UPath`, which has the methods of `Path` but cannot be passed to the operating system."""
    text = str(name)
    if not (url := _URL.match(text)):
        return Path(name).expanduser()
    if not isinstance(name, str | os.PathLike):  # a UPath already
        return name
    protocol, rest = url[1], text[url.end() :]
    if protocol == "file":
        return Path("/", rest)
    if _SECRET.match(text):
        raise LesbarError(
            f"This {protocol} URL has a password or a query, which messages and logs would show. Leave it out, and "
            "give credentials in the environment or in fsspec's configuration."
        )
    upath = require("upath", extra="s3", purpose="A URL")
    place = f"{protocol}://{rest.partition('/')[0]}"
    with reaching(f"{protocol}://{rest}"):
        # Other processes write to the same folders, so a listing must not be remembered.
        path = upath.UPath(f"{protocol}://{rest}", use_listings_cache=False)
        if place not in _reached:  # `exists` would hide a wrong password or a dead server
            with suppress(FileNotFoundError):
                path.stat()
            _reached.add(place)
    return cast(Path, path)


def is_remote(path: Path) -> bool:
    return not isinstance(path, Path)


def absolute(path: Path) -> Path:
    """Unlike `resolve`, it keeps symbolic links."""
    return path if is_remote(path) else Path(os.path.abspath(path))  # noqa: PTH100


def common_folder(paths: Sequence[Path]) -> Path:
    """The deepest folder that is, or holds, all of these. For a pattern, that is the folder which it searches."""
    first, *others = map(absolute, paths)
    for folder in (first, *first.parents):
        if all(other.parts[: len(folder.parts)] == folder.parts for other in others) and folder.is_dir():
            return folder
    if others:
        raise LesbarError(f"{first} and {others[-1]} share no folder. Give inputs from one drive or bucket.")
    return first.parent  # a web server lists no folders


@contextmanager
def reaching(url: str | Path) -> Iterator[None]:
    """Each protocol's library has errors of its own."""
    try:
        yield
    except LesbarError:
        raise
    except Exception as error:
        cause = "there is no such file or bucket" if isinstance(error, FileNotFoundError) else error
        raise LesbarError(f"Cannot reach {url}: {str(cause).rstrip('.') or type(error).__name__}.") from None


def state_of(path: Path) -> str:
    """Changes when the file does, and is the same on every machine that sees it."""
    try:
        stat: Any = path.stat()
    except OSError:
        return ""
    return repr(sorted(stat.as_info().items())) if is_remote(path) else f"{stat.st_size} {stat.st_mtime_ns}"


def each(function: Callable[[Any], T], items: Iterable[Any]) -> list[T]:
    """Many small requests at once, as each one waits for the network."""
    with ThreadPoolExecutor(16) as threads:
        return list(threads.map(function, items))


class _Copy:
    def __init__(self, path: Path) -> None:
        handle, self.name = tempfile.mkstemp(prefix="lesbar-")
        weakref.finalize(self, os.unlink, self.name)
        with os.fdopen(handle, "wb") as copy, reaching(path), path.open("rb") as remote:
            shutil.copyfileobj(remote, copy)


@lru_cache(maxsize=2)
def _copy_of(path: Path, state: str) -> _Copy:
    return _Copy(path)


def local_file(path: Path) -> Path:
    """Readers go through a file several times, so a remote one is downloaded, and kept until two others are."""
    return Path(_copy_of(path, state_of(path)).name) if is_remote(path) else path


def check_writable(path: Any) -> None:
    """Before the work, as far as that can be told without writing."""
    if path.protocol in ("http", "https"):
        raise LesbarError(f"Cannot write to the web address {path}. Choose another output with -o.")
    if path.anchor.strip("/") and not path.with_segments(path.anchor).exists():
        raise LesbarError(f"Cannot write {path}: there is no bucket '{path.anchor.strip('/')}'. Create it.")


def upload(file: Path, path: Any) -> None:
    with reaching(path):
        path.fs.put_file(str(file), path.path)
