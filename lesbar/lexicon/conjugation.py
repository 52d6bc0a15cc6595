"""The forms of German verbs, from the rules of conjugation and a table of the irregular ones."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import product

from lesbar.lexicon.word_lists import read_list

_PERSONS = [(number, person) for number in ("Sing", "Plur") for person in (1, 2, 3)]
# The places in a verb's paradigm, named as spaCy names their morphology. A set of them is a number with their bits.
SLOTS = (
    *(
        f"Mood={mood}|Number={number}|Person={person}|Tense={tense}|VerbForm=Fin"
        for mood in ("Ind", "Sub")
        for tense in ("Pres", "Past")
        for number, person in _PERSONS
    ),
    "Mood=Imp|Number=Sing|Person=2",
    "Mood=Imp|Number=Plur|Person=2",
    "VerbForm=Inf",
    "VerbForm=Part",
)
_PRESENT, _PAST, _SUBJUNCTIVE1, _SUBJUNCTIVE2, _IMPERATIVE, _INFINITIVE, _PARTICIPLE = 0, 6, 12, 18, 24, 26, 27
_ZU_INFINITIVE = len(SLOTS)

# A place in the paradigm, and a form that fills it.
Forms = Iterator[tuple[int, str]]

_PREFIX = re.compile("[aeiouäöü].*(?<!sc)$")  # not t-rennen or ansc-hauen
_TAKES_E = re.compile(r"(?:[dt]|[^aeiouäöülrhmn][mn]|ch[mn])$")  # redet, atmet, rechnet
# With these prefixes a participle may lack ge- although one with it is listed: "übersetzt", "übergesetzt".
_UNSTRESSED = re.compile("be(?!i)|ent|er|ver|zer|durch|hinter|miss|über|um|unter|voll|wie?der")


def slots(*features: str) -> int:
    """The places that have all of these features, such as "Mood=Sub" and "Tense=Past"."""
    return sum(1 << place for place, slot in enumerate(SLOTS) if set(features) <= set(slot.split("|")))


def conjugate(verb: str, lemma_of: Mapping[str, str]) -> dict[str, int]:
    """The slots of each form; empty if `verb` is no verb. The listed forms tell which pattern it follows."""
    starts = (at for at in range(len(verb) - 2) if verb[at:] in _irregular())
    start = next((at for at in starts if at == 0 or _PREFIX.search(verb[:at])), None)
    strong = [] if start is None else list(_irregular_forms(verb[:start], verb[start:], lemma_of))
    third = _t(_stem(verb))
    weak = [*_endings(_PAST, third + "e"), *_endings(_SUBJUNCTIVE2, third + "e")]

    def listed(forms: Iterable[tuple[int, str]], others: Iterable[tuple[int, str]]) -> bool:
        own = {form for _, form in forms} - {form for _, form in others}
        return any(lemma_of.get(form) == verb for form in own - {verb})

    is_weak = listed(weak, strong)
    weak += _common_forms(verb, lemma_of, third, third) if is_weak else []
    # "begleiten" does not follow "gleiten", and "erschrecken" follows both patterns.
    found = (strong if start == 0 or listed(strong, weak) else []) + (weak if is_weak else [])
    forms: dict[str, int] = {}
    for place, form in found:
        forms[form] = forms.get(form, 0) | 1 << place
    return forms


@cache
def _irregular() -> dict[str, list[list[str]]]:
    verbs = read_list("irregular_verbs")["verbs"]
    return {verb: [form.split("/") for form in forms.split()] for verb, forms in verbs.items()}


def _irregular_forms(prefix: str, base: str, lemma_of: Mapping[str, str]) -> Forms:
    thirds, pasts, subjunctives, participles = ([prefix + f for f in part] for part in _irregular()[base])
    if base == "sein":
        yield from enumerate(prefix + form for form in ("bin", "bist", "ist", "sind", "seid", "sind"))
        yield from enumerate((prefix + "sei" + end for end in ("", "st", "", "en", "et", "en")), _SUBJUNCTIVE1)
        yield from enumerate((prefix + form for form in ("sei", "seid", "sein", "gewesen")), _IMPERATIVE)
    else:
        for participle, third in product(participles, thirds):
            yield from _common_forms(prefix + base, lemma_of, participle, third)
    if base == "werden":
        yield _PARTICIPLE, participles[0]
    for past in pasts:
        yield from _endings(_PAST, past)
    for subjunctive in subjunctives:
        yield from _endings(_SUBJUNCTIVE2, subjunctive)
        if base in ("sein", "haben", "werden", "geben", "kommen", "tun", "können"):  # wär, hätt, kämst
            yield from _endings(_SUBJUNCTIVE2, subjunctive[:-1])


def _common_forms(verb: str, lemma_of: Mapping[str, str], participle: str, third: str) -> Forms:
    """All but the past. `participle` lacks its ge-."""
    stem = _stem(verb)
    yield _INFINITIVE, verb
    splits = range(len(verb) - 2)
    yield from ((_ZU_INFINITIVE, form) for at in splits[1:] if (form := f"{verb[:at]}zu{verb[at:]}") in lemma_of)
    with_ge = [form for at in splits if (form := f"{participle[:at]}ge{participle[at:]}") in lemma_of]
    yield from ((_PARTICIPLE, form) for form in with_ge)
    if not with_ge or _UNSTRESSED.match(verb):
        yield _PARTICIPLE, participle
    modal = not third.endswith(("t", "wird"))  # "kann", "weiß": the first person equals the third
    short = re.sub("e([lr])$", r"\1", stem) if verb.endswith(("eln", "ern")) else stem  # "sammle"
    changed = third if modal or (stem.endswith("t") and third != _t(stem)) else third[:-1]
    second = changed + ("t" if changed.endswith(("s", "ß", "z", "x")) else "st")
    yield from enumerate((third if modal else stem + "e", second, third, verb, _t(stem), verb))
    yield from _endings(_SUBJUNCTIVE1, stem + "e")
    yield from ((_SUBJUNCTIVE1 + 3, verb), (_SUBJUNCTIVE1 + 5, verb))
    if not modal:
        yield from ((_PRESENT, short + "e"), (_PRESENT, stem))  # "ich hab"
        yield from _endings(_SUBJUNCTIVE1, short + "e")
        raised = changed.count("i") > stem.count("i") and third != "wird"  # "gib", "nimm", "lies"
        yield from ((_IMPERATIVE, form) for form in ((changed,) if raised else (stem, stem + "e", short + "e")))
        yield from [(_IMPERATIVE, "siehe")] if verb == "sehen" else []
        yield _IMPERATIVE + 1, _t(stem)


def _endings(first_place: int, form: str) -> Forms:
    """The six persons of a past or a subjunctive, from the first."""
    e = "" if form.endswith("e") else "e"
    second = ("st", "est") if form.endswith(("d", "t", "s", "ß", "z", "sch")) else ("st",)
    for person, endings in enumerate((("",), second, ("",), (e + "n",), (_t(form)[len(form) :],), (e + "n",))):
        yield from ((first_place + person, form + ending) for ending in endings)


def _stem(verb: str) -> str:
    return verb.removesuffix("n").removesuffix("e")


def _t(stem: str) -> str:
    return stem + ("et" if _TAKES_E.search(stem) else "t")
