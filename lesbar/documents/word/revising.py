"""Comments and tracked changes in a Word file, placed by offsets into the text that was read from it."""

import re
from bisect import bisect_left, bisect_right
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, pairwise

from lxml import etree

from lesbar.documents.archive import Element, attribute, tag_of
from lesbar.documents.assembly import assemble
from lesbar.documents.markers import MARKER, integer
from lesbar.documents.word.cutting import KEEP_SPACES, BlockText, split_after, split_before
from lesbar.documents.word.package import Package
from lesbar.documents.word.reading import Reader

Span = tuple[int, int]

_NO_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(rf"(\n\s*\n(?:{MARKER})?|\n{MARKER}|\n|\t)")
_WITH_IDS = ("comments", "footnotes", "endnotes", "header", "footer", "styles", "numbering")
# Content controls that take a value, and not paragraphs or comments. All but plain text come from elsewhere.
_FIXED_CONTROLS = {"dropDownList", "date", "checkbox", "dataBinding", "showingPlcHdr"}
_VALUE_CONTROLS = {*_FIXED_CONTROLS, "text", "comboBox"}


class Revision:
    """Offsets always refer to `reading.text`, whatever has been added since. Changes must not overlap."""

    def __init__(self, data: bytes, name: str, author: str) -> None:
        self._package = package = Package(data, name)
        self._reader = Reader(package)
        self.reading = assemble(self._reader.parts())
        self._blocks = [BlockText(placed, self.reading.text) for placed in self.reading.blocks]
        roots = [package.document, *(part for kind in _WITH_IDS for part in package.related(kind).values())]
        taken = {integer(attribute(element, "id"), 0) for root in roots for element in root.iter()}
        self._ids = (number for number in count(1) if number not in taken)
        self._signature = {"author": author, "date": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")}

    def saved(self) -> bytes:
        return self._package.saved()

    def comment(self, span: Span, text: str) -> None:
        """Where the span has no words of its own, such as a list's number, the comment stands at the next ones."""
        elements = self._elements(span) or self._nearest(span[0])
        first = self._in_body(elements[0])
        key = str(next(self._ids))
        self._anchor(first, is_start=True).addprevious(self._new("commentRangeStart", id=key))
        # The span may run on into a text box or a footnote, whose anchor lies before it.
        in_body = [each for each in elements if self._in_body(each) is each] if first is elements[0] else [first]
        last = self._anchor(in_body[-1], is_start=False)
        last.addnext(self._new("r", self._new("commentReference", id=key)))
        last.addnext(self._new("commentRangeEnd", id=key))
        paragraphs = [self._new("p", self._new("r", self._text(line))) for line in text.split("\n")]
        paragraphs[0].insert(0, self._new("r", self._new("annotationRef")))
        self._package.writable("comments").append(self._new("comment", *paragraphs, id=key, **self._signature))

    def replace(self, span: Span, text: str) -> None:
        """Does nothing where Word tracks no change, as in a drop-down or a text box."""
        (start, end), text = self._as_whole_paragraphs(span, text)
        if not (blocks := self._blocks_in((start, end))):
            return
        old = self._elements((start, end))
        first = blocks[0]
        if first.has_marker and start < first.text_start:  # Word numbers the items itself
            text = re.sub(f"^{MARKER}", "", text)
        follows_old = old and blocks[0].elements(start, end)
        neighbour = (first.elements(start, end)[-1], True) if follows_old else first.neighbour(start)
        if neighbour is None or not all(map(_is_editable, [*old, neighbour[0]])):
            return
        model = (old[0] if follows_old else neighbour[0]).getparent().find("{*}rPr")
        self._delete_paragraph_ends(blocks, (start, end), is_replaced=bool(text))
        if text:
            self._insert(text, *neighbour, model, first.has_marker)
        for element in old:
            self._delete(element)

    def _blocks_in(self, span: Span) -> list[BlockText]:
        """Also those that the span only touches."""
        first = min(bisect_left(self._blocks, span[0], key=lambda each: each.end), len(self._blocks) - 1)
        return self._blocks[first : max(bisect_right(self._blocks, span[1], key=lambda each: each.start), first + 1)]

    def _elements(self, span: Span) -> list[Element]:
        return [element for block in self._blocks_in(span) for element in block.elements(*span)]

    def _nearest(self, offset: int) -> list[Element]:
        words = re.compile(r"\S+")
        for word in (*words.finditer(self.reading.text, offset, offset + 200), *words.finditer(self.reading.text)):
            if elements := self._elements(word.span()):
                return elements
        paragraph = self._package.document.find(".//{*}p")
        paragraph.append(self._new("r", empty := self._text("")))
        return [empty]

    def _as_whole_paragraphs(self, span: Span, text: str) -> tuple[Span, str]:
        """A new paragraph takes its format from the one that it is split from, so prose is split from prose."""
        (start, end), index = span, bisect_left(self._blocks, span[0], key=lambda each: each.end)
        if start == end and index < len(self._blocks):
            here, around = self._blocks[index], self._blocks[max(index - 1, 0) : index + 2]
            before, after = around[0], around[-1]
            if start == here.end and after is not here and after.role == "prose" != here.role:
                if text.startswith("\n\n") and not re.match(MARKER, text[2:]):
                    return (after.start, after.start), text[2:] + "\n\n"
            elif start == here.start and before.role == "prose" != here.role and text.endswith("\n\n"):
                return (before.end, before.end), "\n\n" + text[:-2]
        return span, text

    def _in_body(self, element: Element) -> Element:
        """Word shows no comment in a text box, and LibreOffice 7 cannot open a file with one in a footnote."""
        for note in element.iterancestors("{*}footnote", "{*}endnote"):
            element = self._reader.note_marks[tag_of(note), attribute(note, "id")]
        return [each for each in (element, *element.iterancestors()) if _is_in_run(each)][-1]

    def _anchor(self, element: Element, is_start: bool) -> Element:
        """What a comment starts before or ends after. A control that holds a value takes none within."""
        (split_before if is_start else split_after)(element, self._ids)
        anchor = element.getparent()
        for control in anchor.iterancestors("{*}sdt"):
            if _settings(control) & _VALUE_CONTROLS and next(control.iterancestors("{*}p"), None) is not None:
                anchor = control
        return self._outside_insertion(anchor, is_start)

    def _outside_insertion(self, run: Element, is_start: bool) -> Element:
        """What we add must not vanish when another author's insertion is rejected."""
        while tag_of(run.getparent()) in ("ins", "del"):
            (split_before if is_start else split_after)(run, self._ids)
            run = run.getparent()
        return run

    def _delete(self, element: Element) -> None:
        split_before(element, self._ids)
        split_after(element, self._ids)
        run = element.getparent()
        if tag_of(element) == "t":
            element.tag = self._name("delText")
        run.addprevious(deletion := self._change("del"))
        deletion.append(run)

    def _insert(self, text: str, beside: Element, follows: bool, model: Element | None, has_marker: bool) -> None:
        (split_after if follows else split_before)(beside, self._ids)
        anchor = self._outside_insertion(beside.getparent(), is_start=not follows)
        insertion = self._change("ins")
        (anchor.addnext if follows else anchor.addprevious)(insertion)
        can_split = tag_of(insertion.getparent()) == "p"
        can_split &= not any(_settings(each) & _VALUE_CONTROLS for each in insertion.iterancestors("{*}sdt"))
        for piece in filter(None, _BREAKS.split(text)):
            content = [self._new("tab")] if piece == "\t" else [self._text(piece)]
            if piece.startswith("\n"):
                marker = piece.lstrip()
                content = [self._text(marker)] if marker and not (can_split and has_marker) else []
                if can_split and piece != "\n":
                    insertion.addnext(following := self._change("ins"))
                    self._split_paragraph(following)
                    _drop_if_empty(insertion)
                    insertion = following
                else:
                    content[:0] = (self._new("br") for _ in range(piece.count("\n")))
            if content:
                insertion.append(self._new("r", *([] if model is None else [_untracked(model)]), *content))
        _drop_if_empty(insertion)

    def _split_paragraph(self, first_after: Element) -> None:
        """The second half keeps the paragraph's end, so that rejecting the new end restores the paragraph."""
        paragraph = first_after.getparent()
        properties = [_untracked(each) for each in paragraph.iterfind("{*}pPr")]
        earlier = [each for each in first_after.itersiblings(preceding=True) if tag_of(each) != "pPr"]
        paragraph.addprevious(first_half := self._new("p", *properties, *reversed(earlier)))
        self._end_of(first_half).insert(0, self._change("ins"))

    def _delete_paragraph_ends(self, blocks: list[BlockText], span: Span, is_replaced: bool) -> None:
        """Joined paragraphs take the format of the last, so a paragraph that goes whole takes its own end along."""
        ends = [block.neighbour(block.end) for block in blocks]
        paragraphs = [None if end is None else next(end[0].iterancestors("{*}p")) for end in ends]
        goes_whole = not is_replaced and span == (blocks[0].end, blocks[-1].end)
        for above, below in pairwise(paragraphs):
            if above is None or below is None:
                continue
            joined = [above]
            while (
                (following := joined[-1].getnext()) is not None
                and following is not below
                and tag_of(following) != "tbl"
            ):
                joined.append(following)
            has_successor = below.getnext() is not None and tag_of(below.getnext()) == "p"
            for each in [below] if goes_whole and has_successor else joined if following is below else []:
                if tag_of(each) == "p" and each.find("{*}pPr/{*}sectPr") is None:
                    end = self._end_of(each)
                    if end.find("{*}del") is None:
                        end.insert(len(end.findall("{*}ins")), self._change("del"))

    def _end_of(self, paragraph: Element) -> Element:
        """The properties of the paragraph's mark, which are made if they are missing."""
        if (properties := paragraph.find("{*}pPr")) is None:
            paragraph.insert(0, properties := self._new("pPr"))
        if (end := properties.find("{*}rPr")) is None:
            before = [each for each in properties if tag_of(each) not in ("sectPr", "pPrChange")]
            properties.insert(len(before), end := self._new("rPr"))
        return end

    def _change(self, tag: str) -> Element:
        return self._new(tag, id=str(next(self._ids)), **self._signature)

    def _text(self, text: str) -> Element:
        element = self._new("t")
        element.text = _NO_XML.sub("\ufffd", text)
        element.attrib.update(KEEP_SPACES)
        return element

    def _new(self, tag: str, *children: Element, **attributes: str) -> Element:
        named = {self._name(name): setting for name, setting in attributes.items()}
        element = etree.Element(self._name(tag), named, nsmap={"w": self._package.namespace})
        element.extend(children)
        return element

    def _name(self, name: str) -> str:
        return f"{{{self._package.namespace}}}{name}"


def _settings(control: Element) -> set[str]:
    return {tag_of(each) for each in control.iterfind("{*}sdtPr/*")}


def _is_in_run(element: Element) -> bool:
    return element.getparent() is not None and tag_of(element.getparent()) == "r"


def _is_editable(element: Element) -> bool:
    """A text box is stored twice, in a new and an old form, and a move must keep its two halves alike."""
    if tag_of(element) in ("fldChar", "pict", "drawing"):
        return False
    holders = element.iterancestors("{*}txbxContent", "{*}AlternateContent", "{*}moveTo", "{*}ruby", "{*}sdt")
    return all(
        tag_of(each) == "sdt" and not _settings(each) & _FIXED_CONTROLS and not _is_locked(each) for each in holders
    )


def _is_locked(control: Element) -> bool:
    return attribute(control.find("{*}sdtPr/{*}lock"), "val").lower().endswith("contentlocked")


def _untracked(properties: Element) -> Element:
    """A copy of the formatting without its history."""
    copy = deepcopy(properties)
    etree.strip_elements(
        copy, *(f"{{*}}{tag}" for tag in ("rPrChange", "pPrChange", "sectPr", "ins", "del", "moveTo", "moveFrom"))
    )
    return copy


def _drop_if_empty(insertion: Element) -> None:
    if not len(insertion):
        insertion.getparent().remove(insertion)
