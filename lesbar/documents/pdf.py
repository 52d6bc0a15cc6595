"""The lines of a PDF, with their places. `layout` makes paragraphs of them."""

import ctypes
import logging
import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lesbar.documents.errors import damaged, encrypted, oversized, scanned
from lesbar.documents.layout import Line, lines_of, paragraphs_of

MAX_PAGES = 2000

_LOCK = threading.Lock()  # PDFium serves one thread at a time
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_SIGNS = str.maketrans(
    "\x02\ufffe\xad\u2010\0", "----\ufffd"
)  # PDFium has the first two for a hyphen at the end of a line
_NOTE_MARK = re.compile(r"(?<=\D)\d{1,3}(?=[.,;:]?$)")
_NOTE_NUMBER = re.compile(r"\d{1,3}(?=[A-ZÄÖÜ])")
_UNKNOWN = re.compile("[\x01-\x08\x0e-\x1f\ufffd\ue000-\uf8ff]")


def read_pdf(data: bytes, name: str) -> list[str]:
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:  # PDFium would read what is left without a word
        raise damaged(name, "its end is missing")
    try:
        with _LOCK, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise oversized(name, f"{MAX_PAGES:,} pages")
            pages = [_read_page(page) for page in document]
    except pdfium.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise encrypted(name) from error
        raise
    scans = [str(number) for number, (_, is_scan) in enumerate(pages, 1) if is_scan]
    text = "".join(line.text for lines, _ in pages for line in lines)
    if 2 * len(scans) > len(pages) or 2 * len(_UNKNOWN.findall(text)) >= len(text):
        raise scanned(name)
    if scans:
        logging.getLogger("lesbar").warning(f"{name}: left out page {', '.join(scans)}: scanned, or only pictures.")
    return paragraphs_of([lines for lines, _ in pages])


def _read_page(page: pdfium.PdfPage) -> tuple[list[Line], bool]:
    """Its lines, and whether it is a picture with no more than a stamp on it."""
    with closing(page), closing(page.get_textpage()) as text:
        lines = lines_of(_words(text, page.get_mediabox()))
        area = math.prod(page.get_size())
        boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        is_scan = sum(len(line.text) for line in lines) < 60 and (
            sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > (area / 2 if lines else 0)
        )
        return lines, is_scan


def _words(page: pdfium.PdfTextPage, box: tuple[float, ...]) -> Iterator[Line]:
    """In the order in which they were set, which follows columns and cells."""
    text = "".join(chr(raw.FPDFText_GetUnicode(page.raw, index)) for index in range(page.count_chars()))
    for match in _WORD.finditer(text):
        start, end = match.span()
        if _is_decoration(page, start):
            continue
        word = _place(page, start, end - 1, box)
        word.text = match[0]
        if mark := _NOTE_NUMBER.match(word.text):
            rest = _place(page, start + mark.end(), end - 1, box)
            if _is_raised(word, rest):
                word = replace(rest, text=word.text[mark.end() :], is_item=True)
        elif (mark := _NOTE_MARK.search(word.text)) and _is_raised(
            _place(page, start + mark.start(), start, box), word
        ):
            is_power = mark[0] in ("2", "3") and word.text[: mark.start()] in ("m", "cm", "km")
            word.text = _NOTE_MARK.sub("²³"[int(mark[0]) - 2] if is_power else "", word.text)
        word.text = word.text.translate(_SIGNS).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield word


def _is_raised(digits: Line, word: Line) -> bool:
    return digits.y < word.y - word.size / 5


def _place(page: pdfium.PdfTextPage, first: int, last: int, box: tuple[float, ...]) -> Line:
    """Measured along the writing, so that a turned page reads like any other."""
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(page.raw, first, matrix)
    raw.FPDFText_GetCharOrigin(page.raw, first, x, y)
    direction = complex(matrix.a, -matrix.b) or 1
    turn = direction / abs(direction)
    origin = complex(x.value, y.value) * turn
    left, bottom, right, top = page.get_charbox(last, loose=True)
    end = max((complex(left, bottom) * turn).real, (complex(right, top) * turn).real)
    low, high = sorted((complex(*corner) * turn).imag for corner in (box[:2], box[2:]))
    size = raw.FPDFText_GetFontSize(page.raw, first) * math.hypot(matrix.c, matrix.d)
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page.raw, first, font, len(font), None)
    edge = min(origin.imag - low, high - origin.imag) / max(high - low, 1)
    return Line("", origin.real, end, high - origin.imag, abs(size) or 1, b"bold" in font.value.lower(), edge)


def _is_decoration(page: pdfium.PdfTextPage, index: int) -> bool:
    """A tagged PDF marks its headers, footers and watermarks."""
    item = raw.FPDFText_GetTextObject(page.raw, index)
    name, length = (raw.FPDF_WCHAR * 16)(), ctypes.c_ulong()
    for number in range(raw.FPDFPageObj_CountMarks(item) if item else 0):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item, number), name, ctypes.sizeof(name), length)
        if bytes(name).decode("utf-16-le", "replace").startswith("Artifact\0"):
            return True
    return False
