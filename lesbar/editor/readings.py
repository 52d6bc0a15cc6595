"""What a file's reader knows beyond its text, added to the checked document."""

from bisect import bisect_right

from lesbar.documents import DocumentError, Reading
from lesbar.editor.advice import labels
from lesbar.editor.verdict import Document


def with_reading(document: Document, reading: Reading | DocumentError, lang: str) -> Document:
    """The file knows its headings, items and cells better than their layout shows them, but it knows no frames."""
    if isinstance(reading, DocumentError):
        return document | {"note": labels(lang)[reading.cause]}
    blocks = []
    for block in document["blocks"]:
        start, end = block["span"]
        index = bisect_right(reading.blocks, start, key=lambda placed: placed.span[1])
        placed = reading.blocks[index] if index < len(reading.blocks) else None
        is_known = placed and placed.role != "prose" and end <= placed.span[1] and block["role"] != "frame"
        blocks.append(block | {"role": placed.role} if placed and is_known else block)
    return document | {"blocks": blocks, "notices": [notice.sentence(lang) for notice in reading.notices]}
