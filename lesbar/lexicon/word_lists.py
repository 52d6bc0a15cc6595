"""Read the word lists in `data/`, which are kept apart from the code so that a linguist can read and mend them."""

import re
from pathlib import Path

_FOLDER = Path(__file__).with_name("data")


def read_sections(file: str | Path, separator: str | None = None) -> dict[str, list[str]]:
    """The entries under each "[heading]" of a file. By default white space separates them. "#" starts a comment."""
    text = re.sub("#.*", "", (_FOLDER / file).read_text(encoding="utf-8"))
    _, *sections = re.split(r"(?m)^\[(.+)\]$", text)
    entries = ([entry.strip() for entry in section.split(separator)] for section in sections[1::2])
    return dict(zip(sections[::2], entries, strict=True))
