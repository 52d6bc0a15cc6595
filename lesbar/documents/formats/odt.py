"""OpenDocument texts, with their tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lesbar.documents.archive import Element, attribute, parse, tag_of, xml_members
from lesbar.documents.assembly import blocks_in
from lesbar.documents.blocks import Block, Part, Row
from lesbar.documents.errors import damaged, encrypted
from lesbar.documents.markers import CHECKBOXES, RAISE, integer, numeral

_SIGNS = {"s": " ", "tab": "\t", "line-break": "\n"}
_NO_CONTENT = {"tracked-changes", "annotation", "number", "script", "forms", "ruby-text", "covered-table-cell"}
_NO_CONTENT |= {"title", "desc"}  # of a picture
_INDEXES = {"table-of-content", "alphabetical-index", "illustration-index", "table-index"}
_SHAPES = {"frame", "custom-shape", "g", "rect", "ellipse", "circle", "polygon", "path", "caption", "line", "connector"}
_RAISED = re.compile(r"super|[1-9]")


def read(data: bytes, name: str) -> list[Part]:
    members = xml_members(data, name)
    if b"encryption-data" in members.get("META-INF/manifest.xml", b""):
        raise encrypted(name)
    content = parse(members.get("content.xml", b"<none/>"))
    if (body := content.find("{*}body/{*}text")) is None:
        raise damaged(name, "it has no text part")
    styles = parse(members.get("styles.xml", b"<none/>"))
    reader = _Reader([styles, content], members)
    parts = [*reader.parts(body), *reader.notes["footnote"], *reader.notes["endnote"]]
    # The automatic styles of the two files share their names.
    margins = _Reader([styles], members)
    for page in styles.iterfind("{*}master-styles/{*}master-page"):
        for block in blocks_in(margins.parts(page)):
            block.role = "margin" if block.text else block.role
            parts.append(block)
    return parts


@dataclass
class _List:
    style: Element | None
    counts: dict[int, int] = field(default_factory=dict)

    def next_marker(self, depth: int, start: str) -> str:
        levels = {integer(attribute(level, "level"), 1): level for level in (() if self.style is None else self.style)}
        starts = {each: integer(attribute(levels.get(each), "start-value"), 1) for each in range(1, depth + 1)}
        count = integer(start, self.counts.get(depth, starts[depth] - 1) + 1)
        self.counts = {each: self.counts.get(each, starts[each]) for each in range(1, depth)} | {depth: count}
        level = levels.get(depth)
        if level is None or tag_of(level).endswith(("bullet", "image")):
            return "•"
        shown = range(max(depth - integer(attribute(level, "display-levels"), 1), 0) + 1, depth + 1)
        forms = {each: attribute(levels.get(each), "num-format") for each in shown}
        number = ".".join(numeral(self.counts[each], form) for each, form in forms.items() if form)
        return attribute(level, "num-prefix") + number + attribute(level, "num-suffix")


class _Reader:
    def __init__(self, roots: list[Element], members: dict[str, bytes]) -> None:
        self.notes: dict[str, list[Part]] = {"footnote": [], "endnote": []}
        self._members = members
        self._styles = {
            (attribute(style, "family"), attribute(style, "name")): style
            for root in roots
            for style in root.iter("{*}style", "{*}list-style")
        }
        self._inherited: dict[tuple[str, str, str], str] = {}
        self._controls = {attribute(each, "id"): each for each in roots[-1].iterfind(".//{*}form/*")}
        self._lists: dict[str, _List] = {}  # by id, and the latest of each style
        self._outline = _List(roots[0].find("{*}styles/{*}outline-style"))

    def parts(self, container: Element, within: _List | None = None, depth: int = 0) -> Iterator[Part]:
        for element in container:
            tag = tag_of(element)
            if tag in _NO_CONTENT:
                continue
            if self._is_hidden(element):
                yield from [Block("", "hidden")] if "".join(element.itertext()).strip() else []
            elif tag in ("p", "h"):
                yield from self._paragraph(element, is_listed=within is not None)
            elif tag == "list":
                yield from self._items(element, within or self._list(element), depth + 1)
            elif tag == "table-row":
                yield Row([list(self.parts(cell)) for cell in element.iterfind("{*}table-cell")])
            elif tag in _INDEXES:
                yield from (Block(block.text, "contents") for block in blocks_in(self.parts(element)))
            elif tag in ("object", "object-ole", "plugin"):
                inside = self._members.get(f"{attribute(element, 'href').strip('./')}/content.xml", b"")
                yield Block("", "formula" if b"MathML" in inside[:300] else "object")
                return  # a picture of it follows
            elif tag == "image":
                yield from (Block("", "picture"), *self.parts(element))
            else:
                yield from self.parts(element, within, depth)

    def _list(self, element: Element) -> _List:
        style = attribute(element, "style-name")
        continued = attribute(element, "continue-list") or (
            attribute(element, "continue-numbering") == "true" and style
        )
        found = _List(self._styles.get(("", style)))
        if continued and continued in self._lists:
            found.counts = self._lists[continued].counts
        self._lists[style] = self._lists[attribute(element, "id")] = found
        return found

    def _items(self, element: Element, within: _List, depth: int) -> Iterator[Part]:
        for item in element:
            paragraph = next((each for each in item if tag_of(each) in ("p", "h", "list")), None)
            is_marked = tag_of(item) == "list-item" and paragraph is not None and tag_of(paragraph) != "list"
            is_marked = is_marked and not self._is_hidden(paragraph)
            marker = within.next_marker(depth, attribute(item, "start-value")) if is_marked else ""
            parts = list(self.parts(item, within, depth))
            if marker and isinstance(parts[0], Block):
                parts[0].marker = marker
            yield from parts

    def _paragraph(self, element: Element, is_listed: bool) -> list[Part]:
        anchored: list[Part] = []  # text boxes and pictures follow the paragraph
        block = Block("".join(self._texts(element, anchored, is_raised=False)))
        if tag_of(element) == "h" or attribute(element, "style-name") in ("Title", "Subtitle"):
            block.role = "heading"
        is_counted = tag_of(element) == "h" and not is_listed and attribute(element, "is-list-header") != "true"
        if is_counted and self._outline.style is not None:
            depth = min(max(integer(attribute(element, "outline-level"), 1), 1), 10)
            block.marker = self._outline.next_marker(depth, attribute(element, "start-value"))
        return [block, *anchored]

    def _texts(self, element: Element, anchored: list[Part], is_raised: bool) -> Iterator[str]:
        def shown(text: str | None) -> str:
            text = (text or "").replace("\n", " ").replace("\t", " ")  # as the file's own layout is no part of the text
            return text.translate(RAISE) if is_raised else text

        yield shown(element.text)
        for child in element:
            tag = tag_of(child)
            if tag in _SIGNS:
                yield _SIGNS[tag]
            elif self._is_hidden(child):
                anchored.append(Block("", "hidden"))
            elif tag == "note":
                notes = self.notes.get(attribute(child, "note-class"), self.notes["footnote"])
                notes += list(self.parts(child))
            elif tag in _SHAPES:
                anchored += self.parts(child)
            elif tag == "control":
                yield _control_text(self._controls.get(attribute(child, "control")))
            elif tag == "fieldmark":
                yield _form_field_text(child)
            elif tag not in _NO_CONTENT or (tag == "title" and ":text:" in child.tag):  # a field, and no picture's
                raised = bool(_RAISED.match(self._text_property(child, "text-position")))
                yield from self._texts(child, anchored, is_raised or raised)
            yield shown(child.tail)

    def _is_hidden(self, element: Element) -> bool:
        if tag_of(element) in ("p", "h") and attribute(element.find("{*}hidden-paragraph"), "is-hidden") == "true":
            return True
        if attribute(element, "is-hidden") == "true" or attribute(element, "display") in ("none", "false"):
            return True
        # A span can show what its paragraph's style hides.
        shown = (self._text_property(span, "display") == "true" for span in element.iterfind("{*}span"))
        return self._text_property(element, "display") == "none" and not any(shown)

    def _text_property(self, element: Element, name: str) -> str:
        family = {"span": "text", "a": "text", "p": "paragraph", "h": "paragraph"}.get(tag_of(element))
        return self._of_style(family, attribute(element, "style-name"), name) if family else ""

    def _of_style(self, family: str, key: str, name: str) -> str:
        if (family, key, name) not in self._inherited:
            self._inherited[family, key, name] = ""  # ends a circle of styles
            if (style := self._styles.get((family, key))) is not None:
                own = attribute(style.find("{*}text-properties"), name)
                parent = attribute(style, "parent-style-name")
                self._inherited[family, key, name] = own or self._of_style(family, parent, name)
        return self._inherited[family, key, name]


def _control_text(control: Element | None) -> str:
    if control is None:
        return ""
    if tag_of(control) in ("checkbox", "radio"):
        is_set = attribute(control, "current-state") == "checked" or attribute(control, "current-selected") == "true"
        return f"{CHECKBOXES[is_set]} {attribute(control, 'label')}"
    chosen = [attribute(each, "label") for each in control if attribute(each, "current-selected") == "true"]
    typed = attribute(control, "current-value") or attribute(control, "value") or attribute(control, "label")
    return ", ".join(chosen) or typed


def _form_field_text(mark: Element) -> str:
    """LibreOffice keeps Word's drop-downs and check boxes in this form."""
    settings = [(attribute(each, "name"), attribute(each, "value")) for each in mark]
    if attribute(mark, "type").endswith("FORMCHECKBOX"):
        return CHECKBOXES[("Checkbox_Checked", "true") in settings]
    entries = [setting for name, setting in settings if name == "Dropdown_ListEntry"]
    chosen = integer(dict(settings).get("Dropdown_Selected"), 0)
    return entries[chosen] if 0 <= chosen < len(entries) else ""
