"""Read the word lists in `data/`, which are kept apart from the code so that a linguist can read and mend them.

All lists have one format:

    # A comment runs to the end of its line.
    [a heading]
    single words
    an entry of several words; another such entry;
    an entry = its value
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("data")


@cache
def read_list(name: str | Path) -> dict[str, dict[str, str]]:
    """For each heading of `data/NAME.txt` or of a file: its entries in order, each with its value or "".

    Callers share the result, so they must not change it.
    """
    path = name if isinstance(name, Path) else FOLDER / f"{name}.txt"
    _, *sections = re.split(r"(?m)^\[(.+)\] *$", re.sub("#.*", "", path.read_text("utf-8")))
    return {heading: dict(_entries(text)) for heading, text in zip(sections[::2], sections[1::2], strict=True)}


def _entries(text: str) -> Iterator[tuple[str, str]]:
    for line in text.splitlines():
        entry, has_value, value = line.partition(" = ")
        entries = [entry] if has_value else line.split(";" if ";" in line else None)
        yield from ((entry, value.strip()) for entry in map(str.strip, entries) if entry)
