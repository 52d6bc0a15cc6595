"""What a whole document leaves alone: its quotations, and the terms that it explains."""

import re
from bisect import bisect_right

from lesbar.editor.advice import KINDS, Finding
from lesbar.german.spans import Stretch

# A quotation ends within its paragraph. The limit keeps stray marks from hiding much, and the search linear.
_INSIDE = r"(?:[^„“”»«\"\n]|\n(?!\s*\n)){1,1000}"
_QUOTATION = re.compile(rf"„{_INSIDE}[“”\"]|“{_INSIDE}”|»{_INSIDE}«|«{_INSIDE}»|(?<![\w\"])\"(?=\S){_INSIDE}\"")

_PIECES = {
    "TERM": r"(?<![\w·-])[„“»«\"]?(\w[\w·-]{1,60}+\.?)[“”»«\"]?(?: [IVX]{1,4}\b)?",
    "THE": r"(?:(?:[Dd](?:er|ie|as|e[mn])|[Ee]in(?:e[mnr]?)?)\s+)?",
    "SHORT": r"(?:kurz|abgekürzt|Abk\.|Abkürzung|auch|nachfolgend|nachstehend|im Folgenden|künftig|sog\.|sogenannt\w*)",
    "WHAT": r"(?:(?:eine?|der|die|das|kurz für)\b|Geld|Hilfe|Menschen|Leute|Personen|Regeln)",
    "NO_GLOSS": r"(?:siehe|vgl|nach |gemäß|ab |bis |Stand|Anlage)",
    "BRACKETED": r"[^()\[\]\d§]{0,120}",
}
# The usual ways to explain a term, each with an example in which the term is "VHS" or "Sperrzeit".
EXPLANATIONS = {
    "Volkshochschule (kurz: VHS)": r"(?<=[\w“”])\s{1,4}(?:[(\[]|– )(?:SHORT[ :]+){0,2}TERM(?: genannt)?(?:[)\]]| –)",
    "Volkshochschule, kurz VHS": r"[,.–]\s+(?:[Kk]urz|[Aa]bgekürzt)(?: gesagt)?:?\s+THETERM",
    "VHS (das ist die Volkshochschule)": r"TERM\s{1,4}[(\[](?!NO_GLOSS)(?=BRACKETED[a-zäöüß]{4})BRACKETED[)\]]",
    "die Sperrzeit, also eine Pause": r"TERM\s?[,–]\s+(?:also|d\. ?h\.|das (?:heißt|ist|sind|bedeutet))(?!\w)",
    "VHS steht für Volkshochschule": r"TERM\s+(?:bedeute[nt]|heißt|steht für|meint|=)(?!\w)",
    "Eine Sperrzeit ist eine Pause": r"(?:^|[.!?:] )THETERM\s+(?:ist|sind)(?:[,:]| WHAT)",
    "Was ist eine Sperrzeit?": r"\b[Ww]as\s+(?:ist|sind|heißt|bedeutet)\s+THETERM\s?\?",
    "Diese Pause nennt man Sperrzeit.": r"\bnenn(?:t|en)\s+(?:man|wir|sich)\b[^.!?,()]{0,80}?TERM(?=[.,:!]|$)",
    "Dazu sagt man auch Sperrzeit.": r"\b(?:sagt man|[Mm]an sagt|spricht man von)(?: auch| dazu)*:?\s+THETERM(?=\.|$)",
    "Diese Pause heißt Sperrzeit.": r"\bhei(?:ß|ss)(?:t|en)(?: auch| in schwerer Sprache)*:?\s+TERM(?=\.|$)",
    "Die Pause wird Sperrzeit genannt.": r"TERM\s+(?:genannt|abgekürzt)\b",
    "Das Wort dafür ist: Sperrzeit.": r"(?:[Ww]ort|Abkürzung|Kurzform|Begriff)(?: dafür)? (?:ist|lautet):?\s+TERM",
    "Sperrzeit: eine Pause ohne Geld": r"^TERM(?::| –) (?=[^\n\d]{8})",
    "Es gibt eine Sperrzeit. Das heißt: Pause.": r"TERM(?: [a-zäöüß]+){0,2}[.:]\s+Das (?:hei(?:ß|ss)t|bedeutet)\b",
    "Es gibt Sperrzeiten. Das sind Pausen.": r"TERM[.:]\s+(?:Das (?:ist eine?|sind)|Damit (?:ist|meinen)|Gemeint)\b",
}
_EXPLAINING = [
    re.compile(re.sub("|".join(_PIECES), lambda name: _PIECES[name[0]], pattern), re.MULTILINE)
    for pattern in EXPLANATIONS.values()
]
_ENDING = re.compile(r"(?<=\w{4})(?:e[mnrs]?|[ns])$")


def _stem(term: str) -> str:
    """The same for "Sperr-Zeiten" and "Sperrzeit"."""
    return _ENDING.sub("", _ENDING.sub("", re.sub(r"[-·.]", "", term).casefold()))


class Exemptions:
    def __init__(self, text: str) -> None:
        self._text = text
        self._quotations = [match.span() for match in _QUOTATION.finditer(text)]
        self._explained = {_stem(term) for pattern in _EXPLAINING for term in pattern.findall(text)}

    def cover(self, finding: Finding) -> bool:
        rule = KINDS[finding.kind]
        if rule["group"] != "sentence" and self._is_quoted(finding.edges):
            return True
        return rule.get("explainable", False) and self._is_explained(finding.stretches[-1])

    def cover_word(self, span: Stretch) -> bool:
        return self._is_quoted(span) or self._is_explained(span)

    def _is_quoted(self, span: Stretch) -> bool:
        at = bisect_right(self._quotations, (span[0], 0))
        return at > 0 and span[1] <= self._quotations[at - 1][1]

    def _is_explained(self, span: Stretch) -> bool:
        return _stem(self._text[slice(*span)].split()[-1]) in self._explained
