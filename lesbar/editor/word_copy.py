"""A checked document as a copy of its Word file, with the findings as comments."""

from typing import Any

from lesbar.documents import read_bytes
from lesbar.documents.differences import edits, old_span
from lesbar.documents.word.revising import Revision
from lesbar.editor.advice import KINDS, labels, quote
from lesbar.editor.listing import verdict
from lesbar.editor.outline import Document

_AUTHOR = "lesbar"


def checked_copy(data: bytes, document: Document, lang: str) -> bytes:
    """Safe replacements become tracked changes, and so do the edits by which the text differs from the file's."""
    name, text, words = document["file"] or "document.docx", document["text"], labels(lang)
    is_edited = read_bytes(data, name, ".docx").text != text
    if is_edited:
        edited = Revision(data, name, words["editing"])
        for old, new in edits(edited.reading.text, text):
            edited.replace(old, text[slice(*new)])
        data = edited.saved()

    copy = Revision(data, name, _AUTHOR)
    stored = copy.reading.text
    summary = [verdict(document, lang), *[words["of_edited"]] * is_edited, words["caveat"]]
    summary += (notice.sentence(lang) for notice in copy.reading.notices)
    copy.comment((0, 0), "\n".join(summary))
    # What Word cannot track is told in a comment, so that no edit is lost.
    remaining = edits(stored, text)
    for old, new in remaining:
        before, after = stored[slice(*old)].strip(), text[slice(*new)].strip()
        if "".join(before.split()) != "".join(after.split()):
            copy.comment(old, words["not_carried" if after else "not_deleted"].format(words=after or before))

    replacements = []
    for finding in document["findings"]:
        start, end = finding["spans"][0][0], finding["spans"][-1][1]
        span = old_span((start, end), remaining)
        copy.comment(span, _advice(finding, text, lang))
        if finding["applicable"] and stored[slice(*span)] == text[start:end]:
            replacements.append((span, finding["suggestion"]))
    free_from = 0
    for span, suggestion in sorted(replacements):
        if span[0] >= free_from:
            copy.replace(span, suggestion)
            free_from = span[1]
    return copy.saved()


def _advice(finding: dict[str, Any], text: str, lang: str) -> str:
    """It quotes the start of its words, as a comment on a text box or a footnote stands at its anchor."""
    words, quoted = labels(lang), quote(text, finding["spans"]).split()
    start = words["quoted"].format(words=" ".join(quoted[:5] + ["…"] * (len(quoted) > 5)))
    lines = [f"{KINDS[finding['kind']][lang]['name']}: {start}", finding["message"]]
    if finding["suggestion"]:
        lines.append(f"{words['suggestion']}: {finding['suggestion'].strip()}")
    return "\n".join(lines)
