"""Texts and documents to their level and to advice on what to change."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from lesbar.documents import SUFFIXES, DocumentError, Reading, file_bytes, read_file
from lesbar.editor import listing
from lesbar.editor.advice import labels
from lesbar.editor.outline import with_reading
from lesbar.editor.rules import load_rules
from lesbar.editor.verdict import Document, Judge
from lesbar.engine.options import OnError, Options
from lesbar.errors import LesbarError, log
from lesbar.files.atomic import is_stream, replacing
from lesbar.scoring.checking import reviewed
from lesbar.scoring.scorer import Scorer, load_model
from lesbar.tables.folders import text_files
from lesbar.tables.formats import is_table
from lesbar.tables.writing import check_output, open_writer

_PAGES = (".html", ".htm")
_WORD = ".docx"
_FILE_NAME = re.compile(rf"(?!https?:|www\.)\S+(?:{'|'.join(map(re.escape, SUFFIXES))})", re.IGNORECASE)


def check(
    sources: str | Path | Iterable[str | Path],
    rules: str | Path = "einfach",
    *,
    target: str | None = None,
    lang: str = "de",
    out: str | Path | None = None,
    on_error: OnError = "stop",
    jobs: int | None = None,
) -> list[Document]:
    """The level and the findings of each text, as `check --json` prints them. A `Path` is a file, a folder or `-`.

    `out` also writes them as a page, as JSON, as a table, or into a copy of a Word file. Nothing is cached.
    """
    judge = Judge(load_rules(rules).aiming_at(target), lang)
    labels(lang)  # refuses an unknown language before the work
    scorer = Scorer(load_model("fast"), Options(on_error=on_error, jobs=jobs, cache=False))
    inputs = list(_inputs(sources))
    suffix = Path(out or "").suffix.lower()
    if out is not None:
        _check_output(out, suffix, inputs)
    readings: deque[Reading | DocumentError] = deque()  # of the texts that are being checked

    def texts() -> Iterator[str]:
        characters = 0
        for source in inputs:
            try:
                readings.append(reading := read_file(source) if isinstance(source, Path) else Reading(source))
            except DocumentError as error:
                if on_error == "stop" or suffix == _WORD:
                    raise
                readings.append(error)
                reading = Reading("")
            if suffix in _PAGES:
                from lesbar.editor.page import check_page_size

                check_page_size(characters := characters + len(reading.text))
            yield reading.text

    documents = []
    for source, result in zip(inputs, reviewed(scorer, texts(), judge.rules), strict=True):
        document = judge.document(str(source) if isinstance(source, Path) else None, *result)
        documents.append(with_reading(document, readings.popleft(), lang))
    if out is not None:
        _write(documents, inputs, out, suffix, lang)
    return documents


def _check_output(out: str | Path, suffix: str, inputs: Sequence[str | Path]) -> None:
    is_own_format = suffix in (*_PAGES, _WORD, ".json")
    if not is_own_format and str(out) != "-" and not is_stream(Path(out)) and not is_table(Path(out)):
        raise LesbarError(
            f"Cannot tell the format of the output {out}. End its name in .html for a page, in .docx for a Word file's "
            "copy with comments, in .json, or in .xlsx, .csv, .tsv, .jsonl or .parquet for a table."
        )
    files = [source for source in inputs if isinstance(source, Path)]
    if suffix == _WORD and len(inputs) != 1:
        raise LesbarError(f"{out} would be the copy of one Word file, but there are {len(inputs)} inputs. Name one.")
    if suffix == _WORD and not (files and files[0].suffix.lower() == _WORD):
        raise LesbarError(
            f"{out} would be the copy of a Word file, but {files[0] if files else 'the input'} is not a .docx file. "
            "Save it as .docx, or end the output's name in .html for a page."
        )
    check_output(out, files, suffixes=[] if is_own_format else None)


def _inputs(sources: str | Path | Iterable[str | Path]) -> Iterator[str | Path]:
    for source in [sources] if isinstance(sources, str | Path | bytes) else sources:
        if isinstance(source, Path) and source.is_file() and is_table(source):
            raise LesbarError(f"{source} is a table. For its texts, run: lesbar score {source} -o page.html")
        elif isinstance(source, Path):
            yield from [source] if str(source) == "-" else text_files([source])
        elif not isinstance(source, str):
            raise LesbarError(f"Expected texts or paths, not {type(source).__name__}.")
        elif _FILE_NAME.fullmatch(source):
            raise LesbarError(f"A string is checked as a text. For a file, pass pathlib.Path({source!r}).")
        else:
            yield source


def as_json(documents: Sequence[Document]) -> bytes:
    return json.dumps({"documents": documents}, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def _write(documents: Sequence[Document], inputs: Sequence[Any], out: str | Path, suffix: str, lang: str) -> None:
    if suffix in _PAGES:
        from lesbar.editor.page import write_report

        unnamed = labels(lang)["text"]
        named = [each | {"file": each["file"] or f"{unnamed} {n}"} for n, each in enumerate(documents, 1)]
        write_report(named, Path(out), lang)
    elif suffix == _WORD:
        from lesbar.editor.word_copy import checked_copy

        copy = checked_copy(file_bytes(inputs[0]), documents[0], lang)
        with replacing(Path(out)) as draft:
            draft.write_bytes(copy)
    elif suffix == ".json":
        with replacing(Path(out)) as draft:
            draft.write_bytes(as_json(documents))
    else:
        with open_writer(out) as writer:
            writer.write(listing.table(documents, lang))
    if str(out) != "-":
        log.info("Wrote %s.", out)
