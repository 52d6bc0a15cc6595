"""The folder of downloaded resources, and of the indexes that we derive from resources."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from lesbar.errors import log

Arrays = Mapping[str, np.ndarray]
_KEPT = 8
_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"from (lesbar[\w.]*) import (\([^)]*|.*)")


def home() -> Path:
    return Path(os.environ.get("LESBAR_HOME") or platformdirs.user_data_dir("lesbar")).expanduser()


def digest(*parts: str | bytes) -> str:
    hasher = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        hasher.update(len(data).to_bytes(8) + data)
    return hasher.hexdigest()[:32]


def stamp(files: Iterable[str | Path]) -> str:
    """Changes whenever one of the files does, without reading hundreds of megabytes on every start."""
    stats = ((path, os.stat(path)) for path in sorted(map(str, files)))  # noqa: PTH116 (several times as quick)
    return digest(*(f"{path} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}" for path, stat in stats))


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def checksum(folder: Path, names: Iterable[str]) -> str:
    """The SHA-256 of what `sha256sum` prints for these files."""
    return hashlib.sha256("".join(f"{sha256(folder / name)}  {name}\n" for name in names).encode()).hexdigest()


def code_digest(function: Callable[..., Any]) -> str:
    """Changes with the function's module, with our modules that it imports in turn, and with their data files."""
    files = [Path(function.__code__.co_filename)]
    for file in files:
        files += [needed for needed in _read_source(file)[1] if needed not in files]
    return digest(*(_read_source(file)[0] for file in files))


@cache
def _read_source(file: Path) -> tuple[str, tuple[Path, ...]]:
    """A file's digest; and for a module, the modules that it imports and the files in `data` that it names."""
    text = file.read_text("utf-8") if file.suffix == ".py" else ""
    paths = [
        f"{_ROOT}/{package.replace('.', '/')}{module}.py"
        for package, names in _IMPORT.findall(text)
        for module in ("", *(f"/{name}" for name in re.findall(r"\w+", names)))
    ]
    data = sorted(file.parent.glob("data/*")) if text else []
    named = [path for path in data if f'"{path.name.removesuffix(".txt")}"' in text]
    return digest(text or file.read_bytes()), (*map(Path, dict.fromkeys(filter(os.path.isfile, paths))), *named)


def index(name: str, key: str, build: Callable[[], Arrays]) -> Arrays:
    """Arrays that are built once and then mapped into memory, so that processes start at once and share them.

    `key` identifies the outside data that `build` reads. A change to our own code or data rebuilds them too.
    """
    folder = home() / "indexes" / f"{name}-{digest(key, code_digest(build))}"
    if stored := _load(folder):
        return stored
    from filelock import FileLock

    try:
        folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = FileLock(folder.parent / f"{name}.lock").acquire()
    except OSError:  # a read-only home costs time, not results
        return build()
    with lock:
        if stored := _load(folder):
            return stored
        log.info("Building the index '%s', once.", name)
        arrays = build()
        try:
            _save(arrays, folder)
            # Upgrades leave old ones behind. A few stay, for the user's other installations.
            for old in sorted(folder.parent.glob(f"{name}-*"), key=os.path.getmtime)[:-_KEPT]:
                _remove(old)
        except OSError:
            return arrays
    return _load(folder)


def _load(folder: Path) -> Arrays:
    """The stored arrays; none if they are absent or damaged."""
    try:
        names = (folder / "contents").read_text().split()
        return {name: np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in names}
    except (OSError, ValueError, EOFError):
        return {}


def _save(arrays: Arrays, folder: Path) -> None:
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        for name, array in arrays.items():
            np.save(draft / f"{name}.npy", array, allow_pickle=False)
        (draft / "contents").write_text("\n".join(arrays))
        _record(folder).parent.mkdir(exist_ok=True)
        with _record(folder).open("a") as record:
            record.write(f"{_checksum(draft)}\n")
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)


def remove_doubtful_indexes() -> list[str]:
    """Reads every index, which is too slow for each start. Returns the names of those that it has removed.

    These are damaged, have no checksum, or have been deleted or built again since, which damage may have caused.
    """
    names = {path.name for folder in ("indexes", "checksums") for path in (home() / folder).glob("*-" + "?" * 32)}
    doubtful = [name for name in sorted(names) if not _is_intact(home() / "indexes" / name)]
    for name in doubtful:
        _remove(home() / "indexes" / name)
    return [name.rpartition("-")[0] for name in doubtful]


def _is_intact(folder: Path) -> bool:
    try:
        return _record(folder).read_bytes().split() == [_checksum(folder).encode()]
    except OSError:
        return False


def _checksum(folder: Path) -> str:
    return checksum(folder, sorted(path.name for path in folder.glob("[!.]*")))


def _record(folder: Path) -> Path:
    """A line with the checksum for each time that the index was built. It outlives the index's folder."""
    return home() / "checksums" / folder.name


def _remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
    _record(folder).unlink(missing_ok=True)
