"""What all figures share: their style, and how they are saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import matplotlib.style
from matplotlib.figure import Figure

from lesbar.reports import colours
from lesbar.tables.writing import replacing

DPI = 200
STYLE: dict[Any, Any] = {
    "font.size": 8,
    "text.parse_math": False,  # a `$` in a name is a dollar sign
    "text.color": colours.INK,
    "axes.edgecolor": colours.MUTED,
    "axes.labelcolor": colours.INK,
    "axes.linewidth": 0.6,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 9,
    "axes.titleweight": "bold",
    "xtick.color": colours.MUTED,
    "ytick.color": colours.MUTED,
    "xtick.labelcolor": colours.INK,
    "ytick.labelcolor": colours.INK,
    "svg.hashsalt": "lesbar",  # the same input gives the same file
}


@contextmanager
def new_figure(width: float, height: float) -> Iterator[Figure]:
    """A figure in inches. Draw and save it inside the block, which leaves the caller's matplotlib settings alone."""
    with matplotlib.style.context(["default", STYLE]):
        yield Figure(figsize=(width, height), layout="constrained")


def save(figure: Figure, file: Path | IO[bytes], kind: str) -> None:
    figure.savefig(file, format=kind, dpi=DPI, metadata={"Date": None})


def write_figure(figure: Figure, path: Path) -> None:
    with replacing(path) as draft:
        save(figure, draft, path.suffix[1:].lower())


def short(name: str, longest: int = 40) -> str:
    """A name as a label: on one line, and with both its ends if it must be cut."""
    name = "".join(character if character.isprintable() else " " for character in name)
    return name if len(name) <= longest else f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"
