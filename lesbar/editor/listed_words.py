"""Findings from the lists: officialese, light-verb phrases and abbreviations, each with its alternative."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from lesbar.annotation.arcs import after, before, has_dependent, labelled
from lesbar.annotation.arrays import Mask
from lesbar.annotation.segments import segments
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.editor.advice import Finding
from lesbar.editor.rules import Rules
from lesbar.german.expressions import Expressions, VerbPhrases, by_lemma, whole_word
from lesbar.german.references import LAW
from lesbar.german.verbs import verbal_complements
from lesbar.german.word_classes import is_verb, tagged
from lesbar.lexicon.word_lists import read_list

ADJECTIVE_ENDINGS = ("", "e", "em", "en", "er", "es")
# What a form must be in its sentence for its replacement to fit.
ANYTHING, FINITE, PARTICIPLE = "anything", "finite", "participle"


class _Officialese:
    def __init__(self, own: tuple[tuple[str, str], ...]) -> None:
        listed = read_list("officialese")
        self.plain = (
            listed["advice"] | listed["before a genitive"] | listed["fixed"] | listed["adjectives"] | listed["adverbs"]
        )
        self.replacements: dict[str, dict[str, str]] = defaultdict(dict)  # by form, then by what it must be
        for official, plain in listed["adjectives"].items():
            for ending in ADJECTIVE_ENDINGS:
                self.replacements[official + ending][ANYTHING] = plain + ending
        for official, plain in (listed["fixed"] | listed["adverbs"]).items():
            self.replacements[official][ANYTHING] = plain
        for section, roles in (("nouns", [ANYTHING] * 3), ("verbs", [ANYTHING, FINITE, PARTICIPLE])):
            for officials, plains in listed[section].items():
                pairs = list(zip(officials.split(", "), plains.split(", "), strict=True))
                self.plain[pairs[0][0]] = pairs[0][1]
                for (official, plain), role in zip(pairs, roles, strict=True):
                    self.replacements[official][role] = plain
                if section == "nouns":
                    official, plain = (plural + "n" * (plural[-1] not in "ns") for plural in pairs[-1])  # the dative
                    self.replacements[official][ANYTHING] = plain
        self.plain |= {word.replace("ß", "ss"): plain for word, plain in self.plain.items()}  # as the Swiss write
        self.replacements |= {word.replace("ß", "ss"): forms for word, forms in self.replacements.items()}
        for word, plain in own:
            self.plain[word] = plain
            self.replacements.pop(word, None)
        self.expressions = Expressions([*self.plain, *self.replacements])


_officialese = lru_cache(maxsize=8)(_Officialese)


def officialese(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    listed = _officialese(rules.officialese)
    for entry, (first, last) in listed.expressions.find(t):
        if len(whole_word(t, first)) > 1 or (entry == "ferner" and tagged(t, "ADJA")[first]):
            continue
        if entry in read_list("officialese")["before a genitive"] and not _opens_attribute(t)[last]:
            continue
        forms = listed.replacements.get(entry, {})
        if (plain := forms.get(ANYTHING) or forms.get(_verb_role(t, first))) and not _is_tied(t, first, last):
            yield _replacing(kind, t, first, last, entry, plain)
        elif entry in listed.plain:
            yield Finding(kind, [(first, last)], suggestion=listed.plain[entry])
    for lemma, places in by_lemma(t, listed.plain):
        yield Finding(kind, places, suggestion=listed.plain[lemma])


def _replacing(kind: str, t: Tokens, first: int, last: int, entry: str, plain: str) -> Finding:
    if t.form.at(first)[0] != entry[0]:  # it begins a sentence
        plain = plain[0].upper() + plain[1:]
    return Finding(kind, [(first, last)], suggestion=plain, applicable=True)


def _verb_role(t: Tokens, verb: int) -> str:
    """Whether "benötigt" is finite or a participle; "" unless the tag and the rest of the clause agree on it."""
    if tagged(t, "VVPP")[verb] and verbal_complements(t)[verb] and is_verb(t)[t.head[verb]]:
        return PARTICIPLE
    return FINITE if _is_surely_finite(t)[verb] else ""


@derived
def _is_surely_finite(t: Tokens) -> Mask:
    auxiliary = np.isin(segments(t), segments(t)[t.tag.search("^V[AM]")])
    return tagged(t, "VVFIN") & ~auxiliary & has_dependent(t, labelled(t, "oa", "oc"))


def _is_tied(t: Tokens, first: int, last: int) -> bool:
    """Whether other words rest on these: "An- und Abschrift", "in vollem Umfang der Kosten"."""
    return bool(_shares_its_end(t)[first] or (last > first and _has_genitive(t)[last]))


@derived
def _shares_its_end(t: Tokens) -> Mask:
    return after(t, after(t, t.form.search(r"\w-$")))


@derived
def _has_genitive(t: Tokens) -> Mask:
    return has_dependent(t, labelled(t, "ag")) | before(t, t.form.isin("des", "eines"))


@derived
def _opens_attribute(t: Tokens) -> Mask:
    return _has_genitive(t) | before(t, t.form.isin("der", "einer", "Ihrer", "dieser", "von"))


@cache
def _light_verbs() -> VerbPhrases:
    return VerbPhrases(**read_list("light_verbs"))


def light_verbs(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    listed = read_list("light_verbs")
    for phrase, places in _light_verbs().find(t):
        yield Finding(kind, places, suggestion=listed["fixed"].get(phrase) or listed["objects"][phrase])


@cache
def _full_forms() -> dict[str, str]:
    sections = read_list("abbreviations").values()
    return {entry: value for section in sections for entry, value in section.items() if value}


@cache
def _abbreviations() -> Expressions:
    return Expressions(_full_forms())


def abbreviations(t: Tokens, rules: Rules, kind: str) -> Iterator[Finding]:
    numbered = before(t, t.form.search(r"^\d"))
    glued = ~t.space & before(t, is_word(t))
    ends_sentence = ~before(t, np.ones(len(t), bool))
    for entry, (first, last) in _abbreviations().find(t):
        full, _, use = _full_forms()[entry].partition(" | ")
        if use == "fixed" or (use == "before numbers" and numbered[last]):
            stop = "." if ends_sentence[last] and entry.endswith(".") else ""
            yield _replacing(kind, t, first, last, entry, full + (stop or " " * bool(glued[last])))
        elif entry != "Art.":  # without a number it is the word
            yield Finding(kind, [(first, last)], suggestion=full)
    for law in np.flatnonzero(t.form.search(LAW)).tolist():
        yield Finding(kind, [(law, law)])
