"""HTML and Markdown, and the walk through a tree of elements that other formats share."""

import re
from collections.abc import Callable
from typing import Any, TypeAlias

from lxml import etree

from lesbar.documents.errors import damaged, oversized
from lesbar.files.decoding import decode

Element: TypeAlias = Any
BREAK = "\u2029"  # Unicode's paragraph separator
MAX_MARKDOWN_BYTES = 5_000_000

_BLOCKS = (
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr legend li main ol option p pre section summary table td th tr ul"
)
_HTML_SIGNS = dict.fromkeys(_BLOCKS.split(), (BREAK, BREAK)) | {"br": ("\n", ""), "q": ("„", "“")}
_NO_TEXT = "head title script style template noscript nav button select textarea svg math iframe object dialog del rt"
_NO_TEXT_TAGS = frozenset(_NO_TEXT.split())
_NO_TEXT_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar", "doc-noteref", "doc-backlink"}
_NAVIGATION = re.compile(r"(main|top|side|sub)?[-_]?(nav|navi|navbar|navigation|menu)|breadcrumbs?|skip-?links?")
_INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\[?(\d+|↑|↩.?)\]?")
_FRONT_MATTER = re.compile(r"\A---\r?\n\w[\w-]*:.*?\n---\r?\n", re.DOTALL)


def paragraphs(root: Element, signs: Callable[[Element], tuple[str, str] | None]) -> list[str]:
    """`signs` gives what stands before and after an element's content, or None to leave it out."""
    pieces: list[str] = []
    ends: list[str] = []
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        if event == "end":
            pieces += [ends.pop(), _unwrapped(element.tail) if ends else ""]
        elif found := signs(element):
            pieces += [found[0], _unwrapped(element.text)]
            ends.append(found[1])
        else:
            walk.skip_subtree()
            ends.append("")
    return "".join(pieces).split(BREAK)


def _unwrapped(text: str | None) -> str:
    """A line break in the source is only a space."""
    return (text or "").replace("\n", " ")


def read_html(data: bytes, name: str) -> list[str]:
    return html_paragraphs(decode(data, name), name)


def read_markdown(data: bytes, name: str) -> list[str]:
    from markdown_it import MarkdownIt

    if len(data) > MAX_MARKDOWN_BYTES:
        raise oversized(name, f"{MAX_MARKDOWN_BYTES // 10**6} MB of Markdown")
    # An indented passage is more often prose than code.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).disable("code")
    return html_paragraphs(parser.render(_FRONT_MATTER.sub("", decode(data, name))), name)


def html_paragraphs(html: str, name: str) -> list[str]:
    if "\0" in html or html.startswith("%PDF"):
        raise damaged(name, "it holds binary data")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The parser would drop whatever follows a stray end tag.
    root = etree.fromstring(re.sub(r"(?i)</(body|html)>", "", html).encode(errors="replace") or b" ", parser)
    if fatal := parser.error_log.filter_from_fatals():
        raise damaged(name, fatal[0].message)
    if root is None:
        return []
    for pre in root.iter("pre"):
        for element in pre.iter():
            element.text = element.text and element.text.replace("\n", "\u2028")
    return [paragraph.replace("\u2028", "\n") for paragraph in paragraphs(root, _html_signs)]


def _html_signs(element: Element) -> tuple[str, str] | None:
    if element.tag not in ("html", "body") and (_is_unseen(element) or _is_navigation(element)):
        return None
    return _HTML_SIGNS.get(element.tag, ("", ""))


def _is_unseen(element: Element) -> bool:
    is_code = element.tag == "code" and element.getparent().tag == "pre"
    is_hidden = element.get("hidden") is not None or _INVISIBLE.search(element.get("style", ""))
    return bool(element.tag in _NO_TEXT_TAGS or is_code or is_hidden)


def _is_navigation(element: Element) -> bool:
    if element.tag in ("header", "footer"):  # of the site, not of the article
        return not element.xpath("ancestor::main | ancestor::article | .//h1")
    if element.tag == "div" and element.get("title") in ("header", "footer"):  # as LibreOffice saves them
        return True
    if element.tag == "a" and element.get("href", "").startswith("#"):
        return bool(_NOTE_MARK.fullmatch("".join(element.itertext()).strip()))
    labels = f"{element.get('id', '')} {element.get('class', '')}".lower().split()
    return element.get("role") in _NO_TEXT_ROLES or any(map(_NAVIGATION.fullmatch, labels))
