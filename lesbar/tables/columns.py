"""Find a column by its name, and the column that holds the text."""

import difflib
import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from lesbar.errors import LesbarError, listed

if TYPE_CHECKING:
    import pandas as pd

TEXT_NAMES = ("text", "sentence", "satz")
SAMPLE_ROWS = 200

Name = TypeVar("Name", bound=Hashable)


def plain(name: object) -> str:
    """A name without the differences that a reader does not see or mind."""
    return " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())


def find_column(names: Iterable[Name], wanted: Hashable, *, kind: str = "column") -> Name:
    """The name that is `wanted`, in any letter case."""
    names = list(names)
    found = [name for name in names if name == wanted] or [name for name in names if plain(name) == plain(wanted)]
    if len(found) == 1:
        return found[0]
    if found:
        raise LesbarError(f"Several {kind}s are called '{wanted}': {listed(found)}. Rename all but one.")
    by_plain = {plain(name): name for name in names}
    near = [key for key in by_plain if plain(wanted) in key][:5] or difflib.get_close_matches(plain(wanted), by_plain)
    hint = f" Did you mean {listed(by_plain[key] for key in near)}?" if near else ""
    raise LesbarError(f"There is no {kind} '{wanted}'.{hint} The {kind}s are {listed(names)}.")


def find_text_column(samples: Mapping[Name, Sequence[object]], wanted: Hashable | None = None) -> Name:
    """The column of texts, given the first values of every column."""
    if wanted is not None:
        return find_column(samples, wanted)
    running = [name for name, values in samples.items() if _is_running_text(values)]
    # `sentence` is as often a number as a sentence, and a repeated header `text` has become `text_2`.
    named = [name for name in samples if plain(name).removesuffix("_2") in TEXT_NAMES]
    worded = [name for name in named if _has_words(samples[name])]
    found = [name for name in named if name in running] or worded or running or named
    if not found and len(samples) == 1:
        found = list(samples)
    if len(found) != 1:
        problem = "Several columns could hold" if found else "No column seems to hold"
        raise LesbarError(f"{problem} the text. Choose one with --text-column: {listed(found or samples)}.")
    if is_prose(str(found[0])):
        raise LesbarError(
            f"The table seems to have no header: its first row holds {listed(found)}. Add a row of column names "
            "above it, such as 'text'. If that is the column's name, give it with --text-column."
        )
    return found[0]


def frame_text_column(frame: "pd.DataFrame", wanted: Hashable | None = None) -> Hashable:
    """The label of a DataFrame's column of texts."""
    head = frame.head(SAMPLE_ROWS)
    found = find_text_column({name: column.tolist() for name, column in head.items()}, wanted)
    return find_column(frame.columns, found)  # refuses a label that occurs twice


def is_prose(cell: str) -> bool:
    """More like a sentence than like a name."""
    words = cell.split(maxsplit=7)
    ends = len(words) > 1 and words[-1].endswith((".", "!", "?"))
    return len(words) > 7 or (ends and (len(words) > 2 or len(words[-1]) > 3))  # but not "lfd. Nr."


def _filled(values: Sequence[object]) -> list[str]:
    return [value[:1000] for value in values if isinstance(value, str) and value.strip()]


def _has_words(values: Sequence[object]) -> bool:
    return any(character.isalpha() for cell in _filled(values) for character in cell)


def _is_running_text(values: Sequence[object]) -> bool:
    cells = _filled(values)
    return 2 * sum(is_prose(cell) or len(cell.split()) > 3 for cell in cells) >= len(cells) > 0
