"""Files that appear whole or not at all."""

import errno
import os
import platform
import re
import shutil
import stat
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lesbar.errors import LesbarError
from lesbar.files.locations import as_path, is_remote, upload

_DRAFT = re.compile(r"\.lesbar-draft-(?P<host>[0-9a-f]{8})-(?P<pid>\d{1,9})-[0-9a-f]{8}(\.\w+)?")
_ABANDONED_SECONDS = 7 * 24 * 3600


def is_stream(path: Path) -> bool:
    """A device or pipe. /dev/stdout is one even while it leads to a file, which the shell may be appending to."""
    if is_remote(path):
        return False
    return path.parent.as_posix() in ("/dev", "/dev/fd", "/proc/self/fd") or (
        path.exists() and not (path.is_file() or path.is_dir())
    )


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Yield an empty, hidden file with the same suffix, which takes the place of `path` if the block succeeds."""
    path = as_path(path)
    try:
        with _copied_into(path) if is_remote(path) or is_stream(path) else _renamed_to(path) as draft:
            yield draft
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise LesbarError(
            f"Could not write {path}: {os.strerror(error.errno)}. Free some disk space or write elsewhere."
        ) from error


@contextmanager
def _copied_into(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, path.name)
        draft.touch()
        yield draft
        if is_remote(path):
            upload(draft, path)
            return
        with draft.open("rb") as written, path.open("ab") as stream:
            shutil.copyfileobj(written, stream)


@contextmanager
def _renamed_to(path: Path) -> Iterator[Path]:
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    host = f"{zlib.crc32(platform.node().encode()):08x}"
    draft = target.with_name(f".lesbar-draft-{host}-{os.getpid()}-{os.urandom(4).hex()}{path.suffix}")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise LesbarError(f"Cannot write {path}: {error.strerror}. Choose another folder.") from error
    try:
        _remove_abandoned(target.parent, host)
        if target.is_file():
            with suppress(OSError):  # some file systems have no permissions
                draft.chmod(stat.S_IMODE(target.stat().st_mode) | stat.S_IWUSR)
        yield draft
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned(folder: Path, host: str) -> None:
    """Drafts of killed runs. Whether a process on another machine still runs, only the draft's age can tell."""
    for draft in folder.glob(".lesbar-draft-*"):
        if match := _DRAFT.fullmatch(draft.name):
            with suppress(OSError):
                dead = match["host"] == host and _has_ended(int(match["pid"]))
                if dead or time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()


def _has_ended(pid: int) -> bool:
    if os.name == "posix":  # on Windows, signal 0 is Ctrl-C
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return True
    return False
