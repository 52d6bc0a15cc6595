"""From a reader's blocks to the text. Only this module leaves out what can be seen, and it names what it leaves out.

The text has one layout for all formats: an empty line between blocks, a list's marker and a space before its item, and
a table's row on one line with tabs between its cells.
"""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import cast, get_args

from lesbar.documents.blocks import Aside, Block, Part, Placed, Reading, Role, Row
from lesbar.documents.notices import Notice

# What only sets the type, and differs from format to format.
_TYPESETTING = str.maketrans(
    {"\xad": "", "\u200b": "", "\u2060": "", "\ufeff": "", "\u2010": "-", "\u2011": "-"}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_SYMBOL = re.compile("^[\ue000-\uf8ff]\\s*", re.MULTILINE)  # symbol fonts have their bullets in the private area
_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*((Seite|Blatt|S\.|Page) )?\d{1,4}( ?(von|of|/|\|) ?\d{1,4})?[-–— ]*")
_LONGEST_CELL = 400  # characters, if it has several paragraphs; a longer one is a column of the page


def assemble(parts: Sequence[Part]) -> Reading:
    blocks = list(_blocks_in(parts))
    kept = set(get_args(Role))
    if not any(block.role in kept and tidy(block.text) for block in blocks):
        kept.update(get_args(Aside))  # there is nothing else

    pieces: list[str] = []
    placed: list[Placed] = []
    end = 0
    for joint, block, role in _laid_out(parts, kept):
        text = _marked(block) if role != "cell" else _marked(block).replace("\n", " ")
        pieces += [joint if pieces else "", text]
        start = end + len(pieces[-2])
        end = start + len(text)
        placed.append(Placed((start, end), role, block))
    return Reading("".join(pieces), tuple(placed), _notices(block for block in blocks if block.role not in kept))


def tidy(text: str) -> str:
    lines = unicodedata.normalize("NFC", text.translate(_TYPESETTING)).split("\n")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(_tidy_line, lines))).strip()


def _tidy_line(line: str) -> str:
    """Tabs stay, as people set tables with them."""
    return "\t".join(filter(None, (" ".join(cell.split()) for cell in line.split("\t"))))


def _marked(block: Block) -> str:
    marker = tidy(block.marker)
    if marker and not re.search(r"[\w§]", marker):
        marker = "•"
    return f"{marker} {_SYMBOL.sub('• ', tidy(block.text))}".strip()


def _blocks_in(parts: Iterable[Part]) -> Iterator[Block]:
    for part in parts:
        if isinstance(part, Row):
            for cell in part.cells:
                yield from _blocks_in(cell)
        else:
            yield part


def _laid_out(parts: Iterable[Part], kept: set[str]) -> Iterator[tuple[str, Block, Role]]:
    """The blocks that are kept, each with the white space before it and with its role in the text."""
    follows_row = False
    for part in parts:
        if isinstance(part, Block):
            if part.role in kept and tidy(part.text):
                role = cast(Role, part.role) if part.role in get_args(Role) else "prose"
                yield "\n\n", part, "item" if role == "prose" and part.marker else role
            follows_row = follows_row and part.role not in kept
            continue
        cells = list(filter(None, (list(_laid_out(cell, kept)) for cell in part.cells)))
        if len(part.cells) == 1 or any(map(_is_column, cells)):
            yield from (each for cell in cells for each in cell)
            follows_row = False
            continue
        for column, cell in enumerate(cells):
            for number, (_, block, _) in enumerate(cell):
                yield " " if number else "\t" if column else "\n" if follows_row else "\n\n", block, "cell"
            follows_row = True


def _is_column(cell: Sequence[tuple[str, Block, Role]]) -> bool:
    """Mails and letterheads use tables to lay out the page. Such a cell holds a text, and not a value."""
    is_long = len(cell) > 1 and sum(len(block.text) for _, block, _ in cell) > _LONGEST_CELL
    return is_long or any(role == "cell" for _, _, role in cell)


def _notices(left_out: Iterable[Block]) -> tuple[Notice, ...]:
    details: dict[str, dict[str, None]] = {}
    for block in left_out:
        text = " ".join(tidy(block.text).split())
        if block.role not in get_args(Aside) or (text and not _PAGE_NUMBER.fullmatch(text)):
            details.setdefault(block.role, {})[text] = None
    return tuple(
        Notice(kind, textwrap.shorten(", ".join(filter(None, texts))[:1000], 80, placeholder=" …").strip())
        for kind, texts in details.items()
    )
