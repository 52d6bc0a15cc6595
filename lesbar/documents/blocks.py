"""What a format's reader gives, and what is made of that."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from lesbar.documents.errors import Notice

Role = Literal["prose", "heading", "item", "cell"]
# Text that stands around the document's own text.
Aside = Literal["margin", "navigation", "contents", "code"]
# What has no text that a reader could see and we could read.
Unread = Literal["scan", "picture", "object", "formula", "attachment", "hidden"]


@dataclass(slots=True)
class Block:
    """A paragraph, as it stands in the file. A reader only labels it, and `assembly` decides whether it is kept."""

    text: str
    role: Role | Aside | Unread = "prose"
    marker: str = ""  # the bullet or number before it
    place: Any = None  # in a Word file, where each character of `text` comes from


class Row(NamedTuple):
    """A row of a table. A cell can hold all that a document can."""

    cells: list[list["Block | Row"]]


Part = Block | Row


class Placed(NamedTuple):
    span: tuple[int, int]  # in the text of the `Reading`, with the marker
    role: Role
    source: Block


class Reading(NamedTuple):
    """A plain text has no `blocks`, as only its layout tells them."""

    text: str
    blocks: tuple[Placed, ...] = ()
    notices: tuple[Notice, ...] = ()
