"""Markdown, with the additions that site generators and wikis make."""

import re
import sys

from markdown_it import MarkdownIt

from lesbar.documents.blocks import Part
from lesbar.documents.errors import oversized
from lesbar.documents.formats.html import html_parts
from lesbar.files.decoding import decode

MAX_MARKDOWN_BYTES = 5_000_000

_FRONT_MATTER = re.compile(r"\A\s*(?:(\+\+\+) *\n.*?\n\+\+\+|--- *\n(.*?)\n(?:---|\.\.\.)) *(?:\n|\Z)", re.DOTALL)
_YAML_LINE = re.compile(r"""["']?[\w.-]+["']?:(\s.*)?|[\s#\]}-].*|""")
_YAML_KEY = re.compile(r"^(?:[a-z_][\w.-]*|Title|Date|Author|Tags):", re.MULTILINE)
_ADDITIONS = re.compile(
    r"""\{:?\ ?[\#.][\w-][^{}\n]{0,200}\}(?=[ \#]*$)  # a heading's anchor or classes
    | ^\[\^[^\]\s]{1,50}\]: | \[\^[^\]\s]{1,50}\]     # a footnote's mark
    | ^:::+\ ?[\w-]*$                                 # the frame of a note""",
    re.MULTILINE | re.VERBOSE,
)


def read(data: bytes, name: str) -> list[Part]:
    if len(data) > MAX_MARKDOWN_BYTES:
        raise oversized(name, f"{MAX_MARKDOWN_BYTES // 10**6} MB of Markdown")
    text = _without_front_matter(re.sub("\r\n?", "\n", decode(data, name)))
    text = _ADDITIONS.sub(lambda match: "\n" if match[0].endswith("]:") else "", text)
    # Past its own limit of nesting, the parser would drop the rest without a word.
    parser = MarkdownIt("commonmark", {"maxNesting": sys.maxsize}).enable(["table", "strikethrough"])
    # An indented passage is more often prose than code.
    return html_parts(parser.disable("code").render(text), name)


def _without_front_matter(text: str) -> str:
    """Prose can stand between two rules too."""
    match = _FRONT_MATTER.match(text)
    if match and (match[1] or (_YAML_KEY.search(match[2]) and all(map(_YAML_LINE.fullmatch, match[2].split("\n"))))):
        return text[match.end() :]
    return text
