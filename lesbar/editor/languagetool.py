"""Findings in the protocol of LanguageTool's HTTP API, which LibreOffice and the plug-ins of many editors speak."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from lesbar import __version__
from lesbar.editor.advice import KINDS, labels
from lesbar.editor.outline import Document
from lesbar.editor.rules import RULE_SETS, Rules
from lesbar.errors import LesbarError

_SIMPLE_GERMAN = "de-DE-x-simple-language"  # LanguageTool's code for Leichte Sprache
_VARIANTS = {
    "de": "German",
    "de-DE": "German (Germany)",
    "de-AT": "German (Austria)",
    "de-CH": "German (Swiss)",
    _SIMPLE_GERMAN: "Simple German",
}
LANGUAGES = [{"name": name, "code": "de", "longCode": code} for code, name in _VARIANTS.items()]
_CATEGORY = "STYLE"  # LibreOffice underlines this one in blue
_CONTEXT = 40  # characters on either side of a match
_PARAMETERS = "language|username|apiKey|motherTongue|preferredVariants|level|(?:en|dis)abled(?:Rules|Categories|Only)"
_TEXT_FIRST = re.compile(rf"text=(.*?)((?:&(?:{_PARAMETERS})=[^&\s]*){{1,12}})", re.DOTALL)


def read_form(body: bytes) -> dict[str, str]:
    """LibreOffice 7.4 does not escape its text. White space shows that, as an escaped form has none."""
    form = body.decode(errors="replace")
    if (parts := _TEXT_FIRST.fullmatch(form)) and re.search(r"\s", parts[1]):
        return dict(parse_qsl(parts[2])) | {"text": parts[1]}
    return dict(parse_qsl(form, keep_blank_values=True))


class Source(NamedTuple):
    """A client's text. Its offsets count UTF-16 units, markup included."""

    text: str  # what is to be checked, without the markup
    starts: list[int]  # the client's offset of each character
    ends: list[int]

    @classmethod
    def of(cls, form: Mapping[str, str]) -> "Source":
        if ("text" in form) == ("data" in form):
            raise LesbarError("Set either the parameter 'text' or the parameter 'data'.")
        try:
            data = json.loads(form["data"]) if "data" in form else {"text": form["text"]}
            return cls._of_parts(data.get("annotation", [data]))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise LesbarError(
                "The parameter 'data' must be JSON with 'text', or with 'annotation': a list of 'text' and 'markup'."
            ) from None

    @classmethod
    def _of_parts(cls, parts: list[dict[str, str]]) -> "Source":
        texts, starts, ends, offset = [], [], [], 0
        for part in parts:
            if "markup" in part:
                text, length = part.get("interpretAs") or "", _units(part["markup"])
                starts += [offset] * len(text)
                offset += length
                ends += [offset] * len(text)
            else:
                text = part["text"]
                for character in text:
                    starts.append(offset)
                    offset += 2 if character > "\uffff" else 1
                    ends.append(offset)
            texts.append(text)
        return cls("".join(texts), starts, ends)


def rules_for(form: Mapping[str, str], rules: Rules) -> Rules | None:
    """The server's rules with what the client enables. None if the client's language is not German."""
    language = form.get("language", "").lower()
    if not language:
        raise LesbarError("Missing the parameter 'language', such as 'de-DE' or 'auto'.")
    if language != "auto" and not re.match(r"de\b|de_", language):
        return None
    rules = RULE_SETS["leicht"] if language == _SIMPLE_GERMAN.lower() else rules
    return replace(rules, kinds=rules.kinds | (_listed(form, "enabledRules") & KINDS.keys()))


def answer(form: Mapping[str, str], source: Source, document: Document | None, lang: str) -> dict[str, Any]:
    """`document` is the checked text of `source`, or None for another language."""
    detected = _detected(form, document)
    code = detected if form["language"] == "auto" else form["language"]
    wanted = _wanted_kinds(form)
    findings = [finding for finding in document["findings"] if finding["kind"] in wanted] if document else []
    sentences = iter(document["sentences"] if document else [])
    matches, sentence = [], [0, 0]
    for finding in sorted(findings, key=lambda finding: finding["spans"][0][0]):
        while sentence[1] <= finding["spans"][0][0]:
            sentence = next(sentences, {"span": [0, len(source.text)]})["span"]
        matches.append(_match(finding, source, sentence, code.lower() == "de-ch", lang))
    # Where matches overlap, LibreOffice shows the first, so a word comes before the sentence that holds it.
    matches.sort(key=lambda match: (match["offset"] + match["length"], -match["offset"]))
    return {
        "software": {"name": "lesbar", "version": __version__, "buildDate": "", "apiVersion": 1, "premium": False},
        "warnings": {"incompleteResults": False},
        "language": _language(code) | {"detectedLanguage": _language(detected)},
        "matches": matches,
    }


def _detected(form: Mapping[str, str], document: Document | None) -> str:
    """lesbar only tells German from the rest, for which "und" is the code of an undetermined language."""
    if document is None:
        return form["language"]
    if document["note"] == "not German":
        return "und"
    return next((code for code in _VARIANTS if code.lower() in _listed(form, "preferredVariants")), "de-DE")


def _language(code: str) -> dict[str, Any]:
    return {"name": _VARIANTS.get(code, code), "code": code}


def _wanted_kinds(form: Mapping[str, str]) -> set[str]:
    kinds = _listed(form, "enabledRules")
    if form.get("enabledOnly", "").lower() in ("true", "yes"):
        if not kinds and not _listed(form, "enabledCategories"):
            raise LesbarError("'enabledOnly' needs 'enabledRules' or 'enabledCategories'.")
        whole_category = _CATEGORY.lower() in _listed(form, "enabledCategories")
    else:
        whole_category = _CATEGORY.lower() not in _listed(form, "disabledCategories")
    return (set(KINDS) if whole_category else kinds) - _listed(form, "disabledRules")


def _listed(form: Mapping[str, str], name: str) -> set[str]:
    return set(form.get(name, "").lower().replace(",", " ").split())


def _match(finding: dict[str, Any], source: Source, sentence: list[int], swiss: bool, lang: str) -> dict[str, Any]:
    """A match has one span, so it reaches from the finding's first word to its last."""
    text, start, end = source.text, finding["spans"][0][0], finding["spans"][-1][1]
    offset, length = source.starts[start], source.ends[end - 1] - source.starts[start]
    before, words, after = text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
    message, suggestion = finding["message"], finding["suggestion"]
    if suggestion and swiss:
        suggestion = suggestion.replace("ß", "ss")
    applicable = finding["applicable"] and length == _units(words)  # or it would delete the markup within
    if suggestion and not applicable:
        message += f" {labels(lang)['suggestion']}: {suggestion}"
    name = KINDS[finding["kind"]][lang]["name"]
    return {
        "message": message,
        "shortMessage": name,
        "offset": offset,
        "length": length,
        "replacements": [{"value": suggestion}] if applicable else [],
        "context": {
            "text": re.sub(r"\s", " ", before + words + after),
            "offset": _units(before),
            "length": _units(words),
        },
        "sentence": text[slice(*sentence)],
        "type": {"typeName": "Hint"},
        "rule": {
            "id": finding["kind"],
            "description": name,
            "issueType": "style",
            "category": {"id": _CATEGORY, "name": "lesbar"},
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
