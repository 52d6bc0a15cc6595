"""The words of a PDF, with their places. `pages` makes blocks of them."""

import ctypes
import math
import re
import threading
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lesbar.documents.blocks import Block, Part
from lesbar.documents.errors import damaged, encrypted, oversized, scanned
from lesbar.documents.markers import CHECKBOXES, RAISE
from lesbar.documents.pages.lines import Line, is_raised, lines_of
from lesbar.documents.pages.paragraphs import parts_of

MAX_PAGES = 2000

_LOCK = threading.Lock()  # PDFium serves one thread at a time
# PDFium has \x02 or \ufffe for a hyphen at the end of a line. TeX's bitmap fonts have ligatures at \x1b to \x1f.
_WORD = re.compile(r"(?:[^\s\x02\ufffe]|[\x1c-\x1f])+[\x02\ufffe]?|[\x02\ufffe]")
_MERGED = "\u2060"  # stands for a character that has become part of another, so that all keep their index
_SIGNS = str.maketrans("\x02\ufffe\xad\u2010\0\x1b\x1c\x1d\x1e\x1f", "----\ufffdﬀﬁﬂﬃﬄ", _MERGED)
_UNKNOWN = re.compile("[\x01-\x08\x0e-\x1a\ufffd\ue000-\uf8ff]")
_ACCENTS = dict(zip("¨´`ˆ˜ˇ¸˚", "\u0308\u0301\u0300\u0302\u0303\u030c\u0327\u030a", strict=True))
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


def read(data: bytes, name: str) -> list[Part]:
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:  # PDFium would read what is left without a word
        raise damaged(name, "its end is missing")
    try:
        with _LOCK, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise oversized(name, f"{MAX_PAGES:,} pages")
            unread = [
                Block(document.get_attachment(n).get_name(), "attachment") for n in range(document.count_attachments())
            ]
            if document.get_formtype() == raw.FORMTYPE_XFA_FULL:  # its pages only ask for another viewer
                return [Block("XFA", "object")]
            if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
                document.init_forms()
            pages = [_read_page(document[number], number, unread) for number in range(len(document))]
    except pdfium.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise encrypted(name) from error
        raise
    text = "".join(line.text for lines in pages for line in lines)
    if 2 * sum(block.role == "scan" for block in unread) > len(pages) or 2 * len(_UNKNOWN.findall(text)) > len(text):
        raise scanned(name)
    return [*parts_of(pages), *unread]


def _read_page(page: pdfium.PdfPage, number: int, unread: list[Block]) -> list[Line]:
    with closing(page), closing(page.get_textpage()) as text:
        words = list(_words(text, page.get_mediabox()))
        for filled in _filled_in(page):
            words.insert(_place_in_order(filled, words), filled)
        for word in words:
            word.page = number
        boxes = [image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
        covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) / math.prod(
            page.get_size()
        )
        # A scan may have a stamp on it, and letters may be drawn as shapes.
        is_drawn = not words and raw.FPDFPage_CountObjects(page) > 1
        if is_drawn or (sum(len(word.text) for word in words) < 60 and covered > (0.5 if words else 0)):
            unread.append(Block(str(number + 1), "scan"))
        elif covered > 0.001:
            unread.append(Block("", "picture"))
    return lines_of(words)


def _words(page: pdfium.PdfTextPage, box: tuple[float, ...]) -> Iterator[Line]:
    """In the order in which they were set, which follows columns and cells."""
    signs = [chr(raw.FPDFText_GetUnicode(page.raw, index)) for index in range(page.count_chars())]
    for index in [index for index, sign in enumerate(signs) if sign in _ACCENTS]:
        _merge_accent(page, signs, index)
    # TeX sets no spaces, and a whole row of a table in one go.
    has_spaces = any(sign == " " and not raw.FPDFText_IsGenerated(page.raw, n) for n, sign in enumerate(signs))
    previous = None
    for match in _WORD.finditer("".join(signs)):
        shown = [index for index in range(*match.span()) if signs[index] != _MERGED]
        if not shown:
            continue
        base = next((index for index in shown[::-1] if signs[index].isalpha()), shown[0])
        word = _place(page, base, shown[0], shown[-1], box)
        for digits in re.finditer(r"\d+", match[0]):
            start, end = (match.start() + each for each in digits.span())
            if start != base and is_raised(_place(page, start, start, start, box), word):
                signs[start:end] = digits[0].translate(RAISE)
        text = "".join(signs[slice(*match.span())]).translate(_SIGNS)
        word.text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        word.is_artifact = _is_artifact(page, shown[0])
        word.continues_run = has_spaces and previous == _object_at(page, shown[0])
        previous = _object_at(page, shown[-1])
        yield word


def _object_at(page: pdfium.PdfTextPage, index: int) -> int | None:
    return ctypes.cast(raw.FPDFText_GetTextObject(page.raw, index), ctypes.c_void_p).value


def _merge_accent(page: pdfium.PdfTextPage, signs: list[str], index: int) -> None:
    """TeX sets an umlaut as two signs, one over the other, and PDFium may see a space or a new line between them."""
    left, bottom, right, _ = page.get_charbox(index)
    for other in sorted(range(max(index - 100, 0), min(index + 100, len(signs))), key=lambda n: abs(n - index - 0.1)):
        letter = page.get_charbox(other, loose=True)
        height = letter[3] - letter[1]
        if (
            signs[other].isalpha()
            and letter[0] < (left + right) / 2 < letter[2]
            and -0.3 < (bottom - letter[1]) / (height or 1) < 1.1
        ):
            accented = unicodedata.normalize("NFC", signs[other].replace("ı", "i") + _ACCENTS[signs[index]])
            if len(accented) == 1 and other != index:
                signs[other], signs[index] = accented, _MERGED
                _close_gap(page, signs, index, height)
                return


def _close_gap(page: pdfium.PdfTextPage, signs: list[str], index: int, height: float) -> None:
    """Removes the white space around `index` if the signs on its two sides touch."""
    before = next((n for n in range(index, -1, -1) if signs[n].strip(f" \r\n{_MERGED}")), None)
    after = next((n for n in range(index, len(signs)) if signs[n].strip(f" \r\n{_MERGED}")), None)
    if before is not None and after is not None:
        gap = page.get_charbox(after, loose=True)[0] - page.get_charbox(before, loose=True)[2]
        if abs(gap) < 0.12 * height:
            signs[before + 1 : after] = _MERGED * (after - before - 1)


def _place(page: pdfium.PdfTextPage, base: int, first: int, last: int, box: tuple[float, ...]) -> Line:
    """With the type and baseline of `base`. Measured along the writing, so that a turned page reads like any other."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page.raw, base, matrix)
    direction = complex(matrix.a, -matrix.b) or 1
    turn = direction / abs(direction)
    origin = _origin(page, base) * turn
    left, bottom, right, top = page.get_charbox(last, loose=True)
    end = max((complex(left, bottom) * turn).real, (complex(right, top) * turn).real)
    low, high = sorted((complex(*corner) * turn).imag for corner in (box[:2], box[2:]))
    size = raw.FPDFText_GetFontSize(page.raw, base) * math.hypot(matrix.c, matrix.d)
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page.raw, base, font, len(font), None)
    is_bold = bool(re.search(b"bold|cmbx|sfbx", font.value.lower()))
    start = (_origin(page, first) * turn).real
    return Line("", start, end, high - origin.imag, abs(size) or 1, is_bold, max(high - low, 1))


def _origin(page: pdfium.PdfTextPage, index: int) -> complex:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(page.raw, index, x, y)
    return complex(x.value, y.value)


def _is_artifact(page: pdfium.PdfTextPage, index: int) -> bool:
    """A tagged PDF marks its headers, footers and watermarks."""
    item = raw.FPDFText_GetTextObject(page.raw, index)
    name, length = (raw.FPDF_WCHAR * 16)(), ctypes.c_ulong()
    for number in range(raw.FPDFPageObj_CountMarks(item) if item else 0):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(item, number), name, ctypes.sizeof(name), length)
        if bytes(name).decode("utf-16-le", "replace").startswith("Artifact\0"):
            return True
    return False


def _filled_in(page: pdfium.PdfPage) -> Iterator[Line]:
    """The values of a form's fields and what was typed onto the page, each as one word at the top of its box."""
    _, page_bottom, _, page_top = page.get_mediabox()
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, box = raw.FPDFPage_GetAnnot(page, number), raw.FS_RECTF()
        text = _annotation_text(page, annotation).strip()
        raw.FPDFAnnot_GetRect(annotation, box)
        raw.FPDFPage_CloseAnnot(annotation)
        if text:
            (left, right), (bottom, top) = sorted((box.left, box.right)), sorted((box.bottom, box.top))
            y = page_top - max(top - 12, (bottom + top) / 2 - 3.5)
            yield Line(re.sub("\r\n?", "\n", text), left, right, y, 10, False, max(page_top - page_bottom, 1))


def _annotation_text(page: pdfium.PdfPage, annotation: Any) -> str:
    if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        return ""
    if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_FREETEXT:
        return _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    form = page.pdf.formenv
    match raw.FPDFAnnot_GetFormFieldType(form, annotation) if form else None:
        case raw.FPDF_FORMFIELD_CHECKBOX | raw.FPDF_FORMFIELD_RADIOBUTTON:
            return CHECKBOXES[bool(raw.FPDFAnnot_IsChecked(form, annotation))]
        case raw.FPDF_FORMFIELD_COMBOBOX | raw.FPDF_FORMFIELD_LISTBOX:
            options = range(raw.FPDFAnnot_GetOptionCount(form, annotation))
            chosen = [option for option in options if raw.FPDFAnnot_IsOptionSelected(form, annotation, option)]
            labels = [_string(raw.FPDFAnnot_GetOptionLabel, form, annotation, option) for option in chosen]
            return ", ".join(labels) or _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
        case raw.FPDF_FORMFIELD_TEXTFIELD:
            is_secret = raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
            return "" if is_secret else _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
    return ""


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    buffer = (raw.FPDF_WCHAR * (getter(*arguments, None, 0) // 2))()
    getter(*arguments, buffer, ctypes.sizeof(buffer))
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def _place_in_order(filled: Line, words: list[Line]) -> int:
    """After the word to its left, or else before the word to its right, or else after the nearest word above.

    It takes the type of the word beside it, so that both read as one line.
    """
    beside = [n for n, word in enumerate(words) if abs(word.y - filled.y) < 0.8 * word.size]
    before = [n for n in beside if words[n].left < filled.left + 2]
    if not beside:
        above = [n for n, word in enumerate(words) if word.y < filled.y]
        return max(above, key=lambda n: (round(words[n].y), n), default=-1) + 1
    nearest = min(before or beside, key=lambda n: abs(words[n].left - filled.left))
    filled.y, filled.size = words[nearest].y, words[nearest].size
    if before:
        filled.left = max(filled.left, words[nearest].right)  # it may lie on a line of underscores
    return nearest + bool(before)
