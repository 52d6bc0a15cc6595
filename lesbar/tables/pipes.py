"""Inputs whose names tell no format: pipes, and files that `--input-format` calls a text or a document."""

import re
import shutil
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

import pyarrow as pa

from lesbar import documents
from lesbar.errors import LesbarError, log
from lesbar.files import opening
from lesbar.files.decoding import decode, encoding_of
from lesbar.tables import header, source
from lesbar.tables.arrays import string_array
from lesbar.tables.columns import TEXT_NAMES
from lesbar.tables.delimited import first_rows
from lesbar.tables.formats import named_format

_SIGNATURES = {b"\x1f\x8b": "jsonl.gz", b"\x28\xb5\x2f\xfd": "jsonl.zst", b"PAR1": "parquet", b"PK\3\4": "xlsx or docx"}
_SIGNATURES[b"%PDF"] = "pdf"
_JSON_START = re.compile(r'\s*\{\s*"')
_CONLLU_START = re.compile(r"\s*(#.*\n\s*)*1(-\d+)?(\t[^\t\n]+){9}\n")
_MOST_TEXT_BYTES = 4 * opening.MAX_ROW_CHARACTERS


class Piped:
    """A copy in a temporary folder, as a pipe can be read once and the columns are known only after the last line."""

    def __init__(self, path: Path, input_format: str | None, text_column: str | None) -> None:
        self.name = "Standard input" if str(path) == "-" else str(path)
        self.folder = tempfile.TemporaryDirectory(prefix="lesbar-")
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else opening.open_file(path) as stream:
            start = stream.read(1 << 16)
            self.format = input_format or _guess_format(start, self.name, text_column)
            self.path = Path(self.folder.name, f"input.{self.format}")
            self.is_table = named_format(self.format) not in ("txt", "document")
            with self.path.open("wb") as copy:
                copy.write(start)
                if self.is_table:
                    shutil.copyfileobj(stream, copy)
                else:
                    copy.write(stream.read(_MOST_TEXT_BYTES))

    def read_text(self) -> source.Source:
        with self.folder:
            if self.format == "txt":
                text = decode(self.path.read_bytes(), self.name).rstrip("\r\n")
            else:
                reading = documents.read_file(self.path)
                for notice in reading.notices:
                    log.warning("%s: %s", self.name, notice.sentence("en"))
                text = reading.text
        if len(text) > opening.MAX_ROW_CHARACTERS:
            raise LesbarError(f"{self.name} is longer than {opening.MAX_ROW_CHARACTERS:,} characters. Split the text.")
        table = pa.Table.from_arrays([string_array([text])], ["text"])
        return source.Source(table.schema, 1, lambda: iter([table]), ())


def _guess_format(start: bytes, name: str, text_column: str | None) -> str:
    if example := next((kind for signature, kind in _SIGNATURES.items() if start.startswith(signature)), None):
        raise LesbarError(f"{name} is no plain text. Name its format with --input-format, such as {example}.")
    head = start.decode(encoding_of(start), "replace")
    lines = [line for line in head.splitlines() if line.strip()][: header.HEAD_ROWS]
    if _JSON_START.match(head) or 2 * sum(bool(_JSON_START.match(line)) for line in lines) >= len(lines) > 0:
        return "jsonl"
    if _CONLLU_START.match(head):
        return "conllu"
    for separator in ",;\t|":
        rows = [row for row in first_rows(head.splitlines(keepends=True), separator) if not header.is_blank(row)]
        if len(rows) < 2:
            continue
        # A letter may have the heading "Text", but hardly the first line "text".
        if rows[0] in ([column] for column in ([text_column] if text_column else TEXT_NAMES)):
            return "csv"
        names, *body = rows[header.find_header(rows, text_column) or 0 :]
        fits = 2 * sum(len(row) == len(names) for row in body) > len(body)
        if fits and len(names) > 1 and names[-1].strip():
            if header.names_text(names, text_column):
                return "csv"
            if header.is_labels(names) and names is rows[0]:
                raise LesbarError(f"{name} looks like a table. Give --input-format csv, or txt if it is one text.")
    return "txt"
