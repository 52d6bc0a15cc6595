"""The one page for reports and for the live editor: a single file that makes no outside request."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from lesbar.documents import MAX_BYTES, SUFFIXES
from lesbar.editor.advice import KINDS, labels
from lesbar.editor.outline import Document
from lesbar.editor.rules import Rules
from lesbar.errors import LesbarError
from lesbar.files.atomic import replacing
from lesbar.models.levels import LEVELS
from lesbar.reports.page import filled

PAGE_CHARACTERS = 2_000_000
_STATIC = Path(__file__).parent / "static"
_SHARED_SCRIPTS = ("basics", "choices", "marks", "verdict", "lists", "reason", "view", "printing")
_REPORT_SCRIPTS = ("overview", "report")
_EDITOR_SCRIPTS = ("vendor/codemirror.min", "drafts", "editor", "checking", "files", "live")
_TEMPLATES = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False}


def check_page_size(characters: int) -> None:
    if characters > PAGE_CHARACTERS:
        raise LesbarError(
            f"A page holds at most {PAGE_CHARACTERS:,} characters. Take a part of the input, or write a table."
        )


def write_report(documents: Sequence[Document], path: Path, lang: str, model: str | None = None) -> None:
    """`model` names a model whose scores have no levels."""
    words, labelled = labels(lang), any(document["label"] for document in documents)
    title = documents[0]["file"] if len(documents) == 1 else words["texts"].format(count=len(documents))
    data = {"documents": documents, "model": model, "labelled": labelled}
    if model:
        data["rating_name"] = words["model_label" if labelled else "model_score"].format(model=model)
    with replacing(path) as draft:
        draft.write_text(_page(_REPORT_SCRIPTS, title, lang, data), "utf-8", errors="backslashreplace")


def editor_page(rule_sets: Mapping[str, Rules], lang: str, longest: int) -> str:
    data = {"targets": {name: rules.level for name, rules in rule_sets.items()}, "longest": longest}
    return _page(_EDITOR_SCRIPTS, labels(lang)["editor"], lang, data | {"largest": MAX_BYTES})


def _page(scripts: Sequence[str], title: str, lang: str, data: dict[str, Any]) -> str:
    words, template = labels(lang), _TEMPLATES.from_string((_STATIC / "page.html").read_text("utf-8"))
    kinds = {
        kind: {"name": told[lang]["name"], **{key: told[key] for key in ("group", "before", "after")}}
        for kind, told in KINDS.items()
    }
    data = {"lang": lang, "labels": words, "levels": LEVELS, "kinds": kinds, "rating_name": words["level"]} | data
    shown = {"title": title, "lang": lang, "labels": words, "live": scripts == _EDITOR_SCRIPTS, "suffixes": SUFFIXES}
    return "".join(filled(template, _STATIC, ["page"], [*_SHARED_SCRIPTS, *scripts], data=data, **shown))
