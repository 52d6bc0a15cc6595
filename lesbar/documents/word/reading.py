"""The blocks of a Word file, with its tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lesbar.documents.archive import Element, attribute, tag_of
from lesbar.documents.assembly import blocks_in
from lesbar.documents.blocks import Block, Part, Row
from lesbar.documents.markers import CHECKBOXES, RAISE, integer
from lesbar.documents.word.package import Package
from lesbar.documents.word.styles import Lists, Styles, is_on, value

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NO_CONTENT = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "sdtEndPr", "tcPr", "sectPr", "rt"}
_CONTENTS_STYLE = re.compile(r"(toc|contents|index) \d|table of figures")
_HEADING_STYLE = re.compile(r"heading \d|(sub)?title")
_PROMPT = re.compile(r"\s*MACROBUTTON\s+\S+\s(.*)")
_UNREAD_SHAPES = {"blip": "picture", "imagedata": "picture", "chart": "object", "relIds": "object"}


class Piece(NamedTuple):
    """A block's `place` is the list of its pieces. Where two paragraphs show as one, a piece has no element."""

    text: str
    element: Element | None  # a child of a run


@dataclass
class _Field:
    start: Element
    code: str = ""
    in_result: bool = False
    has_result: bool = False


@dataclass
class _Paragraph:
    style: str = ""
    pieces: list[Piece] = field(default_factory=list)
    anchored: list[Part] = field(default_factory=list)  # text boxes and pictures follow the paragraph


class Reader:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._styles = Styles(package)
        self._lists = Lists(package, self._styles)
        self.note_marks: dict[tuple[str, str], Element] = {}  # by the kind and the id of the note
        self._fields: list[_Field] = []  # those that are open; a field can run through paragraphs
        self._fields_close = True

    def parts(self) -> list[Part]:
        parts = self._story(self._package.document.find("{*}body"))
        for kind in ("footnote", "endnote"):
            notes = {attribute(note, "id"): note for note in self._package.entries(f"{kind}s", kind)}
            for key in [key for cited, key in self.note_marks if cited == kind and key in notes]:
                parts += self._story(notes[key])
        for margin in (*self._package.related("header").values(), *self._package.related("footer").values()):
            for block in blocks_in(self._story(margin)):
                block.role = "margin" if block.text else block.role
                parts.append(block)
        return parts

    def _story(self, root: Element) -> list[Part]:
        """The body, a note, a margin or a text box."""
        marks = [attribute(mark, "fldCharType") for mark in root.iter("{*}fldChar")]
        outer = self._fields, self._fields_close
        self._fields, self._fields_close = [], marks.count("begin") == marks.count("end")
        parts = self._parts(root)
        self._fields, self._fields_close = outer
        return parts

    def _parts(self, container: Element) -> list[Part]:
        parts: list[Part] = []
        paragraph = _Paragraph()
        for element in _find(container, "p", "tr", "altChunk", "oMathPara"):
            if tag_of(element) == "p":
                paragraph.style = value(element, "pPr/pStyle")
                self._read_runs(element, paragraph)
                if (joint := self._joint_to_next(element, paragraph.style)) is not None:
                    paragraph.pieces.append(Piece(joint, None))
                    continue
                parts += [self._block(element, paragraph.pieces), *paragraph.anchored]
            else:
                parts += [*_unfinished(paragraph), *self._other_part(element)]
            paragraph = _Paragraph()
        return parts + _unfinished(paragraph)

    def _other_part(self, element: Element) -> list[Part]:
        if tag_of(element) != "tr":
            return [Block("", "object" if tag_of(element) == "altChunk" else "formula")]
        if value(element, "trPr/del"):
            return []
        return [Row([self._parts(cell) for cell in _find(element, "tc") if not value(cell, "tcPr/cellDel")])]

    def _joint_to_next(self, paragraph: Element, style: str) -> str | None:
        """A drop cap has a paragraph of its own, and a paragraph's end can be deleted or hidden."""
        properties = paragraph.find("{*}pPr")
        if properties is None:
            return None
        is_drop_cap = attribute(properties.find("{*}framePr"), "dropCap", "none") != "none"
        if is_drop_cap or value(properties, "rPr/del") or value(properties, "rPr/moveFrom"):
            return ""
        return " " if is_on(self._styles.of_run(properties, style, "vanish")) else None

    def _block(self, paragraph: Element, pieces: list[Piece]) -> Block:
        block = Block("".join(piece.text for piece in pieces), "prose", self._lists.next_marker(paragraph), pieces)
        style = self._styles.of_style(value(paragraph, "pPr/pStyle"), "name").lower()
        if _CONTENTS_STYLE.fullmatch(style):
            block.role = "contents"
        elif _HEADING_STYLE.fullmatch(style) or self._styles.of_paragraph(paragraph, "pPr/outlineLvl") not in ("", "9"):
            block.role = "heading"
        return block

    def _read_runs(self, container: Element, paragraph: _Paragraph) -> None:
        for run in _find(container, "r", "oMath"):
            if tag_of(run) == "oMath":
                paragraph.anchored.append(Block("", "formula"))
                continue
            is_hidden = is_on(self._styles.of_run(run, paragraph.style, "vanish"))
            is_raised = self._styles.of_run(run, paragraph.style, "vertAlign") == "superscript"
            for element in _children(run):
                if tag_of(element) in ("fldChar", "instrText"):
                    shown = self._follow_field(element)
                    paragraph.pieces += [] if is_hidden else shown
                elif is_hidden:
                    paragraph.anchored += [Block("", "hidden")] if (element.text or "").strip() else []
                elif self._shows_results() and (text := self._content(element, paragraph)):
                    paragraph.pieces.append(Piece(text.translate(RAISE) if is_raised else text, element))
                    for each in self._fields:
                        each.has_result = True

    def _content(self, element: Element, paragraph: _Paragraph) -> str:
        match tag := tag_of(element):
            case "t":
                return (element.text or "").replace("\n", " ")
            case "br" if attribute(element, "type") in ("page", "column"):
                return " "
            case "sym":
                return chr(int(attribute(element, "char", "20"), 16))
            case "footnoteReference" | "endnoteReference":
                self.note_marks[tag.removesuffix("Reference"), attribute(element, "id")] = element
            case "ruby":
                self._read_runs(element, paragraph)
            case "object":
                is_formula = attribute(element.find("{*}OLEObject"), "ProgID").startswith("Equation")
                paragraph.anchored.append(Block("", "formula" if is_formula else "object"))
            case "drawing" | "pict":
                paragraph.anchored += self._shapes(element)
        return _SIGNS.get(tag, "")

    def _shapes(self, drawing: Element) -> Iterator[Part]:
        for shape in _find(drawing, "txbxContent", "textpath", "txBody", *_UNREAD_SHAPES):
            if tag_of(shape) == "txbxContent":
                yield from self._story(shape)
            elif tag_of(shape) == "textpath":  # WordArt
                text = attribute(shape, "string")
                yield Block(text, place=[Piece(text, drawing)])
            else:
                yield Block("", _UNREAD_SHAPES.get(tag_of(shape), "object"))  # type: ignore[arg-type]

    def _shows_results(self) -> bool:
        """The code of a field can hold other fields and text, which nobody sees."""
        return all(each.in_result for each in self._fields)

    def _follow_field(self, mark: Element) -> list[Piece]:
        """At the end of a field that stores no result, what it shows."""
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._fields.append(_Field(mark, in_result=not self._fields_close))
        elif self._fields and kind == "separate":
            self._fields[-1].in_result = True
        elif self._fields and kind == "end":
            ended = self._fields.pop()
            if not ended.has_result and self._shows_results() and (text := _shown_by(ended)):
                return [Piece(text[:1], ended.start), Piece(text[1:], mark)]
        elif self._fields:
            self._fields[-1].code += mark.text or ""
        return []


def _shown_by(form_field: _Field) -> str:
    if (choice := form_field.start.find("{*}ffData/{*}ddList")) is not None:
        entries = [attribute(entry, "val") for entry in choice.iterfind("{*}listEntry")]
        chosen = integer(value(choice, "result") or value(choice, "default"), 0)
        return entries[chosen] if 0 <= chosen < len(entries) else ""
    if (box := form_field.start.find("{*}ffData/{*}checkBox")) is not None:
        return CHECKBOXES[is_on(value(box, "checked") or value(box, "default"))]
    prompt = _PROMPT.match(form_field.code)
    return prompt[1].strip() if prompt else ""


def _unfinished(paragraph: _Paragraph) -> list[Part]:
    """What was to be joined to a next paragraph that does not come."""
    text = "".join(piece.text for piece in paragraph.pieces)
    return [Block(text, place=paragraph.pieces), *paragraph.anchored] if text else paragraph.anchored


def _find(container: Element, *tags: str) -> Iterator[Element]:
    """Looks through all wrappers, such as links, insertions and content controls, including unknown ones."""
    for child in _children(container):
        if tag_of(child) in tags:
            yield child
        else:
            yield from _find(child, *tags)


def _children(element: Element) -> Iterator[Element]:
    for child in element:
        if tag_of(child) == "AlternateContent":
            # The same content in a new and an old form. Only of an emoji the old one alone has the text.
            forms = [form for form in child if form.find("{*}symEx") is None]
            yield from _children(forms[0]) if forms else ()
        elif tag_of(child) not in _NO_CONTENT:
            yield child
