"""The one page for reports and for the live editor: a single file that makes no outside request."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from lesbar.documents import MAX_BYTES, SUFFIXES
from lesbar.editor.advice import KINDS, labels
from lesbar.editor.rules import Rules
from lesbar.editor.verdict import Document
from lesbar.errors import LesbarError
from lesbar.models.levels import LEVELS
from lesbar.tables.writing import replacing

PAGE_CHARACTERS = 2_000_000
_STATIC = Path(__file__).parent / "static"
_TEMPLATES = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False}


def check_page_size(characters: int) -> None:
    if characters > PAGE_CHARACTERS:
        raise LesbarError(
            f"A page holds at most {PAGE_CHARACTERS:,} characters. Take a part of the input, or write a table."
        )


def write_report(documents: Sequence[Document], path: Path, lang: str, model: str | None = None) -> None:
    """`model` names a model whose scores have no levels."""
    title = documents[0]["file"] if len(documents) == 1 else labels(lang)["texts"].format(count=len(documents))
    page = _page("report", title, lang, {"documents": documents, "model": model})
    with replacing(path) as draft:
        draft.write_text(page, "utf-8", errors="backslashreplace")


def editor_page(rule_sets: Mapping[str, Rules], lang: str, longest: int) -> str:
    targets = {name: rules.level for name, rules in rule_sets.items()}
    return _page("live", labels(lang)["editor"], lang, {"targets": targets, "longest": longest, "largest": MAX_BYTES})


def _page(script_name: str, title: str, lang: str, data: dict[str, Any]) -> str:
    script = _static("view.js") + _static(f"{script_name}.js")
    kinds = {
        kind: {"name": told[lang]["name"], **{key: told[key] for key in ("group", "before", "after")}}
        for kind, told in KINDS.items()
    }
    shared = {"lang": lang, "labels": labels(lang), "levels": LEVELS}
    return _TEMPLATES.from_string(_static("page.html")).render(
        title=title,
        style=_static("page.css"),
        script=script,
        # The page's policy lets no script run but this one.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        rule_sets=data.get("targets"),
        model=data.get("model"),
        suffixes=SUFFIXES,
        data=data | shared | {"kinds": kinds},
        **shared,
    )


def _static(name: str) -> str:
    return (_STATIC / name).read_text("utf-8")
