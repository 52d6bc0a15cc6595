"""Texts and documents to their level and to advice on what to change."""

import json
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lesbar.documents import SUFFIXES, DocumentError, read_document
from lesbar.editor import listing
from lesbar.editor.advice import labels
from lesbar.editor.rules import load_rules
from lesbar.editor.verdict import Document, Judge, Rating
from lesbar.engine.options import OnError, Options
from lesbar.errors import LesbarError
from lesbar.files.atomic import is_stream
from lesbar.scoring.checking import reviewed
from lesbar.scoring.scorer import Scorer, load_model
from lesbar.tables.folders import text_files
from lesbar.tables.formats import is_table
from lesbar.tables.writing import check_output, open_writer, replacing

_PAGES = (".html", ".htm")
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
    """The level and the findings of each text, as `check --json` prints them. A `Path` is a file or a folder.

    `out` also writes them as a page, as JSON or as a table. Nothing is written to the cache.
    """
    judge, words = Judge(load_rules(rules).aiming_at(target), lang), labels(lang)
    scorer = Scorer(load_model("fast"), Options(on_error=on_error, jobs=jobs, cache=False))
    inputs = list(_inputs(sources))
    suffix = Path(out or "").suffix.lower()
    if out is not None:
        if (
            suffix not in (*_PAGES, ".json")
            and str(out) != "-"
            and not is_stream(Path(out))
            and not is_table(Path(out))
        ):
            raise LesbarError(
                f"Cannot tell the format of the output {out}. End its name in .html for a page, in .json, "
                "or in .xlsx, .csv, .tsv, .jsonl or .parquet for a table."
            )
        files = [source for source in inputs if isinstance(source, Path)]
        check_output(out, files, suffixes=[] if suffix in (*_PAGES, ".json") else None)
    unread: dict[int, str] = {}

    def texts() -> Iterator[str]:
        characters = 0
        for number, source in enumerate(inputs):
            try:
                text = read_document(source) if isinstance(source, Path) else source
            except DocumentError as error:
                if on_error == "stop":
                    raise
                text, unread[number] = "", words[error.cause]
            if suffix in _PAGES:
                from lesbar.editor.page import check_page_size

                check_page_size(characters := characters + len(text))
            yield text

    documents = []
    for number, (text, whole, sentences, outline) in enumerate(reviewed(scorer, texts(), judge.rules)):
        file = str(inputs[number]) if isinstance(inputs[number], Path) else None
        if number in unread:
            whole = Rating(note=unread[number])
        documents.append(judge.document(file, text, whole, sentences, outline))
    if out is not None:
        _write(documents, out, suffix, lang)
    return documents


def _inputs(sources: str | Path | Iterable[str | Path]) -> Iterator[str | Path]:
    for source in [sources] if isinstance(sources, str | Path | bytes) else sources:
        if isinstance(source, Path) and source.is_file() and is_table(source):
            raise LesbarError(f"{source} is a table. For its texts, run: lesbar score {source} -o page.html")
        elif isinstance(source, Path):
            yield from text_files([source])
        elif not isinstance(source, str):
            raise LesbarError(f"Expected texts or paths, not {type(source).__name__}.")
        elif _FILE_NAME.fullmatch(source):
            raise LesbarError(f"A string is checked as a text. For a file, pass pathlib.Path({source!r}).")
        else:
            yield source


def as_json(documents: Sequence[Document]) -> bytes:
    return json.dumps({"documents": documents}, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def _write(documents: Sequence[Document], out: str | Path, suffix: str, lang: str) -> None:
    if suffix in _PAGES:
        from lesbar.editor.page import write_report

        unnamed = labels(lang)["text"]
        named = [each | {"file": each["file"] or f"{unnamed} {n}"} for n, each in enumerate(documents, 1)]
        write_report(named, Path(out), lang)
    elif suffix == ".json":
        with replacing(Path(out)) as draft:
            draft.write_bytes(as_json(documents))
    else:
        with open_writer(out) as writer:
            writer.write(listing.table(documents, lang))
    if str(out) != "-":
        logging.getLogger("lesbar").info("Wrote %s.", out)
