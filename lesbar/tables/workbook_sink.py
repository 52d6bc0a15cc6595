"""Write an Excel workbook. What Excel cannot hold is refused, never cut.

The sheet's XML is spelt here, a block of numbers at a time: workbook libraries take a call for each cell, and
a matrix has millions.
"""

import datetime as dt
import math
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from html import escape
from itertools import chain, product
from string import ascii_uppercase
from typing import IO, Any

import pyarrow as pa
from isal import isal_zlib
from stream_zip import ZIP_32, ZIP_64, stream_zip

from lesbar.errors import LesbarError
from lesbar.tables.cells import as_text
from lesbar.tables.text_sinks import TextSink

_MAX_ROWS = 1_048_575  # below the header
_MAX_COLUMNS = 16_384
_MAX_CHARACTERS = 32_767
_MAX_INTEGER = 10**15  # Excel rounds longer ones when it saves
_WAY_OUT = "Write .parquet or .csv instead."

_DAY_ZERO = dt.datetime(1899, 12, 30)
_ZIP_EPOCH = dt.datetime(1980, 1, 1)
# What XML cannot hold is written as `_x000B_`, and so is the underscore of a text that looks like that.
_ESCAPED = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
<Override PartName="/xl/sharedStrings.xml" ContentType="{_TYPE}.sharedStrings+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/></Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINKS}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId3" Type="{_LINKS}/sharedStrings" Target="sharedStrings.xml"/>
<Relationship Id="rId2" Type="{_LINKS}/styles" Target="styles.xml"/></Relationships>""",
    "xl/workbook.xml": f"""<workbook {_MAIN} xmlns:r="{_LINKS}"><bookViews><workbookView/></bookViews>
<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>""",
    # The cell styles 1 and 2 are a date, and a date with its time.
    "xl/styles.xml": f"""<styleSheet {_MAIN}><numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/>
<numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>
<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>""",
}
# The header stays in view, and the columns are wide enough for a date.
_SHEET_START = f"""{_XML}<worksheet {_MAIN}><dimension ref="A1:%s"/>
<sheetViews><sheetView tabSelected="1" workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>"""
_ROW = b"\0"  # stands for the row's number in a cell's address
_ZIP32_BYTES = 2**31


def check_size(rows: int, columns: int = 0) -> None:
    if rows > _MAX_ROWS or columns > _MAX_COLUMNS:
        raise LesbarError(f"A workbook holds at most {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns. {_WAY_OUT}")


class WorkbookSink(TextSink):
    def __init__(self, stream: IO[bytes], schema: pa.Schema) -> None:
        check_size(0, len(schema))
        # The sheet begins with its size, which is known only at the end.
        super().__init__(tempfile.TemporaryFile())  # noqa: SIM115 (`close` closes it)
        self._strings: IO[bytes] = tempfile.TemporaryFile()  # noqa: SIM115
        self._workbook = stream
        self._rows = self._string_count = 0  # written so far, with the header
        self._letters = dict(zip(schema.names, _column_letters(), strict=False))
        self._stream.write(self._lines([[self._cell(name, name, 0) for name in schema.names]]))

    def write(self, table: pa.Table) -> None:
        check_size(self._rows - 1 + len(table))
        super().write(table)

    def _cells(self, field: pa.Field, values: list[object]) -> list[bytes]:
        return [self._cell(value, field.name, row) for row, value in enumerate(values, self._rows)]

    def _cell(self, value: object, column: str, row: int) -> bytes:
        if not (content := _as_number(value)):
            if not (text := as_text(value)):
                return b""
            self._strings.write(_as_string(text, column, row))
            content = b' t="s"><v>%d' % self._string_count
            self._string_count += 1
        return b'<c r="%b%b"%b</v></c>' % (self._letters[column], _ROW, content)

    def _numbers(self, names: list[str], rows: list[bytes]) -> list[bytes]:
        cells = b"".join(b'<c r="%b%b"><v>%%b</v></c>' % (self._letters[name], _ROW) for name in names)
        return [(cells % tuple(row.split(b","))).replace(b"><v>null</v></c>", b"/>") for row in rows]

    def _lines(self, rows: Iterable[Sequence[bytes]]) -> bytes:
        lines = [
            b"".join([b'<row r="%b">' % _ROW, *row, b"</row>"]).replace(_ROW, b"%d" % number)
            for number, row in enumerate(rows, self._rows + 1)
        ]
        self._rows += len(lines)
        return b"".join(lines)

    def finish(self) -> None:
        corner = f"{[b'A', *self._letters.values()][-1].decode()}{self._rows}"
        # Older programs cannot open Zip64.
        method = ZIP_64 if max(self._stream.tell(), self._strings.tell()) > _ZIP32_BYTES else ZIP_32
        parts: dict[str, Iterable[bytes]] = {name: [(_XML + xml).encode()] for name, xml in _FIXED_PARTS.items()}
        parts["xl/worksheets/sheet1.xml"] = _between(_SHEET_START % corner, self._stream, "</sheetData></worksheet>")
        parts["xl/sharedStrings.xml"] = _between(f"{_XML}<sst {_MAIN}>", self._strings, "</sst>")
        members = ((name, _ZIP_EPOCH, 0o600, method, content) for name, content in parts.items())
        # zlib would take most of the run, and zipfile has no option for another compressor.
        compressor: Any = partial(isal_zlib.compressobj, 1, isal_zlib.DEFLATED, -15)
        self._workbook.writelines(stream_zip(members, get_compressobj=compressor, extended_timestamps=False))

    def close(self) -> None:
        self._stream.close()
        self._strings.close()


def _column_letters() -> Iterator[bytes]:
    return ("".join(letters).encode() for size in (1, 2, 3) for letters in product(ascii_uppercase, repeat=size))


def _between(start: str, file: IO[bytes], end: str) -> Iterator[bytes]:
    file.seek(0)
    return chain([start.encode()], iter(partial(file.read, 1 << 18), b""), [end.encode()])


def _as_number(value: object) -> bytes | None:
    """A cell's attributes and value, unless Excel can hold it only as text."""
    if isinstance(value, bool):
        return b' t="b"><v>%d' % value
    if (isinstance(value, float) and math.isfinite(value)) or (isinstance(value, int) and abs(value) < _MAX_INTEGER):
        return b"><v>%a" % value
    if isinstance(value, dt.date) and value.year > 1900:  # Excel knows no earlier years, time zones or microseconds
        if not isinstance(value, dt.datetime):
            return b' s="1"><v>%d' % (value - _DAY_ZERO.date()).days
        if not (value.tzinfo or value.microsecond):
            return b' s="2"><v>%a' % ((value - _DAY_ZERO) / dt.timedelta(days=1))
    return None


def _as_string(text: str, column: str, row: int) -> bytes:
    length = len(text.encode("utf-16-le")) // 2  # as Excel counts
    if length > _MAX_CHARACTERS:
        raise LesbarError(
            f"Row {row:,}, column '{column}': {length:,} characters, but a workbook's cell holds at most "
            f"{_MAX_CHARACTERS:,}. {_WAY_OUT}"
        )
    spaces = ' xml:space="preserve"' if text != text.strip() else ""
    text = _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", escape(text, quote=False))
    return f"<si><t{spaces}>{text}</t></si>".encode()
