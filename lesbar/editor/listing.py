"""Checked documents as lines for a terminal, and as a table."""

import re
import textwrap
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from lesbar.documents import formats
from lesbar.editor.advice import KINDS, labels, quote
from lesbar.editor.outline import Document

SHOWN_PER_KIND = 3
_QUOTED_WORDS = 9
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")  # they would steer the terminal
_SCHEMA = pa.schema(
    {"file": pa.string(), "score": pa.float64(), "level": pa.string(), "passed": pa.bool_(), "kind": pa.string()}
    | {"place": pa.string(), "char_start": pa.int64(), "char_end": pa.int64(), "words": pa.string()}
    | {"message": pa.string(), "suggestion": pa.string()}
)


def _locator(document: Document, lang: str) -> Callable[[dict[str, Any]], str]:
    """Names a finding's line in a text file, and its paragraph in any other."""
    by_line = Path(document["file"] or "").suffix.lower() not in formats.MODULES
    ends = [match.end() for match in re.finditer("\r\n|[\r\n]" if by_line else "\n\n+", document["text"])]
    label = labels(lang)["line" if by_line else "paragraph"]
    return lambda finding: label.format(count=bisect_right(ends, finding["spans"][0][0]) + 1)


def table(documents: Sequence[Document], lang: str) -> pa.Table:
    """One row per finding, and one for each document that has none."""
    rows = []
    for document in documents:
        whole, place = {name: document[name] for name in ("file", "score", "level", "passed")}, _locator(document, lang)
        for finding in document["findings"]:
            spans = finding["spans"]
            where = {"place": place(finding), "char_start": spans[0][0], "char_end": spans[-1][1]}
            rows.append(whole | finding | where | {"words": quote(document["text"], spans)})
        rows += [] if document["findings"] else [whole]
    return pa.Table.from_pylist(rows, _SCHEMA)


def lines(documents: Sequence[Document], lang: str, per_kind: int | None, width: int) -> Iterator[str]:
    """Each document's verdict, and the first findings of each kind: all for None, none for 0."""
    for number, document in enumerate(documents):
        if number and per_kind != 0:
            yield ""
        yield _CONTROLS.sub(" ", f"{document['file']}: {verdict(document, lang)}")
        yield from (f"  {_CONTROLS.sub(' ', notice)}" for notice in document["notices"])
        if per_kind != 0:
            yield from (_CONTROLS.sub(" ", line) for line in _findings(document, lang, per_kind, width))
    if len(documents) > 1 and documents[0]["passed"] is not None:
        passed = sum(document["passed"] for document in documents)
        yield ""
        yield labels(lang)["passed_count"].format(count=passed, total=len(documents), target=documents[0]["target"])


def verdict(document: Document, lang: str) -> str:
    words, level, count = labels(lang), document["level"], len(document["findings"])
    if level:
        parts = [f"{words['level']} {level} ({words[level]})"]
        parts.append(words["findings" if count > 1 else "finding" if count else "no_findings"].format(count=count))
    else:
        note: str = document["note"]
        parts = [words.get(note.lower().replace(" ", "_"), note)]
    if document["passed"] is not None:
        parts.append(words["passed" if document["passed"] else "failed"].format(target=document["target"]))
    return " · ".join(parts)


def _findings(document: Document, lang: str, per_kind: int | None, width: int) -> Iterator[str]:
    by_kind, place = defaultdict(list), _locator(document, lang)
    for finding in document["findings"]:
        by_kind[finding["kind"]].append(finding)
    for kind, findings in sorted(by_kind.items(), key=lambda group: -len(group[1])):
        told = KINDS[kind][lang]
        advice = told["message"].rpartition(". ")[2]
        heading = f"{told['name']} ({len(findings)}) – {advice}"
        yield from textwrap.wrap(heading, width, initial_indent="  ", subsequent_indent="      ")
        for finding in findings[:per_kind]:
            words = quote(document["text"], finding["spans"]).split()
            words = [*words[:5], "…", *words[-3:]] if len(words) > _QUOTED_WORDS else words
            suggestion = f" → {finding['suggestion'].strip()}" if finding["suggestion"] else ""
            yield f"    {place(finding):<10} {' '.join(words)}{suggestion}"
        if per_kind and len(findings) > per_kind:
            yield "    " + labels(lang)["more"].format(count=len(findings) - per_kind)
