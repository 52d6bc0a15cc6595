"""Show the parser a sentence as it knows sentences from newspapers. Only its answers reach the real tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, product
from typing import Any, Self

import numpy as np

from lesbar.annotation.arcs import after, before, continues_sentence, form_matches, in_sentence_with
from lesbar.annotation.arrays import Groups, Labels, Mask, Values
from lesbar.annotation.corrections.punctuation import is_apostrophe
from lesbar.annotation.corrections.retagging import replaced
from lesbar.annotation.corrections.verbs import ALWAYS_SUBJECTS
from lesbar.annotation.greetings import SALUTATION, SALUTATION_OPENER
from lesbar.annotation.normalise import OPAQUE
from lesbar.annotation.readings import form_can_be, likely_finite, readings_of
from lesbar.annotation.tokens import Tokens, derived, is_word
from lesbar.lexicon import compounds, dictionary
from lesbar.lexicon.conjugation import slots
from lesbar.resources.vectors import WordVectors

# Words that the reform of 1996 made out of two, each with a word of its kind that the parser has seen.
STAND_INS = {
    "zurzeit": "derzeit",
    "sodass": "dass",
    "sodaß": "dass",
    "mithilfe": "mittels",
    "aufseiten": "seitens",
    "vonseiten": "seitens",
}
# Verbs as they are spoken, some with their pronoun.
_SPOKEN = {"is": "ist", "isses": "ist", "ham": "haben", "hamwa": "haben", "haste": "hast", "simmer": "sind"}
_SPOKEN |= {spoken.capitalize(): written.capitalize() for spoken, written in _SPOKEN.items()}
_OLD_PLURAL, _THIRD = slots("Mood=Sub", "Person=2", "Number=Plur"), slots("Mood=Ind", "Person=3", "Number=Sing")
_EMOJI = "[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]"
_BEFORE_ADDRESS = ("an", "auf", "bei", "über", "unter", "via", "von")
_DIGRAPHS = {"ss": "ß", "ae": "ä", "oe": "ö", "ue": "ü", "Ae": "Ä", "Oe": "Ö", "Ue": "Ü"}
_DIGRAPH = re.compile(f"({'|'.join(_DIGRAPHS)})")
_DETERMINER = (
    r"(?i)^(?:d(?:as|e[mnrs]|ie)|[ai]m|[bv]\w?[io]m|zu[mr]|ins|(?:[dkms]?ein|ihr|unser|dies|jed)(?:e[mnrs]?)?)$"
)
_GREETINGS = re.compile(rf"(?:{SALUTATION} , )+")
_PRONOUNS = ("'s", "’s", "ste")  # "gibt's", "kannste"
_CLEARLY_RARER = 2.5
_LONGEST_GREETING = 24  # tokens
# What a token that is no word or mark is in each column, whether it was hidden or had a stand-in.
_NO_WORD = {"pos": "SYM", "tag": "XY", "morph": "", "entity": "O"}


@dataclass(frozen=True)
class View:
    real: Tokens
    kept: Mask  # which of them are shown
    shown: Tokens

    @classmethod
    def of(cls, t: Tokens) -> Self:
        """Finds: [Schreiben VVFIN] Sie [an APPR] post@amt.example. | [Hör VVIMP]' zu! | Das [is VAFIN] egal. | Das war
        lustig [:-D $( SYM] | [😀 SYM ROOT]"""
        form = _without_old_endings(t, _recased(t))
        form = Labels.of(_with_compounds_respelled(form.values, t.resources.vectors))[form.codes]
        # "unter www.example.org" needs its noun.
        address = t.form.isin(OPAQUE) & after(t, t.form.isin(*_BEFORE_ADDRESS))
        kept = ~_is_emoji_or_address(t) & ~_is_elision(t) | address
        kept |= ~in_sentence_with(t, kept)
        form = replaced(form, address, "Internet")[kept]
        pieces = (t.sentences.index + np.cumsum(_follows_greeting(t)))[kept]
        pieces = np.cumsum(np.diff(pieces, prepend=pieces[0]) > 0)
        sentences = Groups(pieces, pieces[-1] + 1)
        # A hidden token leaves its space to the one before it.
        space = np.logical_or.reduceat(t.space, np.flatnonzero(kept))
        shown = t.replace(form=form, written=t.written[kept], space=space, sentences=sentences)
        small = form_matches(shown, ~continues_sentence(shown), "^[a-zäöüß]+$")
        form = replaced(form, small, [word.capitalize() for word in form[small].tolist()])
        return cls(t, kept, shown.replace(form=form, start=t.start[kept], end=t.end[kept]))

    def answers(self, parsed: Tokens, names: Sequence[str]) -> Tokens:
        """The real tokens with these columns of `parsed`. A hidden token hangs from a neighbour, like a comma."""
        t, places = self.real, np.flatnonzero(self.kept)
        source = np.maximum(np.cumsum(self.kept) - 1, 0)
        source += t.sentences.index[places[source]] < t.sentences.index
        columns: dict[str, Any] = {name: getattr(parsed, name)[source] for name in names}
        symbols = _is_emoji_or_address(t)
        for name in _NO_WORD.keys() & names:
            columns[name] = replaced(columns[name], symbols, _NO_WORD[name])
        if "entity" in names:
            columns["entity"] = replaced(columns["entity"], ~self.kept, "O")
            cut = after(t, columns["entity"].isin("O")) & columns["entity"].search("^I-")
            columns["entity"] = replaced(columns["entity"], cut, ["B" + e[1:] for e in columns["entity"][cut].tolist()])
        if "head" in names:
            hidden = ~self.kept
            for name, value in {"pos": "PUNCT", "morph": "", "lemma": "'"}.items():
                columns[name] = replaced(columns[name], hidden & ~symbols, value)
            columns["head"] = places[np.where(hidden, source, columns["head"])]
            columns["dep"] = replaced(columns["dep"], hidden, "punct")
            columns["tag"] = replaced(columns["tag"], hidden, "$(")
            own = t.form.isin(*STAND_INS, *map(str.capitalize, STAND_INS))
            lemma = replaced(columns["lemma"], own, [word.lower() for word in t.form[own].tolist()])
            columns["lemma"] = replaced(lemma, symbols, t.written[symbols].tolist())
        return t.replace(**columns)


def _follows_greeting(t: Tokens) -> Mask:
    """The first word after "Liebe Anna,". The parser would make the greeting a part of the clause."""
    found = np.zeros(len(t), bool)
    ends = np.cumsum(t.sentences.count())
    for first in np.flatnonzero(form_matches(t, ~continues_sentence(t), f"^{SALUTATION_OPENER.pattern}")).tolist():
        words = t.form[first : min(first + _LONGEST_GREETING, ends[t.sentences.index[first]])]
        if greeting := _GREETINGS.match(" ".join(map(words.at, range(len(words))))):
            found[first + greeting[0].count(" ")] = True
    return found


@derived
def _is_emoji_or_address(t: Tokens) -> Mask:
    return form_matches(t, ~is_word(t), f"{OPAQUE}|{_EMOJI}")


def _is_elision(t: Tokens) -> Mask:
    """The apostrophe of "hab'" and "Hör'", but not that of "Max'"."""
    words = before(t, is_apostrophe(t))
    words[words] = [form_can_be(word.lower(), dictionary.VERB) for word in t.form[words].tolist()]
    return after(t, words)


def _without_old_endings(t: Tokens, form: Labels) -> Labels:
    """Today, "wohnet" could only be the subjunctive that goes with "ihr".
    Finds: Er [wohnet Mood=Ind] in der Stadt.
    Ignores: Er sagt, ihr [wohnet Mood=Sub] hier."""
    words = [word for word in t.form.values if word.endswith("et")]
    old = t.form.isin(*(w for w in words if form_can_be(w, _OLD_PLURAL) and form_can_be(w[:-2] + "t", _THIRD)))
    old &= ~in_sentence_with(t, t.form.isin("ihr", "Ihr"))
    return replaced(form, old, [word[:-2] + "t" for word in form[old].tolist()])


def _rarity(words: Sequence[str], vectors: WordVectors) -> Values:
    """Word vectors are stored by frequency, and unlike our frequency list they tell capitals and ß apart."""
    rows = vectors.rows(words)
    return np.where(rows < 0, np.inf, rows + 1.0)


def _recased(t: Tokens) -> Labels:
    """Whether a word that was written in capitals is a noun: by the more frequent case, and by its neighbours.
    Finds: ER KOMMT ZUM [ESSEN Essen]. | SIE WILL GUTES [ESSEN NN]. | [ALLE PIAT] FRAGEN BLEIBEN OFFEN.
    Ignores: WIR [ESSEN VVFIN] BROT. | HEUTE [REISEN VVFIN] WIR. | BITTE NICHT [RAUCHEN VVINF]."""
    found = t.written.map(str.isupper, bool) & continues_sentence(t)
    found[found] = t.form[found].compact().map(lambda form: form.isalpha() and form[1:].islower(), bool)
    if not found.any():
        return t.form
    words = t.form[found].tolist()
    small, capital = [word.lower() for word in words], [word.capitalize() for word in words]
    as_small, as_noun = (np.minimum(_rarity(spelling, t.resources.vectors), 1e6) for spelling in (small, capital))
    odds = as_small / as_noun * np.where(list(map(str.islower, words)), 0.9, 1.1)
    kinds = dictionary.readings(small)
    only_verb = (kinds != 0) & (kinds & ~dictionary.VERB == 0)
    previous = t.form[np.flatnonzero(found) - 1].compact()
    in_phrase = previous.search(_DETERMINER) | (
        previous.transform(str.lower).lookup(dictionary.readings) == dictionary.ATTRIBUTE
    )
    beside_subject = after(t, t.form.isin(*ALWAYS_SUBJECTS)) | before(t, t.form.isin(*ALWAYS_SUBJECTS))
    verb_place = likely_finite(t.replace(form=replaced(t.form, found, small)), found & beside_subject, ~found)[found]
    verb_place |= ~before(t, is_word(t))[found] & (kinds & dictionary.INFINITIVE != 0)
    odds *= np.where(in_phrase, np.where(only_verb, 10, 1), np.where(verb_place, 0.2, 1))
    return replaced(t.form, found, np.where(odds > 1, capital, small).tolist())


def _with_compounds_respelled(forms: Sequence[str], vectors: WordVectors) -> list[str]:
    """An unlisted compound follows its last part: "Isarstrasse"."""
    places = [place for place, form in enumerate(forms) if "ss" in form and form[0].isupper()]
    places = list(compress(places, ~dictionary.can_be([forms[place] for place in places])))
    splits = compounds.last_nouns([forms[place] for place in places])
    respelled = _respelled([*forms, *(head for _, head in splits)], vectors)
    for place, (start, head), new in zip(places, splits, respelled[len(forms) :], strict=True):
        if new != head:
            respelled[place] = start + (new if start.endswith("-") else new.lower())
    return respelled[: len(forms)]


def _respelled(forms: Sequence[str], vectors: WordVectors) -> list[str]:
    """Each form in its usual spelling: "Füsse" with ß, "fuer" with ü, "wohnung" with a capital.
    Finds: Wie [wär's VAFIN] mit Tee? | [Koennten VMFIN] Sie helfen? | Ein [Stoss Stoß], zwei [Stösse Stoß] | Es
    regnete, [sodass KOUS] wir blieben."""
    known = readings_of(forms)
    variants = [
        (place, variant)
        for place, (form, kinds) in enumerate(zip(forms, known.tolist(), strict=True))
        # No other form has a variant, so this only saves time.
        if "ss" in form or (not kinds and (form.islower() or form.endswith(_PRONOUNS) or _DIGRAPH.search(form)))
        for variant in _variants(form, bool(kinds))
    ]
    words = [variant for _, variant in variants]
    originals = [forms[place] for place, _ in variants]
    listed = readings_of(words) != 0
    old, new = _rarity(originals, vectors), _rarity(words, vectors)
    unlisted = np.array([not lemma for lemma in dictionary.lemmas(originals)], bool)
    # "Masse" is a word beside "Maße", and about as frequent.
    better = listed & np.where(unlisted, new <= old, _CLEARLY_RARER * new < old)
    respelled = [STAND_INS.get(form) or _SPOKEN.get(form, form) for form in forms]
    for number in np.flatnonzero(better)[np.argsort(-new[better], kind="stable")].tolist():
        respelled[variants[number][0]] = words[number]
    return respelled


def _variants(form: str, known: bool) -> list[str]:
    """Finds: Wie [wär's VAFIN] mit Tee? | [Das PDS] waere schoen. | [Kannste VMFIN] helfen? | Das Buch [umfasste
    Tense=Past] fünf Teile.
    Ignores: Wenn der Druck [nachlasse VVFIN], sinke der Zins."""
    if not known and form.endswith(_PRONOUNS):
        verb = form[:-1] if form.endswith("ste") else form[:-2]
        if form_can_be(verb.lower(), dictionary.FINITE | dictionary.IMPERATIVE):
            return [verb]
    choices = [(piece, _DIGRAPHS[piece]) if piece in _DIGRAPHS else (piece,) for piece in _DIGRAPH.split(form, 3)]
    spellings = list(map("".join, product(*choices)))
    if not known and len(form) > 3 and form.islower() and form.isalpha():
        spellings += [spelling.capitalize() for spelling in spellings]
    return spellings[1:]
