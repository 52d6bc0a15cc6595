"""Templates to one self-contained HTML file."""

import base64
import hashlib
import math
from collections.abc import Iterable, Sequence
from importlib import resources
from pathlib import Path

import jinja2

from lesbar.errors import counted
from lesbar.reports import colours
from lesbar.tables.writing import replacing


def number(value: float, digits: int = 2) -> str:
    return "–" if math.isnan(value) else f"{value:z.{digits}f}".replace("-", "−")


def quantity(value: float, digits: int = 3) -> str:
    """A value of any size, in a few digits."""
    whole = 10 ** (digits - 1) <= abs(value) < 1e9
    return "–" if math.isnan(value) else (f"{value:,.0f}" if whole else f"{value:z.{digits}g}").replace("-", "−")


def probability(value: float) -> str:
    return "< 0.001" if value < 0.001 else number(value, 3)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    number=number, quantity=quantity, probability=probability, counted=counted, finite=math.isfinite
)
_TEMPLATES.globals.update(colours=colours, zip=zip)


def write_page(path: Path, name: str, *, scripts: Sequence[str], **shown: object) -> None:
    """Fill `templates/NAME.html`, with `static/NAME.css` and the named scripts inside it."""
    script = _static(f"{each}.js" for each in ["page", *scripts])
    page = _TEMPLATES.get_template(f"{name}.html").generate(
        style=_static(["page.css", f"{name}.css"]),
        script=script,
        # The page's policy lets no script run but this one, and allows no request.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **shown,
    )
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="xmlcharrefreplace", newline="") as file:
        file.writelines(page)


def _static(names: Iterable[str]) -> str:
    return "\n".join((resources.files(__package__) / "static" / name).read_text(encoding="utf-8") for name in names)
