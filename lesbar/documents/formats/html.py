"""Web pages, parsed as browsers parse them."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import webencodings
from selectolax.lexbor import LexborHTMLParser

from lesbar.documents.blocks import Block, Part, Row
from lesbar.documents.errors import damaged, oversized
from lesbar.documents.markers import CHECKBOXES, RAISE, integer, numeral
from lesbar.documents.stylesheets import styles_of
from lesbar.files.decoding import encoding_of

Node: TypeAlias = Any

MAX_OPEN_TAGS = 25_000  # the standard has the parser search all open elements at each tag
_DEEPEST_TABLE = 30

_CHARSET = re.compile(rb"""(?i)<(?:meta\b[^>]{0,500}?charset|\?xml\b[^>]{0,50}?encoding)\s*=\s*["']?([\w:.-]+)""")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*)")
_END_BY_THEMSELVES = set("a br col dd dt hr img input li link meta option p path source td th tr wbr".split())
_BLOCKS = set(
    "address article aside blockquote caption center dd details dialog div dl dt fieldset figcaption figure footer "
    "form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table td th tr ul".split()
)
_NO_CONTENT = set("head title script style template noscript noframes datalist del rt rp".split())
_UNREAD = dict.fromkeys("iframe object embed canvas video audio frameset".split(), "object")
_UNREAD |= {"math": "formula", "img": "picture", "svg": "picture"}
_SIGNS = {"br": ("\n", ""), "q": ("„", "“"), "button": (" ", " ")}
_NUMERALS = {"decimal": "1", "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_NUMERALS |= {"lower-roman": "i", "upper-roman": "I", "none": ""}
_NAVIGATION_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar"}
_NAVIGATION = re.compile(r"(main|top|side|sub)?[-_]?(nav|navi|navbar|navigation|menu)|breadcrumbs?|skip-?links?")
_FOR_SCREEN_READERS = {"sr-only", "visually-hidden", "screen-reader-text"}
_NOTE_MARK = re.compile(r"\[\d+\]|↑|↩.?")
_NOTE_LINK = re.compile(r"#(sd)?(footnote|endnote|_ftn|_edn|fn|cite_note)")


def read(data: bytes, name: str) -> list[Part]:
    label = _CHARSET.search(data)
    return html_parts(decode_declared(data, label and label[1].decode()), name)


def html_parts(html: str, name: str) -> list[Part]:
    if "\0" in html or html.startswith("%PDF"):
        raise damaged(name, "it holds binary data")
    if _most_open_tags(html) > MAX_OPEN_TAGS:
        raise oversized(name, f"{MAX_OPEN_TAGS:,} tags that are open at once")
    page = LexborHTMLParser(html, scripting=True)
    parts = _Reader(page).parts()
    return parts or ([Block("", "object")] if page.css_first("script, noscript") else [])


def _most_open_tags(html: str) -> int:
    opened: Counter[str] = Counter()
    depth = deepest = 0
    for match in _TAG.finditer(html):
        is_end, tag = match[1], match[2].lower()
        if tag not in _END_BY_THEMSELVES and (opened[tag] or not is_end):
            opened[tag] += -1 if is_end else 1
            depth += -1 if is_end else 1
            deepest = max(deepest, depth)
    return deepest


@dataclass
class _List:
    style: str  # the numeral for one, a bullet, or empty
    count: int
    step: int = 1


@dataclass(frozen=True)
class _Context:
    """What an element inherits."""

    parts: list[Part]  # of the page, or of a table's cell
    role: Any = "prose"
    items: _List | None = None
    row: Row | None = None
    tables: int = 0
    in_article: bool = False
    keeps_lines: bool = False
    is_raised: bool = False


class _Reader:
    def __init__(self, page: LexborHTMLParser) -> None:
        self._page, self._styles = page, styles_of(page)
        self._around_main = _with_ancestors(page.css("main, [role=main], body"))
        self._around_title = self._around_main | _with_ancestors(page.css("h1, article"))
        # A click opens these, as in an accordion.
        self._controlled = {
            key.lstrip("#")
            for name in ("aria-controls", "data-target", "data-bs-target")
            for node in page.css(f"[{name}]")
            for key in (node.attrs.get(name) or "").split()
        }
        self._texts: list[str] = []
        self._marker = ""
        self._unread: list[Part] = []
        self._link: tuple[list[str], int, str] = [], 0, ""  # where the last link ended, and its target

    def parts(self) -> list[Part]:
        """Keeps a stack of its own, as unclosed tags nest deeper than Python recurses."""
        page = _Context([])
        stack = [self._visit(self._page.root, page)]
        while stack:
            if child := next(stack[-1], None):
                stack.append(self._visit(*child))
            else:
                stack.pop()
        self._end_block(page)
        return page.parts + self._unread

    def _visit(self, node: Node, outer: _Context) -> Iterator[tuple[Node, _Context]]:
        tag, attributes = node.tag, {name: value or "" for name, value in node.attributes.items()}
        style = self._styles.get(node.mem_id, {})
        if tag in _NO_CONTENT or (tag == "a" and _is_note_mark(node, attributes)):
            return
        if self._is_hidden(node, attributes, style):
            self._unread += [Block("", "hidden")] if node.text().strip() else []
        elif tag in _UNREAD:
            self._unread += [] if _is_decoration(node, attributes) else [Block("", _UNREAD[tag])]  # type: ignore[arg-type]
        elif tag in ("input", "select"):
            self._texts.append(_field_text(node, attributes))
        elif style.get("mso-list") == "ignore":  # Word and Outlook spell out a list's markers
            self._marker = node.text().strip()
        else:
            yield from self._visit_content(node, attributes, style, outer)

    def _visit_content(
        self, node: Node, attributes: dict[str, str], style: dict[str, str], outer: _Context
    ) -> Iterator[tuple[Node, _Context]]:
        tag, display = node.tag, style.get("display", "")
        inner = self._context(node, attributes, style, outer)
        is_block = tag in _BLOCKS or display in ("block", "flex", "grid", "list-item") or inner.role != outer.role
        before, after = _SIGNS.get(tag, (" ", " ") if display.startswith(("inline-", "table")) else ("", ""))
        if is_block:
            self._end_block(outer)
        if tag == "tr" and inner.row is not None:
            outer.parts.append(inner.row)
        if tag == "li":
            self._marker = _next_marker(outer.items or _List("•", 0), attributes, style)
        texts, end, target = self._link
        if tag == "a" and texts is self._texts and end == len(texts) and attributes.get("href", target) != target:
            before = " "  # style sheets space out the links of a footer
        self._texts += filter(None, [before])
        for child in node.iter(include_text=True):
            if child.is_element_node:
                yield child, inner
                self._texts += [" "] if display.endswith(("flex", "grid")) else []
            elif child.is_text_node:
                text = child.text_content if inner.keeps_lines else re.sub(r"[\n\t]", " ", child.text_content)
                self._texts.append(text.translate(RAISE) if inner.is_raised else text)
        self._texts += filter(None, [after])
        if tag == "a" and "href" in attributes:
            self._link = self._texts, len(self._texts), attributes["href"]
        if is_block:
            self._end_block(inner)
        if tag == "li":
            self._marker = ""

    def _context(self, node: Node, attributes: dict[str, str], style: dict[str, str], outer: _Context) -> _Context:
        tag = node.tag
        changes: dict[str, Any] = {}
        if outer.role in ("prose", "heading") and (role := self._role(node, attributes, outer)):
            changes["role"] = role
        if tag in ("pre", "textarea") or style.get("white-space", "").startswith("pre"):
            changes["keeps_lines"] = True
        if tag in ("main", "article", "section", "aside", "blockquote") or attributes.get("role") == "main":
            changes["in_article"] = True
        elif tag == "sup":
            changes["is_raised"] = True
        elif tag in ("ul", "ol", "menu"):
            changes["items"] = _list(node, attributes, style)
        elif tag == "tr":
            changes |= {"row": Row([]) if outer.tables < _DEEPEST_TABLE else None, "tables": outer.tables + 1}
        elif tag in ("td", "th") and outer.row is not None:
            outer.row.cells.append([])
            changes["parts"] = outer.row.cells[-1]
        return replace(outer, **changes) if changes else outer

    def _role(self, node: Node, attributes: dict[str, str], outer: _Context) -> str | None:
        tag = node.tag
        if re.fullmatch("h[1-6]", tag) or attributes.get("role") == "heading":
            return "heading"
        if tag == "code" and node.parent.tag == "pre":
            return "code"
        if tag == "div" and attributes.get("title") in ("header", "footer"):  # as LibreOffice saves them
            return "margin"
        if node.mem_id in self._around_title:
            return None
        if tag == "nav" or attributes.get("role") in _NAVIGATION_ROLES:
            return "navigation"
        if tag in ("header", "footer"):
            return None if outer.in_article else "navigation"
        labels = f"{attributes.get('id', '')} {attributes.get('class', '')}".lower().split()
        return "navigation" if any(map(_NAVIGATION.fullmatch, labels)) and _could_be_menu(node) else None

    def _is_hidden(self, node: Node, attributes: dict[str, str], style: dict[str, str]) -> bool:
        is_hidden = (
            style.get("display") == "none"
            or style.get("visibility") in ("hidden", "collapse")
            or (attributes.get("hidden", "until-found") != "until-found" and "display" not in style)
            or (node.tag == "dialog" and "open" not in attributes)
            or not _FOR_SCREEN_READERS.isdisjoint(attributes.get("class", "").split())
        )
        opens = attributes.get("id") in self._controlled or attributes.get("role") == "tabpanel"
        return is_hidden and not opens and node.mem_id not in self._around_main

    def _end_block(self, context: _Context) -> None:
        """A marker waits for the first text of its item."""
        text, self._texts = "".join(self._texts), []
        if text.strip():
            context.parts.append(Block(text, context.role, self._marker))
            self._marker = ""


def _with_ancestors(nodes: list[Node]) -> set[int]:
    found: set[int] = set()
    for node in nodes:
        while node is not None and node.mem_id not in found:
            found.add(node.mem_id)
            node = node.parent
    return found


def _could_be_menu(node: Node) -> bool:
    """It is short or has many links."""
    linked = sum(len("".join(link.text().split())) for link in node.css("a"))
    return len("".join(node.text().split())) <= max(3 * linked, 40)


def _is_note_mark(link: Node, attributes: dict[str, str]) -> bool:
    """A linked number in a sentence, as in "§ 3", is none."""
    target = attributes.get("href", "")
    if not target.startswith("#"):
        return False
    text = link.text().strip()
    is_raised = link.parent.tag == "sup" or link.css_first("sup") is not None
    is_note = is_raised or _NOTE_LINK.match(target) or attributes.get("role") in ("doc-noteref", "doc-backlink")
    return bool(_NOTE_MARK.fullmatch(text) or (is_note and re.fullmatch(r"\d+|[ivx]+|\*", text)))


def _is_decoration(node: Node, attributes: dict[str, str]) -> bool:
    """An icon, or the pixel with which a mail is tracked."""
    is_icon = node.tag == "svg" and node.css_first("text") is None
    return is_icon or attributes.get("aria-hidden") == "true" or attributes.get("width") in ("0", "1")


def _field_text(node: Node, attributes: dict[str, str]) -> str:
    kind = attributes.get("type", "text").lower()
    if node.tag == "select":
        text = ", ".join(option.text() for option in node.css("option[selected]") or node.css("option")[:1])
    elif kind in ("checkbox", "radio"):
        text = f"{CHECKBOXES['checked' in attributes]} "
    else:
        text = "" if kind in ("hidden", "password", "image", "range", "color") else attributes.get("value", "")
    return " " + text.replace("\n", " ")


def _list(node: Node, attributes: dict[str, str], style: dict[str, str]) -> _List:
    shape = _list_style(style, attributes.get("type", "1") if node.tag == "ol" else "•")
    if "reversed" in attributes:
        return _List(shape, integer(attributes.get("start"), sum(each.tag == "li" for each in node.iter())) + 1, -1)
    return _List(shape, integer(attributes.get("start"), 1) - 1)


def _list_style(style: dict[str, str], default: str) -> str:
    return next((_NUMERALS[word] for word in style.get("list-style", "").split() if word in _NUMERALS), default)


def _next_marker(items: _List, attributes: dict[str, str], style: dict[str, str]) -> str:
    items.count = integer(attributes.get("value"), items.count + items.step)
    shape = _list_style(style, items.style)
    return shape if shape in ("", "•") else f"{numeral(items.count, shape)}."


def decode_declared(data: bytes, label: str | None) -> str:
    """As browsers read the label, so that Latin-1 has the euro sign. It may be stale if the file is Unicode."""
    with suppress(UnicodeError):
        return data.decode(json.detect_encoding(data))
    declared = webencodings.lookup(label or "")
    if declared is None or declared.name.startswith(("utf", "replacement")):
        return data.decode(encoding_of(data), "replace")
    return declared.codec_info.decode(data, "replace")[0]
