"""Templates to one self-contained HTML file."""

import base64
import hashlib
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import jinja2

from lesbar.errors import counted
from lesbar.files.atomic import replacing
from lesbar.reports import colours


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


def filled(
    template: jinja2.Template, static: Path, styles: Sequence[str], scripts: Sequence[str], **shown: object
) -> Iterator[str]:
    """The page in pieces, with the named style sheets and scripts of the folder `static` inside it."""
    style = "\n".join((static / f"{name}.css").read_text("utf-8") for name in styles)
    script = "\n".join((static / f"{name}.js").read_text("utf-8") for name in scripts)
    # The page's policy lets no script run but this one.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return template.generate(style=style, script=script, script_hash=script_hash, **shown)


def write_page(path: Path, name: str, *, scripts: Sequence[str], **shown: object) -> None:
    """Fill `templates/NAME.html`, with `static/NAME.css` and the named scripts inside it."""
    template, static = _TEMPLATES.get_template(f"{name}.html"), Path(__file__).with_name("static")
    with replacing(path) as draft, draft.open("w", encoding="utf-8", errors="xmlcharrefreplace", newline="") as file:
        file.writelines(filled(template, static, ["page", name], ["page", *scripts], **shown))
