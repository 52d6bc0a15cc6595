"""Which files a report can be. Light to import, so that a command can refuse a path before it works."""

from pathlib import Path

from lesbar.errors import LesbarError

SUFFIXES = (".html", ".png", ".svg")


def is_page(path: Path) -> bool:
    """Whether the name asks for a page rather than a figure."""
    if path.suffix.lower() not in SUFFIXES:
        raise LesbarError(f"Cannot write a report to '{path}'. Use .html for a page, or .png or .svg for a figure.")
    return path.suffix.lower() == ".html"
