"""Read the word lists in `data/`, which are kept apart from the code so that a linguist can read and mend them."""

import re
from pathlib import Path

_FOLDER = Path(__file__).with_name("data")


def read_sections(file: str | Path) -> dict[str, list[str]]:
    """The entries under each "[heading]" of a file. White space separates them, and "#" starts a comment."""
    text = re.sub("#.*", "", (_FOLDER / file).read_text(encoding="utf-8"))
    _, *sections = re.split(r"(?m)^\[(.+)\]$", text)
    return dict(zip(sections[::2], map(str.split, sections[1::2]), strict=True))
