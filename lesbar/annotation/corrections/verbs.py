"""A verb's lemma and morphology: of all that its form allows, what is nearest to the network's answer."""

from functools import cache, lru_cache, reduce
from operator import or_

import numpy as np

from lesbar.annotation.arcs import (
    after,
    before,
    depends_on,
    form_matches,
    has_dependent,
    in_sentence_with,
    labelled,
    position,
)
from lesbar.annotation.arrays import Labels, Mask, Values
from lesbar.annotation.corrections.retagging import VERB_FORMS, has_subject, opens_sentence, retag
from lesbar.annotation.readings import can_be
from lesbar.annotation.segments import is_finite_verb, preceding
from lesbar.annotation.tokens import Tokens, has_morph
from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import SLOTS, slots

_THIRD = slots("Person=3")
# Personal pronouns, and the slots that agree with them.
PERSONS = {
    "ich": slots("Person=1", "Number=Sing"),
    "du": slots("Person=2", "Number=Sing"),
    "wir": slots("Person=1", "Number=Plur"),
    "ihr": slots("Person=2", "Number=Plur"),
    **dict.fromkeys(("er", "man"), slots("Person=3", "Number=Sing")),
    **dict.fromkeys(("sie", "es"), _THIRD),
}
ALWAYS_SUBJECTS = ("ich", "Ich", "du", "Du", "er", "Er", "wir", "Wir", "man", "Man")
AUXILIARY_LEMMAS = ("sein", "haben", "werden")
MODAL_LEMMAS = ("dürfen", "können", "mögen", "müssen", "sollen", "wollen")
_MORPHS = (*SLOTS, "VerbForm=Inf")  # the last is the zu-infinitive's
_PLAINEST = {"Mood=Ind", "Tense=Pres", "Person=3"}
_POS_OF_TAG = {"NN": "NOUN", "NE": "PROPN", "ADJA": "ADJ", "ADJD": "ADV", "ADV": "ADV", "PPOSAT": "DET"}


def correct_verbs(t: Tokens) -> Tokens:
    """The tagger and the morphologizer answer apart. The tagger decides what is a verb, and which kind of form.
    Ignores: Sie [haben VERB] viel Energie."""
    verb = t.tag.search("^V")
    stray = ~verb & t.morph.search("Mood|VerbForm=Inf")
    t = retag(t, stray, morph="", pos=[_POS_OF_TAG.get(tag, "X") for tag in t.tag[stray].tolist()])
    return as_verbs(t, verb, [tag[2:] for tag in t.tag[verb].tolist()])


def as_verbs(t: Tokens, tokens: Mask, kinds: str | list[str]) -> Tokens:
    """The table with these tokens as verbs of a kind such as "FIN" or "PP", one for all or one for each."""
    if not tokens.any():
        return t
    kinds = [kinds] * tokens.sum() if isinstance(kinds, str) else kinds
    columns = (column[tokens].tolist() for column in (t.form, t.lemma, t.morph, _agreeing(t)))
    cases = list(zip(kinds, *columns, strict=True))
    distinct = list(dict.fromkeys(cases))
    known = dictionary.verbs([form.lower().removesuffix("'s").removesuffix("’s") for _, form, *_ in distinct])
    analyses = {case: _analyse(verbs, *case) for case, verbs in zip(distinct, known, strict=True)}
    tags, lemmas, morphs = zip(*map(analyses.__getitem__, cases), strict=True)
    old = zip(t.tag[tokens].tolist(), t.pos[tokens].tolist(), tags, strict=True)
    poses = [
        pos if tag[:2] == new[:2] and pos in ("VERB", "AUX") else "VERB" if new[1] == "V" else "AUX"
        for tag, pos, new in old
    ]
    return retag(t, tokens, tag=tags, pos=poses, lemma=lemmas, morph=morphs)


def persons(t: Tokens) -> Values:
    """Per token: the slots that agree with it, if it is a personal pronoun."""
    return _persons(t.form)


@lru_cache(maxsize=1)  # not `derived`, as it outlives a retagging
def _persons(form: Labels) -> Values:
    return sum(
        (form.isin(pronoun, pronoun.capitalize()) * agreeing for pronoun, agreeing in PERSONS.items()),
        np.zeros(len(form), np.int64),
    )


def _agreeing(t: Tokens) -> Values:
    """Per token: the slots that agree with its subject, or else with a subject pronoun beside it.
    Finds: [Fährst Person=2 fahren] du zum Amt, oder [liest Person=2 lesen] du? | Er meint, das [koste Mood=Sub] zu
    viel. | Wir sparen, damit wir reisen [können Person=1]. | [Kanns Person=2] du mir helfen? | Wir zahlen keine
    Schäden, die alt [sind Person=3]. | Sofern der Druck weiter [nachlasse Mood=Sub], sinke der Zins.
    Ignores: Ich rief an, doch niemand [hob Person=3] ab."""
    agreeing = np.zeros(len(t), np.int64)
    subjects = np.flatnonzero(labelled(t, "sb") & ((persons(t) != 0) | t.tag.isin("NN", "NE", "PDS", "PIS")))
    agreeing[t.head[subjects]] = np.where(persons(t)[subjects], persons(t)[subjects], _THIRD)
    sure = t.form.isin(*ALWAYS_SUBJECTS)
    for beside, step in ((before(t, sure), 1), (after(t, sure), -1)):
        agreeing[beside] = persons(t)[position(t)[beside] + step]
    # "Ich gehe und komme" shares its subject, and a letter's "Habe es erhalten" drops "ich".
    last = np.maximum.accumulate(np.where(is_finite_verb(t) & (agreeing != 0), position(t), 0))
    shared = np.where(t.sentences.index[last] == t.sentences.index, agreeing[last], 0)
    dropped = np.where(opens_sentence(t), slots("Mood=Ind") | slots("Tense=Past"), shared)
    return np.where((agreeing != 0) | has_subject(t), agreeing, dropped)


def _analyse(verbs: dict[str, int], kind: str, form: str, guess: str, morph: str, agreeing: int) -> tuple[str, ...]:
    """The tag, the lemma and the morphology.
    Finds: Nach dem Kick-off [challengen Number=Plur] wir die Roadmap mit allen Stakeholdern."""
    guess = guess.lower()
    finite = VERB_FORMS[kind] & dictionary.FINITE
    for wanted in (finite & agreeing, finite, VERB_FORMS[kind]):
        if fitting := {verb: filled & wanted for verb, filled in verbs.items() if filled & wanted}:
            break
    else:
        fitting = {next(iter(verbs), guess): finite & agreeing or wanted}
    place = _nearest(reduce(or_, fitting.values()), morph)
    lemmas = [verb for verb, bits in fitting.items() if bits >> place & 1]
    # The network takes "fällt" to "fällen", but it knows a participle's verb better than we do.
    lemma = guess if guess in lemmas and kind == "PP" else lemmas[0]
    kind = "IMP" if 1 << place & dictionary.IMPERATIVE and lemma not in MODAL_LEMMAS else kind
    group = "V" if kind == "IZU" else "A" if lemma in AUXILIARY_LEMMAS else "M" if lemma in MODAL_LEMMAS else "V"
    return f"V{group}{kind}", lemma, _MORPHS[place]


@cache
def _nearest(filled: int, morph: str) -> int:
    """The slot that shares most with `morph`, and else the plainest. A Konjunktiv I must show: "er habe"."""
    features = set(morph.split("|"))
    offered = {slot: place for place, slot in enumerate(_MORPHS) if filled >> place & 1}
    hidden = {slot.replace("Ind", "Sub") for slot in offered if "Mood=Ind" in slot and "Pres" in slot}

    def likeness(slot: str) -> tuple[int, int]:
        own = set(slot.split("|"))
        return len(own & features), len(own & _PLAINEST)

    return offered[max((slot for slot in offered if slot not in hidden), key=likeness)]


def correct_subjunctives(t: Tokens) -> Tokens:
    """The Konjunktiv II of a weak verb equals its past. Only the rest of the sentence can show it.
    Finds: Wenn er käme, [freute Mood=Sub] ich mich. | Wer reisen möchte, [sollte Mood=Sub] sparen. | Wenn er mich
    [fragte Mood=Sub], käme ich mit. | Sie könnten gehen und [sparten Mood=Sub] Geld. | Du [solltest Mood=Sub] mehr
    schlafen.
    Ignores: Damals [sollte Mood=Ind] er Arzt werden. | Er sollte gehen und [wartete Mood=Ind]. | Er sagte, wir
    [sollten Mood=Ind] warten. | Er [sah Mood=Ind] aus, als wenn er krank wäre. | Sie möchte Tee und er
    [wollte Mood=Ind] Kaffee. | Die Burg [sollte Mood=Ind] 1820 abgerissen werden. | Wenn er mich [fragte Mood=Ind], kam
    ich mit."""
    past = is_finite_verb(t) & has_morph(t, "Tense=Past")
    subjunctive = past & has_morph(t, "Mood=Sub")
    # "Sollte" gives advice, unless its sentence tells of the past.
    sollte = past & t.lemma.isin("sollen")
    year = form_matches(t, t.tag.isin("CARD"), r"^(?:1\d|20)\d\d$")
    narration = past & ~subjunctive & ~sollte | year | t.form.isin("damals", "Damals", "ursprünglich")
    found = sollte & ~in_sentence_with(t, narration)
    condition = has_dependent(t, t.form.isin("wenn", "Wenn")) & labelled(t, "mo")
    found |= condition & depends_on(t, subjunctive) | has_dependent(t, condition & subjunctive)
    found |= labelled(t, "cj") & ~has_subject(t) & (subjunctive & ~sollte)[preceding(t, is_finite_verb(t))]
    found &= past & can_be(t, slots("Mood=Sub", "Tense=Past"))
    return retag(t, found, morph=[morph.replace("Ind", "Sub") for morph in t.morph[found].tolist()])
