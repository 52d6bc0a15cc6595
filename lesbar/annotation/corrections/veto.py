"""The tags that a form allows. The tagger takes its best among these."""

import re
from collections.abc import Sequence

import numpy as np

from lesbar.annotation.arrays import Labels
from lesbar.annotation.corrections.retagging import VERB_FORMS
from lesbar.annotation.network.choices import Floats
from lesbar.annotation.readings import readings_of
from lesbar.lexicon import dictionary
from lesbar.lexicon.conjugation import slots

# Forms of these slots are seldom a word of another class that the lexicon lacks, as bare stems are: "lang", "reif".
_TELLING = (
    slots("Mood=Ind", "Person=3") | slots("Mood=Sub", "Tense=Past") | dictionary.INFINITIVE | dictionary.ZU_INFINITIVE
)
_PARTICIPLE_SHAPE = re.compile(r"(?:ge|be|ver|er|ent|zer|über|unter)\w+(?:t|en)$|iert$")
_CONJUNCTIONS = {"bevor", "dass", "daß", "indem", "nachdem", "obgleich", "obwohl", "sobald", "sofern", "weil", "wenn"}
# In the tagger's scores. It can overrule the lexicon only where the context leaves no doubt, as a misspelt word
# may be another word: "Ich brache einen Balkon".
_PENALTY = 8


def tag_penalties(forms: Sequence[str], tags: Sequence[str]) -> Floats:
    """One row per form, one column per tag. An unknown form allows all.
    Finds: Er lief [gebückt ADJD].
    Ignores: Die Wiese wird neu [vermessen VVPP]. | Zum Schluss mit Salz, Pfeffer und Muskat [abschmecken VVINF]. | Das
    [essen NN] ist gut. | Viele befürworten bis heute im Rahmen des [War NE] on Terror den Einsatz von Folter."""
    kinds = readings_of(forms)
    # The lexicon lacks some rare verbs, whose forms it then lists as other words.
    for place in np.flatnonzero((kinds & ~dictionary.NOUN != 0) & (kinds & dictionary.VERB == 0)).tolist():
        if _PARTICIPLE_SHAPE.search(forms[place]):
            kinds[place] |= dictionary.PARTICIPLE | dictionary.FINITE
        if dictionary.is_infinitive(forms[place]):
            kinds[place] |= dictionary.INFINITIVE | dictionary.ZU_INFINITIVE | dictionary.FINITE
    only_verb = (kinds & ~dictionary.VERB == 0) & (kinds & (_TELLING | dictionary.PARTICIPLE) != 0)
    # A noun may lack its capital, and the lexicon need not list a verb used as a noun: "beim Schnorcheln".
    verbs = [forms[place] for place in np.flatnonzero(only_verb).tolist()]
    noun = ~only_verb
    noun[only_verb] = dictionary.can_be([verb.capitalize() for verb in verbs], dictionary.NOUN) | ~Labels.of(verbs).map(
        str.islower, bool
    )
    allowed = np.empty((len(tags), len(forms)), bool)
    for row, tag in enumerate(tags):
        if tag.startswith("V"):
            allowed[row] = (kinds == 0) | (kinds & VERB_FORMS[tag[2:]] != 0)
        elif tag == "ADJD":
            allowed[row] = ~only_verb | (kinds & dictionary.PARTICIPLE != 0)
        else:
            allowed[row] = noun if tag in ("NN", "NE") else ~only_verb
    conjunction = np.array([form.lower() in _CONJUNCTIONS for form in forms], bool)
    allowed[:, conjunction] = np.isin(tags, ["KOUS"])[:, None]
    return ~allowed.T * np.float32(_PENALTY)
