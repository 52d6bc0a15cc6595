"""From a reader's blocks to the text. Only this module leaves blocks out, and it names what it leaves out.

The text has one layout for all formats: an empty line between blocks, a list's marker and a space before its item, and
a table's row on one line with tabs between its cells.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, cast, get_args

from lesbar.documents.blocks import Aside, Block, Part, Placed, Reading, Role, Row
from lesbar.documents.errors import Notice
from lesbar.documents.markers import BOX, BULLET, NUMBER, PAGE_NUMBER

# What only sets the type, and differs from format to format.
_TYPESETTING = str.maketrans(
    {"\xad": "", "\u200b": "", "\u2060": "", "\ufeff": "", "\u2010": "-", "\u2011": "-"}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_TYPED_BULLET = re.compile(rf"^(?:(?!{BOX}){BULLET}[ \t]?|[-–*]\t)", re.MULTILINE)
_TYPED_NUMBER = re.compile(rf"^({NUMBER}|§ \d+\w?)\t", re.MULTILINE)
_SYMBOL = re.compile(r"[\W_oüØ]+")  # the letters are bullets in the fonts that Word sets its lists in
_SENTENCE = re.compile(r"[A-ZÄÖÜ„][^ ©{}=<]*( [^ ©{}=<]+){3,}[.!]")
_ROLES, _ASIDES = get_args(Role), get_args(Aside)
_LONGEST_CELL = 400  # characters, if it has several paragraphs; a longer one is a column of the page
_LONGEST_DETAIL = 80


class _Entry(NamedTuple):
    joint: str  # the white space before it
    text: str
    role: Role
    source: Block


def assemble(parts: Sequence[Part]) -> Reading:
    is_kept: Callable[[Block], bool] = _is_own_text
    entries = list(_laid_out(parts, is_kept))
    if not entries:
        is_kept = _has_text
        entries = list(_laid_out(parts, is_kept))
    placed: list[Placed] = []
    for joint, text, role, source in entries:
        start = placed[-1].span[1] + len(joint) if placed else 0
        placed.append(Placed((start, start + len(text)), role, source))
    text = "".join(entry.joint + entry.text for entry in entries).lstrip()
    notices = list(_notices(block for block in blocks_in(parts) if not is_kept(block)))
    return Reading(text, tuple(placed), (*notices, Notice("characters")) if "\ufffd" in text else tuple(notices))


def _is_own_text(block: Block) -> bool:
    """Menus, indexes and code have no sentences, so a sentence among them has been labelled wrongly."""
    if block.role in ("navigation", "contents", "code"):
        return bool(_SENTENCE.fullmatch(" ".join(block.text.split())))
    return block.role in _ROLES


def _has_text(block: Block) -> bool:
    return block.role in _ROLES or block.role in _ASIDES


def blocks_in(parts: Iterable[Part]) -> Iterator[Block]:
    for part in parts:
        if isinstance(part, Row):
            for cell in part.cells:
                yield from blocks_in(cell)
        else:
            yield part


def _laid_out(parts: Iterable[Part], is_kept: Callable[[Block], bool]) -> Iterator[_Entry]:
    follows_row = False
    for part in parts:
        if isinstance(part, Block):
            if is_kept(part):
                follows_row = False
                yield from _entry(part)
            continue
        cells = list(filter(None, (list(_laid_out(cell, is_kept)) for cell in part.cells)))
        if len(part.cells) == 1 or _lays_out_the_page(cells):
            for first, *others in cells:
                yield from (first._replace(joint="\n\n"), *others)
            follows_row = False
            continue
        for column, cell in enumerate(cells):
            for number, entry in enumerate(cell):
                joint = " " if number else "\t" if column else "\n" if follows_row else "\n\n"
                yield _Entry(joint, " ".join(entry.text.split()), "cell", entry.source)
            follows_row = True


def _lays_out_the_page(cells: Sequence[Sequence[_Entry]]) -> bool:
    """Mails and letters use tables for that. Their cells hold whole texts or further tables, and not values."""
    return any(
        any(entry.role == "cell" for entry in cell)
        or (
            (len(cell) > 1 or "\n" in cell[0].text)
            and (len(cells) == 1 or sum(len(entry.text) for entry in cell) > _LONGEST_CELL)
        )
        for cell in cells
    )


def _entry(block: Block) -> Iterator[_Entry]:
    typed, marker = _tidy(block.text), _tidy(block.marker)
    text = _TYPED_NUMBER.sub(r"\1 ", _TYPED_BULLET.sub("• ", typed)).rstrip()
    if _SYMBOL.fullmatch(marker) and not re.fullmatch(BOX, marker):
        marker = "•" if text else ""
    role = cast(Role, block.role) if block.role in _ROLES else "prose"
    if role == "prose" and (marker or _TYPED_BULLET.match(typed) or _TYPED_NUMBER.match(typed)):
        role = "item"
    if text or marker:
        yield _Entry("\n\n", f"{marker} {text}".strip(), role, block)


def plain(text: str) -> str:
    return unicodedata.normalize("NFC", text.translate(_TYPESETTING))


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(_tidy_line, plain(text).split("\n")))).strip()


def _tidy_line(line: str) -> str:
    """Tabs stay, as people set tables with them."""
    return "\t".join(filter(None, (" ".join(cell.split()) for cell in line.split("\t"))))


def _notices(left_out: Iterable[Block]) -> Iterator[Notice]:
    details: dict[str, dict[str, None]] = {}
    for block in left_out:
        text = " ".join(plain(block.text).split())
        if block.role not in _ASIDES or (text and not PAGE_NUMBER.fullmatch(text)):
            details.setdefault(block.role, {})[text] = None
    for kind, texts in details.items():
        detail = ", ".join(filter(None, texts))
        yield Notice(kind, detail if len(detail) <= _LONGEST_DETAIL else f"{detail[:_LONGEST_DETAIL].rstrip()} …")
