"""The formats and layouts of a report. Light to import, so that a command can refuse them before it works."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from lesbar.errors import LesbarError

FIGURES = (".png", ".svg", ".pdf")
SUFFIXES = (".html", *FIGURES)
MATRIX_PANELS = ("heatmap", "effects", "means", "distributions")
EVALUATION_PANELS = ("predictions", "confusion", "models", "differences", "intervals", "families")
PAGE_WIDTH, NARROWEST, WIDEST = 17, 6, 60  # in centimetres


def is_page(path: Path) -> bool:
    """Whether the name asks for a page rather than a figure."""
    if path.suffix.lower() not in SUFFIXES:
        raise LesbarError(f"Cannot write a report to '{path}'. Use .html for a page, or .png, .svg or .pdf.")
    return path.suffix.lower() == ".html"


@dataclass(frozen=True)
class Layout:
    width: float = PAGE_WIDTH
    panels: tuple[str, ...] = ()  # all that there are, if empty

    @classmethod
    def of(cls, path: Path | None, width: float | None, panel: str | None, known: Collection[str]) -> "Layout":
        """From the options `--width` and `--panel` of a command that writes to `path`."""
        if (width is not None or panel is not None) and not (path and path.suffix.lower() in FIGURES):
            raise LesbarError("--width and --panel are for a figure. Name a .png, .svg or .pdf file with -o.")
        if width is not None and not NARROWEST <= width <= WIDEST:
            raise LesbarError(f"--width is in centimetres, from {NARROWEST} to {WIDEST}. A journal's column has 8.5.")
        panels = () if panel is None else tuple(dict.fromkeys(name.strip().lower() for name in panel.split(",")))
        if unknown := [name for name in panels if name not in known]:
            raise LesbarError(f"There is no panel '{unknown[0]}'. Choose among {', '.join(known)}.")
        return cls(width or PAGE_WIDTH, panels)
