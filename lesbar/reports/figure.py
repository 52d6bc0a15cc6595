"""What all figures share: their style, how their panels are laid out, and how they are saved."""

import base64
import io
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.figure import Figure, SubFigure

from lesbar.errors import LesbarError, log
from lesbar.files.atomic import replacing
from lesbar.reports import colours
from lesbar.reports.formats import Layout

# Lengths are in centimetres.
INCH = 2.54
LINE = 0.28  # holds a label
LETTER = 0.135  # the mean width of a label's letters
PAGE_HEIGHT = 24
SMALLEST_SQUARE, LOWEST_LIST = 7, 4.5
_UNDATED = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}, ".png": {}}
_INKED = ("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor")
_MUTED = ("axes.edgecolor", "xtick.color", "ytick.color")
_COLOURS: dict[Any, str] = dict.fromkeys(_INKED, colours.INK) | dict.fromkeys(_MUTED, colours.MUTED)


class Panel(NamedTuple):
    name: str  # for --panel
    draw: Callable[[SubFigure], object]  # it may get less height than it asks for
    height: float | None = None  # None asks for a square


@contextmanager
def new_figure(width: float, height: float) -> Iterator[Figure]:
    """Draw and save it inside the block, which leaves the caller's matplotlib settings alone."""
    with matplotlib.style.context(["default", Path(__file__).with_name("figure.mplstyle"), _COLOURS]):
        yield Figure(figsize=(width / INCH, height / INCH), layout="constrained")


def write_panels(panels: Sequence[Panel], layout: Layout, path: Path) -> None:
    """A figure of exactly the layout's width, and no higher than a page if the panels can bear that."""
    if layout.panels:
        present = dict.fromkeys(panel.name for panel in panels)
        if missing := [name for name in layout.panels if name not in present]:
            raise LesbarError(
                f"With this target and these options, the panels are {', '.join(present)}: no {missing[0]}."
            )
        panels = [panel for name in layout.panels for panel in panels if panel.name == name]
    columns = int(np.clip(layout.width // SMALLEST_SQUARE, 1, 2 if len(panels) == 4 else len(panels)))
    rows = [panels[first : first + columns] for first in range(0, len(panels), columns)]
    asked = np.array([max(panel.height or layout.width / columns for panel in row) for row in rows])
    least = np.minimum(asked, [max(LOWEST_LIST if panel.height else SMALLEST_SQUARE for panel in row) for row in rows])
    spare = max(PAGE_HEIGHT, layout.width) - least.sum()
    heights = least + (asked - least) * np.clip(spare / ((asked - least).sum() or 1), 0, 1)
    if spare < 0:
        log.info("The figure is %.0f cm high. --panel picks a part of it.", heights.sum())
    with new_figure(layout.width, heights.sum()) as figure:
        grid = figure.add_gridspec(len(heights), columns, height_ratios=heights)
        for place, panel in enumerate(panels):
            panel.draw(figure.add_subfigure(grid[place]))
        suffix = path.suffix.lower()
        with replacing(path) as draft:
            figure.savefig(draft, format=suffix[1:], metadata=_UNDATED[suffix])


def as_data_url(figure: Figure) -> str:
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata=_UNDATED[".svg"])
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"


def size(panel: SubFigure) -> tuple[float, float]:
    return panel.bbox.width / panel.dpi * INCH, panel.bbox.height / panel.dpi * INCH


def entitle(panel: SubFigure, title: str) -> None:
    panel.suptitle(wrapped(title, size(panel)[0] / 1.25), x=0.01, ha="left", size=8, weight="bold")


def wrapped(text: str, width: float) -> str:
    return textwrap.fill(short(text, 200), max(int(width / LETTER) - 2, 8))


def short(name: str, longest: int = 40) -> str:
    """A name as a label: on one line, and with both its ends if it must be cut."""
    name = "".join(character if character.isprintable() else " " for character in name)
    return name if len(name) <= longest else f"{name[: longest // 2]}…{name[1 - longest // 2 :]}"
