"""Which files a path, a folder or a pattern stands for. Whatever is left out is named."""

import glob
import logging
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn, TypeAlias

from lesbar.errors import LesbarError
from lesbar.files.atomic import is_stream
from lesbar.tables.columns import listed
from lesbar.tables.formats import KNOWN, format_of, is_table, is_text
from lesbar.tables.parts import check_complete

Sources: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_OUTPUT = re.compile(r"\.(features|scores?|explained)\.parquet$")
_HIDDEN = (".", "~$", "_SUCCESS", "Thumbs.db", "desktop.ini")  # `~$` is a lock file of Word or Excel
_ABOUT = ("readme", "licen")


def as_paths(source: Sources) -> list[Path]:
    paths = [Path(one).expanduser() for one in ([source] if isinstance(source, str | os.PathLike) else source)]
    if not paths:
        raise LesbarError("No input was given. Name a file or a folder.")
    return paths


def is_pipe(path: Path) -> bool:
    return str(path) == "-" or (is_stream(path) and path.exists())


def shards(source: Sources) -> list[Path] | None:
    """The table files of folders, patterns or several names. None for anything that is read as one corpus."""
    paths = as_paths(source)
    if len(paths) == 1 and (is_pipe(paths[0]) or paths[0].is_file()):
        return None
    for folder in filter(Path.is_dir, paths):
        check_complete(folder)
    files = _files(paths)
    # What earlier runs wrote beside their inputs is no input, unless there is nothing else.
    inputs = [file for file in files if file in paths or not _OUTPUT.search(file.name)]
    files = inputs if any(map(format_of, inputs)) else files
    tables = [file for file in files if is_table(file)]
    if not tables:
        return None
    texts = [file for file in files if is_text(file) and not file.name.lower().startswith(_ABOUT)]
    # A paper beside the shards only describes them.
    if len(texts) > len(tables) or any(format_of(file) == "txt" or file in paths for file in texts):
        raise LesbarError(
            f"{', '.join(map(str, paths[:3]))} has both tables ({listed((f.name for f in tables), 2)}) and texts "
            f"({listed((f.name for f in texts), 2)}). Choose with a quoted pattern, such as "
            f"'{texts[0].parent}/*{texts[0].suffix}'."
        )
    _name_left_out([file for file in files if not is_table(file)], "not a table that lesbar reads")
    return tables


def text_files(source: Sources) -> list[Path]:
    """The text files and documents, in the order of the arguments. Those of one folder are sorted by path."""
    paths = as_paths(source)
    files = _files(paths)
    texts = [file for file in files if is_text(file)]
    if tables := [file for file in files if is_table(file) and (file in paths or not texts)]:
        raise LesbarError(f"Expected texts or documents, but found tables: {listed(tables, 3)}. Name one table alone.")
    if not texts:
        raise LesbarError(f"{paths[0]} has no files that end in {KNOWN}.")
    others = [file for file in files if not is_text(file) and not _OUTPUT.search(file.name)]
    _name_left_out(others, "not a text or document that lesbar reads")
    return texts


def _name_left_out(files: Sequence[Path], reason: str) -> None:
    if files:
        names = listed((file.name for file in files), 20)
        logging.getLogger("lesbar").warning(f"Left out {len(files):,} file(s), as each is {reason}: {names}.")


def _files(paths: Sequence[Path]) -> list[Path]:
    """Each file once. A link that leads nowhere is among them, so that reading it fails."""
    return list(dict.fromkeys(file for path in paths for file in _expand(path)))


def _expand(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(_walk(path))
    if os.path.lexists(path):
        if not format_of(path):
            word = path.suffix.lower() in (".doc", ".rtf", ".pages", ".msg")
            advice = "Save it as .docx or .txt." if word else f"lesbar reads files that end in {KNOWN}."
            raise LesbarError(f"Cannot tell the format of {path}. {advice}")
        return [path]
    found = [Path(name) for name in glob.iglob(str(path), recursive=True)]  # noqa: PTH207 (an absolute pattern)
    if not found:
        raise LesbarError(f"There is no file {path}. Check the name and the folder.")
    return sorted(file for file in found if not file.is_dir() and not file.name.startswith(_HIDDEN))


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> NoReturn:
        raise LesbarError(f"Cannot read the folder {error.filename}: {error.strerror}.") from error

    seen: set[str] = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        is_new = os.path.realpath(parent) not in seen  # a link may lead back
        seen.add(os.path.realpath(parent))
        folders[:] = sorted(name for name in folders if is_new and not name.startswith("."))
        yield from (Path(parent, name) for name in names if is_new and not name.startswith(_HIDDEN))
