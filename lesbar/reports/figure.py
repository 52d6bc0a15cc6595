"""What all figures share: their style, and how they are saved."""

import base64
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from lesbar.reports import colours
from lesbar.tables.writing import replacing

UNDATED = {"Date": None}
STYLE: dict[Any, Any] = {
    "savefig.dpi": 200,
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


def as_data_url(figure: Figure) -> str:
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata=UNDATED)
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"


def write_figure(figure: Figure, path: Path) -> None:
    with replacing(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower(), bbox_inches="tight", metadata=UNDATED)


def short(name: str, longest: int = 40) -> str:
    """A name as a label: on one line, and with both its ends if it must be cut."""
    name = "".join(character if character.isprintable() else " " for character in name)
    return name if len(name) <= longest else f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"
