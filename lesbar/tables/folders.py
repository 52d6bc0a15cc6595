"""Which files a path, a folder or a pattern stands for. Whatever is left out is named."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from lesbar.documents import is_own_page
from lesbar.errors import LesbarError, listed, log
from lesbar.files.atomic import is_stream
from lesbar.files.locations import as_path, is_remote, reaching
from lesbar.tables.formats import KNOWN, format_of, is_table, is_text, named_format
from lesbar.tables.parts import check_complete

Sources: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_OUTPUT = re.compile(r"\.(features|scores?|explained)\.parquet$")
_HIDDEN = (".", "~$", "_SUCCESS", "Thumbs.db", "desktop.ini")  # `~$` is a lock file of Word or Excel
# Spark's and Hadoop's own folders hold copies of rows, or none.
_BOOKKEEPING = {"_temporary", "_spark_metadata", "_delta_log"}
_INDENTED_JSON = re.compile(rb"\s*\{\s*\n")
_ABOUT = ("readme", "licen")


def as_paths(source: Sources) -> list[Path]:
    paths = [
        as_path(one) for one in (source if isinstance(source, Iterable) and not isinstance(source, str) else [source])
    ]
    if not paths:
        raise LesbarError("No input was given. Name a file or a folder.")
    return paths


def is_pipe(path: Path) -> bool:
    return str(path) == "-" or (is_stream(path) and path.exists())


def shards(source: Sources, input_format: str | None = None) -> list[Path] | None:
    """The table files of folders, patterns or several names. None for anything that is read as one corpus."""
    paths = as_paths(source)
    if len(paths) == 1 and (is_pipe(paths[0]) or paths[0].is_file()):
        return None
    for path in paths:
        if path.is_dir():
            check_complete(path)
    files, named = _files(paths), set(paths)
    # What earlier runs wrote beside their inputs is no input, unless there is nothing else.
    inputs = [file for file in files if file in named or not _OUTPUT.search(file.name)]
    files = inputs if any(format_of(file) or _is_json(file) for file in inputs) else files
    if input_format:
        if named_format(input_format) in ("txt", "document"):
            raise LesbarError("--input-format applies to a pipe, to one file or to tables. Choose with a pattern.")
        tables = [file for file in files if file in named or not file.name.lower().startswith(_ABOUT)]
        _name_left_out(sorted({*files} - {*tables}, key=str), "a description")
        return tables or None
    tables = [file for file in files if is_table(file) or (_is_json(file) and file in named)]
    if not tables and all(file.name.lower().startswith(_ABOUT) for file in files if is_text(file)):
        tables = [file for file in files if _is_json(file) and not _is_indented(file)]
    if not tables:
        return None
    _refuse_unknown(named.intersection(files).difference(tables))
    texts = [file for file in files if is_text(file) and not file.name.lower().startswith(_ABOUT)]
    # A paper beside the shards only describes them.
    if len(texts) > len(tables) or any(format_of(file) == "txt" or file in named for file in texts):
        raise LesbarError(
            f"{', '.join(map(str, paths[:3]))} has both tables ({listed((f.name for f in tables), 2)}) and texts "
            f"({listed((f.name for f in texts), 2)}). Choose with a quoted pattern, such as "
            f"'{texts[0].parent}/*{texts[0].suffix}'."
        )
    _name_left_out(sorted({*files} - {*tables}, key=str), "not a table that lesbar reads")
    return tables


def _is_json(file: Path) -> bool:
    return file.suffix.lower() == ".json"


def _is_indented(file: Path) -> bool:
    """One object on several lines describes the shards, as `dataset_info.json` does."""
    with suppress(OSError), file.open("rb") as stream:
        return bool(_INDENTED_JSON.match(stream.read(64)))
    return False


def _refuse_unknown(files: Iterable[Path]) -> None:
    for file in files:
        if not format_of(file):
            advice = f"lesbar reads files that end in {KNOWN}, and others with --input-format."
            word = file.suffix.lower() in (".doc", ".rtf", ".pages", ".msg")
            raise LesbarError(f"Cannot tell the format of {file}. {'Save it as .docx or .txt.' if word else advice}")


def text_files(source: Sources) -> list[Path]:
    """The text files and documents, in the order of the arguments. Those of one folder are sorted by path."""
    paths = as_paths(source)
    files = _files(paths)
    named = set(paths)
    _refuse_unknown(named.intersection(files))
    own_pages = {file: None for file in files if file not in named and is_own_page(file)}
    _name_left_out(list(own_pages), "a page that lesbar wrote")
    texts = [file for file in files if is_text(file) and file not in own_pages]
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
        log.warning(f"Left out {len(files):,} file(s), as each is {reason}: {names}.")


def _files(paths: Sequence[Path]) -> list[Path]:
    """Each file once. A link that leads nowhere is among them, so that reading it fails."""
    return list(dict.fromkeys(file for path in paths for file in _expand(path)))


def _expand(path: Path) -> list[Path]:
    if path.is_dir():
        found = _find_remote(path, "/**") if is_remote(path) else list(_walk(path))
    elif path.exists() or path.is_symlink():
        return [path]
    elif not (found := _find_remote(path, "") if is_remote(path) else _find_local(path)):
        raise LesbarError(f"There is no file {path}. Check the name and the folder.")
    files = sorted((file for file in found if not file.name.startswith(_HIDDEN)), key=lambda file: file.parts)
    unasked = _BOOKKEEPING.difference(path.parts)
    _name_left_out([f for f in files if unasked.intersection(f.parts)], "in a working folder of Spark")
    return [file for file in files if unasked.isdisjoint(file.parts)]


def _find_local(pattern: Path) -> list[Path]:
    found = map(Path, glob.iglob(str(pattern), recursive=True))  # noqa: PTH207 (an absolute pattern)
    return [file for file in found if not file.is_dir()]


def _find_remote(path: Any, wildcard: str) -> list[Path]:
    with reaching(path):
        found = path.fs.glob(path.path.rstrip("/") + wildcard, detail=True)
    files = (path.with_segments(name) for name, info in found.items() if info["type"] == "file" and name[-1] != "/")
    return [file for file in files if not any(p.startswith(".") and p not in path.parts for p in file.parts)]


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> NoReturn:
        raise LesbarError(f"Cannot read the folder {error.filename}: {error.strerror}.") from error

    seen: set[str] = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        is_new = os.path.realpath(parent) not in seen  # a link may lead back
        seen.add(os.path.realpath(parent))
        folders[:] = sorted(name for name in folders if is_new and not name.startswith("."))
        yield from (Path(parent, name) for name in names if is_new)
