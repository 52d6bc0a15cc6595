"""Write an Excel workbook. What Excel cannot hold is refused, never cut.

The sheet's XML is spelt here, a block of numbers at a time: workbook libraries take a call for each cell, and
a matrix has millions.
"""

import datetime as dt
import math
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from html import escape
from typing import IO

import pyarrow as pa
from isal import isal_zlib

from lesbar.errors import LesbarError
from lesbar.tables.cells import as_text
from lesbar.tables.text_sinks import TextSink

_MAX_ROWS = 1_048_575  # below the header
_MAX_COLUMNS = 16_384
_MAX_CHARACTERS = 32_767
_MAX_INTEGER = 10**15  # Excel rounds longer ones when it saves
_WAY_OUT = "Write .parquet or .csv instead."

_DAY_ZERO = dt.datetime(1899, 12, 30)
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
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/></Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/></Relationships>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_LINKS}/worksheet" Target="worksheets/sheet1.xml"/>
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
_SHEET_START = f"""{_XML}<worksheet {_MAIN}><sheetViews><sheetView tabSelected="1" workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>""".encode()


def check_size(rows: int, columns: int = 0) -> None:
    if rows > _MAX_ROWS or columns > _MAX_COLUMNS:
        raise LesbarError(f"A workbook holds at most {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns. {_WAY_OUT}")


class WorkbookSink(TextSink):
    def __init__(self, stream: IO[bytes], schema: pa.Schema) -> None:
        check_size(0, len(schema))
        # Only the finished sheet tells whether the archive needs Zip64, which older programs cannot open.
        super().__init__(tempfile.TemporaryFile())  # noqa: SIM115 (`close` closes it)
        self._workbook = stream
        self._rows = 0  # written so far, with the header
        self._stream.write(_SHEET_START + self._lines([[_cell(name, name, 0) for name in schema.names]]))

    def write(self, table: pa.Table) -> None:
        check_size(self._rows - 1 + len(table))
        super().write(table)

    def _cells(self, field: pa.Field, values: list[object]) -> list[bytes]:
        return [_cell(value, field.name, row) for row, value in enumerate(values, self._rows)]

    def _numbers(self, names: list[str], rows: list[bytes]) -> list[bytes]:
        cells = (b"<c><v>%b</v></c>" % row.replace(b",", b"</v></c><c><v>") for row in rows)
        return [row.replace(b"><v>null</v></c>", b"/>") if b"n" in row else row for row in cells]

    def _lines(self, rows: Iterable[Sequence[bytes]]) -> bytes:
        lines = [b'<row r="%d">%b</row>' % (number, b"".join(row)) for number, row in enumerate(rows, self._rows + 1)]
        self._rows += len(lines)
        return b"".join(lines)

    def finish(self) -> None:
        self._stream.write(b"</sheetData></worksheet>")
        sheet = zipfile.ZipInfo("xl/worksheets/sheet1.xml")
        sheet.compress_type, sheet.file_size = zipfile.ZIP_DEFLATED, self._stream.tell()
        self._stream.seek(0)
        with zipfile.ZipFile(self._workbook, "w") as archive:
            for name, content in _FIXED_PARTS.items():
                archive.writestr(zipfile.ZipInfo(name), _XML + content, zipfile.ZIP_DEFLATED)
            with archive.open(sheet, "w") as member:
                # zlib would take most of the run, and zipfile has no option for another compressor.
                member._compressor = isal_zlib.compressobj(1, isal_zlib.DEFLATED, -15)  # type: ignore[attr-defined]
                shutil.copyfileobj(self._stream, member, 1 << 18)

    def close(self) -> None:
        self._stream.close()


def _cell(value: object, column: str, row: int) -> bytes:
    if isinstance(value, bool):
        return b'<c t="b"><v>%d</v></c>' % value
    if (isinstance(value, float) and math.isfinite(value)) or (isinstance(value, int) and abs(value) < _MAX_INTEGER):
        return b"<c><v>%a</v></c>" % value
    if isinstance(value, dt.date) and value.year > 1900:  # Excel knows no earlier years, time zones or microseconds
        if not isinstance(value, dt.datetime):
            return b'<c s="1"><v>%d</v></c>' % (value - _DAY_ZERO.date()).days
        if not (value.tzinfo or value.microsecond):
            return b'<c s="2"><v>%a</v></c>' % ((value - _DAY_ZERO) / dt.timedelta(days=1))
    if not (text := as_text(value)):
        return b"<c/>"
    length = len(text.encode("utf-16-le")) // 2  # as Excel counts
    if length > _MAX_CHARACTERS:
        raise LesbarError(
            f"Row {row:,}, column '{column}': {length:,} characters, but a workbook's cell holds at most "
            f"{_MAX_CHARACTERS:,}. {_WAY_OUT}"
        )
    text = _ESCAPED.sub(lambda match: f"_x{ord(match[0]):04X}_", escape(text, quote=False))
    return b'<c t="inlineStr"><is><t xml:space="preserve">%b</t></is></c>' % text.encode()
